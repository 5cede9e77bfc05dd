"""The optional rules with each other, and with allies, death, delay, removal and called-out totals."""

import pytest

POWERS = [{"name": "Blow", "usage": "encounter"}, {"name": "Doom", "usage": "daily"}]


def reactions(t):
    return sorted((prompt["creature"], prompt["name"]) for prompt in t.prompts("reaction"))


class TestPowerRecharge:
    @pytest.fixture
    def t(self, dnd4e):
        dnd4e.rule("power-recharge")
        return dnd4e

    def hero(self, t, name, points=0):
        character = t.character(name, surges=5, powers=POWERS)
        if points:
            t.do("adjust", target=character, resource="recharge_points", change=points, reason="Carried over")
        return character

    def test_one_left_out_earns_nothing_but_their_fall_inspires_the_rest(self, t):
        a, b = self.hero(t, "A", 1), self.hero(t, "B")
        t.rule("power-recharge", characters={b: {"enabled": False}})
        t.begin(a, b)
        t.refused("aid", actor=a, target=b, give_recharge_point=True)
        t.do("damage", target=b, amount=40)
        assert (t.has(a, "recharge_bonus"), t.has(b, "recharge_bonus")) == (5, None)
        t.do("end_encounter")
        t.rule("power-recharge")
        assert [t.has(each, "recharge_points") for each in (a, b)] == [2, 0]
        assert t.has(a, "recharge_bonus") == 0

    def test_one_characters_thresholds_are_their_own(self, t):
        a, b = self.hero(t, "A", 1), self.hero(t, "B", 1)
        t.rule("power-recharge", characters={a: {"options": {"encounter_dc": 12}}})
        assert [t.do("recharge", actor=each, dice=[12])["reward"] for each in (a, b)] == ["encounter", "none"]

    def test_switched_on_after_the_first_fall_the_second_is_no_moment(self, t):
        a, b, c = (self.hero(t, name) for name in "ABC")
        t.rule("power-recharge", "nobody")
        t.begin(a, b, c)
        t.do("damage", target=b, amount=40)
        t.rule("power-recharge")
        t.do("damage", target=c, amount=40)
        assert t.has(a, "recharge_bonus") == 0

    def test_the_dead_get_no_point_and_the_dying_do(self, t):
        a, b, c = (self.hero(t, name) for name in "ABC")
        t.begin(a, b, c)
        t.do("damage", targets=[b, c], amount=45)
        t.do("damage", target=c, amount=15)
        assert [t.has(each, "recharge_bonus") for each in (a, b)] == [10, 10]
        t.do("end_encounter")
        assert [t.has(each, "recharge_points") for each in (a, b, c)] == [1, 1, 0]

    def test_a_called_out_total_uses_up_the_bonus_and_a_reward_bars_another_roll(self, t):
        a = self.hero(t, "A", 3)
        t.do("heroic_moment")
        assert t.do("recharge", actor=a, points=2, total=19) == {"total": 19, "reward": "encounter"}
        assert t.has(a, "recharge_bonus") == 0
        t.refused("recharge", actor=a, dice=[20])
        t.do("dismiss", prompt=t.prompts("recharge-reward")[0]["id"])
        assert t.do("recharge", actor=a, dice=[1]) == {"total": 1, "reward": "none"}

    def test_a_moment_on_your_own_turn_lasts_through_your_next(self, t):
        t.begin(a := self.hero(t, "A"), t.foe("Orc"))
        t.do("heroic_moment")
        t.next(2)
        assert t.has(a, "recharge_bonus") == 5
        t.next()
        assert t.has(a, "recharge_bonus") == 0

    @pytest.mark.parametrize("condition", ["dazed", "stunned"])
    def test_a_hampered_character_can_roll_but_not_take_ten(self, t, condition):
        t.begin(a := self.hero(t, "A", 2))
        t.do("add_effect", target=a, condition=condition)
        t.refused("recharge", actor=a, points=2, take_10=True)
        assert t.do("recharge", actor=a, points=2, dice=[9])["total"] == 14

    def test_taking_ten_needs_all_three_actions_of_your_own_turn(self, t):
        t.begin(a := self.hero(t, "A", 2), b := self.hero(t, "B", 2))
        t.do("act", actor=a, cost="minor")
        for each in (a, b):
            t.refused("recharge", actor=each, points=2, take_10=True)

    def test_an_elite_that_changed_sides_or_was_removed_is_no_victory(self, t):
        t.begin(a := self.hero(t, "A"), ogre := t.foe("Ogre", rank="elite"), troll := t.foe("Troll", rank="elite"))
        t.do("set_side", creature=ogre, side="ally")
        t.do("damage", target=ogre, amount=40)
        t.do("remove_creature", creature=troll)
        assert t.has(a, "recharge_bonus") == 0

    def test_the_attack_boost_helps_one_roll_of_a_burst(self, t):
        t.begin(a := self.hero(t, "A", 6), *(orcs := [t.foe("Orc"), t.foe("Rat")]))
        for _ in range(2):
            t.do("recharge", actor=a, points=3, boost="attack", dice=[1])
        burst = t.do("attack", actor=a, targets=orcs, dice=[10, 10])["results"]
        assert [burst[orc]["total"] for orc in orcs] == [11, 10]


