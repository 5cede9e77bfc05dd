from argparse import ArgumentParser
from typing import Any

from campaign.accounts.passwords import reset_password
from campaign.backups.upgrading import upgrade
from campaign.management.host_command import HostCommand, user_named


class Command(HostCommand):
    help = "Clears a user's password, signs them out everywhere, and prints a one-time link to choose a new one."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")

    def handle(self, *args: Any, **options: Any) -> None:
        upgrade()
        self.show_link(reset_password(user_named(options["name"])))
