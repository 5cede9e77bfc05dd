"""In what groups the forms ask for a game's fields."""

from rules.engine.catalogue import systems
from rules.sheet import ABILITIES
from rules.sheet_style import Section


def sheet_layout(system: str, *, is_character: bool) -> list[Section]:
    game = systems()[system]
    own = game.sheets.own_fields(is_character=is_character)

    def if_it_has(names: str) -> list[str]:
        """Each is asked for in the first place that names it."""
        found = [name for name in names.split() if name in own]
        own.difference_update(found)
        return found

    identity = ["class", "ancestry"] if is_character else [*if_it_has("role rank"), "creature_type", "size"]
    fighting = ["max_hp", "initiative", *(f"defenses__{defense}" for defense in game.defenses)]
    fighting += if_it_has("surges") if is_character else []
    fighting += if_it_has("attacks hit_dice skills__perception")
    toughness = ["resistances", "vulnerabilities", "immunities", "regeneration"]
    toughness += if_it_has("insubstantial regeneration_stopped_by fast_healing")
    magic = if_it_has("spell_attack spell_dc spell_modifier spell_slots pact_slots focus_points")
    rare = if_it_has(
        "xp hp_dice role power_source action_points surge_bonus save_bonus death_save_bonus surges class_levels"
    )
    rare += if_it_has("legendary_actions legendary_resistances shield_bonus shield_hardness")
    sections = [
        Section("Who they are", ["name", "level", *identity]),
        Section("In a fight", [*fighting, "speeds"]),
        Section("Saving throws", [*(f"saves__{save}" for save in game.saves), *if_it_has("proficient_saves")]),
        Section("Ability modifiers and skills", [*(f"abilities__{a}" for a in ABILITIES), "skills"], folded=True),
        Section("Resistances and regeneration", toughness, folded=True),
        Section("Spellcasting", magic, folded=True),
        Section("Features, notes and the rest", [*rare, "features", "notes"], folded=True),
    ]
    return [section for section in sections if section.names]


def power_layout(system: str) -> list[Section]:
    return list(systems()[system].sheets.power_sections)