class TestActionPool:
    @pytest.fixture
    def t(self, pf2e):
        pf2e.rule("action-pool", "everyone")
        return pf2e

    def test_the_pool_outlasts_a_fall_and_feeds_a_slowed_turn(self, t):
        t.begin(a := t.character("A"))
        t.next()
        t.do("save_action", actor=a)
        t.do("damage", target=a, amount=40)
        t.refused("draw_actions", actor=a, count=1)
        t.do("heal", target=a, amount=5)
        t.do("add_effect", target=a, condition="slowed", value=3)
        t.next()
        t.do("draw_actions", actor=a, count=1)
        assert (t[a]["actions"]["action"], t.has(a, "action_pool")) == (1, 0)

    @pytest.mark.parametrize("meanwhile", ["switched off", "removed"])
    def test_the_end_of_the_encounter_empties_every_pool(self, t, meanwhile):
        t.begin(a := t.character("A"), t.foe("Orc"))
        t.next(2)
        t.do("save_action", actor=a)
        if meanwhile == "removed":
            t.do("remove_creature", creature=a)
        else:
            t.rule("action-pool", "nobody")
        t.do("end_encounter")
        t.rule("action-pool")
        assert t.has(a, "action_pool") == 0

    def test_a_drawn_fourth_attack_keeps_the_full_penalty(self, t):
        t.begin(orc := t.foe("Orc"), a := t.character("A"))
        t.next(2)
        t.do("save_action", actor=orc)
        t.next(2)
        t.do("draw_actions", actor=orc, count=1)
        assert [t.do("attack", actor=orc, target=a, dice=[12])["total"] for _ in range(4)] == [12, 7, 2, 2]


class TestTheThreeVariantsOfFifthEdition:
    @pytest.fixture
    def t(self, dnd5e):
        for rule in ("rare-opportunity", "modified-actions", "tiered-saves"):
            dnd5e.rule(rule, "everyone")
        return dnd5e

    def test_a_stride_provokes_only_when_it_is_walked_and_the_answer_breaks_cover(self, t):
        t.begin(knight := t.character("K", cls="Knight"), orc := t.foe("Orc"))
        t.do("set_reach", creature=knight, within=[orc])
        t.do("act", actor=knight, action="take-cover")
        t.next()
        t.refused("move", actor=orc, distance=5)
        t.do("act", actor=orc, action="stride")
        assert (reactions(t), t[knight]["defenses"]["ac"]) == ([], 12)
        t.do("move", actor=orc, distance=5)
        assert t.answer("reaction", bonus=5, total=10, damage="1d8", dice=[6])["outcome"] == "hit"
        assert (t[orc]["hp"], t[orc]["actions"]["movement"], t[knight]["defenses"]["ac"]) == (34, 25, 10)

    def test_a_prompt_goes_as_its_rule_is_switched_off(self, t):
        t.begin(orc := t.foe("Orc"), knight := t.character("K", cls="knight"))
        t.do("set_reach", creature=knight, within=[orc])
        t.do("attack", actor=orc, target=knight, kind="ranged", dice=[2])
        assert reactions(t) == [(knight, "attack-of-opportunity")]
        t.rule("rare-opportunity", "nobody")
        assert reactions(t) == []

    def test_a_hidden_foe_reacts_but_provokes_no_character(self, t):
        t.begin(shade := t.foe("Shade", hidden=True), knight := t.character("K", cls="knight"))
        t.do("learn_reaction", actor=shade, reaction="stand-still")
        for one, other in ((shade, knight), (knight, shade)):
            t.do("set_reach", creature=one, within=[other])
        for mover, asked in ((shade, []), (knight, [(shade, "stand-still")])):
            t.do("act", actor=mover, action="stride")
            t.do("move", actor=mover, distance=5)
            assert reactions(t) == asked
            t.next()

    def test_a_summoned_allys_hit_opens_a_backstab(self, t):
        rogue, orc = t.character("R", cls="rogue", level=8), t.foe("Orc")
        t.rule("rare-opportunity", characters={rogue: {"options": {"counts_as": "trickster"}}})
        t.do("learn_reaction", actor=rogue, reaction="opportune-backstab")
        wolf = t.do("add_creature", sheet={"name": "Wolf", "max_hp": 9}, side="ally", controller=rogue)["id"]
        t.begin(wolf, rogue, orc)
        t.do("set_reach", creature=rogue, within=[orc])
        t.do("attack", actor=wolf, target=orc, dice=[15])
        assert reactions(t) == [(rogue, "opportune-backstab")]

    def test_defend_cover_demoralize_and_half_proficiency_all_reach_a_tiered_save(self, t):
        t.begin(a := t.character("A", level=9), orc := t.foe("Orc"))
        for action in ("defend", "take-cover"):
            t.do("act", actor=a, action=action)
        t.next()
        t.do("act", actor=orc, action="demoralize", target=a, total=20, dice=[3])
        save = t.do("saving_throw", target=a, ability="dex", dc=13, damage=27, dice=[19])
        assert (save["total"], save["degree"], save["dealt"]) == (19 + 1 + 2 - 1 + 2, "critical_success", 0)

    def test_a_fireball_gives_each_target_its_own_tier(self, t):
        a, b, orc = t.character("A"), t.character("B"), t.foe("Orc", resistances={"fire": True})
        t.rule("tiered-saves", "everyone", characters={b: {"enabled": False}})
        fireball = {"ability": "dex", "dc": 15, "damage": "2d6+10", "damage_types": ["fire"]}
        results = t.do("saving_throw", targets=[a, b, orc], **fireball, dice=[5, 5, 5, 3, 4])["results"]
        assert [results[each]["dealt"] for each in (a, b, orc)] == [25, 17, 12]

    @pytest.mark.parametrize(
        "action", ["drink-potion", "interact", "search", "avert-gaze", "mount", "point-out", "recall-knowledge"]
    )
    def test_an_action_with_no_numbers_needs_only_its_bonus_action(self, t, action):
        t.begin(a := t.character("A"))
        t.do("act", actor=a, action=action)
        assert (t[a]["actions"]["action"], t[a]["actions"]["bonus"]) == (1, 1)
