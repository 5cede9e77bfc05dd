"""Reads a Multiattack: which attacks it allows, how often, and what else comes with them."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from rules.sheet import Sheet

ANY_NUMBER = 100
LONGEST_TEXT = 1000

_NUMBERS = {word: n for n, word in enumerate(["one", "two", "three", "four", "five", "six", "seven", "eight"], start=1)}
_NUMBER = re.compile(rf"\b({'|'.join(_NUMBERS)})\b")
_TIMES = re.compile(rf" (?:(once|twice)|({'|'.join(_NUMBERS)}) times)\b")
_REPLACED = re.compile(r"\b(?:in place|instead) of\b")
_OR_ELSE = re.compile(rf"\balternatively\b|\. or\b|\bor (?=(?:it )?(?:makes|uses|{'|'.join(_NUMBERS)})\b)")


@dataclass(frozen=True)
class Routine:
    """By the stem of each ability's name."""

    attacks: Mapping[str, int] = field(default_factory=dict)
    """How often each may take the place of one of the attacks."""
    besides: frozenset[str] = frozenset()
    """Each comes once, on top of the attacks."""
    other_attacks: bool = True
    """Whether an attack that it does not name can be one of them."""
    most_ranged: int = ANY_NUMBER
    alternatives: tuple[Mapping[str, int], ...] = ()
    """Where it offers one routine or another, the attacks that each names."""

    def keeps_to_one(self, made: Mapping[str, int]) -> bool:
        named = {name: times for name, times in made.items() if any(name in each for each in self.alternatives)}
        fitting = (all(times <= each.get(name, 0) for name, times in named.items()) for each in self.alternatives)
        return not named or any(fitting)


def stem(name: str) -> str:
    """“Claws (Hybrid Form Only)” and “Claw” are one attack."""
    return name.casefold().partition(" (")[0].removesuffix("s")


def routine_of(sheet: Sheet) -> Routine:
    text = next((each.text for each in sheet.traits if each.name.casefold().startswith("multiattack")), "")
    if not text or len(text) > LONGEST_TEXT:
        return Routine()
    actions = [power for power in sheet.powers if power.cost in (None, "action")]
    plain = frozenset(stem(power.name) for power in actions if power.attack and not power.limited)
    return _read(text.lower(), frozenset(stem(power.name) for power in actions), plain, sheet.attacks)


def _mentions(sentence: str, stems: frozenset[str]) -> Iterator[tuple[str, str, str]]:
    """Each ability that it names, with the words before and after. What is replaced is not named."""
    said = _REPLACED.split(sentence)[0]
    for name in sorted(filter(None, stems), key=lambda each: (-len(each), each)):
        for found in re.finditer(rf"\b{re.escape(name)}(?:e?s)?\b", said):
            yield name, sentence[: found.start()], sentence[found.end() :]
            said = f"{said[: found.start()]}{'_' * len(found[0])}{said[found.end() :]}"


def _how_often(before: str, after: str, *, replaces: bool) -> int:
    if times := _TIMES.match(after):
        return {"once": 1, "twice": 2, **_NUMBERS}[times[1] or times[2]]
    if replaces and re.search(r"\b(?:each|any)\b", before + after):
        return ANY_NUMBER
    if numbers := _NUMBER.findall(before):
        return _NUMBERS[numbers[-1]]
    return 1 if replaces or re.search(r"\ban? $", before) else ANY_NUMBER


@lru_cache(maxsize=1024)
def _read(text: str, stems: frozenset[str], plain: frozenset[str], total: int) -> Routine:
    attacks, besides, listed = dict[str, int](), set[str](), 0
    alternatives = [(part, dict[str, int]()) for part in _OR_ELSE.split(text)]
    for part, own in alternatives:
        for name, before, after in (each for sentence in part.split(".") for each in _mentions(sentence, stems)):
            replaces = "replace" in before or bool(_REPLACED.search(after))
            is_an_option = re.search(r"\bor (?:its )?$|^ (?:it )?uses (?:its )?$|^, it can use $", before)
            if name not in plain and not replaces and not is_an_option:
                besides.add(name)
                continue
            times = _how_often(before, after, replaces=replaces)
            attacks[name] = max(attacks.get(name, 0), times)
            if not replaces:
                own[name], listed = max(own.get(name, 0), times), listed + times
    if plain <= attacks.keys() and sum(attacks.values()) + len(besides) < total:
        # The count does not add up, so the text was not understood.
        attacks = dict.fromkeys(attacks, ANY_NUMBER)
    ranged = re.search(rf"\b({'|'.join(_NUMBERS)}) ranged attacks", text)
    most_ranged = _NUMBERS[ranged[1]] if ranged else ANY_NUMBER
    several = tuple(own for _, own in alternatives) if len(alternatives) > 1 else ()
    return Routine(attacks, frozenset(besides), listed < total, most_ranged, several)
