"""Numbers, dice and lists, as files and people write them."""

import html
import re
from collections.abc import Callable
from typing import Any

from rules import sheet
from rules.dice import Formula

ABILITIES = {key: name.lower() for key, name in sheet.ABILITIES.items()}
FOUNDRY_SIZES = {"tiny": "Tiny", "sm": "Small", "med": "Medium", "lg": "Large", "huge": "Huge", "grg": "Gargantuan"}
DICE = r"\d{1,3}d\d{1,3}(?: ?[+-] ?\d{1,4}(?:d\d{1,3})?\b){0,4}"
_LONGEST_TEXT = 20_000
# Translated books print 5 feet as 1.5 m.
_FEET_IN_A_METRE = 10 / 3
_FULL_WIDTH = {chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}
_PLAIN = str.maketrans(_FULL_WIDTH | {"−": "-", "–": "-", "\u00a0": " ", "\u202f": " ", "\r": ""})
_FRACTIONS = str.maketrans({"½": "1/2", "¼": "1/4", "⅛": "1/8", "⅓": "1/3"})
_MISREAD = str.maketrans("IlO", "110")
_NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def tidy(value: Any) -> str:
    """With plain minus signs, single spaces and no blank lines. Cut short, so that no pattern has far to search."""
    text = "" if value is None else str(value)[:_LONGEST_TEXT].translate(_PLAIN)
    return "\n".join(filter(None, (" ".join(line.split()) for line in text.split("\n"))))


def keyword(value: Any) -> str:
    """One of a fixed set of words, however it was typed."""
    return tidy(value).lower().rstrip(".")


def without_markup(value: Any) -> str:
    """HTML and Markdown emphasis, as plain text."""
    text = re.sub(r"(?i)<(?:/p|br|hr|/li|/h\d|/tr)\b[^<>]*>", "\n", tidy(value))
    text = re.sub(r"</?[a-zA-Z][^<>]*>|\*+|(?<!\w)_|_(?!\w)", "", text)
    return tidy(html.unescape(text))


def number(value: Any) -> int | None:
    """The first whole number: 12 of “12 (15 with a shield)”."""
    found = re.search(r"(?:[+-] ?)?\d{1,9}", tidy(value))
    return int(found[0].replace(" ", "")) if found else None


def counted(word: str) -> int | None:
    return _NUMBER_WORDS.index(word.lower()) + 1 if word.lower() in _NUMBER_WORDS else number(word)


def rating(value: Any) -> float | None:
    """A level or challenge rating: 3, -1, 0.25, “0,25” or “1/4 (50 XP)”."""
    found = re.match(
        r"(?i)(?:cr|level|lvl)? ?(-?\d{0,3}[.,]?\d{1,9})(?: ?/ ?([1-9]))?", tidy(value).translate(_FRACTIONS)
    )
    return float(found[1].replace(",", ".")) / int(found[2] or 1) if found else None


def modifier(score: Any) -> int:
    return (int(score) - 10) // 2


def dice(value: Any) -> str | None:
    try:
        return str(Formula.parse(tidy(value)))
    except ValueError:
        return None


def mended_dice(text: str) -> str:
    """Scans and typists give “Id6”, “1dl0”, “1dlO” and “10d 10”."""
    misread = r"\b([\dIl][\dO]?) ?d ?(4|6|8|[1Il][0O2]|2[0O]|100)\b"
    return re.sub(misread, lambda roll: f"{roll[1]}d{roll[2]}".translate(_MISREAD), text)


def listed(value: Any) -> list[str]:
    return [part.strip() for part in re.split(r"[,;\n]", tidy(value).lower()) if part.strip()]


def named_numbers(value: Any) -> dict[str, int]:
    """“Stealth +6, Perception 3”."""
    found = (re.match(r"([^\d+-]+?):? ?([+-]?\d{1,4})", part) for part in listed(value))
    return {each[1].strip(): int(each[2]) for each in found if each and each[1].strip()}


def speeds(value: Any, assume: Callable[[str], None], feet_each: int = 1) -> dict[str, int]:
    """“30 ft., fly 60 ft.”, or “6, fly 8” in squares."""
    found: dict[str, int] = {}
    for part in listed(re.sub(r"(?<=\d),(?=\d ?m)", ".", tidy(value))):
        if distance := re.search(r"\d{1,4}(?:\.\d)?", part):
            mode = re.search(r"fly|swim|climb|burrow|teleport", part)
            scale = 1 if re.search(r"ft|feet", part) else _FEET_IN_A_METRE if re.search(r"\d ?m\b", part) else feet_each
            if scale == _FEET_IN_A_METRE:
                assume("Speeds in metres were read at 1.5 m to a square of 5 feet. Screens in metres show it as 2 m.")
            found.setdefault(mode[0] if mode else "walk", round(float(distance[0]) * scale))
    return found


def ability_in(text: str) -> str | None:
    """The first one named, in full or by its three letters."""
    found = re.search(rf"\b({'|'.join([*ABILITIES, *ABILITIES.values()])})\b", text.lower())
    return found[1][:3] if found else None
