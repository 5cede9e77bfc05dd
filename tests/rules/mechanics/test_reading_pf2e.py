"""Invented cards in the style of Pathfinder, read and then played."""

import pytest

from rules.sheet import Power
from tests.rules.mechanics.building import duel, play, wounds
from tests.rules.mechanics.reading import cast, lasting, played, spell
from tests.rules.table import Table

DEGREES = """Soot falls, dealing 2d6 fire damage and 1d4 persistent fire damage. The target must attempt a Will save.
Critical Success The target is unaffected.
Success The target takes half damage and no persistent damage.
Failure The target takes full damage and is Frightened 1 and Dazzled for 1 round.
Critical Failure As failure, but the target is Frightened 3.
Heightened (+2) The damage increases by 2d6."""


@pytest.mark.parametrize(
    ("degree", "dealt", "conditions", "burns"),
    [
        ("critical_success", 0, {}, False),
        ("success", 2, {}, False),
        ("failure", 4, {"frightened": 1, "dazzled": 1}, True),
        ("critical_failure", 4, {"frightened": 3, "dazzled": 1}, True),
    ],
)
def test_each_degree_has_its_line(degree, dealt, conditions, burns):
    t, _, thing = cast("pf2e", degree, at=4, **spell(DEGREES))
    assert (wounds(t, thing), t[thing]["conditions"]) == (dealt, conditions)
    assert any(each["ongoing"] for each in t[thing]["effects"]) == burns


def test_a_cantrip_rises_with_its_caster():
    text = "The target takes 2d4 cold damage with a basic Reflex save.\nHeightened (+1) The damage increases by 1d4."
    t, _, thing = cast("pf2e", "failure", hero={"level": 7}, **spell(text, keywords=["cantrip"], slot=0))
    assert wounds(t, thing) == 5


def test_a_strike_brings_the_poison_that_it_names():
    t = Table("pf2e")
    venom = "Saving Throw DC 17 Fortitude\nStage 1 1d4 poison damage (1 round)\nStage 2 Clumsy 2 (1 round)"
    fangs = {"name": "Fangs", "attack": {}, "damage": [{"dice": "1d6"}], "hit": "plus Ditch Venom"}
    ansa, thing = duel(t, hero={"powers": [fangs], "traits": [{"name": "Ditch Venom", "text": venom}]})
    play(t, ansa, "Fangs", thing, "hit", "critical_failure")
    assert (wounds(t, thing), t[thing]["conditions"]) == (1, {"clumsy": 2})


def test_an_innate_heal_is_cast_at_its_own_rank_for_two_actions():
    t = Table("pf2e")
    heal = Power(name="Heal", keywords=["spell"], usage="daily", level=3, base_level=1).model_dump()
    ansa, _ = duel(t, hero={"powers": [heal]})
    t.do("damage", target=ansa, amount=30)
    play(t, ansa, "Heal", ansa)
    assert (wounds(t, ansa), t[ansa]["actions"]["action"]) == (3, 1)


def test_a_note_follows_the_result_that_it_names():
    text = (
        "Each creature nearby must succeed at a DC 19 Will save or be Frightened 1; those who critically succeed "
        "are temporarily immune for 1 minute."
    )
    t, _, thing = played("pf2e", "failure", text=text)
    assert lasting(t, thing) == [("frightened", None)]


@pytest.mark.parametrize(("size", "effects"), [("Large", [("prone", None)]), ("Huge", [])])
def test_a_save_can_be_for_smaller_creatures_only(size, effects):
    text = "Large or smaller creatures in the area must succeed at a DC 18 Fortitude save or fall Prone."
    t, _, thing = played("pf2e", "failure", foe={"size": size}, text=text)
    assert lasting(t, thing) == effects


def test_an_affliction_lasts_no_longer_than_its_maximum():
    text = "Saving Throw DC 17 Fortitude\nMaximum Duration 4 rounds\nStage 1 Clumsy 1 and Sickened 1 (1 round)"
    t, _, thing = played("pf2e", "failure", text=text)
    assert lasting(t, thing) == [("clumsy", 4), ("sickened", None)]


