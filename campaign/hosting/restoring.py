"""A restore from the Host page. The page names a backup and stops the server, and the next start does the work."""

from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone

from campaign.backups import kept
from campaign.backups.backup import write_backup
from campaign.backups.folder_lock import using_data_folder
from campaign.backups.restore import has_accounts, replace_with_backup
from campaign.backups.upgrading import one_line
from campaign.hosting.stopping import ask_to_stop

SHARED = "Another server is using the same data folder. Stop it first."


def _request() -> Path:
    return settings.DATA_DIR / "restore-next"


def _outcome() -> Path:
    return settings.DATA_DIR / "last-restore.txt"


def ask_to_restore(backup: Path) -> None:
    ask_to_stop()
    _request().write_text(backup.name, "utf-8")


def is_waiting() -> bool:
    return _request().exists()


def last_outcome() -> str:
    return _outcome().read_text("utf-8") if _outcome().exists() else ""


def carry_out() -> str:
    name, now = _request().read_text("utf-8"), timezone.now()
    earlier = kept.folder() / f"before-restore-{now:%Y-%m-%d-%H%M%S}.zip"
    try:
        with using_data_folder(alone=True, refusal=SHARED):
            if has_accounts():
                write_backup(earlier)
            replace_with_backup(kept.folder() / name)
    except Exception as error:  # Whatever a bad file raises, the server must come back with the data that it had.
        outcome = f"{name} could not be restored, and the data is as it was. {one_line(error)}"
    else:
        outcome = f"{name} was restored."
        if earlier.exists():
            outcome += f" What it replaced is in {earlier.name}."
    connection.close()
    _outcome().write_text(f"{now:%Y-%m-%d %H:%M} UTC: {outcome}", "utf-8")
    _request().unlink()
    return outcome
