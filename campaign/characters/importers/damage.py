"""Damage as a list of dice and types, the way that spreadsheets and Pathfinder print it."""

import re

from campaign.characters.importers.building import Fields
from campaign.characters.importers.values import DICE, dice, tidy

_TYPES = (
    "acid|bleed|bludgeoning|chaotic|cold|electricity|evil|fire|force|good|lawful|lightning|mental|necrotic|negative|"
    "piercing|poison|positive|precision|psychic|radiant|slashing|sonic|spirit|thunder|vitality|void"
)
INITIALS = {"b": "bludgeoning", "p": "piercing", "s": "slashing"}
_KIND = "|".join([_TYPES, *INITIALS])
_PART = re.compile(
    rf"(?i)(?:\d{{1,4}} ?\((?P<average>{DICE})\)|(?P<bare>{DICE}|\d{{1,4}}(?![\dd])))(?P<persistent> persistent)?"
    rf"(?: ?\(?(?P<kind>{_KIND})\b\)?)?(?P<splash> splash)?(?: damage)?"
)
_JOIN = re.compile(r"(?i) ?(?:,? (?:plus|and) |[+,;&] ?)")
_END = re.compile(r"(?i)$|[.,;]| ?[+&(]| (?:plus|and|or) ")


def damage_list(value: str) -> tuple[list[Fields], str]:
    """Splits “1d6+4 slashing plus 1d4 fire and Grab” into the two rolls and the rest, “Grab”."""
    rolls: list[Fields] = []
    rest = re.sub(r"(?i)(?<![\w])d(?=\d)", "1d", tidy(value))
    while (part := _PART.match(rest)) and _END.match(rest, part.end()) and len(rolls) < 8:
        kind, roll = (part["kind"] or "").lower(), dice(part["average"] or part["bare"])
        if not roll or part["splash"]:
            break
        kinds = [INITIALS.get(kind, kind)] if kind else []
        rolls.append({"dice": roll, "damage_types": kinds, "persistent": bool(part["persistent"])})
        joined = _JOIN.match(rest, part.end())
        rest = rest[(joined or part).end() :]
    return rolls, rest.strip(" .")
