"""Finds the amounts in a power's line, such as “2[W] + Strength modifier”, and tells damage from the rest."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from rules.systems.dnd4e.vocabulary import DAMAGE_TYPES

ABILITY = r"(?:Str(?:ength)?|Dex(?:terity)?|Con(?:stitution)?|Int(?:elligence)?|Wis(?:dom)?|Cha(?:risma)?)\b"

_CHOICE = rf"{ABILITY}(?: mod(?:ifier)?\b)?(?: \((?:melee|ranged|your choice)\))?"
_MODIFIER = (
    rf"(?:(?:your|the) )?(?:{_CHOICE}(?:(?:,|,? or) (?:your )?{_CHOICE}){{0,5}}(?: mod(?:ifier)?\b)?"
    r"|(?:(?:highest|primary|secondary|key) )?ability modifier\b|(?<=\+ )modifier\b)"
)
_DICE = r"\d{0,2} ?\[W\]|\d{1,2}dW\b|\d{0,2}d\d{1,3}\b"
_TERM = rf"(?:{_DICE}|{_MODIFIER}|\d{{1,3}}\b)"
_PLUS = r"(?: ?\+ ?| plus )"
_TYPES = rf"(?:,? (?:{'|'.join(DAMAGE_TYPES)}|extra|additional|ongoing|persistent|and|or|\[\w+\])){{0,6}}"
_AMOUNT = re.compile(
    rf"(?i)(?P<times>\b(?:twice|double|(?:one-)?half(?: of)?|\w+ times) )?"
    rf"(?<![\w\[])(?! )(?P<sum>{_TERM}(?:{_PLUS}{_TERM}){{0,8}})"
    rf"(?:(?P<noun>{_TYPES} damage\b(?! rolls?\b))(?P<more>{_PLUS}{_MODIFIER}(?=[.,;\n]|$| and ))?)?"
)
_DAMAGE_EQUAL_TO = re.compile(rf"(?i)(?P<types>{_TYPES}) damage(?: to [\w'’ ]{{1,40}})? equal to $")
_ABOUT_DAMAGE = re.compile(
    r"(?i)\b(?:resist\w*|vulnerab\w+|reduc\w+|bonus|penalty)(?: (?!and |takes? |deals? )\w+){0,5} $"
)
_OTHER_THINGS = (
    r"squares?|hit points|hp|bonus|penalty|rolls?|rounds?|resist\w*|vulnerab\w+|reduc\w+|level|regeneration"
    r"|push\w*|pull\w*|slides?|shifts?|shunt\w*|teleport\w*|speed|saving throws?|defenses?"
)

Use = Literal["damage", "other", "unclear"]


@dataclass(frozen=True)
class Amount:
    start: int
    end: int
    printed: str
    use: Use
    dice: list[tuple[int, int | None]]
    """Each is (count, sides), with no sides for [W]."""
    flat: int
    modifiers: list[str]
    times: str
    noun: str
    """The words that follow it, such as “ fire damage”."""
    damage_types: list[str]


def amounts_in(text: str) -> Iterator[Amount]:
    for found in _AMOUNT.finditer(text):
        terms = [term.strip() for term in re.split(_PLUS, found["sum"] + (found["more"] or "")) if term.strip()]
        dice = [_dice(term) for term in terms if re.fullmatch(_DICE, term, re.IGNORECASE)]
        modifiers = [term for term in terms if not term.isdigit() and not re.fullmatch(_DICE, term, re.IGNORECASE)]
        before, after, noun = (
            text[max(0, found.start() - 120) : found.start()],
            text[found.end() :],
            found["noun"] or "",
        )
        if modifiers and not dice and not noun and not _names_a_modifier(found["sum"], before):
            continue
        equal_to = _DAMAGE_EQUAL_TO.search(" " + before)
        described = (equal_to["types"] if equal_to else noun).lower()
        yield Amount(
            *found.span(),
            printed=found[0],
            use=_use(before, after, bool(noun), bool(dice)),
            dice=dice,
            flat=sum(int(term) for term in terms if term.isdigit()),
            modifiers=modifiers,
            times=(found["times"] or "").strip().lower(),
            noun=noun,
            damage_types=[kind for kind in DAMAGE_TYPES if kind in described.split(" or ")[0]],
        )


def _names_a_modifier(words: str, before: str) -> bool:
    """An ability's bare name is otherwise a check, a score or an attack line."""
    return bool(re.search(r"(?i)\bmod|\+", words)) and not re.search(
        r"(?i)(?:['’]s|\bits|\btheir|\bhis|\bher) $", before
    )


def _dice(term: str) -> tuple[int, int | None]:
    count, sides = re.split(r" ?\[|d", term.lower(), maxsplit=1)
    return int(count or 1), int(sides) if sides.isdigit() else None


def _use(before: str, after: str, called_damage: bool, has_dice: bool) -> Use:
    clause = " " + re.split(r"[.;:\n]", before)[-1].lower()
    if equal_to := _DAMAGE_EQUAL_TO.search(clause):
        return "other" if _ABOUT_DAMAGE.search(clause[: equal_to.start()] + " ") else "damage"
    if called_damage:
        softened = re.search(r"\b(?:resist\w*|vulnerab\w+|reduces?) $", clause) or re.match(" (?:bonus|less)", after)
        return "other" if softened and not has_dice else "damage"
    if re.match(rf"(?i)(?: (?:additional|extra|temporary|power))* (?:{_OTHER_THINGS})\b", after):
        return "other"
    if (
        has_dice
        and re.fullmatch(r"\s*(?:increase (?:the )?damage to )?", clause)
        and re.match(r"[.,;\n]| and | at |$", after)
    ):
        return "damage"
    rest = re.split(r"[.;,\n]", after)[0].lower()
    last = re.findall(rf"\b(?:damage(?! rolls?)|{_OTHER_THINGS})\b", clause)[-1:]
    if last == ["damage"]:
        return "other" if re.search(r"(?:resist|vulnerab|reduc)\w* (?:\w+ ){0,4}damage", clause) else "unclear"
    return "other" if last or (not has_dice and not re.search(r"damage(?! rolls?)", rest)) else "unclear"
