"""Invented spells, read and then cast: how they grow, how long they last, and how they are used again."""

import json

import pytest

from campaign.characters.importers.named_spells import filled_in, lookup_in
from rules.sheet import Power, Sheet
from tests.rules.mechanics.building import duel, play, wounds
from tests.rules.mechanics.reading import CASTER, cast, lasting, spell
from tests.rules.table import Table

HELD = {"keywords": ["concentration"], "duration": "Up to 1 minute"}
SLOTS = {"spell_slots": {"1": 2, "2": 2}}
SCALDS = "It takes 2d6 fire damage on a failed save, or half as much damage on a successful one."
LULLS = (
    "The target must succeed on a Wisdom saving throw or be charmed by you for the duration.\nAt Higher Levels. "
    "You can target one additional creature for each spell slot level above 1."
)


@pytest.mark.parametrize(("level", "dealt"), [(4, 1), (5, 2), (11, 3), (17, 4)])
def test_a_fifth_edition_cantrip_rises_with_its_caster(level, dealt):
    text = (
        "Make a ranged spell attack against the target. On a hit, it takes 1d8 cold damage.\nThe spell's damage "
        "increases by 1d8 when you reach 5th level (2d8), 11th level (3d8), and 17th level (4d8)."
    )
    t, _, thing = cast("dnd5e", "hit", hero={"level": level}, **spell(text, level=0))
    assert wounds(t, thing) == dealt


def test_a_focus_spell_rises_with_its_caster():
    text = "The target takes 2d6 cold damage with a basic Reflex save.\nHeightened (+1) The damage increases by 2d6."
    t, _, thing = cast("pf2e", "failure", hero={"level": 5}, **spell(text, keywords=["focus"], slot=None))
    assert wounds(t, thing) == 6


def test_persistent_damage_on_a_critical_hit_rises_too():
    text = (
        "Make a spell attack roll against the target, dealing 2d4 fire damage on a hit.\nCritical Success The target "
        "takes double damage and 1d4 persistent fire damage.\nSuccess The target takes full damage.\nHeightened (+1) "
        "The initial damage increases by 1d4 and the persistent fire damage on a critical hit increases by 1d4."
    )
    t, _, thing = cast("pf2e", "critical", at=3, **spell(text))
    assert (wounds(t, thing), t[thing]["effects"][0]["ongoing"]["amount"]) == (8, "3d4")


def test_a_higher_slot_takes_more_targets():
    t = Table("dnd5e")
    ansa, thing = duel(t, hero={**CASTER, **SLOTS, "powers": [{"name": "Lull", "slot": 1, **spell(LULLS, **HELD)}]})
    both = {"actor": ansa, "card": "Lull", "targets": [thing, t.foe("Second Thing")], "degree": "failure"}
    assert "at most 1 target" in t.refused("play_card", **both)
    t.do("play_card", slot=2, **both)
    assert [t[each]["conditions"] for each in both["targets"]] == [{"charmed": 1}] * 2


def test_a_spell_and_its_concentration_end_when_its_time_is_up():
    t, ansa, thing = cast("dnd5e", "failure", **spell(LULLS, **HELD))
    t.next(19)
    assert (t[thing]["conditions"], t[ansa]["conditions"]) == ({"charmed": 1}, {"concentrating": 1})
    t.next(3)
    assert (t[thing]["effects"], t[ansa]["effects"]) == ([], [])


@pytest.mark.parametrize(("slot", "rounds"), [(1, 10), (2, 100), (3, 100), (4, 4800)])
def test_a_higher_slot_lasts_longer(slot, rounds):
    text = (
        "The target must succeed on a Wisdom saving throw or be charmed for the duration.\nAt Higher Levels. Your "
        "Concentration can last longer with a spell slot of level 2-3 (up to 10 minutes) or 4+ (up to 8 hours)."
    )
    t, _, thing = cast("dnd5e", "failure", at=slot, **spell(text, **HELD))
    assert lasting(t, thing) == [("charmed", rounds)]


def test_a_time_too_long_to_count_is_not_cut_short():
    t, _, thing = cast("dnd5e", "failure", **spell(LULLS, duration="30 days"))
    assert lasting(t, thing) == [("charmed", None)]
    assert "Lasts 30 days." in json.dumps(t.document)


