"""What copying can take from a stat block, after which its entries cannot be told apart."""

import re
from collections.abc import Sequence

from campaign.characters.importers.text.lines import Line

LOST_BREAKS = "lost its line breaks. Start a line at each label and at each action."

_NUMBERS = [re.compile(rf"(?i)\b(?:{label})\W{{1,6}}\d") for label in ("ac|armou?r class", "hp|hit points")]
_SPEED = re.compile(r"(?i)\bspeed\W{1,6}\d")
_ATTACK = re.compile(r"(?i)\bto hit\b|\battack roll\b|\bvs\.? (?:ac|fort|ref|will)|\b(?:melee|ranged)\b")
_SENTENCE = re.compile(r"(?i)[a-z)](?<!\bft)\.(?: |$)")


def has_numbers_together(line: str) -> bool:
    return all(label.search(line) for label in _NUMBERS)


def _lost_capitals(text: str) -> str | None:
    case = "lower case" if text.islower() else "capitals" if text.isupper() else None
    return case and f"lost the capitals that mark its labels and names: it is all in {case}. Copy it again as printed."


def what_it_lost(block: Sequence[Line]) -> str | None:
    """Completes “it has”. Bare numbers need no capitals."""
    for line in block:
        if (
            (speed := _SPEED.search(line.text))
            and has_numbers_together(line.text)
            and _ATTACK.search(line.text, speed.end())
        ):
            return LOST_BREAKS
    text = "\n".join(line.text for line in block)
    return _lost_capitals(text) if _ATTACK.search(text) or _SENTENCE.search(text) else None
