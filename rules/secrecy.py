"""Text with two readings, the GM's and the players'. Who may read what is fixed when the text is written."""

import re
from dataclasses import dataclass
from typing import Any

_VEILED = re.compile("\x0e([^\x1f]*)\x1f([^\x0f]*)\x0f")


def veil(for_the_gm: str, instead: str = "") -> str:
    return f"\x0e{gm_reading(for_the_gm)}\x1f{players_reading(instead)}\x0f"


def gm_reading(text: str) -> str:
    return _VEILED.sub(r"\1", text) if "\x0e" in text else text


def players_reading(text: str) -> str:
    return _VEILED.sub(r"\2", text) if "\x0e" in text else text


@dataclass(frozen=True)
class Secret:
    """A value in an event's data that only the GM gets."""

    value: Any
