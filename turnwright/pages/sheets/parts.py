"""Adding, replacing and removing one power or trait of a sheet."""

from typing import Literal

from campaign.characters.models import stored
from rules import Power, Sheet, Stale
from rules.errors import validate
from rules.sheet import Trait

Part = Literal["powers", "traits"]


def position_of(sheet: Sheet, part: Part, name: str, hint: str = "") -> int:
    """Found by name, so that a stale page never edits a neighbour. `hint` tells apart traits that share one."""
    positions = [position for position, item in enumerate(getattr(sheet, part)) if item.name == name]
    if not positions:
        raise Stale(f"“{name[:120]}” is no longer on {sheet.name}’s sheet.")
    return next((position for position in positions if str(position) == hint), positions[0])


def with_part(sheet: Sheet, part: Part, position: int | None, item: Power | Trait | None) -> Sheet:
    """With no position the item is added; with no item the position is removed."""
    items = list(getattr(sheet, part))
    start = len(items) if position is None else position
    items[start : start + 1] = [item] if item else []
    return validate(Sheet, {**stored(sheet), part: items})
