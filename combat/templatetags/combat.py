from collections.abc import Container
from typing import Any

from django import template

from combat.drawing.offers import Button
from combat.drawing.parts import EASEL
from rules.picture import SeenCreature

register = template.Library()

MOST_DOTS = 5


@register.inclusion_tag("combat/parts/offer.html", takes_context=True)
def offer(
    context: template.Context, button: Button, folds: bool = False, within: str = "", noted: bool = False
) -> dict[str, Any]:
    return {"button": button, "folds": bool(folds), "within": within, "noted": noted, EASEL: context.get(EASEL)}


@register.filter
def equals(value: object, other: object) -> bool:
    return value == other


@register.filter
def among(value: object, others: Container[object]) -> bool:
    return value in others


@register.filter
def identity(creature: SeenCreature) -> dict[str, str]:
    """For a part that need not be drawn again when the creature is hurt."""
    return {"id": creature.id, "name": creature.name}


@register.filter
def initials(label: str) -> str:
    words = label.split()
    return "".join(word[0] for word in words).upper() if len(words) > 1 else label


@register.filter
def dots(value: int) -> str:
    return "●" * value if 0 < value <= MOST_DOTS else str(value)


@register.filter
def stem_and_number(name: str) -> tuple[str, str]:
    """A long name is cut short before its number, which is what tells goblins apart."""
    stem, _, number = name.rpartition(" ")
    return (stem, f" {number}") if stem and number.isdecimal() else (name, "")
