"""Which weapons a character has mastered, and each one's mastery property."""

import re
from typing import Literal

from rules.game import Game
from rules.mechanics import weapons
from rules.mechanics.language import Requirement
from rules.mechanics.occasion import Occasion
from rules.sheet import Sheet

Property = Literal["cleave", "graze", "nick", "push", "sap", "slow", "topple", "vex"]

_WEAPONS: dict[Property, str] = {
    "cleave": "greataxe, halberd",
    "graze": "glaive, greatsword",
    "nick": "dagger, light hammer, scimitar, sickle",
    "push": "greatclub, heavy crossbow, pike, warhammer",
    "sap": "flail, longsword, mace, morningstar, spear, war pick",
    "slow": "club, javelin, light crossbow, longbow, musket, sling, whip",
    "topple": "battleaxe, lance, maul, quarterstaff, trident",
    "vex": "blowgun, dart, hand crossbow, handaxe, pistol, rapier, shortbow, shortsword",
}
PROPERTIES = {weapon: mastery for mastery, listed in _WEAPONS.items() for weapon in listed.split(", ")}
_A_CHOICE = re.compile(rf"(?i)^weapon mastery|\((?:{'|'.join(_WEAPONS)})\)")


def _weapons_named(name: str) -> set[str]:
    words = set(re.findall(r"[a-z]+", name.lower()))
    return {weapon for weapon in PROPERTIES if words.issuperset(weapon.split())}


def chosen(sheet: Sheet) -> set[str]:
    """From features such as “Weapon Mastery: Longsword” and “Longsword (Sap)”."""
    return {weapon for feature in sheet.features if _A_CHOICE.search(feature) for weapon in _weapons_named(feature)}


class HasMastery(Requirement):
    """On a sheet that names no chosen weapon, any weapon with the property as a keyword is mastered."""

    kind = "mastery"
    sentence = "it is made with a mastered {property} weapon"
    choices = {"property": {each: each.capitalize() for each in _WEAPONS}}

    property: Property = "vex"

    def holds(self, game: Game, occasion: Occasion) -> bool:
        attacker = occasion.attacker or occasion.me
        if not attacker or not (weapon := weapons.weapon_behind(attacker, occasion.tags)) or not weapon.attack:
            return False
        if mastered := chosen(attacker.sheet):
            return any(PROPERTIES[each] == self.property for each in _weapons_named(weapon.name) & mastered)
        return self.property in weapon.keywords
