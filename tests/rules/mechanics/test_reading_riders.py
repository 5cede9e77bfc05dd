"""Invented cards with extra damage, worse results for a bad save, and riders on later hits."""

import pytest

from tests.rules.mechanics.building import DAGGER, duel, play, wounds
from tests.rules.mechanics.reading import lasting, played
from tests.rules.table import Table

JAB = {"attack": {"bonus": 9}, "damage": [{"dice": "1d8+4"}]}
GLARE = (
    "The target must succeed on a DC 15 Wisdom saving throw or be frightened for 1 minute. If the saving throw fails "
    "by 5 or more, the target is also stunned for the same duration."
)


@pytest.mark.parametrize(
    ("rider", "foe", "called", "damage"),
    [
        (". If the target is undead, it takes an extra 2d6 radiant damage", {"creature_type": "undead"}, "hit", 7),
        (". If the target is undead, it takes an extra 2d6 radiant damage", {}, "hit", 5),
        (". If the target is undead, it takes an extra 2d6 radiant damage", {"creature_type": "undead"}, "miss", 0),
        (". If the target is undead, it takes 2d6 extra damage", {"creature_type": "undead"}, "critical", 24),
        (". If the target is undead, add your Wisdom modifier to the damage", {"creature_type": "undead"}, "hit", 9),
        (" (+1d6 damage if the target is undead)", {"creature_type": "undead"}, "hit", 6),
        (", or 2d8+5 damage if the target is undead", {"creature_type": "undead"}, "hit", 7),
        (", or 2d6+5 damage if the target is undead", {"creature_type": "undead"}, "hit", 5),
        (", or 1d8+1 damage if the target is undead", {"creature_type": "undead"}, "hit", 5),
        (". If the target is bloodied, it takes an additional 3 damage", {"max_hp": 10}, "hit", 5),
        (", and the target falls prone. If the target is prone, it takes an extra 3 damage", {}, "hit", 5),
        (". If the target is asleep on a bed, it takes an extra 3 damage", {}, "hit", 5),
    ],
)
def test_extra_damage_is_part_of_the_hit_and_is_judged_before_it(rider, foe, called, damage):
    t, _, thing = played("dnd4e", called, foe={"max_hp": 90, **foe}, hit=f"1d8+4 damage{rider}.", **JAB)
    assert wounds(t, thing) == damage


@pytest.mark.parametrize("other", [" (1d8+7 vs prone target)", ", or 1d8+7 against a dazed or prone target"])
def test_a_larger_amount_can_need_a_condition(other):
    t, ansa, thing = played("dnd4e", "hit", hit=f"1d8+4 damage{other}.", **JAB)
    t.do("add_effect", target=thing, condition="prone")
    play(t, ansa, "Trick", thing, "hit", overrule=True)
    assert wounds(t, thing) == 5 + 8


def test_damage_to_a_held_creature_can_feed_its_dealer():
    effect = (
        "A creature the leech has grabbed takes 2d6+1 damage. You gain temporary hit points equal to the damage dealt."
    )
    t, ansa, thing = played("dnd4e", effect=effect, foe={"resistances": {"all": 1}})
    assert (wounds(t, thing), t[ansa]["temp_hp"]) == (2, 2)


def test_a_push_does_not_hide_what_follows_it():
    hit = "1d8+4 damage, push the target 1 square and the target is slowed (save ends)."
    t, _, thing = played("dnd4e", "hit", hit=hit, **JAB)
    assert lasting(t, thing) == [("slowed", "save_ends")]


def test_a_second_type_follows_the_dice_for_two_hands():
    text = "Melee Weapon Attack: +9 to hit. Hit: 1d8+4 damage, or 1d10+4 damage if held in two hands, plus 2d4 damage."
    t, _, thing = played("dnd5e", "hit", text=text, **JAB)
    assert wounds(t, thing) == 7


def test_extra_damage_can_need_an_advantage_that_the_roll_uses_up():
    text = "Melee Attack Roll: +9, reach 5 ft. Hit: 8 (1d8 + 4) cold damage, plus 3 (1d6) cold damage if the attack "
    t, ansa, thing = played("dnd5e", "hit", text=f"{text}roll had Advantage.", **JAB)
    assert wounds(t, thing) == 5
    t.do("add_effect", target=ansa, name="Help", modifiers=[{"to": "attack", "edge": "advantage"}], once=True)
    play(t, ansa, "Trick", thing, overrule=True, dice=[15, 15, 1, 1])
    assert wounds(t, thing) == 11


def test_extra_damage_for_an_earlier_attack_is_dealt_by_itself():
    effect = "The target takes 2d6 extra damage from the triggering attack."
    t, _, thing = played("dnd4e", trigger="You hit an enemy.", effect=effect)
    assert wounds(t, thing) == 2


@pytest.mark.parametrize(("total", "conditions"), [(11, {"frightened"}), (10, {"frightened", "stunned"})])
def test_a_bad_save_brings_more(total, conditions):
    t, ansa, thing = played("dnd5e", "success", text=GLARE)
    play(t, ansa, "Trick", thing, overrule=True, each={thing: {"total": total}})
    assert set(lasting(t, thing)) == {(each, 10) for each in conditions}


def test_a_failure_that_is_only_called_leaves_the_worse_result_to_the_table():
    t, ansa, thing = played("dnd5e", "success", text=GLARE)
    play(t, ansa, "Trick", thing, "failure", overrule=True)
    assert lasting(t, thing) == [("frightened", 10)]
    assert "With no total" in str(t.steps[-1].outcome.events)


@pytest.mark.parametrize(
    ("opening", "damage"),
    [
        ("The next creature you hit with a weapon", [7, 12]),
        ("Until the end of the encounter, any enemy you hit with a melee attack", [7, 14]),
        ("Until the end of the encounter, whenever you hit an enemy, it", [7, 14]),
        ("Until the end of the encounter, any enemy you hit with a ranged attack", [5, 10]),
        ("Any enemy you hit with a weapon", [5, 10]),
    ],
)
def test_a_rider_joins_later_hits(opening, damage):
    trick = {"name": "Trick", "effect": f"{opening} takes 2d4 acid damage and is slowed (save ends)."}
    t = Table("dnd4e")
    ansa, thing = duel(t, hero={"powers": [trick, DAGGER]}, foe={"max_hp": 90})
    play(t, ansa, "Trick")
    play(t, ansa, "Dagger", thing, "miss", overrule=True)
    assert (wounds(t, thing), lasting(t, thing)) == (0, [])
    play(t, ansa, "Dagger", thing, "hit", overrule=True)
    assert (wounds(t, thing), bool(lasting(t, thing))) == (damage[0], damage[0] > 5)
    play(t, ansa, "Dagger", thing, "hit", overrule=True)
    assert (wounds(t, thing), bool(t[ansa]["effects"])) == (damage[1], "Until" in opening)
