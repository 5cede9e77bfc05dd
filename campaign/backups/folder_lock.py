"""Who is using the data folder. SQLite's own file lock works on every system, and ends with its process."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

from django.conf import settings
from django.core.management import CommandError


class FolderInUse(CommandError):
    pass


@contextmanager
def using_data_folder(*, alone: bool, refusal: str) -> Iterator[None]:
    """Servers on PostgreSQL may share the folder. A server on SQLite, or a restore, needs it `alone`."""
    with closing(sqlite3.connect(settings.DATA_DIR / "server.lock", timeout=1)) as lock:
        try:
            lock.execute("BEGIN EXCLUSIVE" if alone else "BEGIN")
            lock.execute("SELECT count(*) FROM sqlite_master")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise CommandError(f"Cannot write in {settings.DATA_DIR}: {error}.") from error
            raise FolderInUse(refusal) from error
        yield
