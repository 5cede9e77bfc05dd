"""The traits that change an attack or a save: deadly, fatal, thrown and incapacitation."""

import re
from collections.abc import Iterable, Iterator
from math import ceil

from rules.core.saves.saving_throws import is_spell
from rules.dice import Formula
from rules.game import Game
from rules.numbers import Quantity, Term
from rules.rule import Rule
from rules.sheet import Power
from rules.state import Creature

_DIE_TRAIT = re.compile(r"(deadly|fatal)[ -]?([1-9]?)d([1-9][0-9]?)")

rule = Rule()


def critical_weapon(dice: Formula, extra: Formula, traits: Iterable[str]) -> tuple[Formula, Formula]:
    """Fatal enlarges the weapon's dice and adds one. Deadly adds its own, unless the power has critical dice."""
    found = (_DIE_TRAIT.fullmatch(trait) for trait in sorted(traits))
    named = {each[1]: (int(each[2] or 1), int(each[3])) for each in found if each}
    if "deadly" in named and extra == Formula():
        extra = Formula((named["deadly"],))
    if "fatal" in named and dice.groups:
        (count, _), *others = dice.groups
        sides = named["fatal"][1]
        dice, extra = Formula(((count, sides), *others), dice.flat), Formula((*extra.groups, (1, sides)), extra.flat)
    return dice, extra


def bonus_to_throw(creature: Creature, power: Power) -> int | None:
    """A character's throw uses Dexterity. A stat block prints its throws as Strikes of their own."""
    strength, dexterity = (creature.sheet.abilities.get(name, 0) for name in ("str", "dex"))
    in_melee = max(strength, dexterity) if "finesse" in power.keywords else strength
    return dexterity - in_melee if creature.is_character else None


def power_behind(source: Creature | None, tags: Iterable[str]) -> Power | None:
    name = next((tag.removeprefix("power:") for tag in tags if tag.startswith("power:")), "")
    return source.sheet.power(name) if source else None


def _highest_level_affected(source: Creature, tags: frozenset[str]) -> float:
    power = power_behind(source, tags)
    if not power or not is_spell(power):
        return power.level if power and power.item and power.level else source.sheet.level
    printed = 0 if power.slot == 0 or {"focus", "cantrip"} & tags else max(power.slot or 0, power.level or 0)
    slots = (int(tag[5:]) for tag in tags if re.fullmatch(r"slot:[0-9]{1,4}", tag))
    return 2 * max([printed or ceil(source.sheet.level / 2), *slots])


@rule.modifies("degrees_spared")
def incapacitation(game: Game, threat: Quantity) -> Iterator[Term]:
    if "incapacitation" not in threat.tags or not threat.other:
        return
    power = power_behind(threat.other, threat.tags)
    # Where a hit is followed by a save, the save is what incapacitates.
    only_the_hit = threat.key == "attack" and power and power.save
    if not only_the_hit and threat.subject.sheet.level > _highest_level_affected(threat.other, threat.tags):
        yield Term("Incapacitation", 1)
