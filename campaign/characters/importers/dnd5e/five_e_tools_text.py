"""5etools' nested entries and tags such as {@hit 5}, as the prose that the site shows."""

import re
from typing import Any

from campaign.characters.importers.values import ABILITIES, number, tidy

_TAG = re.compile(r"\{@(\w+) ?([^{}]*)\}")
_DEEPEST = 8
_REACH = {"m": "Melee", "r": "Ranged"}
_WORDS = {
    "h": "Hit: ",
    "m": "Miss: ",
    "hom": "Hit or Miss: ",
    "actSaveSuccess": "Success:",
    "actSaveSuccessOrFail": "Failure or Success:",
    "actTrigger": "Trigger:",
    "actResponse": "Response:",
    "hitYourSpellAttack": "your spell attack modifier",
}
_FAILURES = {"1": "First Failure:", "2": "Second Failure:"}
_LABEL_SECOND = ("damage", "dice", "autodice", "chance")
# A spell's label may be a nickname, and the library knows it by its name.
_NEVER_LABELLED = ("spell", "filter", "book", "adventure", "link", "5etools")


def prose(entry: Any, depth: int = 0) -> str:
    if depth > _DEEPEST:
        return ""
    if isinstance(entry, list):
        return "\n".join(prose(each, depth + 1) for each in entry)
    if not isinstance(entry, dict):
        text = tidy(entry)
        for _ in range(_DEEPEST):
            text = _TAG.sub(lambda tag: _worded(tag[1], tag[2].split("|")), text)
        return text
    if "rows" in entry:
        rows = (row.get("row", []) if isinstance(row, dict) else row for row in entry["rows"])
        return "\n".join(": ".join(prose(cell, depth + 1) for cell in row) for row in rows)
    body = prose([entry[part] for part in ("entry", "entries", "items") if part in entry], depth + 1)
    return f"{prose(entry['name']).rstrip('.:')}. {body}" if entry.get("name") else body


def _worded(tag: str, parts: list[str]) -> str:
    first = parts[0].strip()
    match tag:
        case "atk" | "atkr":
            reach = " or ".join(_REACH[kind.strip()[0]] for kind in first.split(",") if kind.strip()[:1] in _REACH)
            means = " Spell" if "s" in first else " Weapon" if "w" in first else ""
            return f"{reach}{means} Attack{' Roll' if tag == 'atkr' else ''}:"
        case "hit" | "d20":
            return first if (bonus := number(first)) is None else f"{bonus:+}"
        case "dc":
            return f"DC {first}"
        case "recharge":
            return f"(Recharge {first}-6)" if first not in ("", "6") else "(Recharge 6)"
        case "actSave":
            return f"{ABILITIES.get(first, first).title()} Saving Throw:"
        case "actSaveFail":
            return _FAILURES.get(first, "Failure:")
        case "actSaveFailBy":
            return f"Failure by {first} or More:"
    if tag in _WORDS or tag in _NEVER_LABELLED:
        return _WORDS.get(tag, first)
    place = 1 if tag in _LABEL_SECOND else 2
    return parts[place] if len(parts) > place and parts[place] else first
