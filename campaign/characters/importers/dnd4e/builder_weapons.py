"""What a Character Builder file says of one weapon or implement, as used with one power."""

import re
from xml.etree.ElementTree import Element

from campaign.characters.importers.building import Fields
from campaign.characters.importers.dnd4e import phrases
from campaign.characters.importers.reading import ImportResult
from campaign.characters.importers.values import ability_in, dice, number, tidy
from rules.mechanics.known_files import shelf

USUAL_CRITICAL = "+1d6 damage per plus"
_CRITICAL_DICE = re.compile(r"\+ ?(\d{1,2})d(\d{1,2})([a-z ]*? per plus)?")


def critical_lines(sheet: Element) -> dict[str, str]:
    """Each magic item's “Critical” line, by its name, in the files that have rules text."""
    items = sheet.iterfind("LootTally/loot/RulesElement")
    lines = ((tidy(item.get("name")), item.find("specific[@name='Critical']")) for item in items)
    return {name: tidy(line.text) for name, line in lines if line is not None}


def attack(weapon: Element, reach: str, criticals: dict[str, str], reading: ImportResult) -> Fields:
    roll = dice(weapon.findtext("Damage"))
    types = phrases.damage_types(tidy(weapon.findtext("DamageType")))
    return {
        "attack": {
            "bonus": number(weapon.findtext("AttackBonus")) or 0,
            "versus": phrases.defense(tidy(weapon.findtext("Defense"))),
            "kind": phrases.attack_kind(reach),
        },
        "attack_ability": ability_in(tidy(weapon.findtext("AttackStat"))),
        "included": _included(weapon.findtext("HitComponents") or ""),
        "damage": [{"dice": roll, "damage_types": types}] if roll else [],
        "critical_dice": _critical_dice(weapon, criticals, reading) if roll else None,
    }


def _included(components: str) -> dict[str, int]:
    """A 0 says that the attack has no such bonus, whatever feats the sheet lists."""
    lines = {name: re.search(rf"(?im)^\s*\+([0-9])\b.*\b{name}", components) for name in ("enhancement", "expertise")}
    return {name: int(found[1]) if found else 0 for name, found in lines.items()} if components.strip() else {}


def _critical_dice(weapon: Element, criticals: dict[str, str], reading: ImportResult) -> str | None:
    name, magic = tidy(weapon.get("name")), weapon.find("RulesElement[@type='Magic Item']")
    item = "" if magic is None else tidy(magic.get("name"))
    plus = int(found[1]) if (found := re.search(r"\+(\d)$", item)) else 0
    # The Builder's own line begins with the maximum damage.
    line = re.sub(r"^-?\d+", "", tidy(weapon.findtext("CritDamage"))) or criticals.get(item)
    if line is None and plus and weapon.find("CritDamage") is None:
        line = USUAL_CRITICAL
        reading.assume(f"The file has no critical dice for {name}. It gets the usual {plus}d6.")
    groups = [
        f"{int(count) * (plus if per_plus else 1)}d{sides}"
        for count, sides, per_plus in _CRITICAL_DICE.findall(line or "")
        if plus or not per_plus
    ]
    if re.sub(r"[+\s]|\d+d\d+|damage|per plus|None", "", line or ""):
        dealt = f"adds {'+'.join(groups)} to its usual damage" if groups else "adds nothing"
        reading.assume(f"A critical hit with {name} {dealt}. The file says: {' '.join((line or '').split())}")
    if (lowest := number(weapon.findtext("CritRange")) or 20) < 20:
        reading.assume(f"{name} scores a critical hit from {lowest}. Below 20, choose that result by hand.")
    return dice("+".join(groups))


def summary(weapon: Element) -> str:
    damage = tidy(weapon.findtext("Damage"))
    bonus = number(weapon.findtext("AttackBonus")) or 0
    return f"{tidy(weapon.get('name'))}: {bonus:+}" + (f", {damage} damage" if damage else "")


def conditional_bonuses(weapon: Element) -> list[str]:
    """Without those of a feature that is known by name, which a card adds by itself."""
    lines = (line.strip() for line in tidy(weapon.findtext("Conditions")).splitlines())
    return [line for line in lines if line and not _is_applied(line.rpartition("(")[2].partition(")")[0])]


def _is_applied(feature: str) -> bool:
    return any(known.mechanics for known in shelf("dnd4e").named(feature))
