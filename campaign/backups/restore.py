"""Rebuilds the database as it was when the backup was made. `serve` upgrades it from there."""

import json
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from itertools import islice
from pathlib import Path
from typing import IO
from zipfile import BadZipFile, ZipFile

from django.conf import settings
from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import DateField, Model

from campaign.backups.backup import FORMAT, MANIFEST, table_file
from campaign.backups.schema import MigrationKey, applied_migrations, models_after, unknown_among
from campaign.models import Campaign, User

BATCH = 1000


@dataclass(frozen=True)
class Contents:
    made: datetime
    """By the clock of the computer that made it."""
    campaigns: list[str]
    owner: str


def restore_backup(source: Path) -> None:
    migrations = check_backup(source, str(source))
    _require_empty()
    _rebuild(source, migrations)


def replace_with_backup(source: Path) -> None:
    """In one transaction, so that a bad row, a full disk or a power cut leaves the database as it was."""
    migrations = check_backup(source, source.name)
    tables = [model._meta.db_table for model in models_after(applied_migrations())]
    # SQLite changes its schema in a transaction only if foreign keys were switched off before it began.
    with connection.constraint_checks_disabled(), transaction.atomic():
        drop = connection.schema_editor().sql_delete_table
        _execute([drop % {"table": connection.ops.quote_name(table)} for table in tables])
        MigrationRecorder(connection).flush()
        _rebuild(source, migrations)
    _delete_uploads_not_in(source)


def _rebuild(source: Path, migrations: list[MigrationKey]) -> None:
    latest = list(dict(sorted(migrations)).items())
    MigrationExecutor(connection).migrate(latest)
    models = models_after(migrations)
    with ZipFile(source) as archive, transaction.atomic():
        tables = [model._meta.db_table for model in models]
        _execute(connection.ops.sql_flush(no_style(), tables, allow_cascade=True))
        for model in models:
            rows = _rows(archive, model)
            while batch := list(islice(rows, BATCH)):
                model._base_manager.bulk_create(batch)
        connection.check_constraints()
        _execute(connection.ops.sequence_reset_sql(no_style(), models))
        # Inside the transaction, so that a full disk leaves an empty database and the restore can be run again.
        uploads = [name for name in archive.namelist() if name.startswith("uploads/")]
        archive.extractall(settings.DATA_DIR, [*uploads, "secret_key"])


def _delete_uploads_not_in(source: Path) -> None:
    with ZipFile(source) as archive:
        restored = {settings.DATA_DIR / name for name in archive.namelist()}
    for path in set(Path(settings.MEDIA_ROOT).rglob("*")) - restored:
        with suppress(OSError):  # Folders stay, and a file that is left over does no harm.
            path.unlink()


def contents_of(source: Path) -> Contents:
    check_backup(source, source.name)
    try:
        with ZipFile(source) as archive:
            campaigns, users = (archive.read(table_file(model)).splitlines() for model in (Campaign, User))
            return Contents(
                made=datetime(*archive.getinfo(MANIFEST).date_time),
                campaigns=sorted(row["name"] for row in map(json.loads, campaigns)),
                owner=next((row["username"] for row in map(json.loads, users) if row.get("is_owner")), ""),
            )
    except (AttributeError, KeyError, TypeError, ValueError):
        raise CommandError(f"{source.name} is damaged.") from None


def check_backup(source: Path | IO[bytes], name: str) -> list[MigrationKey]:
    """Raises unless this release can restore it. Gives the migrations that its database had."""
    damaged = CommandError(f"{name} is damaged, or is not a Turnwright backup.")
    try:
        with ZipFile(source) as archive:
            if archive.testzip():
                raise damaged
            manifest = json.loads(archive.read(MANIFEST))
            migrations = [(app, step) for app, step in manifest["migrations"]]
            if manifest["format"] > FORMAT or unknown_among(migrations):
                raise CommandError(f"{name} was made by a later release of Turnwright. Upgrade, then restore it.")
            if not {"secret_key", *map(table_file, models_after(migrations))} <= set(archive.namelist()):
                raise damaged
    except (BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError):
        raise damaged from None
    return migrations


def has_accounts() -> bool:
    return User._meta.db_table in connection.introspection.table_names() and User.objects.exists()


def _require_empty() -> None:
    if has_accounts():
        place = "The database in DATABASE_URL" if connection.vendor == "postgresql" else settings.DATA_DIR
        raise CommandError(f"{place} is already in use. Restore into an empty one, so that nothing is overwritten.")
    if connection.vendor == "postgresql" and settings.SQLITE_FILE.exists():
        raise CommandError(f"{settings.DATA_DIR} is already in use. Set TURNWRIGHT_DATA to an empty folder.")


def _rows(archive: ZipFile, model: type[Model]) -> Iterator[Model]:
    fields = {field.attname: field for field in model._meta.concrete_fields}
    for field in fields.values():
        if isinstance(field, DateField):
            field.auto_now = field.auto_now_add = False  # Keeps the stored times. These models are throw-away copies.
    with archive.open(table_file(model)) as file:
        for line in file:
            yield model(**{name: fields[name].to_python(value) for name, value in json.loads(line).items()})


def _execute(statements: list[str]) -> None:
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)
