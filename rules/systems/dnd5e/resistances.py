"""Immunity, then flat reductions, then resistance, then vulnerability."""

from collections.abc import Iterator

from rules.core.conditions import has
from rules.core.damage import susceptibility
from rules.game import Game
from rules.numbers import HALF, Quantity, Term
from rules.rule import Rule
from rules.state import Creature

rule = Rule()


def _resistances(game: Game, creature: Creature, kind: str) -> set[int]:
    """`true`, or 1, halves. A larger number is a flat reduction."""
    holders = (creature.sheet, *game.effects(creature))
    return {int(holder.resistances.get(key, 0)) for holder in holders for key in (kind, "all")}


@rule.modifies("damage_taken")
def against_its_type(game: Game, taken: Quantity) -> Iterator[Term]:
    """One amount of several types is resisted only if each of them is."""
    creature, kinds = taken.subject, taken.tags or {"untyped"}
    petrified = has(game, creature, "petrified")
    if kinds <= {*creature.sheet.immunities, *(["poison"] if petrified else [])}:
        yield Term("Immune", 0, "override")
        return
    held = [_resistances(game, creature, kind) for kind in kinds]
    if (flat := min(map(max, held))) > 1:
        yield Term("Reduction", -flat)
    if petrified or all(1 in each for each in held):
        yield Term("Resistant", HALF, "scale")
    if any(susceptibility(game, creature, "vulnerabilities", kind) for kind in kinds):
        yield Term("Vulnerable", 2, "scale")
