"""Reads a power's text as books, the compendium and builders print it, even with its line breaks lost."""

import re
from typing import Any

from campaign.characters.importers.dnd4e import phrases
from campaign.characters.importers.values import without_markup
from combat.panels.improvised_action.labelled_lines import sort_lines
from rules.optional.improvised_action.attack_bonus import SOURCES
from rules.systems.dnd4e.classes import CLASSES
from rules.systems.dnd4e.vocabulary import DAMAGE_TYPES

_MAIN = r"(?:(?:Primary|Secondary|Tertiary) )?(?:Targets?|Attack|Hit|Miss|Effect)|Trigger|Requirements?|Special"
_LABEL = re.compile(rf"(?m)(?<!\w)((?i:{_MAIN}|Prerequisites?|Sustain \w+)): ?|^({_MAIN}) (?=[A-Z]|\d+(?:d|\[))")
_OWN_LINE = re.compile(r"[●•]|[A-Z][\w’']*(?: [\w’']+){0,3}:")
_ORIGIN = re.compile(r"(?im)^(?P<before>.{0,150}?) ?\b(?P<category>attack|utility) (?P<level>\d{1,2})(?P<after>.*)")
_USAGE = re.compile(r"(?im)(?:^|(?<=[.!?\d] ))(at-will|encounter|daily)\b(?! [a-z]{1,3} )")
_ACTION = re.compile(r"(?i)\b(?:standard|move|minor|swift|free|no|opportunity) action|immediate (?:interrupt|reaction)")
_RANGE = re.compile(
    r"\b(?:Melee|Ranged|Close|Area|Near|Far)\b(?: (?:or|weapon|touch|burst|blast|wall|within|squares|Ranged|\d+)\b)*"
)
_KEYWORDS = (*SOURCES, *DAMAGE_TYPES, "weapon", "implement", "charm", "fear", "healing", "illusion", "zone")
_PATH_LEVELS = (11, 12, 20)


def read_pasted(pasted: str) -> dict[str, Any]:
    """The fields that the text gives. The form asks for the rest."""
    text = without_markup(re.sub(r"\t+| {3,}", "\n", pasted))
    text = re.sub(r"(?<=[a-z])-\n(?=[a-z]{2})(?!will)", "", text)
    heading, *parts = _LABEL.split(text)
    labels = (with_colon or bare for with_colon, bare in zip(parts[::3], parts[1::3], strict=True))
    pairs = [(label.title(), _unwrapped(body)) for label, body in zip(labels, parts[2::3], strict=True)]
    fields = _heading(heading)
    return fields | sort_lines([("Range", fields.pop("range")), *pairs])


def _unwrapped(body: str) -> str:
    first, *rest = body.strip().split("\n")
    lines = (line for line in rest if not line.startswith(("Published in", "First published")))
    return first + "".join(("\n" if _OWN_LINE.match(line) else " ") + line for line in lines)


def _heading(text: str) -> dict[str, Any]:
    origin = _ORIGIN.search(text)
    usages = list(_USAGE.finditer(text))
    usage = usages[-1] if usages else None
    facts = text[usage.start() :] if usage else text.partition("\n")[2]
    action, reach = _ACTION.search(facts), _RANGE.search(facts)
    keywords = re.findall(r"[a-z]+", _RANGE.sub("", facts).lower())
    fields = {
        "name": text.partition("\n")[0][:120],
        "usage": usage[1].lower() if usage else "encounter",
        "cost": phrases.cost(action[0]) if action else "standard",
        "range": reach[0] if reach else "",
        "kind": phrases.attack_kind(reach[0] if reach else ""),
        "keywords": [word for word in dict.fromkeys(keywords) if word in _KEYWORDS],
    }
    return fields | _origin(origin, text) if origin else fields


def _origin(found: re.Match[str], heading: str) -> dict[str, Any]:
    """“Wizard Attack 1”, with the power's name before it, after it or on a line of its own."""
    before, level = found["before"].strip(), int(found["level"])
    words, above = before.split(), heading[: found.start()].strip()
    if above or before.lower() in CLASSES or len(words) < 2 or (level in _PATH_LEVELS and len(words) == 2):
        below = heading[found.start("after") :].strip()
        name, owner = (above or _USAGE.split(below)[0]).partition("\n")[0], before
    else:
        taken = 1 if words[-1].lower() in CLASSES or len(words) == 2 else 2
        name, owner = " ".join(words[:-taken]), " ".join(words[-taken:])
    owner = "" if _USAGE.fullmatch(owner) else owner
    is_path = owner.lower() not in CLASSES and level in _PATH_LEVELS
    fields = {"name": name.strip()[:120], "level": level, "category": found["category"].lower()}
    return fields | {"path" if is_path else "class_name": owner}
