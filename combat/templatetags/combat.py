from dataclasses import dataclass, field
from functools import lru_cache

from django import template
from django.template.loader import render_to_string

from combat.drawing.offers import Button

register = template.Library()

MOST_DOTS = 5


@dataclass(frozen=True)
class _Placed:
    """Equal whenever everything that is drawn is, so a kept drawing can be neither stale nor someone else's."""

    contents: str
    folds: bool
    within: str
    noted: bool
    button: Button = field(compare=False)


@register.simple_tag
def offer(button: Button, folds: bool = False, within: str = "", noted: bool = False) -> str:
    """Most buttons are the same from one push to the next, and drawing them is most of a phone's cost."""
    return _drawn(_Placed(repr(button), bool(folds), within, noted, button))


@lru_cache(maxsize=2048)
def _drawn(placed: _Placed) -> str:
    return render_to_string("combat/parts/offer.html", vars(placed))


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
