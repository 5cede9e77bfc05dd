"""A 5e spell as a power. Its numbers are read from its prose, because every format gets some of its fields wrong."""

import re
from collections.abc import Iterable
from typing import Any

from campaign.characters.importers.building import Fields
from campaign.characters.importers.dnd5e.actions import DAMAGE_TYPES, damage_types
from campaign.characters.importers.scaling import in_steps
from campaign.characters.importers.values import (
    ABILITIES,
    DICE,
    counted,
    dice,
    keyword,
    mended_dice,
    tidy,
    without_markup,
)

_HIGHEST_SLOT = 9
_COSTS = {"bonus": "bonus", "reaction": "reaction", "action": "action"}
_KIND = f"(?:{'|'.join(DAMAGE_TYPES)})"
_MODIFIER = r"(?P<modifier> (?:\+|plus) your spellcasting ability modifier)?"
_ATTACK = re.compile(r"(?i)\b(melee|ranged) spell attack")
_SAVE = re.compile(rf"(?i)\b(?:makes?|succeeds? on|attempt) an? (?:\w+ )?({'|'.join(ABILITIES.values())}) saving throw")
_HARMS = (
    re.compile(rf"(?i)\b(?P<dice>{DICE}|\d{{1,3}}) (?P<kind>{_KIND})(?: damage|(?= and \d)){_MODIFIER}"),
    re.compile(rf"(?i)\b(?P<kind>{_KIND}) damage equal to (?P<dice>{DICE}){_MODIFIER}"),
    re.compile(rf"(?i)\b(?P<dice>{DICE}) (?P<kind>damage)(?= of (?:th|a)){_MODIFIER}"),
)
_HEALS = re.compile(
    rf"(?i)\b(?:regains?|restor(?:e|es|ing)) (?:(?:a number of )?hit points equal to (?P<dice>{DICE}){_MODIFIER}"
    rf"|(?P<plain>{DICE}|\d{{2,3}}) hit points)"
)
_STEP = re.compile(
    rf"(?i)(?:increases?(?: by)?|an additional) (?P<dice>{DICE}|\d{{1,3}})\b[^.]{{0,150}}? for (?:each|every) "
    r"(?:(?P<every>two|three) )?(?:spell )?(?:slot )?levels? (?:above|of higher)"
)
_BY_LEVEL = re.compile(rf"(?i)\b(\d{{1,2}})(?:th level)? \(({DICE})\)")
_HIGHER = re.compile(r"(?im)^(?:at higher levels|using a higher-level spell slot|cantrip upgrade)\b")


def spell(name: Any, level: int, text: Any, higher: Any = "", *, time: Any, tags: Iterable[str] = ()) -> Fields:
    """`time` is its casting time. One that takes longer than a turn costs no action, and says how long it takes."""
    text, higher, time = mended_dice(without_markup(text)), mended_dice(without_markup(higher)), keyword(time)
    if heading := _HIGHER.search(text):
        text, higher = text[: heading.start()].strip(), text[heading.end() :].strip(" .:")
    cost = next((cost for word, cost in _COSTS.items() if word in time.partition(",")[0]), "none")
    lines = [f"Casting time: {time}." if cost == "none" and time else "", text]
    lines.append(f"At Higher Levels. {higher}" if higher else "")
    power: Fields = {
        "name": name,
        "level": level,
        "slot": level,
        "cost": cost,
        "keywords": ["spell", *filter(None, tags)],
        "text": tidy("\n".join(lines)),
        **_numbers(text),
    }
    parts = [each["dice"] for each in power.get("damage", [])] or list(filter(None, [power.get("healing")]))
    scaling = _by_slot(power, parts, higher) if level else _by_level(parts, f"{text} {higher}")
    return power | {"scaling": scaling}


def _sentences(text: str) -> list[str]:
    return re.split(r"(?<=[.!])\s", text)


def _numbers(text: str) -> Fields:
    """Whichever of an attack and a saving throw comes first, with the damage that plainly belongs to it."""
    attack, save = _ATTACK.search(text), _SAVE.search(text)
    if attack and not (save and save.start() < attack.start()):
        own, *later = _sentences(text[attack.end() :])
        hits = [each for each in later[:2] if re.search(r"(?i)\bon a hit|attack hits", each)]
        return {"attack": {"kind": attack[1].lower()}, **_damage([own, *hits])}
    if save:
        own, *later = _sentences(text[save.end() :])
        failing = [each for each in later[:3] if re.search(r"(?i)on (?:a )?fail|fails? (?:the|its) sav", each)]
        harm = _damage([own, *failing])
        half = harm and re.search(r"(?i)half (?:as much|the|that|damage)", " ".join([own, *later[:4]]))
        return {"save": {"ability": save[1][:3].lower(), "dc": 0, "on_success": "half" if half else "none"}, **harm}
    if heals := _HEALS.search(text):
        return {"healing": dice(heals["dice"] or heals["plain"]), "adds_modifier": bool(heals["modifier"])}
    return {}


def _damage(sentences: list[str]) -> Fields:
    for sentence in sentences:
        found = sorted((each for form in _HARMS for each in form.finditer(sentence)), key=re.Match.start)
        if not found:
            continue
        taken = found[:1]
        for each in found[1:8]:
            later = re.match(r" (?:at|if|when)\b", sentence[each.end() :])
            if sentence[taken[-1].end() : each.start()] in (" and ", " plus ") and not later:
                taken.append(each)
        rolls = [{"dice": dice(each["dice"]), "damage_types": damage_types(each["kind"])} for each in taken]
        return {"damage": rolls, "adds_modifier": bool(taken[0]["modifier"])}
    return {}


def _by_slot(power: Fields, parts: list[str], higher: str) -> dict[str, list[str]]:
    """Only the damage types that the sentence names grow with the slot. Where it offers a choice, the first does."""
    step = _STEP.search(higher)
    if not step or not parts:
        return {}
    named = damage_types(higher[: step.start()].split(" damage or ")[0])
    kinds = [each["damage_types"] for each in power.get("damage", [])] or [[]]
    steps = [
        dice(step["dice"]) if _die(part) == _die(step["dice"]) and (set(kind) & set(named) or not named) else None
        for part, kind in zip(parts, kinds, strict=True)
    ]
    return in_steps(parts, steps, power["level"], counted(step["every"] or "1") or 1, _HIGHEST_SLOT)


def _die(roll: str) -> list[str]:
    return re.findall(r"d\d+", roll)[:1]


def _by_level(parts: list[str], text: str) -> dict[str, list[str]]:
    return {level: [dice(roll) or roll, *parts[1:]] for level, roll in _BY_LEVEL.findall(text)[:4] if parts}
