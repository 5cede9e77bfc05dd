"""Immunity, then flat reductions, then resistance, then vulnerability."""

from collections.abc import Iterable, Iterator, Mapping

from rules.core.effects.conditions import has
from rules.effect import Effect
from rules.game import Game
from rules.numbers import HALF, Quantity, Term
from rules.rule import Rule
from rules.sheet import Sheet
from rules.systems.dnd5e.vocabulary import is_2024

QUALITIES = frozenset({"magical", "silvered", "adamantine"})
"""Of a weapon. They can be given among the damage types, as in “12 slashing magical”."""

rule = Rule()


def _covers(entry: str, kind: str, means: frozenset[str]) -> bool:
    """An entry is a type, `all`, or as in “piercing from nonmagical attacks that aren't silvered”."""
    name, _, proviso = entry.partition(" from ")
    if name not in (kind, "all"):
        return False
    magical = bool(means & {"magical", "spell"})
    if "nonmagical" in proviso.replace("-", ""):
        by_an_attack = "save" not in means or "attack" not in proviso
        return by_an_attack and not magical and not any(quality in proviso for quality in means & QUALITIES)
    return not proviso or (proviso == "spells" and "spell" in means)


def _values(tables: Iterable[Mapping[str, int]], kind: str, means: frozenset[str]) -> set[int]:
    return {0, *(int(value) for table in tables for entry, value in table.items() if _covers(entry, kind, means))}


@rule.modifies("damage_taken")
def against_its_type(game: Game, taken: Quantity) -> Iterator[Term]:
    """`true` or 1 halves, and a larger number is a flat reduction. One amount of several types needs each resisted."""
    creature, kinds, means = taken.subject, taken.tags - QUALITIES or {"untyped"}, taken.means | taken.tags & QUALITIES
    holders: list[Sheet | Effect] = [creature.sheet, *game.effects(creature)]
    petrified = has(game, creature, "petrified")
    immunities = [*creature.sheet.immunities, *(["poison"] if petrified and not is_2024(game) else [])]
    if all(any(_covers(entry, kind, means) for entry in immunities) for kind in kinds):
        yield Term("Immune", 0, "override")
        return
    resisted = [_values((holder.resistances for holder in holders), kind, means) for kind in kinds]
    if (flat := min(map(max, resisted))) > 1:
        yield Term("Reduction", -flat)
    if petrified or all(1 in values for values in resisted):
        yield Term("Resistant", HALF, "scale")
    if any(any(_values((holder.vulnerabilities for holder in holders), kind, means)) for kind in kinds):
        yield Term("Vulnerable", 2, "scale")
