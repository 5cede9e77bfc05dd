from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError

from campaign.backups.upgrading import one_line
from campaign.models import User


class HostCommand(BaseCommand):
    """A fault of the disk or the database ends in one line. `--traceback` shows the rest."""

    requires_system_checks: list[str] = []

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            return super().execute(*args, **options)
        except DatabaseError as error:
            raise CommandError(f"The database could not be used: {one_line(error)}") from error
        except OSError as error:
            raise CommandError(one_line(error)) from error

    def show_link(self, path: str) -> None:
        if not settings.PUBLIC_URL:
            self.stdout.write("Change the start of this link to the address at which they reach the server.")
        self.stdout.write((settings.PUBLIC_URL or "http://127.0.0.1:8000") + path)


def user_named(name: str) -> User:
    if not (user := User.objects.named(name)):
        gms = User.objects.filter(memberships__role="gm").distinct().order_by("username")[:30]
        names = ", ".join(f"{gm.username} ({gm.first_name})" if gm.first_name else gm.username for gm in gms)
        raise CommandError(f"Nobody has that username. The GMs here include: {names or 'nobody yet'}.")
    return user
