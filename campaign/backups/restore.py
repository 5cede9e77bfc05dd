"""Rebuilds the database as it was when the backup was made. `serve` upgrades it from there."""

import json
import zlib
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from django.conf import settings
from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import DateField, Model

from campaign.backups.backup import FORMAT, MANIFEST, table_file
from campaign.backups.schema import MigrationKey, models_after, unknown_among
from campaign.models import User

BATCH = 1000


def restore_backup(source: Path) -> None:
    migrations = check_backup(source)
    _require_empty()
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
        _execute(connection.ops.sequence_reset_sql(no_style(), models))
        # Inside the transaction, so that a full disk leaves an empty database and the restore can be run again.
        uploads = [name for name in archive.namelist() if name.startswith("uploads/")]
        archive.extractall(settings.DATA_DIR, [*uploads, "secret_key"])


def check_backup(source: Path) -> list[MigrationKey]:
    """Raises unless this release can restore it. Gives the migrations that its database had."""
    damaged = CommandError(f"{source} is damaged, or is not a Turnwright backup.")
    try:
        with ZipFile(source) as archive:
            if archive.testzip():
                raise damaged
            manifest = json.loads(archive.read(MANIFEST))
            migrations = [(app, name) for app, name in manifest["migrations"]]
            if manifest["format"] > FORMAT or unknown_among(migrations):
                raise CommandError(f"{source} was made by a later release of Turnwright. Upgrade, then restore it.")
            if not {"secret_key", *map(table_file, models_after(migrations))} <= set(archive.namelist()):
                raise damaged
    except (BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError):
        raise damaged from None
    return migrations


def _require_empty() -> None:
    if User._meta.db_table in connection.introspection.table_names() and User.objects.exists():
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
