"""The backups that the server keeps in its data folder."""

from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings

from rules import Unknown


@dataclass(frozen=True)
class KeptBackup:
    name: str
    size: int
    written: datetime


def folder() -> Path:
    path = settings.DATA_DIR / "backups"
    path.mkdir(exist_ok=True)
    return path


def newest_first() -> list[KeptBackup]:
    found = [(path.name, path.stat()) for path in folder().glob("*.zip") if path.is_file()]
    backups = [KeptBackup(name, stat.st_size, datetime.fromtimestamp(stat.st_mtime, UTC)) for name, stat in found]
    return sorted(backups, key=lambda backup: backup.written, reverse=True)


def named(name: str) -> Path:
    if name not in {backup.name for backup in newest_first()}:
        raise Unknown("That backup is no longer in the data folder. Choose it again on the Host page.")
    return folder() / name
