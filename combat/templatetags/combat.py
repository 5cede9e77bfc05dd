from collections import Counter
from math import ceil
from typing import Any

from django import template

from combat.drawing.offers import Button
from combat.drawing.parts import EASEL
from rules.picture import Pips, SeenCreature

register = template.Library()

MOST_DOTS = 3


@register.inclusion_tag("combat/parts/offer.html", takes_context=True)
def offer(
    context: template.Context, button: Button, folds: bool = False, within: str = "", noted: bool = False
) -> dict[str, Any]:
    return {"button": button, "folds": bool(folds), "within": within, "noted": noted, EASEL: context.get(EASEL)}


@register.filter
def row_pips(resources: list[Pips] | str) -> list[tuple[str, str]]:
    """What a row has room for: each short name with its dots, or with its number if they are many."""
    totals: Counter[str] = Counter()
    for pips in resources if isinstance(resources, list) else ():
        if pips.as_pips and not pips.quiet:
            totals[pips.short] += pips.value
    return [(name, "●" * total if 0 < total <= MOST_DOTS else str(total)) for name, total in totals.items() if total]


@register.filter
def effect_tags(creature: SeenCreature) -> list[tuple[str, str, bool]]:
    """Each is (name, when it ends, whether it harms), as short as a row needs: repeats are counted."""
    own_turn = f"{creature.name}’s next turn"
    tags = Counter(
        (each.name, each.ends.replace(f"of {own_turn}", "of next turn"), each.harmful) for each in creature.effects
    )
    return [(f"{name} ×{times}" if times > 1 else name, ends, harmful) for (name, ends, harmful), times in tags.items()]


@register.filter
def with_until(ends: str) -> str:
    """A moment such as “next rest” needs the word, and a span such as “3 rounds” does not."""
    return f"until the {ends}" if ends.startswith(("end of", "start of", "next ")) else ends


@register.filter
def has_several_forms(buttons: list[Button]) -> bool:
    return sum(not button.is_plain for button in buttons) > 1


@register.filter
def display_rows(count: int) -> int:
    """Rows to a column of the shared display, so that the order fills as few columns as it can."""
    columns = 1 if count <= 6 else 2 if count <= 14 else 3
    return min(max(4, ceil(count / columns)), 8)


@register.filter
def stem_and_number(name: str) -> tuple[str, str]:
    """A long name is cut short before its number, which is what tells goblins apart."""
    stem, _, number = name.rpartition(" ")
    return (stem, f" {number}") if stem and number.isdecimal() else (name, "")
