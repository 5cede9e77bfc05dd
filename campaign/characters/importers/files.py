"""Tells the formats apart by content, and hands each to its reader."""

from collections.abc import Mapping
from typing import Literal

from campaign.characters.importers import adventure_tools, character_builder
from campaign.characters.importers.limits import MAX_BYTES, parse_xml
from campaign.characters.importers.reading import Reading, Unreadable


def read_file(
    data: bytes,
    *,
    system: str | None = None,
    columns: Mapping[str, str] | None = None,
    kind: Literal["character", "creature"] | None = None,
) -> Reading:
    if len(data) > MAX_BYTES:
        raise Unreadable("This file is over 20 MB. Split it, or export less.")
    root = parse_xml(data)
    is_monster = root.tag == "Monster"
    reading = Reading("Adventure Tools monster" if is_monster else "Character Builder character")
    (adventure_tools if is_monster else character_builder).read(root, reading)
    return reading
