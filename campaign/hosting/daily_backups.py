import logging
import time
from threading import Thread

from django.conf import settings
from django.db import connection
from django.utils import timezone

from campaign.backups import kept
from campaign.backups.backup import write_backup
from campaign.models import User

SECONDS_BETWEEN_CHECKS = 3600

logger = logging.getLogger(__name__)


def back_up_daily() -> None:
    Thread(target=_keep_checking, name="backups", daemon=True).start()


def _keep_checking() -> None:
    while True:
        try:
            back_up_if_due()
        except Exception:  # A full disk today must not end tomorrow's backup.
            logger.exception("The daily backup failed. It is tried again in an hour.")
        finally:
            connection.close()
        time.sleep(SECONDS_BETWEEN_CHECKS)


def back_up_if_due() -> None:
    """An empty server makes none, so that it never pushes out the backups of what was lost."""
    today = kept.folder() / f"daily-{timezone.now():%Y-%m-%d}.zip"
    if settings.DAILY_BACKUPS < 1 or today.exists() or not User.objects.exists():
        return
    write_backup(today)
    others = sorted(set(kept.folder().glob("daily-????-??-??.zip")) - {today}, reverse=True)
    for old in others[settings.DAILY_BACKUPS - 1 :]:
        old.unlink(missing_ok=True)