@pytest.mark.parametrize(("choice", "dealt", "actions"), [("Three actions", 12, 0), ("One action", 4, 2)])
def test_shards_follow_the_actions_and_the_rank(choice, dealt, actions):
    t = Table("pf2e")
    ansa, thing = duel(t, hero={"powers": [{"name": "Force Barrage", "slot": 1}]})
    play(t, ansa, "Force Barrage", thing, slot=3, choice=choice)
    assert (wounds(t, thing), t[ansa]["actions"]["action"]) == (dealt, actions)


@pytest.mark.parametrize(("kind", "left"), [("humanoid", 4), ("undead", 10)])
def test_laying_on_hands_heals_only_the_living(kind, left):
    t = Table("pf2e")
    hands = {"name": "Lay on Hands", "keywords": ["spell"]}
    ansa, thing = duel(t, hero={"powers": [hands]}, foe={"creature_type": kind})
    t.do("damage", target=thing, amount=10)
    play(t, ansa, "Lay on Hands", thing)
    assert wounds(t, thing) == left


@pytest.mark.parametrize(
    ("failure", "effects"),
    [
        ("is Dazzled until it leaves the area", [("dazzled", 10)]),
        ("is Immobilized for 2 rounds unless it Escapes", [("immobilized", 2)]),
        (
            "is Dazzled, but it can attempt a Will save at the end of each of its turns. On a success, the spell ends",
            [("dazzled", "save_ends")],
        ),
    ],
)
def test_other_ways_for_an_effect_to_end(failure, effects):
    text = f"The target must attempt a Will save.\nFailure The target {failure}."
    t, _, thing = cast("pf2e", "failure", **spell(text, duration="1 minute"))
    assert lasting(t, thing) == effects


def test_a_reaction_makes_the_strike_that_it_names():
    t = Table("pf2e")
    horn = {"name": "Horn", "attack": {}, "damage": [{"dice": "6"}]}
    toss = {"name": "Toss", "text": "Trigger A creature pulls its tail.\nEffect The thing makes a horn Strike."}
    ansa, thing = duel(t, foe={"powers": [horn, toss]})
    play(t, thing, "Toss", ansa, "hit", overrule=True)
    assert wounds(t, ansa) == 6


@pytest.mark.parametrize(("rank", "left"), [(1, 6), (3, 10)])
def test_regeneration_is_left_to_the_table_from_the_rank_that_changes_it(rank, left):
    text = "The target temporarily gains regeneration 4.\nHeightened (3rd) The regeneration increases to 8."
    t, _, thing = cast("pf2e", at=rank, **spell(text, duration="1 minute"))
    t.do("damage", target=thing, amount=10)
    t.next()
    assert wounds(t, thing) == left


def test_a_penalty_that_follows_a_hit_does_not_stop_the_strike():
    t = Table("pf2e")
    horn = {"name": "Horn", "attack": {}, "damage": [{"dice": "6"}]}
    text = "The thing makes a horn Strike. If it hits, the target takes a -1 penalty to attack rolls for 1 round."
    ansa, thing = duel(t, foe={"powers": [horn, {"name": "Jab", "text": text}]})
    play(t, thing, "Jab", ansa, "hit", overrule=True)
    assert (wounds(t, ansa), lasting(t, ansa)) == (6, [(1,)])


def test_a_strike_says_that_the_action_it_lists_is_a_card_to_play():
    t = Table("pf2e")
    claw = {"name": "Claw", "attack": {}, "damage": [{"dice": "1d8"}], "hit": "plus bog rot and Grab"}
    ansa, thing = duel(t, foe={"powers": [claw, {"name": "Grab", "cost": "action"}]})
    t.next()
    play(t, thing, "Claw", ansa, "hit")
    assert "Plus bog rot. Plus Grab: play that card next." in t.said()
