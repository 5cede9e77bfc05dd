"""What each game calls the parts of a sheet, where that is not simply the field's name."""

from rules.engine.catalogue import systems
from rules.sheet import ABILITIES

_COMMON = {
    "max_hp": "Hit points",
    "ancestry": "Race",
    "creature_type": "Type",
    "xp": "XP",
    "hp_dice": "Hit point dice",
    "speeds": "Speed",
    "proficient_saves": "Proficient saves",
    "features": "Feats and features",
    "surges": "Healing surges",
    "surge_bonus": "Surge value bonus",
    "save_bonus": "Saving throw bonus",
    "death_save_bonus": "Death save bonus",
    "attacks": "Attacks per action",
    "legendary_actions": "Legendary actions a round",
    "legendary_resistances": "Legendary resistances a day",
    "spell_attack": "Spell attack bonus",
    "spell_dc": "Spell DC",
    "spell_modifier": "Spellcasting modifier",
    "pact_slots": "Pact Magic slots",
    "shield_bonus": "Shield’s AC bonus",
    "skills__perception": "Perception",
    "cost": "Action",
    "count": "Number of actions",
    "recharge": "Recharges on",
    "recharge_when": "Or recharges when",
    "attack__bonus": "Attack bonus",
    "attack__versus": "Against",
    "attack__kind": "Kind of attack",
    "save__ability": "Saving throw",
    "save__dc": "DC",
    "save__on_success": "Damage if saved",
    "healing": "Healing dice",
    "critical_dice": "Extra critical dice",
    "half_on_miss": "Half on a miss",
    "item": "From a magic item",
    "path": "Paragon path",
    "slot": "Spell level",
    "text": "Description",
    "power": "power",
    "powers": "Powers",
    "creature_level": "Level",
    **{f"abilities__{ability}": name for ability, name in ABILITIES.items()},
}


def words_of(system: str) -> dict[str, str]:
    game = systems()[system]
    return {
        **_COMMON,
        **{f"defenses__{defense}": label for defense, label in game.defenses.items()},
        **{f"saves__{save}": label for save, label in game.saves.items()},
        **game.sheets.words,
    }


def usages_of(system: str) -> dict[str, str]:
    return dict(systems()[system].sheets.usages)


def costs_of(system: str) -> dict[str, str]:
    kinds = {kind.id: kind.label for kind in systems()[system].actions.values() if not kind.is_distance}
    return {**kinds, "free": "Free action", "none": "No action"}
