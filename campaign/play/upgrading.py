"""Upgrades a table together with its log, so that undo reaches back past the upgrade."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from copy import deepcopy
from typing import Any

from django.apps.registry import Apps
from django.db.migrations.exceptions import IrreversibleError
from django.db.models import QuerySet
from jsonpatch import JsonPatchException
from jsonpointer import JsonPointerException

from campaign.play.patches import reverse_patch, revert
from rules.engine.upgrades import MISSHAPEN, Kind, upgrade
from rules.errors import Malformed
from rules.state import FORMAT_VERSION, Document

_ENTRY_FIELDS = ("kind", "standing", "command", "events", "reverse_patch", "format_version")
_SHEETS: tuple[tuple[str, str, Kind], ...] = (
    ("characters.Character", "sheet", "sheet"),
    ("characters.Character", "file_said", "sheet"),
    ("characters.BestiaryEntry", "sheet", "sheet"),
    ("characters.BestiaryEntry", "file_said", "sheet"),
    ("characters.LibraryPower", "power", "power"),
    ("characters.LibraryPower", "file_said", "power"),
    ("journal.Entry", "sheet", "sheet"),
    ("play.CopiedSheet", "sheet", "sheet"),
    ("homebrew.OwnRule", "document", "rule"),
)
_ROWS_AT_ONCE = 500


def upgraded_log(table: Document, entries: Iterable[Document], to: int = FORMAT_VERSION) -> Iterator[Document]:
    """Walks the old table back through its entries, newest first, and makes each patch again between upgraded tables.

    It ends at an entry of another version than the table's, where undo stops too.
    """
    since, old = table["version"], deepcopy(table)
    after = upgrade("table", old, since, to=to)
    for entry in entries:
        if entry["format_version"] != since:
            return
        patch = []
        if entry["kind"] == "command" and entry["standing"] != "undone":
            try:
                revert(old, entry["reverse_patch"])
            except (JsonPatchException, JsonPointerException, TypeError):
                raise Malformed(f"Log entry {entry['revision']} does not fit the table.") from None
            before = upgrade("table", old, since, to=to)
            patch, after = reverse_patch(before, after), before
        told = upgrade("entry", {"command": entry["command"], "events": entry["events"]}, since, to=to)
        yield entry | told | {"reverse_patch": patch, "format_version": to}


def upgrade_database(apps: Apps, to: int) -> None:
    """For a migration, whose place in the history says which version the sheets are in."""
    for model, column, kind in _SHEETS:
        rows = apps.get_model(model).objects
        if not hasattr(rows.model, column):  # It came with a later release than this migration.
            continue
        for row in _in_batches(rows.filter(**{f"{column}__isnull": False}), column):
            if (upgraded := upgrade(kind, row[column], to - 1, to=to)) != row[column]:
                rows.filter(pk=row["pk"]).update(**{column: upgraded})
    settings = apps.get_model("houserules.RuleSetting").objects
    for row in _in_batches(settings.all(), "rule", "applies_to", "options", "characters"):
        pk, rule = row.pop("pk"), row.pop("rule")
        settings.filter(pk=pk).update(**upgrade("setting", row, to - 1, to=to, name=rule))
    tables, log = apps.get_model("play.TableRow").objects, apps.get_model("play.LogEntry").objects
    for row in _in_batches(tables.all(), "document"):
        table, entries = row["document"], log.filter(campaign=row["pk"])
        # A damaged part of an imported log keeps its version, so undo stops there and the server still starts.
        with suppress(Malformed, *MISSHAPEN):
            for entry in upgraded_log(table, _in_batches(entries, *_ENTRY_FIELDS, by="revision"), to):
                entries.filter(revision=entry.pop("revision")).update(**entry)
        tables.filter(pk=row["pk"]).update(document=upgrade("table", table, table["version"], to=to))


def refuse_to_downgrade(apps: Apps, schema_editor: object) -> None:
    """Only an empty database goes back, as it does before an older backup is restored into it."""
    if apps.get_model("campaign.User").objects.exists():
        raise IrreversibleError("Stored data cannot go back a version. Restore a snapshot instead.")


def _in_batches(rows: QuerySet[Any], *columns: str, by: str = "pk") -> Iterator[dict[str, Any]]:
    """Last first. No cursor stays open, since SQLite would show it the caller's writes."""
    batch = rows.order_by(f"-{by}").values(by, *columns)
    remaining = batch
    while found := list(remaining[:_ROWS_AT_ONCE]):
        remaining = batch.filter(**{f"{by}__lt": found[-1][by]})
        yield from found
