from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from campaign.accounts.tokens import new_token
from campaign.backups.upgrading import upgrade
from campaign.management.host_command import HostCommand
from campaign.models import User

MAX_NAME = 150


class Command(HostCommand):
    help = "Prints a new API token for a user, who is created if needed."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")

    def handle(self, *args: Any, **options: Any) -> None:
        name = User.normalize_username(options["name"].strip())
        if not 0 < len(name) <= MAX_NAME or not name.isprintable():
            raise CommandError(f"A username has 1 to {MAX_NAME} printable characters.")
        upgrade()
        user = User.objects.named(name) or User.objects.create_user(name)
        self.stdout.write(new_token(user, "From the command line"))
