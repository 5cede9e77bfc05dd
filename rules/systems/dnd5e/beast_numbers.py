"""A druid's sheet with a beast's body. The beast's hit points are a counter, so the sheet keeps the druid's own."""

from collections.abc import Mapping

from rules.core.saves.saving_throws import is_spell
from rules.mechanics.known_files import plain_name
from rules.sheet import ABILITIES, Power, Shape, Sheet
from rules.systems.dnd5e.vocabulary import SKILLS

_PHYSICAL = ("str", "dex", "con")
_MOON_ARMOR = 13


def is_of_the_moon(druid: Sheet) -> bool:
    names = (*druid.features, *(each.name for each in druid.traits), *(each.name for each in druid.powers))
    return "circle forms" in map(plain_name, names)


def in_shape(druid: Sheet, beast: Shape, edition: str) -> Sheet:
    abilities = druid.abilities | {each: beast.abilities.get(each, 0) for each in _PHYSICAL}
    gained = {each: abilities.get(each, 0) - druid.abilities.get(each, 0) for each in ABILITIES}
    armor = beast.defenses.get("ac", 10)
    if edition == "2024" and is_of_the_moon(druid):
        armor = max(armor, _MOON_ARMOR + druid.abilities.get("wis", 0))
    own_saves = {each: druid.saves.get(each, druid.abilities.get(each, 0)) + gained[each] for each in ABILITIES}
    # In 2014 only a save that the beast is proficient in can stand in for the druid's.
    its_saves = {k: bonus for k, bonus in beast.saves.items() if edition == "2024" or bonus > beast.abilities.get(k, 0)}
    own_skills = {
        each: druid.skills.get(each, druid.abilities.get(ability, 0)) + gained[ability]
        for each, ability in SKILLS.items()
        if each in druid.skills or each in beast.skills
    }
    taken = {power.name.casefold() for power in beast.powers}
    kept = [power for power in druid.powers if not _is_a_weapon(power) and power.name.casefold() not in taken]
    changes = {
        "size": beast.size,
        "speeds": beast.speeds,
        "defenses": {"ac": armor},
        "initiative": druid.initiative + gained["dex"],
        "abilities": abilities,
        "saves": _the_higher(own_saves, its_saves),
        "skills": druid.skills | _the_higher(own_skills, beast.skills),
        "resistances": druid.resistances | beast.resistances,
        "vulnerabilities": druid.vulnerabilities | beast.vulnerabilities,
        "immunities": [*druid.immunities, *beast.immunities],
        "attacks": beast.attacks if beast.attacks > 1 else druid.attacks,
        "traits": [*beast.traits, *druid.traits],
        "powers": [*beast.powers, *kept],
    }
    return druid.model_copy(update=changes)


def _the_higher(own: Mapping[str, int], its: Mapping[str, int]) -> dict[str, int]:
    return {name: max(bonus, its.get(name, bonus)) for name, bonus in own.items()}


def _is_a_weapon(power: Power) -> bool:
    return power.attack is not None and not power.limited and not is_spell(power)
