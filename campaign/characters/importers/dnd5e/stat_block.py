"""The parts that every 5e creature format has, once its own layout is peeled off."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from campaign.characters.importers.building import Fields
from campaign.characters.importers.dnd5e.actions import damage_types, limits_in, powers_in
from campaign.characters.importers.dnd5e.spellcasting import caster_in, casts_spells, slots_in, spells_in
from campaign.characters.importers.reading import ImportResult
from campaign.characters.importers.values import (
    ABILITIES,
    DICE,
    counted,
    listed,
    modifier,
    number,
    rating,
    speeds,
    tidy,
    without_markup,
)

SECTIONS = {
    "special_abilities": None,
    "actions": "action",
    "bonus_actions": "bonus",
    "reactions": "reaction",
    "legendary_actions": "legendary",
}
SKILLS = {
    "athletics": "str",
    **dict.fromkeys(["acrobatics", "sleight of hand", "stealth"], "dex"),
    **dict.fromkeys(["arcana", "history", "investigation", "nature", "religion"], "int"),
    **dict.fromkeys(["animal handling", "insight", "medicine", "perception", "survival"], "wis"),
    **dict.fromkeys(["deception", "intimidation", "performance", "persuasion"], "cha"),
}
USUAL_LEGENDARY_ACTIONS = 3
_MOST_ENTRIES = 200
_MOST_ATTACKS = 20
_NUMBER = r"one|two|three|four|five|six|seven|eight|nine|ten|(?:1d)?\d"
_COUNT = f"({_NUMBER})"
_ATTACKS = re.compile(rf"(?i)\b(?:{_COUNT} (?:[\w'-]+ ){{0,3}}?(?:attacks?|times)|{_COUNT} with|(once|twice))\b")
_UNMARKED_HIT = re.compile(r"^([^\n]{0,40}Attack Roll:[^\n]{0,200}?(?:ft|feet)\.) (?=\d)")
_TIMES = {"once": 1, "twice": 2}


@dataclass(frozen=True)
class Entry:
    name: str
    text: str
    cost: str | None
    """None for a trait."""


def entry(name: Any, text: Any, cost: str | None, note: str = "") -> Entry:
    """`note` is a limit that the format keeps apart from the name, such as “Recharge 5”."""
    text = _UNMARKED_HIT.sub(r"\1 Hit: ", without_markup(text))
    return Entry(without_markup(name) + (f" ({note})" if note else ""), text, cost)


def abilities_and_saves(scores: Mapping[str, Any], totals: Mapping[str, Any]) -> Fields:
    """Both are by short name. A save with no total of its own is the plain modifier."""
    modifiers = {key: modifier(number(scores.get(key)) or 10) for key in ABILITIES}
    stated = {key: total for key in ABILITIES if (total := number(totals.get(key))) is not None}
    # Six zeros are an unfilled form, as in some Open5e creatures.
    saves = modifiers | (stated if any(stated.values()) or len(stated) < len(ABILITIES) else {})
    proficient = [key for key in ABILITIES if saves[key] > modifiers[key]]
    return {"abilities": modifiers, "saves": saves, "proficient_saves": proficient, "initiative": modifiers["dex"]}


def challenge(value: Any) -> Fields:
    level = rating(value)
    return {"level": 0, "unrated": True} if level is None else {"level": level}


def armor_class(value: Any) -> dict[str, int]:
    return {} if (ac := number(value)) is None else {"ac": ac}


def speeds_by_mode(given: Mapping[str, Any] | str | None, reading: ImportResult) -> dict[str, int]:
    """Beside the distances there may be a unit, a note or a flag for hovering."""
    if not isinstance(given, Mapping):
        return speeds(given, reading.assume)
    moves = {mode: number(far) for mode, far in given.items() if mode != "notes"}
    return {mode: far for mode, far in moves.items() if far is not None}


def damage_words(phrases: Any) -> list[str]:
    """Plain types, each keeping any condition: “slashing from nonmagical weapons”."""
    text = ";".join(map(tidy, phrases)) if isinstance(phrases, list) else tidy(phrases)
    words = []
    for phrase in text.lower().split(";"):
        kinds, *rest = re.split(r"(?= from | that )", phrase.strip(), maxsplit=1)
        condition = "".join(rest)
        physical = {"bludgeoning", "piercing", "slashing"}
        named = damage_types(kinds)
        if "nonmagical" in kinds and not condition:
            condition = " from nonmagical attacks"
        limited = physical.intersection(named) or set(named)
        words += [kind + (condition if kind in limited else "") for kind in named] or listed(phrase)
    return [word[:120] for word in words]


def susceptibilities(resistant: Any, vulnerable: Any, immune: Any, conditions: Any) -> Fields:
    conditions = ",".join(map(tidy, conditions)) if isinstance(conditions, list) else conditions
    return {
        "resistances": dict.fromkeys(damage_words(resistant), True),
        "vulnerabilities": dict.fromkeys(damage_words(vulnerable), True),
        "immunities": damage_words(immune) + listed(conditions),
    }


def with_abilities(sheet: Fields, entries: Iterable[Entry], reading: ImportResult, legendary_text: str = "") -> Fields:
    """Adds powers and traits, and the numbers that a stat block only gives in their prose."""
    fields: Fields = sheet | {"powers": [], "traits": []}
    for each in list(entries)[:_MOST_ENTRIES]:
        name, limits = limits_in(each.name)
        if not name and not each.text:
            continue
        if each.cost == "legendary" and re.search(r"(?i)can take \w+ legendary", f"{each.name} {each.text}"):
            legendary_text = f"{each.name} {each.text}"
        elif re.match("(?i)legendary resistance|resistencia legendaria", name):
            fields["legendary_resistances"] = limits.get("uses", 3)
            fields["traits"].append({"name": each.name, "text": each.text})
        elif re.match("(?i)multiattack|multiataque|ataque múltiple", name):
            fields["attacks"] = _attacks_in(each.text)
            fields["traits"].append({"name": each.name, "text": each.text})
        elif casts_spells(name, each.text):
            fields["traits"].append({"name": each.name, "text": each.text})
            _add_spells(fields, each.text, limits)
            if each.cost:
                fields["powers"].append({"name": name, "cost": each.cost, "text": each.text, **limits})
        elif each.cost and not re.match("(?i)lair action|regional effect", name):
            fields["powers"] += (powers := powers_in(each.name, each.text, each.cost))
            if "to hit" in each.text[:120] and re.search(DICE, each.text) and not any(map(_deals_damage, powers)):
                reading.skip(f"{sheet['name']}: the damage of “{name}” is kept as text, and is not rolled.")
        else:
            fields["traits"].append({"name": name if limits else each.name, "text": each.text})
            fields["powers"] += [p for p in powers_in(each.name, each.text, "none") if limits or p.get("damage")]
            if healed := name == "Regeneration" and re.search(r"(?i)regains (\d{1,3}) hit points", each.text):
                fields["regeneration"] = int(healed[1])
    legendary = [power for power in fields["powers"] if power["cost"] == "legendary"]
    for power in legendary:
        _borrow_numbers(power, fields["powers"])
    if legendary:
        budget = re.search(r"(?i)(?:can take|uses:) (\w+)", legendary_text)
        fields["legendary_actions"] = (budget and counted(budget[1])) or USUAL_LEGENDARY_ACTIONS
        if not budget:
            reading.assume("A legendary creature has 3 legendary actions a round, where the file does not say.")
    return fields


def _deals_damage(power: Fields) -> bool:
    return bool(power.get("damage"))


def proficiency_bonus(level: float) -> int:
    return 2 + max(0, int(level) - 1) // 4


def _add_spells(fields: Fields, text: str, limits: Fields) -> None:
    """The first entry's numbers are the sheet's. A second one's stay with its own spells."""
    caster = caster_in(text, fields["abilities"], proficiency_bonus(fields["level"] or 0))
    for name, value in caster.items():
        fields.setdefault(f"spell_{name}", value)
    differs = any(fields[f"spell_{name}"] != value for name, value in caster.items())
    fields["powers"] += [spell | {"caster": caster if differs else None} for spell in spells_in(text, limits)]
    fields["spell_slots"] = fields.get("spell_slots", {}) | slots_in(text)


