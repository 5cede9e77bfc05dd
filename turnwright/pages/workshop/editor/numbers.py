"""A number's box takes the name of a counter or an option. The document refers to it by its key."""

import re
from collections.abc import Mapping
from typing import Any

from rules.dice import Formula
from rules.workshop.values import BUILT_IN, reference
from rules.workshop.wording import value_words

_MINUS = re.compile(r"(?:minus |[-−–] ?)(.*)")


def label_of(part: Mapping[str, Any]) -> str:
    return " ".join(part.get("label", "").split()) or "(no name yet)"


class NumberNames:
    def __init__(self, draft: Mapping[str, Any]) -> None:
        self.options = {part.get("key", ""): label_of(part) for part in draft["options"]}
        self.all = {part.get("key", ""): label_of(part) for part in draft["counters"]} | self.options | BUILT_IN
        self._keys = {key.replace("_", " "): key for key in BUILT_IN}
        self._keys |= {label.casefold(): key for key, label in self.all.items()}

    def read(self, typed: str, meant: str = "") -> str:
        """A box that was left alone keeps its meaning, however its counter has been renamed since."""
        earlier, _, shown = meant.partition("=")
        if typed == shown and (named := reference(earlier)) and named[1] in self.all:
            return earlier
        words = " ".join(typed.split()).casefold()
        if _is_dice(words):
            return typed
        if words in self._keys:
            return f"@{self._keys[words]}"
        negative = _MINUS.fullmatch(words)
        return f"-@{self._keys[negative[1]]}" if negative and negative[1] in self._keys else typed

    def show(self, value: str, typed: str = "") -> str:
        """What was typed stays as it is while it means the same, so that no box changes under the cursor."""
        return typed if self.read(typed) == value else value_words(value, self.all)


def _is_dice(text: str) -> bool:
    try:
        Formula.parse(text)
    except ValueError:
        return False
    return True
