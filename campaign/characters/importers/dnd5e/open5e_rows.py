"""The data rows behind Open5e, in which SRD 5.2 comes. A creature's actions and traits are rows of their own."""

import re
from collections import defaultdict
from typing import Any

from campaign.characters.importers.building import Fields
from campaign.characters.importers.dnd5e import open5e_v2
from campaign.characters.importers.dnd5e.spells import spell
from campaign.characters.importers.reading import ImportResult, Unreadable
from campaign.characters.importers.records import at, whole
from campaign.characters.importers.values import ABILITIES, tidy

_CREATURE, _SPELL = "api_v2.creature", "api_v2.spell"
_PARTS = {"api_v2.creatureaction": "actions", "api_v2.creaturetrait": "traits"}
_BOOKS = {"srd-2024": "SRD 5.2", "srd-2014": "SRD 5.1"}
_COMPONENTS = {"verbal": "V", "somatic": "S", "material": "M"}


def recognises(record: Fields) -> bool:
    return str(record.get("model")).startswith("api_v2.") and isinstance(record.get("fields"), dict)


def joined(rows: list[Fields], reading: ImportResult) -> list[Fields]:
    """The creatures, each with its parts, and the spells. Rows of attacks and higher slots only repeat the prose."""
    parts: dict[tuple[str, str], list[Fields]] = defaultdict(list)
    for row in rows:
        if part := _PARTS.get(row["model"]):
            parts[str(row["fields"].get("parent")), part].append(row["fields"])
    wholes = [row for row in rows if row["model"] in (_CREATURE, _SPELL)]
    if not wholes:
        raise Unreadable("These rows are only parts of creatures or spells. Zip them with Creature.json or Spell.json.")
    if not parts and any(row["model"] == _CREATURE for row in wholes):
        reading.skip("Actions and traits: zip this file with CreatureAction.json and CreatureTrait.json to have them.")
    return [
        row | {"name": row["fields"].get("name")} | {part: parts[str(row.get("pk")), part] for part in _PARTS.values()}
        for row in wholes
    ]


def read(row: Fields, reading: ImportResult) -> None:
    if row["model"] == _SPELL:
        reading.add_power(_spell(row["fields"]))
    else:
        open5e_v2.read(_creature(row), reading)


def _creature(row: Fields) -> Fields:
    """The creature in the form that Open5e's API gives."""
    fields = row["fields"]

    def by_prefix(prefix: str) -> dict[str, Any]:
        return {name.removeprefix(prefix): value for name, value in fields.items() if name.startswith(prefix)}

    return fields | {
        "key": row["pk"],
        "size": tidy(fields.get("size")).title(),
        "experience_points": fields.get("experience_points_integer"),
        "speed": {mode: fields[mode] for mode in ("walk", "burrow", "climb", "fly", "swim") if mode in fields},
        "ability_scores": {name: whole(fields, f"ability_score_{name}") for name in ABILITIES.values()},
        "saving_throws_all": by_prefix("saving_throw_"),
        "skill_bonuses": by_prefix("skill_bonus_"),
        "resistances_and_immunities": fields,
        "traits": row["traits"],
        "actions": [_action(each) for each in row["actions"]],
    }


def _action(fields: Fields) -> Fields:
    text = tidy(fields.get("desc"))
    return fields | {
        "desc": f"{text}\n({form}.)" if (form := fields.get("limited_to_form")) else text,
        "usage_limits": {"type": fields.get("uses_type", ""), "param": fields.get("uses_param")},
    }


def _spell(fields: Fields) -> Fields:
    tags = [tidy(fields.get("school")), *(tag for tag in ("concentration", "ritual") if fields.get(tag))]
    time = re.sub(r"(?<=\d)(?=[a-z])", " ", tidy(fields.get("casting_time")))
    text, higher = fields.get("desc"), fields.get("higher_level")
    return spell(fields["name"], whole(fields, "level"), text, higher, time=time, tags=tags) | {
        "range": fields.get("range_text"),
        "duration": tidy(fields.get("duration")).capitalize(),
        "trigger": tidy(fields.get("reaction_condition")).removeprefix("which you take "),
        "components": "".join(letter for name, letter in _COMPONENTS.items() if fields.get(name)),
        "source": _BOOKS.get(at(fields, "document"), fields.get("document")),
    }
