"""Rules that no recipe ships, made of the general blocks."""

import pytest

from rules import Refusal, Unknown
from tests.rules.mechanics.building import block
from tests.rules.table import Table
from tests.rules.workshop.building import adopt

SWORD = {"name": "Sword", "attack": {"bonus": 15}, "damage": [{"dice": "2d6+3"}]}


def duel(*mechanics, system="dnd5e", buttons=()):
    t = Table(system)
    adopt(t, {"version": 2, "mechanics": list(mechanics), "buttons": list(buttons)})
    ann, orc = t.character("Ann", level=4, powers=[SWORD], surges=7), t.foe("Orc")
    t.begin(ann, orc)
    return t, ann, orc


def policy(name, choice, **fields):
    return block("policy", policy=name, choice=choice, **fields)


@pytest.mark.parametrize(
    ("rule", "dice", "dealt"),
    [
        (policy("damage_dice", "explode"), [10, 6, 6, 2, 1], 18),
        (policy("damage_dice", "average"), [10, 1, 1], 10),
        (policy("damage_dice", "maximum"), [10, 1, 1], 15),
        (policy("damage_dice", "twice"), [10, 1, 1, 4, 5], 12),
        (policy("damage_dice", "reroll_low", amount=2), [10, 2, 1, 3], 7),
        (policy("damage_dice", "at_least", amount=3), [10, 1, 5], 11),
        (policy("critical_damage", "dice_doubled"), [20, 2, 3], 13),
        (policy("critical_damage", "multiplied", amount=3), [20, 2, 3], 24),
        (policy("judging_attacks", "critical_from", amount=17), [17, 1, 1, 1, 1], 7),
        (block("modifier", to=["degrees_spared"], against=True, amount=-1), [10, 1, 1, 1, 1], 7),
    ],
)
def test_what_a_hit_deals(rule, dice, dealt):
    t, ann, orc = duel(rule)
    assert t.do("play_card", actor=ann, card="Sword", target=orc, dice=dice)["dealt"] == dealt


@pytest.mark.parametrize("system", ["dnd5e", "dnd4e"])
def test_failed_death_saves_last_until_a_long_rest_and_four_kill(system):
    t, ann, _ = duel(policy("death_failures", "long_rest"), block("limit", resource="death_failures"), system=system)
    t.do("end_encounter")
    t.do("damage", target=ann, amount=40)
    for _ in range(3):
        t.do("death_save", actor=ann, dice=[5])
    t.do("heal", target=ann, amount=5)
    t.do("rest", kind="short")
    assert (t[ann]["state"], t.has(ann, "death_failures")) == ("up", 3)
    t.do("rest", kind="long")
    assert t.has(ann, "death_failures") == 0


def test_a_pool_follows_its_new_maximum():
    t, ann, _ = duel(block("limit", resource="surges", amount=-2), system="dnd4e")
    assert t.has(ann, "surges") == 5


def test_inspiration_comes_from_failure_and_piles_up():
    earn = block("trigger", when="fails", then=[block("gain", resource="inspiration")])
    t, ann, _ = duel(earn, block("limit", resource="inspiration", how="set", amount=2))
    for _ in range(3):
        t.do("roll_save", actor=ann, ability="dex", dc=15, dice=[3])
    t.do("use_inspiration", actor=ann)
    assert t.has(ann, "inspiration") == 1


def test_armour_takes_something_off_each_blow_and_healing_is_halved():
    armour = block("modifier", to=["total_damage_taken"], amount="-(armor_class / 5)")
    t, ann, _ = duel(armour, block("modifier", to=["healing"], how="percent", amount=50))
    assert t.do("damage", target=ann, amount=12)["dealt"] == 10
    assert t.do("heal", target=ann, amount=9)["healed"] == 4


def test_what_is_left_of_a_felling_blow_becomes_temporary_hit_points_which_add_up():
    cleave = block("trigger", when="fells", then=[block("temp_hp", amount="excess")])
    t, ann, orc = duel(cleave, policy("temp_hp", "add_up"))
    t.do("temp_hp", target=ann, amount=3)
    t.do("attack", actor=ann, target=orc, damage="47", dice=[15])
    assert t[ann]["temp_hp"] == 10


