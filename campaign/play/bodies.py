"""What is checked of any JSON body before it is acted on and stored."""

import json
import re
from math import isfinite
from typing import Any

from rules import Malformed
from rules.fields import plain_text

MAX_DEPTH = 20
MANY_VALUES, LEAST_BYTES_A_VALUE = 1_000_000, 8
"""Parsed, an empty object takes 25 times its bytes. A real export has about 16 bytes for each value."""

_UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")


def read_json(data: bytes) -> Any:
    values = sum(data.count(mark) for mark in (b",", b"[", b"{"))
    if values > max(MANY_VALUES, len(data) // LEAST_BYTES_A_VALUE):
        raise Malformed(f"That has over {MANY_VALUES:,} values, and too little in them to be Turnwright’s.")
    try:
        return json.loads(data)
    except json.JSONDecodeError as fault:
        raise Malformed(f"That is not complete, valid JSON: see line {fault.lineno}, column {fault.colno}.") from None
    except UnicodeDecodeError:
        raise Malformed("That is not JSON in UTF-8.") from None
    except (ValueError, RecursionError):
        raise Malformed("That JSON is nested too deeply, or one of its numbers is too long.") from None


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


def check_storable(value: Any, depth: int = 0) -> None:
    """For an export, whose text must keep its marks of secrecy, and which wraps stored bodies in levels of its own."""
    if depth > 2 * MAX_DEPTH:
        raise Malformed("It is nested too deeply.")
    if isinstance(value, str):
        if _UNSTORABLE.search(value):
            raise Malformed("Some of its text is not text.")
    elif isinstance(value, dict | list):
        for each in (*value, *value.values()) if isinstance(value, dict) else value:
            check_storable(each, depth + 1)
    elif isinstance(value, float) and not isfinite(value):
        raise Malformed("One of the numbers is too large.")
