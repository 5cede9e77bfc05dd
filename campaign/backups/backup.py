"""A backup is a zip file: a manifest, each table as lines of JSON, the uploads and the secret key."""

import json
import os
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from django.conf import settings
from django.core.management import CommandError
from django.db import connection, transaction
from django.db.models import Model

from campaign.backups.schema import applied_migrations, models_after, unknown_among

FORMAT = 1
MANIFEST = "turnwright-backup.json"


def write_backup(target: Path) -> None:
    """The target is replaced only by a complete backup."""
    with TemporaryDirectory(dir=target.parent) as folder:
        draft = Path(folder, "draft")
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            write_archive(file)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)


def write_archive(file: IO[bytes]) -> None:
    with ZipFile(file, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        _write_database(archive)
        _write_uploads(archive)
        archive.writestr("secret_key", settings.SECRET_KEY)


def is_backup(path: Path) -> bool:
    try:
        with ZipFile(path) as archive:
            return MANIFEST in archive.namelist()
    except BadZipFile:
        return False


def table_file(model: type[Model]) -> str:
    return f"tables/{model._meta.db_table}.jsonl"


def _write_database(archive: ZipFile) -> None:
    with _one_moment():
        if not (migrations := applied_migrations()):
            raise CommandError(f"There is nothing to back up: no server has run with {settings.DATA_DIR}.")
        if unknown_among(migrations):
            raise CommandError("This database belongs to a later release of Turnwright. Back it up with that one.")
        archive.writestr(MANIFEST, json.dumps({"format": FORMAT, "migrations": migrations}))
        for model in models_after(migrations):
            with archive.open(table_file(model), "w", force_zip64=True) as file:
                for row in model._base_manager.order_by("pk").values().iterator():
                    file.write(json.dumps(row, default=_as_text).encode() + b"\n")


def _as_text(value: object) -> str:
    """Text that a field's `to_python` can read back."""
    return b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)


def _write_uploads(archive: ZipFile) -> None:
    uploads = Path(settings.MEDIA_ROOT)
    for path in filter(Path.is_file, uploads.rglob("*")):
        with suppress(FileNotFoundError):  # Deleted by a user just now.
            archive.write(path, Path("uploads", path.relative_to(uploads)), ZIP_STORED)


@contextmanager
def _one_moment() -> Iterator[None]:
    """Every read inside sees the same state, and no writer has to wait."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with transaction.atomic():
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
                yield
        else:
            cursor.execute("BEGIN DEFERRED")  # `atomic` would take the write lock.
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")
