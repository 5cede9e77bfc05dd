"""What a weapon's traits and a shield's name mean on a sheet."""

import re

from campaign.characters.importers.values import listed

# For files that give only a weapon's name.
_WEAPONS = {
    "": "bastard sword, battle axe, bo staff, flail, greataxe, greatclub, greatsword, guisarme, "
    "halberd, longspear, longsword, mace, maul, morningstar, ranseur, scimitar, staff, war flail, warhammer, falchion",
    "agile": "claw, gauntlet, kama, spiked gauntlet",
    "agile, nonlethal": "sap",
    "agile, thrown": "hatchet, light hammer",
    "agile, finesse": "dogslicer, fist, kukri, light mace, main-gauche, sai, shortsword, sickle, tiger claw",
    "agile, finesse, thrown": "dagger, throwing knife",
    "agile, finesse, thrown, deadly d6": "starknife",
    "agile, finesse, deadly d8": "wakizashi, war razor",
    "agile, deadly d6": "katar",
    "agile, fatal d8": "light pick",
    "finesse": "elven curve blade, spiked chain",
    "finesse, nonlethal": "whip",
    "finesse, deadly d8": "rapier",
    "thrown": "club, spear, trident",
    "deadly d8": "fauchard, glaive, katana, lance, naginata, rhoka sword",
    "deadly d10": "ogre hook, scythe",
    "fatal d10": "pick",
    "fatal d12": "greatpick",
    "ranged": "crossbow, hand crossbow, heavy crossbow, sling, halfling sling staff",
    "ranged, thrown": "javelin, bomb",
    "ranged, agile, thrown": "dart, shuriken",
    "ranged, agile, nonlethal": "blowgun, wind crash",
    "ranged, deadly d10": "longbow, shortbow",
    "ranged, fatal d8": "flintlock pistol",
    "ranged, fatal d10": "dueling pistol, flintlock musket",
    "ranged, fatal d12": "arquebus",
}
_TRAITS = {name: listed(traits) for traits, names in _WEAPONS.items() for name in listed(names)}
_STURDY = {"minor": 8, "lesser": 10, "moderate": 13, "greater": 15, "major": 17, "supreme": 20}
_REINFORCING = dict(zip(_STURDY, (3, 3, 3, 5, 5, 7), strict=True))
GRADES = tuple(_STURDY)
_SHIELDS = {"buckler": 3, "wooden shield": 3, "steel shield": 5, "tower shield": 5, "fortress shield": 6}


def traits_of(weapon: str) -> list[str] | None:
    """None for a weapon that is not known. `ranged` is among them."""
    known = [name for name in _TRAITS if re.search(rf"(?i)\b{name}\b", weapon)]
    return _TRAITS[max(known, key=len)] if known else None


def critical_dice(traits: list[str], weapon_dice: int = 1) -> str | None:
    """Deadly gives one die, and more with a greater or major striking rune."""
    deadly = re.search(r"deadly[ -](\d?)(d\d{1,2})", " ".join(traits))
    return f"{deadly[1] or min(3, max(1, weapon_dice - 1))}{deadly[2]}" if deadly else None


def hardness_of(shield: str) -> int | None:
    if "sturdy" in shield:
        return next((hardness for grade, hardness in _STURDY.items() if grade in shield), None)
    return next((hardness for name, hardness in _SHIELDS.items() if name in shield), None)


def reinforced(hardness: int, grade: str | None) -> int:
    return max(hardness, min(hardness + _REINFORCING[grade], _STURDY[grade])) if grade else hardness
