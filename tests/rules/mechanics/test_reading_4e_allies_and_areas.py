"""Invented 4e cards that help allies, make zones or are sustained."""

import pytest

from rules.engine.catalogue import systems
from rules.mechanics.reader import read
from rules.sheet import Power
from tests.rules.mechanics.building import duel, play, wounds
from tests.rules.mechanics.reading import fourth, lasting, modifiers
from tests.rules.table import Table


@pytest.mark.parametrize(("maker", "burned"), [("The burst creates", 3), ("In a square nearby you create", 0)])
def test_the_targets_of_a_burst_start_inside_the_zone_that_it_creates(maker, burned):
    effect = (
        f"{maker} a zone that lasts until the end of the encounter. "
        "An enemy that enters the zone or that starts its turn in the zone takes 3 fire damage."
    )
    t, _, thing = fourth("1d8 + Wisdom modifier damage.", "miss", target="Each enemy in the burst", effect=effect)
    assert wounds(t, thing) == 0
    t.next()
    assert wounds(t, thing) == burned


def test_an_aura_hurts_the_enemies_who_start_in_it():
    t = Table("dnd4e")
    reek = {"name": "Reek", "text": "Reek aura 1: Any enemy that starts its turn in the aura takes 4 acid damage."}
    ansa, thing = duel(t, foe={"traits": [reek]})
    t.do("set_zone", zone=t[thing]["effects"][0]["id"], inside=[ansa])
    t.next(2)
    assert wounds(t, ansa) == 4


@pytest.mark.parametrize(
    "rider",
    [
        "An ally can shift 1 square. They gain a +2 bonus to AC until the end of your next turn.",
        "The triggering ally gains a +2 bonus to AC until the end of your next turn.",
    ],
)
def test_what_is_meant_for_an_ally_never_goes_to_the_target(rider):
    t, _, thing = fourth(f"1[W] damage. {rider}", "hit", trigger="An ally is hit")
    assert t[thing]["effects"] == []


def test_a_card_whose_target_is_an_ally_is_aimed_at_allies():
    power = Power(name="Goad", target="You or one ally", effect="The target takes 1d4 damage.")
    assert read(systems()["dnd4e"], power).mechanics[0].aim == "allies"


def test_sustaining_the_effect_does_not_prolong_the_hit():
    t, ansa, thing = fourth(
        "The target is dazed until the end of your next turn.",
        "hit",
        effect="You gain a +1 bonus to AC until the end of your next turn.",
        text="Sustain Minor: The effect persists.",
    )
    assert (lasting(t, thing), lasting(t, ansa)) == ([("dazed", "source_turn_end")], [("sustained",)])


def test_a_zone_can_be_sustained():
    effect = (
        "The burst creates a zone that lasts until the end of your next turn. "
        "Any creature that ends its turn in the zone takes 3 cold damage."
    )
    t, ansa, _ = fourth("1d8+4 damage.", "hit", effect=effect, text="Sustain Minor: The zone persists.")
    assert lasting(t, ansa) == [("sustained",)]


def test_an_attacker_picks_the_ally_whom_a_hit_helps():
    hit = (
        "1d8+4 damage, and one ally within 4 squares of you gains 3 temporary hit points and a +1 bonus to AC until "
        "the end of your next turn."
    )
    t, ansa, thing = fourth(hit, "hit")
    friend = t.character("Brom")
    t.answer("offer", target=friend)
    assert [(t[each]["temp_hp"], modifiers(t, each)) for each in (friend, ansa, thing)] == [
        (3, {"ac": 1}),
        (0, {}),
        (0, {}),
    ]


@pytest.mark.parametrize(
    "rider",
    [
        "one ally gains a +2 bonus to attack rolls against the target until the end of your next turn",
        "an ally who hits the target cheers and gains 3 temporary hit points",
    ],
)
def test_help_that_an_offer_cannot_give_is_a_reminder(rider):
    t, _, _ = fourth(f"1d8+4 damage, and {rider}.", "hit")
    assert rider[4:] in t.said()
    assert not t.prompts("offer")


def test_a_surge_that_an_attacker_may_spend_is_offered():
    t, ansa, _ = fourth("1d8+4 damage, and you may spend a healing surge.", "hit", hero={"max_hp": 40, "surges": 5})
    t.do("damage", target=ansa, amount=15)
    t.answer("offer")
    assert wounds(t, ansa) == 5


@pytest.mark.parametrize(("who", "own"), [("You and all allies gain", {"ac": 1}), ("Your allies get", {})])
def test_an_attack_can_help_the_whole_side(who, own):
    t = Table("dnd4e")
    friend = t.character("Brom")
    rally = {"name": "Rally", "attack": {}, "hit": f"{who} a +1 bonus to AC until the end of your next turn."}
    ansa, thing = duel(t, hero={"powers": [rally]})
    play(t, ansa, "Rally", thing, "hit", overrule=True)
    assert [modifiers(t, each) for each in (friend, ansa, thing)] == [{"ac": 1}, own, {}]


def test_a_sustained_attack_is_repeated_without_another_use():
    t, ansa, thing = fourth("1d8+4 damage.", "hit", usage="daily", text="Sustain Standard: Repeat the attack.")
    t.next(2)
    play(t, ansa, "Trick", thing, "hit")
    assert wounds(t, thing) == 10


@pytest.mark.parametrize("who", ["Enemies starting their turn in the zone", "Enemies that start their turns in it"])
def test_other_ways_to_word_a_zone(who):
    effect = f"The burst creates a zone that lasts until the end of the encounter. {who} take 2 acid damage."
    t, _, thing = fourth("1d8+4 damage.", "miss", target="Each enemy in the burst", effect=effect)
    t.next()
    assert wounds(t, thing) == 2


def test_help_for_you_or_an_ally_is_aimed_at_your_side_and_promised_in_the_cards_words():
    rider = "You or an ally within sight can spend a healing surge"
    t, ansa, _ = fourth(f"1d8+4 damage. {rider}.", "hit")
    assert t.picture().prompts[0].offers[0].inputs[0].aimed_at == "allies"
    card = next(each for each in t.controls(ansa).cards if each.power.name == "Trick")
    assert dict(card.promises[0].applies)["Hit"].endswith(f"you: a prompt to take or leave ({rider})")
