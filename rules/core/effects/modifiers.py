"""Turns the modifiers that effects carry into terms."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from rules.dice import Formula
from rules.effect import Modifier
from rules.game import Game
from rules.numbers import Quantity, Term
from rules.rule import Rule

rule = Rule()

GROUPS = {"defense": "defenses", "save": "saves", "check": "checks"}
QUANTITIES = ("attack", "damage", "defense", "save", "check", "initiative", "speed", "dc")


@rule.modifies(*QUANTITIES)
def from_effects(game: Game, quantity: Quantity) -> Iterator[Term]:
    for effect in game.effects(quantity.subject):
        for term in terms_of(effect.modifiers, quantity, effect.name, effect.id):
            yield replace(term, rule=effect.rule) if effect.rule else term


def terms_of(
    modifiers: Iterable[Modifier], quantity: Quantity, label: str, effect: str | None = None
) -> Iterator[Term]:
    for modifier in modifiers:
        if not _reaches(modifier, quantity):
            continue
        if modifier.edge:
            yield Term(label, stage=modifier.edge, effect=effect)
        else:
            dice = Formula.parse(modifier.dice) if modifier.dice else None
            yield Term(label, modifier.amount, type=modifier.type, dice=dice, effect=effect)


def is_named(name: str, quantity: Quantity) -> bool:
    """A quantity goes by its own name or its group's: both `ac` and `defenses` name the defense `ac`."""
    return name == GROUPS.get(quantity.name, quantity.name) or (quantity.name in GROUPS and name == quantity.key)


def _reaches(modifier: Modifier, quantity: Quantity) -> bool:
    return (
        is_named(modifier.to, quantity)
        and (not modifier.against or (quantity.other is not None and quantity.other.id == modifier.against))
        and (not modifier.only or modifier.only in quantity.tags or modifier.only == quantity.name)
    )