def test_waking_and_a_condition_set_things_off():
    woken = block("trigger", when="wakes", then=[block("change_condition", condition="exhaustion")])
    tired = block("gets_condition", condition="exhaustion")
    t, ann, _ = duel(woken, block("trigger", when=tired, then=[block("temp_hp", amount="3 * @exhaustion")]))
    for command, amount in (("damage", 40), ("heal", 5), ("heal", 5)):
        t.do(command, target=ann, amount=amount)
    assert (t[ann]["conditions"]["exhaustion"], t[ann]["temp_hp"]) == (1, 3)


def test_hit_dice_are_spent_in_a_fight():
    surge = {"key": "surge", "label": "Surge", "takes": "main", "then": [block("hit_dice", count="level / 2")]}
    t, ann, _ = duel(buttons=[surge])
    t.do("damage", target=ann, amount=30)
    t.do("x-rule:surge", actor=ann, dice=[4, 5])
    assert (t[ann]["hp"], t.has(ann, "hit_dice_d10")) == (19, 2)


def test_a_player_rolls_a_4e_save_from_a_prompt():
    save = block("saving_throw", failure=["drop"], success=["stabilise"])
    t, ann, _ = duel(block("trigger", when="bloodied", then=[save]), system="dnd4e")
    t.do("damage", target=ann, amount=20)
    t.answer("saving-throw", dice=[9], by=ann)
    assert (t[ann]["hp"], t[ann]["state"]) == (0, "dying")


def test_a_first_release_button_still_works_while_its_holder_is_down():
    t = Table("dnd5e")
    adopt(t, {"buttons": [{"key": "rise", "label": "Rise", "outcomes": [{"kind": "heal", "amount": "@level"}]}]})
    ann = t.character("Ann", level=3)
    t.do("damage", target=ann, amount=40)
    t.do("x-rule:rise", actor=ann)
    assert t[ann]["hp"] == 3


def tagged(*tags):
    return [block("tag", among=list(tags))]


def test_a_cleave_is_offered_and_carries_what_is_left_to_a_chosen_foe():
    cleave = block("offer", name="Cleave", aim="enemies", then=[block("damage", whom="target", amount="excess")])
    t, ann, orc = duel(block("trigger", when="fells", then=[cleave]))
    rat, lurker = t.foe("Rat", max_hp=4), t.foe("Lurker", hidden=True)
    t.do("play_card", actor=ann, card="Sword", target=rat, dice=[10, 4, 4])
    (prompt,) = t.view()["prompts"]
    with pytest.raises(Unknown):
        t.do("answer", by=ann, prompt=prompt["id"], target=lurker)
    before = t[orc]["hp"]
    t.do("answer", by=ann, prompt=prompt["id"], target=orc)
    assert (before - t[orc]["hp"], t.view()["prompts"]) == (7, [])


def test_an_offer_is_paid_for_only_when_taken_and_lapses_with_its_rule():
    price = [block("spend", resource="surges", amount=7)]
    rally = block("offer", name="Rally", prices=price, then=[block("temp_hp", amount=5)])
    t, ann, _ = duel(block("trigger", when="damaged", then=[rally]), system="dnd4e")
    for _ in range(2):
        t.do("damage", target=ann, amount=1)
    first, second = t.view()["prompts"]
    t.do("answer", by=ann, prompt=first["id"])
    assert (t.has(ann, "surges"), t[ann]["temp_hp"]) == (0, 5)
    with pytest.raises(Refusal, match="too little"):
        t.do("answer", by=ann, prompt=second["id"])
    t.rule("x-rule", "nobody")
    assert t.view()["prompts"] == []


@pytest.mark.parametrize(("over", "dealt"), [(0, 5), (1, 11), (5, 16)])
def test_a_glancing_blow_is_halved_and_a_solid_one_adds_its_margin(over, dealt):
    glancing = block("modifier", to=["damage"], how="percent", amount=50, only_if=tagged("exact hit"))
    solid = [block("number", value="margin", amount=5)]
    t, ann, _ = duel(
        glancing, block("trigger", when="hits", only_if=solid, then=[block("damage", whom="target", amount="margin")])
    )
    troll = t.foe("Troll", max_hp=50, defenses={"ac": 20})
    t.do("play_card", actor=ann, card="Sword", target=troll, dice=[5 + over, 4, 4])
    assert 50 - t[troll]["hp"] == dealt


