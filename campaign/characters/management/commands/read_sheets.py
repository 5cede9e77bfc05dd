import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from campaign.characters.importers import MAX_BYTES, ImportResult, Unreadable, read_file
from campaign.characters.importers.named_spells import fill_in, lookup_in
from rules.engine.catalogue import systems


class Command(BaseCommand):
    help = "Prints the sheets in a file, or the powers in a list of powers, as JSON. It stores nothing."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--system", choices=sorted(systems()), help="Refuse a file for any other game.")
        parser.add_argument("--library", type=Path, help="A file of spells, to fill in those that are only named.")
        parser.add_argument(
            "--column",
            action="append",
            default=[],
            metavar="HEADER=FIELD",
            help="Read a spreadsheet's column as this field, as in Grit=max_hp. With no field, leave it out.",
        )

    def handle(
        self, *args: Any, file: Path, system: str | None, library: Path | None, column: list[str], **options: Any
    ) -> None:
        columns = {header: field for header, _, field in (pair.rpartition("=") for pair in column)}
        reading = read_or_refuse(file, system, [library] if library else [], columns)
        for encounter in reading.encounters:
            reading.skip(f"The encounter “{encounter.name}”: only the Import page brings encounters.")
        for label, remarks in (("Skipped", reading.skipped), ("Assumed", reading.assumed)):
            for remark in remarks:
                self.stderr.write(f"{label}: {remark}")
        found = [*(each.sheet for each in reading.sheets), *reading.powers]
        self.stdout.write(json.dumps([each.model_dump(mode="json") for each in found], indent=1))


def read_or_refuse(
    file: Path, system: str | None, library: list[Path], columns: dict[str, str] | None = None
) -> ImportResult:
    """With the spells that it only names filled in from the library's files."""
    reading = _read(file, system, columns or {})
    fill_in(reading, lookup_in([spell for each in library for spell in _read(each, system, {}).powers]))
    return reading


def _read(file: Path, system: str | None, columns: dict[str, str]) -> ImportResult:
    try:
        with file.open("rb") as opened:
            reading = read_file(opened.read(MAX_BYTES + 1), system=system, columns=columns)
    except OSError as error:
        raise CommandError(f"Cannot open {file}: {error.strerror}.") from None
    except Unreadable as error:
        raise CommandError(error) from None
    if reading.is_empty:
        raise CommandError(reading.skipped[0])
    return reading
