"""Rules that no recipe ships, made of the general blocks."""

import pytest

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
