import pytest

from rules.errors import Objection
from rules.mechanics.feature_report import feature_report
from tests.rules.known.playing import effects, hero_with, weapon
from tests.rules.mechanics.building import play

HOG = {
    "name": "Mire Hog",
    "max_hp": 20,
    "level": 0.25,
    "speeds": {"walk": 40},
    "defenses": {"ac": 11},
    "abilities": {"str": 3, "dex": 0, "con": 4, "wis": -1},
    "skills": {"perception": 9},
    "powers": [weapon("Tusk", "2d6+3", bonus=5)],
}
OWL = {"name": "Fen Owl", "max_hp": 3, "level": 0, "speeds": {"fly": 60}}
OX = HOG | {"name": "Bog Ox", "level": 1, "max_hp": 35}
GLOW = {"name": "Glow", "slot": 0, "keywords": ["spell"]}


def druid(game="dnd5e", *features, beast="Mire Hog"):
    sheet = {
        "shapes": [OWL, HOG, OX],
        "defenses": {"ac": 16},
        "abilities": {"str": -1, "dex": 2, "con": 1, "wis": 3},
        "saves": {"con": 3, "wis": 5},
        "skills": {"athletics": 1, "perception": 5},
        "spell_slots": {"1": 2},
        "powers": [weapon("Sickle"), GLOW],
    }
    t, hero, foe = hero_with(game, "druid", 4, "Wild Shape", *features, **sheet)
    if beast:
        play(t, hero, "Wild Shape", choice=beast)
        t.next(2)
    return t, hero, foe


def life(t, hero):
    return t.has(hero, "beast_hp"), t[hero]["hp"]


def armor(t, hero):
    return t.picture().creatures[hero].numbers.defenses["ac"].total


@pytest.mark.parametrize("game", ["dnd5e", "dnd5e 2024"])
def test_a_druid_has_the_beasts_body_until_they_leave_it(game):
    t, hero, foe = druid(game)
    sheet = t.controls(hero).sheet
    assert (armor(t, hero), t[hero]["actions"]["movement"], sheet.abilities["wis"]) == (11, 40, 3)
    assert [sheet.saves[each] for each in ("str", "con", "wis")] == [3, 6, 5]
    assert sheet.skills == {"athletics": 5, "perception": 9}
    assert t.refused("play_card", actor=hero, card="Glow") == "Ansa cannot cast spells (Wild Shape: Mire Hog)."
    assert [card.power.name for card in t.controls(hero).cards if card.place == 0] == ["Tusk"]
    assert play(t, hero, "Tusk", foe, "hit")["dealt"] == 5
    play(t, hero, "Leave Wild Shape")
    assert (armor(t, hero), effects(t, hero), life(t, hero)) == (16, [], (None, 40))
    assert [power.name for power in t.controls(hero).sheet.powers] == ["Sickle", "Glow"]


def test_in_2014_the_beast_takes_damage_and_healing_and_the_rest_carries_over():
    t, hero, _ = druid()
    t.do("damage", target=hero, amount=12)
    t.do("heal", target=hero, amount=5)
    assert life(t, hero) == (13, 40)
    t.do("damage", target=hero, amount=19)
    assert (life(t, hero), armor(t, hero)) == ((None, 34), 16)
    play(t, hero, "Wild Shape", choice="mire hog")
    assert life(t, hero) == (20, 34)


def test_another_shape_comes_with_fresh_hit_points():
    t, hero, _ = druid("dnd5e", "Combat Wild Shape", "Circle Forms")
    t.do("damage", target=hero, amount=12)
    play(t, hero, "Mend the Beast", dice=[6])
    assert (life(t, hero), t.has(hero, "slots_1")) == ((14, 40), 1)
    t.next(2)
    play(t, hero, "Wild Shape", choice="Bog Ox")
    assert (life(t, hero), effects(t, hero)) == ((35, 40), ["Wild Shape: Bog Ox"])


@pytest.mark.parametrize(("features", "temp_hp", "ac"), [([], 4, 11), (["Circle Forms"], 12, 16)])
def test_in_2024_it_gives_temporary_hit_points_and_outlasts_them(features, temp_hp, ac):
    t, hero, _ = druid("dnd5e 2024", *features)
    t.do("damage", target=hero, amount=30)
    assert (life(t, hero), armor(t, hero), effects(t, hero)) == ((None, 10 + temp_hp), ac, ["Wild Shape: Mire Hog"])


@pytest.mark.parametrize(
    ("game", "condition", "ends"),
    [("dnd5e", "unconscious", True), ("dnd5e", "stunned", False), ("dnd5e 2024", "stunned", True)],
)
def test_what_ends_it(game, condition, ends):
    t, hero, _ = druid(game)
    t.do("add_effect", target=hero, condition=condition)
    assert armor(t, hero) == (16 if ends else 11)


def test_it_runs_out_with_the_clock():
    t, hero, _ = druid()
    t.do("end_encounter")
    t.do("rest", kind="short")
    assert armor(t, hero) == 11
    t.do("rest", kind="short")
    assert armor(t, hero) == 16


@pytest.mark.parametrize(("beast", "why"), [("Fen Owl", "flies needs druid level 8"), ("Bog Ox", "at most 1/2")])
def test_a_beast_beyond_the_druids_level_needs_the_gm(beast, why):
    t, hero, _ = druid(beast=None)
    assert why in t.refused("play_card", Objection, actor=hero, card="Wild Shape", choice=beast)
    play(t, hero, "Wild Shape", choice=beast, overrule=True)
    assert effects(t, hero) == [f"Wild Shape: {beast}"]


@pytest.mark.parametrize(("amount", "after"), [(2, (18, 40)), (26, (None, 34))])
def test_a_fix_reaches_the_beasts_hit_points(amount, after):
    t, hero, _ = druid()
    t.do("damage", target=hero, amount=12)
    t.do("amend", entry=t.entry, amount=amount)
    assert life(t, hero) == after
    assert f"with beast hit points at {after[0] or 0}" in t.said()


def test_a_fix_of_a_wound_from_before_the_shape_is_the_druids_own():
    t, hero, _ = druid(beast=None)
    t.do("damage", target=hero, amount=12)
    wound = t.entry
    play(t, hero, "Wild Shape")
    t.do("damage", target=hero, amount=5)
    t.do("amend", entry=wound, amount=2)
    assert life(t, hero) == (15, 38)


def test_a_fix_after_the_shape_has_ended_gives_back_what_carried_over():
    t, hero, _ = druid()
    t.do("damage", target=hero, amount=26)
    t.do("amend", entry=t.entry, amount=22)
    assert life(t, hero) == (None, 38)


def test_a_beast_that_is_taken_off_the_sheet_gives_the_druid_their_own_numbers():
    t, hero, _ = druid()
    t.characters[hero] = t.characters[hero].model_copy(update={"shapes": []})
    t.do("damage", target=hero, amount=3)
    assert (life(t, hero), armor(t, hero)) == ((None, 37), 16)


def test_mending_the_beast_promises_the_dice_of_its_slot():
    t, hero, _ = druid("dnd5e", "Combat Wild Shape")
    assert next(each.line for each in t.controls(hero).cards if each.power.name == "Mend the Beast") == "heals 1d8"


def test_the_features_that_change_a_shape_are_listed_as_applied():
    t, hero, _ = druid("dnd5e", "Combat Wild Shape", "Circle Forms", beast=None)
    assert feature_report(t.rulebook.system, "2014", t.characters[hero]).unknown == []
