"""The weapon whose dice a power means by “2[W]” or “2dW”, where its own fields give none."""

import re
from dataclasses import dataclass

from rules.dice import Formula
from rules.mechanics.weapons import modifier_of, traits_of
from rules.sheet import AttackKind, Power, Sheet

WEAPON_DICE = re.compile(r"(\d{1,2}) ?(?:\[w\]|dw\b)", re.IGNORECASE)
BASIC_ATTACKS_DOUBLE_AT = 21


@dataclass(frozen=True)
class Weapon:
    """Its two bonuses are without the ability modifier, since each power names its own."""

    name: str
    kind: AttackKind
    count: int
    sides: int
    to_hit: int
    to_damage: int
    critical_dice: str | None


def wanted_kinds(power: Power) -> tuple[AttackKind, ...]:
    """Nothing for a power that has its own dice, or needs none."""
    lines = (power.hit, power.miss, power.effect)
    if power.damage or not any(WEAPON_DICE.search(each) for each in lines):
        return ()
    named = re.search(r"(melee|ranged) basic|basic (melee|ranged)", "" if power.attack else power.effect)
    told = named[1] or named[2] if named else power.range.lower()
    kind = power.attack.kind if power.attack else None
    if "melee" in told and "ranged" in told:
        return "melee", "ranged"
    if kind in ("ranged", "area") or told.startswith("ranged"):
        return ("ranged",)
    return ("melee",) if kind == "melee" or told.startswith("melee") else ("melee", "ranged")


def weapons_for(power: Power, sheet: Sheet) -> tuple[Weapon, ...]:
    """For each kind that fits, the basic attack, or else the first plain weapon."""
    plain = sorted(filter(_is_a_weapon, sheet.powers), key=lambda each: "basic" not in traits_of(each))
    found = ((kind, next((each for each in plain if kind in traits_of(each)), None)) for kind in wanted_kinds(power))
    return tuple(_weapon(sheet, each, kind) for kind, each in found if each)


def _is_a_weapon(power: Power) -> bool:
    if not (power.attack and power.attack.versus == "ac" and power.damage) or power.limited:
        return False
    if {"implement", "focus"} & {*power.keywords} or not Formula.parse(power.damage[0].dice).groups:
        return False
    is_a_class_power = power.class_name or power.level or WEAPON_DICE.search(power.hit)
    return "basic attack" in power.name.lower() or not is_a_class_power


def _weapon(sheet: Sheet, attack: Power, kind: AttackKind) -> Weapon:
    assert attack.attack
    dice, modifier = Formula.parse(attack.damage[0].dice), modifier_of(sheet, attack)
    count, sides = dice.groups[0]
    if "basic" in traits_of(attack) and sheet.level >= BASIC_ATTACKS_DOUBLE_AT and count % 2 == 0:
        count //= 2
    to_hit, to_damage = attack.attack.bonus - modifier, max(0, dice.flat - modifier)
    return Weapon(attack.name, kind, count, sides, to_hit, to_damage, attack.critical_dice)
