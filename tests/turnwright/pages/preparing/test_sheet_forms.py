import pytest
from django import forms

from campaign.characters.sheets.forms import PowerForm, SheetForm
from campaign.characters.sheets.stat_block import power_card, stat_block
from campaign.models import Campaign
from rules import Power, Sheet

GAMES = ["dnd4e", "dnd5e", "pf2e"]


def sheet_form(system, sheet=None, is_character=True, units="feet", **typed):
    data = {"name": "Wren", "max_hp": "30", **typed}
    return SheetForm(data, Campaign(system=system, units=units), sheet, is_character=is_character)


def typed_sheet(system, **typed):
    form = sheet_form(system, **typed)
    assert form.is_valid(), form.errors
    return form.instance


def power_form(system="dnd4e", power=None, **typed):
    return PowerForm({"name": "Jab", "usage": "at-will", "cost": "free", **typed}, system, power)


def untouched(form):
    """What a browser sends when Save is pressed at once."""
    boxes = [box for box in form if box.value() is not None and box.value() is not False]
    return {box.name: "on" if isinstance(box.field, forms.BooleanField) else str(box.value()) for box in boxes}


def test_a_4e_sheet_as_people_type_it():
    sheet = typed_sheet(
        "dnd4e", initiative="+3", speeds="6, Fly 8", resistances="Fire 5, cold 10", defenses__will="14", surges=" 9"
    )
    assert (sheet.initiative, sheet.surges, sheet.defenses) == (3, 9, {"will": 14})
    assert sheet.speeds == {"walk": 30, "fly": 40}
    assert sheet.resistances == {"fire": 5, "cold": 10}


def test_a_5e_sheet_as_people_type_it():
    sheet = typed_sheet(
        "dnd5e",
        level="CR 1/4",
        speeds="30 ft., swim 12 m",
        resistances="Fire, cold",
        hit_dice="3D10 + 2d6",
        spell_slots="4/3/0/1",
        proficient_saves="Strength and CON",
    )
    assert (sheet.level, sheet.speeds) == (0.25, {"walk": 30, "swim": 30})
    assert sheet.resistances == {"fire": True, "cold": True}
    assert (sheet.hit_dice, sheet.spell_slots) == ({"d10": 3, "d6": 2}, {"1": 4, "2": 3, "4": 1})
    assert sheet.proficient_saves == ["str", "con"]


def test_perception_has_its_own_box_in_pathfinder():
    sheet = typed_sheet("pf2e", skills__perception="+7", skills="Stealth +5")
    assert sheet.skills == {"perception": 7, "stealth": 5}
    assert typed_sheet("pf2e", skills__perception="+7").skills == {"perception": 7}


def test_each_game_is_asked_only_for_its_own_fields():
    asked = {system: set(sheet_form(system).fields) for system in GAMES}
    assert [system for system in GAMES if "surges" in asked[system]] == ["dnd4e"]
    assert [system for system in GAMES if "hit_dice" in asked[system]] == ["dnd5e"]
    assert [system for system in GAMES if "focus_points" in asked[system]] == ["pf2e"]
    assert sheet_form("pf2e").fields["vulnerabilities"].label == "Weaknesses"


@pytest.mark.parametrize(
    ("field", "typed", "cause"),
    [
        ("max_hp", "0", "greater than or equal to 1"),
        ("abilities__str", "16", "looks like a score. Type its modifier, +3"),
        ("resistances", "fire", "needs a name and a number"),
        ("speeds", "fast", "is not a speed"),
        ("initiative", "1/2", "not a whole number"),
    ],
)
def test_a_mistake_is_named_at_its_field(field, typed, cause):
    errors = sheet_form("dnd4e", **{field: typed}).errors
    assert list(errors) == [field]
    assert cause in errors[field][0]


@pytest.mark.parametrize("is_character", [True, False])
@pytest.mark.parametrize("system", GAMES)
def test_saving_an_untouched_sheet_changes_nothing(system, is_character):
    sheet = Sheet(
        name="Wren",
        max_hp=31,
        level=0.125,
        speeds={"walk": 25, "fly": 0},
        defenses={"ac": 17, "will": 12},
        abilities={"str": 10, "dex": -1},
        skills={"perception": 4, "lore: ships, boats": 3},
        resistances={"physical (except silver, cold iron)": 5, "all": True},
        features=["Sword, Board", "Alert"],
        hit_dice={"d8": 2},
        spell_slots={"0": 5, "2": 1},
        save_bonus=0,
        notes="Owes money.\nTo everyone.",
        powers=[Power(name="Jab")],
    )
    campaign = Campaign(system=system, units="metres")
    data = untouched(SheetForm(None, campaign, sheet, is_character=is_character))
    form = SheetForm({**data, "notes": "Owes money.\r\nTo everyone."}, campaign, sheet, is_character=is_character)
    assert form.is_valid(), form.errors
    assert form.instance == sheet