@pytest.mark.parametrize(
    ("choice", "again", "total"), [("lifted", 10, 35), ("lifted", 11, 26), ("at_least", 3, 25), ("at_least", 12, 27)]
)
def test_a_low_reroll_is_lifted(choice, again, total):
    t, ann, orc = duel(policy("reroll", choice, amount=10), system="pf2e")
    t.do("adjust", target=ann, resource="hero_points", change=1)
    t.do("play_card", actor=ann, card="Sword", target=orc, dice=[2])
    assert t.do("react", actor=ann, remedy="hero-point", natural=again)["total"] == total


@pytest.mark.parametrize("system", ["dnd5e", "dnd4e", "pf2e"])
def test_foes_can_be_left_dying_and_characters_can_die_outright(system):
    t, ann, orc = duel(system=system)
    foes = [block("side", side="foe")]
    rules = [policy("at_zero", "dying", only_if=foes), policy("at_zero", "dead", only_if=[block("not", of=foes)])]
    adopt(t, {"version": 2, "mechanics": rules}, applies_to="everyone")
    for each in (orc, ann):
        t.do("damage", target=each, amount=t[each]["hp"])
    assert (t[orc]["state"], t[ann]["state"]) == ("dying", "dead")
    assert [each["creature"] for each in t.document["encounter"]["defeats"]] == [orc]


def test_two_spells_fit_in_a_turn_but_not_three():
    t = Table("dnd5e")
    adopt(t, {"version": 2, "mechanics": [block("modifier", to=["spells_in_a_turn"], amount=1)]})
    ann = t.character("Ann", spell_slots={"1": 4})
    t.begin(ann, t.foe("Orc"))
    t.do("cast", actor=ann, spell="Mend", slot=1, cost="bonus")
    t.do("cast", actor=ann, spell="Bolt", slot=1)
    with pytest.raises(Refusal, match="already spent 2 spell slots"):
        t.do("cast", actor=ann, spell="Ward", slot=1, cost="reaction")


def test_a_second_wind_is_a_minor_action_and_heals_more():
    quick = policy("action_cost", "minor", only_if=tagged("second-wind"))
    t, ann, orc = duel(quick, block("modifier", to=["surge_value"], amount="level"), system="dnd4e")
    t.do("damage", target=ann, amount=30)
    t.do("act", actor=ann, action="second-wind")
    assert t[ann]["hp"] == 24
    assert t.do("play_card", actor=ann, card="Sword", target=orc, dice=[10, 1, 1])["dealt"] == 5


def test_a_card_is_priced_by_its_name():
    t, ann, orc = duel(policy("action_cost", "bonus", only_if=tagged("sword")))
    t.do("play_card", actor=ann, card="Sword", target=orc, dice=[2, 1, 1])
    with pytest.raises(Refusal, match="no bonus action"):
        t.do("play_card", actor=ann, card="Sword", target=orc)


def test_a_milestone_and_a_level_set_things_off():
    gain = [block("gain", resource="surges")]
    t, ann, _ = duel(*(block("trigger", when=each, then=gain) for each in ("milestone", "levels_up")), system="dnd4e")
    t.do("adjust", target=ann, resource="surges", change=-5)
    for step in ("end", "start", "end"):
        t.do(f"{step}_encounter")
    assert t.has(ann, "surges") == 3
    t.do("level_up", character=ann, milestone=True)
    assert t.has(ann, "surges") == 4


def test_pathfinders_dying_can_run_to_five():
    t, ann, _ = duel(block("limit", resource="dying"), system="pf2e")
    for amount in (40, 1, 1, 1):
        t.do("damage", target=ann, amount=amount)
    assert (t[ann]["state"], t.has(ann, "dying")) == ("dying", 4)


def test_a_button_says_when_its_presser_has_no_such_pool():
    burn = {"key": "burn", "label": "Burn", "then": [block("gain", resource="focus_points")]}
    t, ann, _ = duel(system="pf2e", buttons=[burn])
    t.do("x-rule:burn", actor=ann)
    assert "Ann has no focus points to change" in " ".join(each.text for each in t.steps[-1].outcome.events)
