"""The weapons on a sheet, and the one that an attack is made with."""

import re
from collections.abc import Iterable

from rules.dice import Formula
from rules.game import Game
from rules.sheet import Power, Sheet
from rules.state import Creature

_SAID_BY_THE_NAME = {"unarmed": re.compile(r"(?i)\b(?:unarmed|fists?)\b"), "basic": re.compile(r"(?i)\bbasic\b")}


def weapons(game: Game, creature: Creature) -> list[Power]:
    """Its plain attacks: no spell, no limit on their use, and one main action."""
    return [
        power
        for power in creature.sheet.powers
        if power.attack and power.attack.versus in game.system.defenses and not power.limited
        if power.slot is None and not {"spell", "focus"} & {*power.keywords}
        if power.count == 1 and power.cost in (None, game.system.main_action)
    ]


def traits_of(weapon: Power) -> set[str]:
    named = (trait for trait, words in _SAID_BY_THE_NAME.items() if words.search(weapon.name))
    return {*weapon.keywords, *named, *([weapon.attack.kind] if weapon.attack else [])}


def weapon_tag(weapon: Power) -> str:
    return f"weapon:{weapon.name.casefold()}"


def weapon_behind(creature: Creature, tags: Iterable[str]) -> Power | None:
    """The weapon that a card borrowed, or else the power itself."""
    named = sorted((tag for tag in tags if tag.startswith(("weapon:", "power:"))), reverse=True)
    return next(filter(None, (creature.sheet.power(tag.partition(":")[2]) for tag in named)), None)


def ability_of(sheet: Sheet, weapon: Power | None) -> str | None:
    """Where the sheet does not say, finesse takes the better of the two, and a shot takes Dexterity."""
    if not weapon or weapon.attack_ability:
        return weapon.attack_ability if weapon else None
    if not weapon.attack or weapon.slot is not None or "spell" in weapon.keywords:
        return None
    strength, dexterity = (sheet.abilities.get(each, 0) for each in ("str", "dex"))
    if "finesse" in weapon.keywords:
        return "dex" if dexterity > strength else "str"
    return "str" if weapon.attack.kind == "melee" else "dex"


def modifier_of(sheet: Sheet, weapon: Power) -> int:
    return sheet.abilities.get(ability_of(sheet, weapon) or "", 0)


def dice_of(weapon: Power) -> tuple[int, int]:
    """How many, and of how many sides."""
    groups = Formula.parse(weapon.damage[0].dice).groups if weapon.damage else ()
    return groups[0] if groups else (0, 0)


def enhancement_of(weapon: Power) -> int:
    """The magic bonus that its attack includes. Where the sheet does not say, a name such as “+2 Sword” does."""
    named = re.search(r"(?:^|[ (])\+([1-6])\b", weapon.name)
    return weapon.included.get("enhancement", int(named[1]) if named else 0)
