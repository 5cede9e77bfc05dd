"""What is checked of any JSON body before it is acted on and stored."""

from math import isfinite
from typing import Any

from rules import Malformed
from rules.fields import plain_text

MAX_DEPTH = 20


def storable(value: Any, depth: int = 0) -> Any:
    """A copy without control characters, which PostgreSQL refuses and which mark the engine's secrets."""
    if depth > MAX_DEPTH:
        raise Malformed(f"That is nested more than {MAX_DEPTH} levels deep.")
    if isinstance(value, dict):
        return {plain_text(name): storable(each, depth + 1) for name, each in value.items()}
    if isinstance(value, list | tuple):
        return [storable(each, depth + 1) for each in value]
    if isinstance(value, float) and not isfinite(value):
        raise Malformed("One of the numbers is too large.")
    return plain_text(value)
