import pytest

from rules import NotYours, Unknown


@pytest.fixture
def t(any_game):
    return any_game


def test_each_target_of_a_burst_can_be_corrected(t):
    a, orcs = t.character("A"), [t.foe("Orc", defenses={"ac": 15}) for _ in range(4)]
    t.begin(a, *orcs)
    each = [{"total": 15}, {"natural": 9, "modifier": 2}, {"outcome": "miss", "damage_total": 2}, {"total": 14}]
    prone = [{"condition": "prone"}]
    t.do(
        "attack",
        actor=a,
        targets=orcs,
        bonus=4,
        damage_total=11,
        effects=prone,
        each=dict(zip(orcs, each, strict=True)),
    )
    assert [(t[orc]["hp"], "prone" in t[orc]["conditions"]) for orc in orcs] == [
        (29, True),
        (29, True),
        (38, False),
        (40, False),
    ]


def test_an_effect_can_carry_a_die_and_last_some_rounds(t):
    t.begin(a := t.character("A"), orc := t.foe("Orc"))
    t.do("add_effect", target=a, name="Blessing", source=a, rounds=2, modifiers=[{"to": "attack", "dice": "1d4"}])
    assert t.do("attack", actor=a, target=orc, dice=[10, 3])["total"] == 13
    t.next(3)
    assert t[a]["effects"]
    t.next()
    assert not t[a]["effects"]


def test_a_zone_acts_on_those_inside_while_it_is_sustained(t):
    t.begin(a := t.character("A"), orc := t.foe("Orc"), rat := t.foe("Rat"))
    fields = {"name": "Embers", "damage": "5", "until": "sustained", "modifies": "defenses", "modifies_by": -2}
    zone = t.do("add_zone", by=a, actor=a, inside=[orc], **fields)["id"]
    t.next(3)
    assert (t[orc]["hp"], t[orc]["defenses"]["ac"], t[rat]["hp"]) == (35, 8, 40)
    concentrating = "concentrating" in t[a]["conditions"]
    assert concentrating == (t.system == "dnd5e")
    if not concentrating:
        t.do("sustain", actor=a, effect=zone)
    t.do("set_zone", zone=zone, inside=[rat])
    t.next(3)
    if concentrating:
        t.do(**t.offer(a, "Stop concentrating").command)
    t.next(3)
    assert (t[orc]["hp"], t[rat]["hp"], t[rat]["defenses"]["ac"]) == (35, 35, 10)


def test_an_aura_ends_with_its_owner(t):
    t.begin(wraith := t.foe("Wraith"), a := t.character("A"))
    zone = t.do("add_zone", actor=wraith, name="Chill", damage="3", acts_at="end")["id"]
    t.do(**t.offer(a, "Enter Chill", by=a).command, by=a)
    t.refused("set_zone", NotYours, by=a, zone=zone, inside=[])
    t.next(2)
    t.do("damage", target=wraith, amount=40)
    t.next(2)
    assert t[a]["hp"] == 37


def test_a_hazard_has_a_turn_and_no_hit_points(t):
    t.begin(a := t.character("A"))
    trap = t.do("add_hazard", name="Rising water", initiative=5, note="One foot more")["id"]
    t.next()
    assert t.turn == (1, trap) and "hp" not in t[trap]
    assert "One foot more" in t.said() and "One foot more" not in t.said(a)
    t.refused("damage", target=trap, amount=3)


def test_a_companion_shares_its_owners_turn_and_lasts_between_fights(t):
    a, orc = t.character("A"), t.foe("Orc")
    wolf = {"sheet": {"name": "Wolf", "max_hp": 20}, "side": "ally", "controller": a}
    wolf = t.do("add_creature", **wolf, shares_turn=True, lasting=True)["id"]
    t.begin(a, orc)
    t.do("attack", by=a, actor=wolf, target=orc)
    t.do("damage", target=wolf, amount=6)
    t.next()
    assert (t.turn, t.view()["encounter"]["order"]) == ((1, orc), [a, wolf, orc])
    t.do("end_encounter")
    t.do("start_encounter")
    assert (t.view()["encounter"]["order"], t[wolf]["hp"], t.has(wolf, "xp")) == ([a, wolf], 14, None)


@pytest.mark.parametrize("defeated", [True, False])
def test_a_foe_flees_and_comes_back_with_its_wounds(t, defeated):
    t.begin(boss := t.foe("Boss"), a := t.character("A"))
    t.do("damage", target=boss, amount=25)
    t.do("withdraw", creature=boss, defeated=defeated)
    assert (t.turn, "defeats" in t.document["encounter"], boss in t.view()["creatures"]) == ((1, a), defeated, False)
    t.do("end_encounter")
    t.do("start_encounter")
    t.do("bring_back", creature=boss)
    assert t[boss]["hp"] == 15
    t.refused("bring_back", Unknown, creature=boss)


