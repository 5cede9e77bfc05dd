"""Fields of a JSON record, by their dotted paths. One that is needed and unfit is named."""

from typing import Any

from campaign.characters.importers.reading import Unreadable
from campaign.characters.importers.values import number


def at(record: Any, path: str, default: Any = None) -> Any:
    for key in path.split("."):
        if not isinstance(record, dict) or key not in record:
            return default
        record = record[key]
    return record


def whole(record: Any, path: str, default: int | None = None) -> int:
    """Without a default, the field is needed."""
    value = at(record, path, "")
    if value == "" and default is not None:
        return default
    found = number(value) if isinstance(value, int | float | str) else None
    if found is None:
        raise Unreadable(f"it has no “{path}”." if value == "" else f"its “{path}” is not a number.")
    return found
