"""Which fields each game's forms ask for, and in what groups."""

from dataclasses import dataclass

from rules.engine.catalogue import systems
from rules.sheet import ABILITIES


@dataclass(frozen=True)
class Section:
    title: str
    names: list[str]
    folded: bool = False


def _pick(system: str, *, dnd4e: str = "", dnd5e: str = "", pf2e: str = "") -> list[str]:
    return {"dnd4e": dnd4e, "dnd5e": dnd5e, "pf2e": pf2e}[system].split()


def sheet_layout(system: str, *, is_character: bool) -> list[Section]:
    game = systems()[system]
    fighting = ["max_hp", "initiative", *(f"defenses__{defense}" for defense in game.defenses)]
    casting = "spell_attack spell_dc spell_modifier spell_slots"
    magic = _pick(system, dnd5e=f"{casting} pact_slots", pf2e=f"{casting} focus_points")
    shield = "shield_bonus shield_hardness"
    if is_character:
        identity = ["class", "ancestry"]
        fighting += _pick(system, dnd4e="surges", dnd5e="attacks hit_dice", pf2e="skills__perception")
        rare = _pick(system, dnd4e="role power_source surge_bonus save_bonus", dnd5e="class_levels", pf2e=shield)
    else:
        identity = [*_pick(system, dnd4e="role rank"), "creature_type", "size"]
        fighting += _pick(system, dnd5e="attacks", pf2e="skills__perception")
        rare = _pick(
            system,
            dnd4e="xp action_points save_bonus surges",
            dnd5e="xp hp_dice legendary_actions legendary_resistances",
            pf2e=shield,
        )
    saves = [f"saves__{save}" for save in game.saves]
    toughness = ["resistances", "vulnerabilities", "immunities", "regeneration"]
    toughness += _pick(
        system, dnd4e="insubstantial", dnd5e="regeneration_stopped_by", pf2e="regeneration_stopped_by fast_healing"
    )
    sections = [
        Section("Who they are", ["name", "level", *identity]),
        Section("In a fight", [*fighting, "speeds"]),
        Section("Saving throws", saves + _pick(system, dnd5e="proficient_saves")),
        Section("Ability modifiers and skills", [*(f"abilities__{a}" for a in ABILITIES), "skills"], folded=True),
        Section("Resistances and regeneration", toughness, folded=True),
        Section("Spellcasting", magic, folded=True),
        Section("Features, notes and the rest", [*rare, "features", "notes"], folded=True),
    ]
    return [section for section in sections if section.names]


def power_layout(system: str) -> list[Section]:
    attack = ["attack__bonus", *_pick(system, dnd4e="attack__versus"), "attack__kind"]
    save = "save__ability save__dc save__on_success"
    wording = ["range", "target", "trigger", "hit", "miss", "effect"]
    recharge = ["recharge", "recharge_when"]
    if system == "dnd4e":
        return [
            Section("The power", ["name", "usage", "cost", "keywords"]),
            Section("Attack and damage", [*attack, "damage", "half_on_miss"]),
            Section("What it says", [*wording, "text"]),
            Section("Uses, recharge and critical hits", ["uses", *recharge, "critical_dice"], folded=True),
            Section("Where it comes from", ["class", "level", "category", "path", "attack_ability", "item"], True),
        ]
    critical = _pick(system, pf2e="save__critical_success save__critical_failure")
    return [
        Section("What it is", ["name", "cost", *_pick(system, pf2e="count"), "usage", "uses", "keywords", "text"]),
        Section("Attack or saving throw, damage and healing", [*attack, *save.split(), "damage", "healing"]),
        Section("Spell", ["slot", "duration", *_pick(system, dnd5e="components")], folded=True),
        Section("Range, trigger and effects", wording, folded=True),
        Section("Recharge and the rest", [*recharge, *_pick(system, dnd5e="count"), "critical_dice", *critical], True),
    ]