def test_a_quiet_edit_shows_players_nothing(t):
    a, orc = t.character("A"), t.foe("Orc")
    t.do("damage", target=orc, amount=5)
    seen = t.view(a)["creatures"]
    t.do("edit_creature", creature=orc, max_hp=60, ac=19)
    assert (t[orc]["hp"], t[orc]["defenses"]["ac"], t.said(a), t.view(a)["creatures"]) == (55, 19, "", seen)


def test_foes_routine_prompts_can_roll_themselves(dnd4e):
    t = dnd4e
    t.begin(orc := t.foe("Orc", save_bonus=9), a := t.character("A"))
    t.do("roll_for_foes")
    t.do("add_effect", targets=[orc, a], condition="slowed", until="save_ends")
    t.next(2)
    assert (t[orc]["conditions"], [prompt["creature"] for prompt in t.prompts("save")]) == ({}, [a])


def test_a_secret_check_is_the_gms_alone_and_an_open_one_hides_its_dc(t):
    a = t.character("A", skills={"stealth": 4})
    assert t.do("call_check", skill="Stealth", secret=True, dice=[9])["results"][a] == {"total": 13}
    assert t.said(a) == ""
    t.do("call_check", skill="stealth", dc=77)
    assert not t.answer("check", by=a, total=12)["success"]
    assert "77" in t.said() and "77" not in t.said(a) + repr(t.picture(a).prompts)


def test_a_skill_challenge_counts_as_an_encounter(dnd4e):
    t, a = dnd4e, dnd4e.character("A")
    t.rule("power-recharge")
    for successes, totals, worth in ((6, [15] * 5 + [2, 15], 2), (4, [2, 2, 2], 0)):
        t.do("start_challenge", successes=successes, dc=15)
        t.refused("next_turn")
        for total in totals:
            t.do("check", by=a, actor=a, skill="athletics", total=total)
        (ending,) = [event for event in t.steps[-1].outcome.events if event.type == "encounter_ended"]
        assert len(ending.secrets["defeats"]) == worth
    assert (t.has(a, "recharge_points"), t.has(a, "action_points")) == (2, 2)


def test_a_refused_player_asks_the_gm(t):
    t.begin(t.foe("Orc"), a := t.character("A"))
    command = {"type": "act", "actor": a, "cost": t.rulebook.system.main_action}
    t.refused(**command, by=a)
    prompt = t.do("ask_gm", by=a, command=command)["prompt"]
    t.refused("answer", NotYours, by=a, prompt=prompt)
    t.do("answer", prompt=prompt)
    assert "overruled" in t.said() and "overruled" not in t.said(a)


def test_knocked_down_twice_is_prone_once(t):
    a, orc = t.character("A"), t.foe("Orc")
    t.do("add_effect", target=a, condition="prone")
    t.do("remove_effect", effect=t.do("add_effect", target=a, condition="prone", source=orc)["id"])
    assert t[a]["conditions"] == {}


def test_one_hit_point_and_many_rounds_read_naturally(t):
    t.begin(a := t.character("A"), orc := t.foe("Orc"))
    t.do("damage", targets=[a, orc], amount=5)
    t.do("heal", targets=[a, orc], amount=1)
    assert t.said(by=a) == "A regains 1 hit point. Orc regains hit points."
    t.do("add_effect", target=a, name="Ward", rounds=100)
    assert t[a]["effects"][0]["ends"] == "10 minutes"


def test_a_foe_that_comes_back_is_listed_after_those_who_came_meanwhile(t):
    orc = t.foe("Orc")
    t.do("withdraw", creature=orc)
    rat = t.foe("Rat")
    t.do("bring_back", creature=orc)
    for order in (sorted, lambda ids: sorted(ids, reverse=True)):
        t.document["creatures"] = {key: t.document["creatures"][key] for key in order(t.document["creatures"])}
        assert list(t.view()["creatures"]) == [rat, orc]


def test_a_request_goes_with_the_creature_that_it_was_about(t):
    t.begin(orc := t.foe("Orc"), a := t.character("A"))
    t.do("ask_gm", by=a, command={"type": "attack", "actor": a, "target": orc})
    assert t.prompts("approval")
    t.do("remove_creature", creature=orc)
    assert not t.prompts("approval")


def test_shield_turns_aside_a_hit_that_was_called_with_no_roll(dnd5e):
    t = dnd5e
    shield = {"name": "Shield", "slot": 1, "cost": "reaction"}
    a, orc = t.character("A", powers=[shield], spell_slots={"1": 2}, defenses={"ac": 12}), t.foe("Orc")
    t.begin(orc, a)
    t.do("attack", actor=orc, target=a, outcome="hit", damage="9")
    t.do("react", by=a, actor=a, remedy="shield", how="miss")
    assert (t[a]["hp"], t[a]["defenses"]["ac"], t[a]["actions"]["reaction"]) == (40, 17, 0)
