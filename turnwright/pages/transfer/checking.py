"""Reads a file that anyone could have written, and says why if it is not a sound export."""

import re
from copy import deepcopy
from typing import Any

from jsonpatch import JsonPatchException
from jsonpointer import JsonPointerException
from pydantic import TypeAdapter, ValidationError

from campaign.play.bodies import check_storable, read_json
from campaign.play.patches import revert
from rules import Malformed, new_table
from rules.engine.upgrades import MISSHAPEN, is_newer, is_older
from rules.errors import describe
from rules.state import FORMAT_VERSION, Table
from turnwright.pages.transfer.document import FORMAT, Export, PatchStep
from turnwright.pages.transfer.upgrading import upgrade_export

NEWER = "That export was made by a newer version of Turnwright. Update this server, then import it again."

_PATCH = TypeAdapter(list[PatchStep])


def damaged(reason: str) -> Malformed:
    return Malformed(f"That export is damaged, so nothing was imported. {reason}")


def read_export(data: bytes) -> Export:
    body = read_json(data)
    if not isinstance(body, dict) or body.get("format") != FORMAT:
        raise Malformed("That is not a campaign exported from Turnwright.")
    if any(isinstance(part, dict) and is_newer(part) for part in (body, body.get("table"))):
        raise Malformed(NEWER)
    try:
        check_storable(body)
        if is_older(body):
            _upgrade(body)
        export = Export.model_validate(body)
        _check_table(Table.model_validate(export.table), export)
        _check_log(export)
        _check_undo(export)
    except ValidationError as error:
        raise damaged(describe(error)) from None
    except Malformed as fault:
        raise damaged(fault.message) from None
    return export


def _upgrade(body: dict[str, Any]) -> None:
    try:
        for entry in body["log"]:
            _PATCH.validate_python(entry["reverse_patch"])
        upgrade_export(body)
    except MISSHAPEN:
        Export.model_validate(body | {"version": FORMAT_VERSION})  # Its error usually names the faulty part.
        raise Malformed("It is not laid out as the version that it names.") from None


def _check_table(table: Table, export: Export) -> None:
    if table.version != FORMAT_VERSION:
        raise Malformed("Its table is of another version than the rest.")
    characters = {character.id for character in export.characters}
    if len(characters) < len(export.characters):
        raise Malformed("A character is listed twice.")
    for key, creature in table.creatures.items():
        if key != creature.id or not re.fullmatch(r"[A-Za-z0-9_-]{1,64}", key):
            raise Malformed("A creature’s id is wrong.")
        if (creature.sheet_key not in export.copied_sheets) if creature.sheet_key else (key not in characters):
            raise Malformed("A creature’s sheet is missing.")
    order = table.encounter.order if table.encounter else []
    if {*order, *(prompt.creature for prompt in table.prompts)} - table.creatures.keys():
        raise Malformed("The table refers to a creature that is missing.")
    if len(set(order)) < len(order) or (table.encounter and table.encounter.turn not in (None, *order)):
        raise Malformed("The order of turns is wrong.")


def _check_log(export: Export) -> None:
    if len(export.log) != export.revision or any(entry.revision != n for n, entry in enumerate(export.log, 1)):
        raise Malformed("Some of the log is missing or out of order.")
    openings = [session.opening for session in export.sessions]
    closings = [session.closing for session in export.sessions if session.closing is not None]
    replaced = [entry.replaces for entry in export.log if entry.replaces is not None]
    named = (*openings, *closings, *replaced, *(line.entry for line in export.ledger))
    if not all(1 <= revision <= export.revision for revision in named):
        raise Malformed("It refers to a log entry that is missing.")
    if len(set(openings)) < len(openings) or len(set(closings)) < len(closings):
        raise Malformed("A game session is listed twice.")


def _check_undo(export: Export) -> None:
    """Undoing everything must give an empty table."""
    document = deepcopy(export.table)
    for entry in reversed(export.log):
        if entry.format_version != FORMAT_VERSION:
            return
        if entry.kind == "command" and entry.standing != "undone":
            try:
                revert(document, [step.model_dump() for step in entry.reverse_patch])
            except (JsonPatchException, JsonPointerException, TypeError):
                raise Malformed(f"Log entry {entry.revision} does not fit the table.") from None
    if document != new_table():
        raise Malformed("The log does not lead to the table.")
