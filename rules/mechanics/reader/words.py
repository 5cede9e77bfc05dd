"""Cutting prose into sentences, and the word lists that patterns are built from."""

import re
from collections.abc import Iterable
from functools import cache

from rules.sheet import ABILITIES
from rules.system import System

LONGEST_SENTENCE = 700

NUMERALS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8}
NUMERALS |= {"nine": 9, "ten": 10, "twelve": 12}
ABILITY_IDS = {name.lower(): id for id, name in ABILITIES.items()}

SCOPING = (
    r"if|unless|when|whenever|instead|while|as long as|each time|every time|(?:first|next) time|for each|for every"
    r"|at the (?:start|beginning|end)|either|except|provided|against|"
    r"(?:starts?|begins?|ends?) (?:its|their|your|a) turns?"
    r"|enters?|after|before|otherwise"
)
"""Words that put what stands near them under a condition."""
OPTIONAL = r"can(?!'t| see| hear| reach)|may|choose|chooses"
USER = (
    rf"the(?: (?!(?:{OPTIONAL}|{SCOPING}|can't|not|to|and|target|creature|enemy|ally|attacker|companion)\b)[a-z-]+)"
    r"{1,4}?"
)
"""A monster in its own text, whatever its sheet has since been called."""

_MARKS = str.maketrans({"’": "'", "‘": "'", "−": "-", "–": "-", "＋": "+", "*": None})
_SENTENCE_END = re.compile(
    r"(?<=[.!?])(?<!\bvs\.)(?<!\bft\.) ?(?=[A-Z●•])|(?<=\bft\.) (?=[A-Z]|\d+ (?:\(|\w+ damage))|(?<=\.[\"”)]) (?=[A-Z])"
    r"|(?:; |(?<=\)) )(?=(?:Miss|Aftereffect|Effect|Secondary [Aa]ttack):)"
)
_EVERY_GAME = (
    (r"\b\d+ ?\( ?(\d+d\d+(?: ?[+-] ?\d+)?) ?\)", r"\1"),
    (r"\bsaving throw", "save"),
    (r"(?<=[a-z])\((?=save ends)", " ("),
    (r"\bhalf as much(?= on a success)", "half as much damage"),
    (r"\bcannot\b", "can't"),
    (r"^When the \w+ appears, ", ""),
    (r"^Response(?::|--|—) ?|,? and (?:it|the target) is subjected to the following effect(?=\.?$)", ""),
    (r"\b(is|are|must) then\b", r"\1"),
    (r"\bon failed save\b", "on a failed save"),
    (r" when (?:it|the \w+) appears\b| when (?:the spell is cast|you cast (?:the|this) spell)\b", ""),
    (r"\bHP\b", "hit points"),
    (r"\bft\b\.?", "feet"),
    (r"\barmor class\b", "AC"),
    (r"\b(?:magically|immediately|instantly|also) (?=[a-z])(?!after|before)", ""),
    (r"\b(?:has|have|gains?|gets) the ([a-z-]+(?: \d)?(?:,? (?:and )?[a-z-]+){0,3}?) conditions?\b", r"is \1"),
)


def tidy(text: str) -> str:
    return " ".join(text.translate(_MARKS).split())


def sentences(line: str) -> list[str]:
    return [each.strip() for each in _SENTENCE_END.split(line) if each.strip(" .")]


def plain_words(system: System, sentence: str) -> str:
    """With one spelling for each term, and no full stop."""
    for synonym, plain in _synonyms(system):
        sentence = synonym.sub(plain, sentence)
    return sentence.strip(" .;")


@cache
def _synonyms(system: System) -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(found, re.IGNORECASE), plain) for found, plain in (*_EVERY_GAME, *system.prose.synonyms)]


def count(word: str) -> int:
    return NUMERALS.get(word) or int(word)


def one_of(words: Iterable[str]) -> str:
    return "|".join(re.escape(each) for each in sorted(words, key=lambda each: (-len(each), each)))


def saves_by_name(system: System) -> dict[str, str]:
    return {name: id for id, label in system.saves.items() for name in (id, label.lower())}


@cache
def _terms(system: System) -> dict[str, str]:
    ability = f"(?:{one_of(ABILITY_IDS)})"
    kind = f"(?:{one_of([*system.damage_types, *(name for name in system.other_type_names if len(name) > 1)])})"
    conditions = [name for each in system.conditions.values() for name in (each.id, *each.aliases) if len(name) > 2]
    term = (
        r"(?:\d{0,2}d\d{1,3}|\d{1,2} ?\[w\]|\d{1,2}dw|\d{1,4}|(?:(?:twice|double|half|one-half) )?"
        r"(?:your |its |their (?=surge))?"
        rf"(?:{ability}(?: \(ranged\) or {ability} \(melee\)| or {ability})?(?: \(your choice\))?"
        r"(?: modifier)?|spellcasting (?:ability )?modifier|level"
        r"|(?:healing )?surge value))\b(?<!\])|\d{1,2} ?\[w\]"
    )
    return {
        "ability": ability,
        "save": f"(?:{one_of(saves_by_name(system)) or '(?!)'})",
        "defense": f"(?:{one_of(system.defenses)}|fort|ref)",
        "condition": f"(?:{one_of(conditions)})",
        "type": kind,
        "types": rf"{kind}(?:(?:,? and |, ){kind}){{0,3}}",
        "amount": rf"(?:{term})(?:(?: ?[+-] ?| plus )(?:{term})){{0,4}}?",
        "count": rf"(?:\d{{1,3}}|{one_of(NUMERALS)})\b",
        "user": f"(?:{USER})",
        "them": r"(?:the target|the creature|it|them|each target|that creature)",
        "their": r"(?:its|their|his or her|his|her|the target's|the creature's)",
        "plain": rf"(?:(?!\b(?:{SCOPING}|{OPTIONAL})\b)[^,;])",
    }


@cache
def pattern(system: System, template: str) -> re.Pattern[str]:
    """A template names the game's word lists in braces, as in `is {condition}`. It is matched against lower case."""
    return re.compile(re.sub(r"\{([a-z]+)\}", lambda found: _terms(system)[found[1]], template))


def damage_types(system: System, text: str | None) -> list[str]:
    return [system.other_type_names.get(each, each) for each in pattern(system, r"\b{type}\b").findall(text or "")]
