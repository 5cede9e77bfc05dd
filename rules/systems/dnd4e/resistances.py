"""Immunity, vulnerability, resistance and being insubstantial, in that order."""

from collections.abc import Iterator

from rules.core.damage.dealing import susceptibility
from rules.core.effects.conditions import has
from rules.game import Game
from rules.numbers import HALF, Quantity, Term
from rules.rule import Rule

PETRIFIED_RESISTANCE = 20

rule = Rule()


@rule.modifies("damage_taken")
def resist(game: Game, damage: Quantity) -> Iterator[Term]:
    """Damage of several types is resisted only as well as its least resisted type."""
    target, types = damage.subject, damage.tags or {"untyped"}
    biting = [each for each in types if not {each, "all"} & set(target.sheet.immunities)]
    if not biting:
        yield Term("Immune", 0, "override")
        return
    if vulnerability := max(susceptibility(game, target, "vulnerabilities", each) for each in types):
        yield Term("Vulnerable", vulnerability)
    resistance = min(susceptibility(game, target, "resistances", each) for each in biting)
    if has(game, target, "petrified") and resistance < PETRIFIED_RESISTANCE:
        yield Term("Petrified", -PETRIFIED_RESISTANCE)
    elif resistance:
        yield Term("Resistance", -resistance)
    if target.sheet.insubstantial or has(game, target, "insubstantial"):
        yield Term("Insubstantial", HALF, "scale")
