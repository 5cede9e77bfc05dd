"""Spells from the 5e-bits database and its API."""

from typing import Any

from campaign.characters.importers.building import Fields
from campaign.characters.importers.dnd5e.spells import spell
from campaign.characters.importers.reading import ImportResult
from campaign.characters.importers.records import at, whole
from campaign.characters.importers.values import keyword


def recognises(record: Fields) -> bool:
    return "index" in record and "casting_time" in record and "school" in record


def read(record: Fields, reading: ImportResult) -> None:
    tags = [keyword(at(record, "school.name")), *(tag for tag in ("concentration", "ritual") if record.get(tag))]
    text, higher = _joined(record.get("desc")), _joined(record.get("higher_level"))
    power = spell(record["name"], whole(record, "level"), text, higher, time=record["casting_time"], tags=tags)
    printed = {part: record.get(part) for part in ("range", "duration")}
    reading.add_power(power | printed | {"components": "".join(record.get("components") or []), "source": "SRD 5.1"})


def _joined(paragraphs: Any) -> Any:
    return "\n".join(paragraphs) if isinstance(paragraphs, list) else paragraphs