@pytest.mark.parametrize(
    "text",
    [
        "When a creature enters the spell's area for the first time on a turn or ends its turn there, it is wrapped "
        f"in steam, and it must make a Constitution saving throw. {SCALDS}",
        f"When the steam appears, each creature in it makes a Constitution saving throw. {SCALDS} A creature also "
        "makes this save when it enters the steam or ends its turn there. A creature makes this save only once per "
        "turn.",
    ],
)
def test_an_area_strikes_again_at_its_slot_without_another(text):
    text += "\nAt Higher Levels. The damage increases by 1d6 for each spell slot level above 1."
    t, ansa, thing = cast("dnd5e", "failure", at=2, hero=SLOTS, **spell(text, **HELD))
    at_first = 3 if "appears" in text else 0
    play(t, ansa, "Trick", thing, "failure")
    assert (wounds(t, thing), t.has(ansa, "slots_2"), t.has(ansa, "slots_1")) == (at_first + 3, 1, 2)
    t.next()
    t.do("next_turn", dice=[1] * 4)
    assert wounds(t, thing) == at_first + 6
    t.do("remove_effect", effect=next(each["id"] for each in t[ansa]["effects"] if each["conditions"]))
    assert t[ansa]["effects"] == []


def test_a_sustained_spell_attacks_again():
    text = (
        "Make a spell attack roll against the target, dealing 2d8 force damage on a hit. Each time you Sustain the "
        "spell, you can repeat the attack."
    )
    t, ansa, thing = cast("pf2e", "hit", hero=SLOTS, **spell(text, duration="sustained up to 1 minute"))
    t.next(2)
    play(t, ansa, "Trick", thing, "hit")
    assert (wounds(t, thing), t.has(ansa, "slots_1")) == (4, 1)


@pytest.mark.parametrize(("level", "dealt"), [(1, 2), (3, 4)])
def test_a_spell_that_was_only_named_plays_by_the_librarys_text(level, dealt):
    text = (
        "The target must succeed on a Constitution saving throw or take 2d6 cold damage and be restrained for the "
        "duration.\nAt Higher Levels. The damage increases by 1d6 for each spell slot level above 1."
    )
    fields = {"damage": [{"dice": "2d6"}], "scaling": {"2": ["3d6"], "3": ["4d6"]}, "save": {"ability": "con", "dc": 0}}
    library = lookup_in([Power(name="Rime", slot=1, **spell(text, **HELD), **fields)])
    named = Sheet(name="Hag", max_hp=9, powers=[{"name": "Rime (1/day)", "keywords": ["spell"], "level": level}])
    t = Table("dnd5e")
    powers = [each.model_dump() for each in filled_in(named, library).powers]
    ansa, thing = duel(t, hero={**CASTER, "powers": powers})
    assert play(t, ansa, "Rime (1/day)", thing, dice=[14, 1, 1, 1, 1])["degree"] == "failure"
    assert (wounds(t, thing), lasting(t, thing)) == (dealt, [("restrained", 10)])


def test_spells_known_by_name_need_no_text():
    t = Table("dnd5e")
    powers = [{"name": name, "slot": 5} for name in ("Hold Monster", "Mage Armor", "Protection From Energy")]
    ansa, thing = duel(t, hero={"defenses": {"ac": 12}, "powers": powers})
    play(t, ansa, "Hold Monster", thing, "failure")
    assert lasting(t, thing) == [("paralyzed", "save_ends")]
    for _ in range(2):
        play(t, ansa, "Mage Armor", overrule=True)
    play(t, ansa, "Protection From Energy", choice="Cold", overrule=True)
    t.do("damage", target=ansa, amount=10, damage_types=["cold"])
    assert (t[ansa]["defenses"]["ac"], wounds(t, ansa)) == (15, 5)


@pytest.mark.parametrize(
    ("who", "at_first", "on_its_turn"),
    [
        ("When a creature enters the affected area or starts its turn there, it must make", 0, 2),
        ("Any foolish creature that moves to a space near the kettle must make", 0, 0),
        ("If a creature is near when the spell is cast or enters later, it must make", 2, 2),
    ],
)
def test_casting_an_area_over_a_creature_is_not_its_entering(who, at_first, on_its_turn):
    text = f"{who} a Constitution saving throw. It takes 2d6 fire damage on a failed save."
    fields = {"save": {"ability": "con", "dc": 0}, "damage": [{"dice": "2d6"}], **HELD}
    t, ansa, thing = cast("dnd5e", "failure", hero=SLOTS, **spell(text, **fields))
    assert wounds(t, thing) == at_first
    t.do("next_turn", dice=[1] * 4)
    assert wounds(t, thing) == on_its_turn
    play(t, ansa, "Trick", thing, "failure", overrule=True)
    assert wounds(t, thing) == on_its_turn + 2


def test_an_innate_area_waits_for_a_turn_too():
    text = "A creature that starts its turn in the area must attempt a Reflex save. On a failure, it falls prone."
    t, _, thing = cast(
        "pf2e", "failure", **spell(text, slot=None, duration="1 minute", save={"ability": "reflex", "dc": 30})
    )
    assert lasting(t, thing) == []
    t.do("next_turn", dice=[5])
    assert lasting(t, thing) == [("prone", None)]