def _attacks_in(multiattack: str) -> int:
    """The most that any of its routines makes. What follows a colon only says which attacks they are."""
    routines = re.split(rf"(?i)\.|\bor (?=(?:it|makes?|uses|casts|{_NUMBER})\b)", multiattack)
    counts = (_ATTACKS.findall(re.split(r"[:—]|--|(?<=attacks)(?:,| -)", routine)[0]) for routine in routines)
    most = max(sum(_times("".join(found)) for found in each) for each in counts)
    return min(_MOST_ATTACKS, max(2, most + bool(re.search(r"can also make an? [\w ]{1,40} attack", multiattack))))


def _times(word: str) -> int:
    """A die of attacks allows its highest roll."""
    return _TIMES.get(word.lower()) or counted(word.removeprefix("1d")) or 0


def _borrow_numbers(legendary: Fields, powers: list[Fields]) -> None:
    """“The dragon makes a tail attack” rolls as its Tail does."""
    if "attack" in legendary or "save" in legendary:
        return
    text = legendary["text"].lower()
    for power in powers:
        named = re.sub(r" \(.*", "", power["name"]).lower().removesuffix("s")
        if (
            power["cost"] == "action"
            and ("attack" in power or "save" in power)
            and "usage" not in power
            and named in text
            and re.search("makes|uses|attacks", text)
        ):
            numbers: Fields = {part: power[part] for part in ("attack", "save", "damage", "keywords") if part in power}
            legendary.update(numbers, text=f"{legendary['text']}\n{power['text']}")
            if legendary["name"] == power["name"]:
                legendary["name"] += " (legendary)"
            return
