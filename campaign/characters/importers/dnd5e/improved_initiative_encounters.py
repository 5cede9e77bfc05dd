"""Improved Initiative's saved encounters. Each combatant carries its whole stat block."""

from collections import Counter

from campaign.characters.importers.building import Fields
from campaign.characters.importers.dnd5e import improved_initiative
from campaign.characters.importers.encounters import FoundEncounter, FoundGroup
from campaign.characters.importers.reading import ImportResult, Unreadable
from campaign.characters.importers.values import tidy


def recognises(record: Fields) -> bool:
    return isinstance(record.get("Combatants"), list)


def read(record: Fields, reading: ImportResult) -> None:
    foes = [each for each in record["Combatants"] if each["StatBlock"].get("Player") != "player"]
    if not foes:
        raise Unreadable("this saved encounter has no foes.")
    blocks = {_kind(each): each["StatBlock"] for each in reversed(foes)}
    groups, own = [], ImportResult(reading.format)
    for kind, count in Counter(map(_kind, foes)).items():
        improved_initiative.read(blocks[kind], own)
        groups.append(FoundGroup(sheet=own.sheets[-1].sheet, key=own.sheets[-1].key, count=count, hidden=kind[2]))
    own.sheets.clear()
    reading.include(own)
    reading.assume("A saved encounter starts afresh, with the bestiary’s hit points and without its players or wounds.")
    name = tidy(record.get("Name"))[:120] or "Imported encounter"
    reading.encounters.append(FoundEncounter(name=name, file_format=reading.format, groups=groups))


def _kind(combatant: Fields) -> tuple[str, str, bool]:
    block = combatant["StatBlock"]
    return tidy(block.get("Id")), tidy(block.get("Name")), bool(combatant.get("Hidden"))