@pytest.mark.parametrize("system", GAMES)
def test_saving_an_untouched_power_changes_nothing(system):
    power = Power.model_validate(
        {
            "name": "Ember Lash",
            "usage": "recharge",
            "recharge": 5,
            "cost": "mythic",
            "attack": {"bonus": 0},
            "save": {"ability": "dex", "dc": 13, "on_success": "half"},
            "damage": [{"dice": "2d6-1", "damage_types": ["fire", "cold iron"]}, {"dice": "3", "persistent": True}],
            "slot": 0,
        }
    )
    form = PowerForm(untouched(PowerForm(None, system, power)), system, power)
    assert form.is_valid(), form.errors
    assert form.instance == power


@pytest.mark.parametrize(
    ("typed", "rolls"),
    [
        ("2D6 + 3", [("2d6+3", [], False)]),
        ("2d6 + 1d4 + 3 Fire damage.", [("2d6+1d4+3", ["fire"], False)]),
        ("1d8+4 slashing plus 1d6 fire", [("1d8+4", ["slashing"], False), ("1d6", ["fire"], False)]),
        ("1d8 piercing + d6 persistent bleed", [("1d8", ["piercing"], False), ("1d6", ["bleed"], True)]),
        ("7 (2d6) fire and radiant, ongoing 5 acid", [("2d6", ["fire", "radiant"], False), ("5", ["acid"], True)]),
    ],
)
def test_damage_as_people_type_it(typed, rolls):
    form = power_form(damage=typed)
    assert form.is_valid(), form.errors
    assert [(roll.dice, roll.damage_types, roll.persistent) for roll in form.instance.damage] == rolls


@pytest.mark.parametrize("typed", ["2d", "2 d", "fire", "2[W] + Str", "1d8 + strength", "900d6"])
def test_what_is_not_damage(typed):
    assert list(power_form(damage=typed).errors) == ["damage"]


def test_emptying_the_bonus_takes_the_attack_away():
    form = power_form("dnd5e", Power(name="Jab", attack={"bonus": 4}), attack__kind="melee", save__on_success="none")
    assert form.is_valid(), form.errors
    assert (form.instance.attack, form.instance.save) == (None, None)


def test_a_saving_throw_needs_its_dc():
    assert list(power_form("dnd5e", save__ability="dex").errors) == ["save__dc"]


def test_a_stat_block_uses_the_games_words():
    sheet = Sheet(name="Mire Hag", max_hp=40, level=0.5, rank="elite", role="Lurker", vulnerabilities={"fire": 5})
    assert stat_block(sheet, Campaign(system="dnd5e"), is_character=False).subtitle == "CR 1/2 elite lurker"
    assert ("Speed", "6") in stat_block(sheet, Campaign(system="dnd4e"), is_character=False).lines
    assert ("Weaknesses", "fire 5") in stat_block(sheet, Campaign(system="pf2e"), is_character=False).lines


def test_a_power_card_sums_up_the_attack():
    attack = {"bonus": 7, "versus": "reflex", "kind": "close"}
    power = Power(name="Breath", usage="recharge", recharge=5, attack=attack, damage=[{"dice": "2d6+3"}])
    card = power_card(power, "dnd4e")
    assert card.when.startswith("Recharge 5–6 · Standard")
    assert card.summary == "Close +7 vs Reflex · 2d6+3"


def test_a_spell_without_numbers_of_its_own_shows_its_casters():
    ray, burst = (
        Power(name="Ray", slot=0, attack={"kind": "ranged"}),
        Power(name="Burst", slot=1, save={"ability": "dex", "dc": 0}),
    )
    sheet = Sheet(name="Ansa", max_hp=9, spell_attack=7, spell_dc=15, powers=[ray, burst])
    cards = stat_block(sheet, Campaign(system="dnd5e"), is_character=True).powers
    assert [card.summary for card in cards] == ["Ranged +7 vs AC", "DC 15 Dexterity"]


def test_a_save_typed_for_pathfinder_is_basic_unless_it_is_changed():
    assert PowerForm(None, "pf2e", None)["save__on_success"].value() == "half"
