from argparse import ArgumentParser
from typing import Any

from campaign.accounts.owner import make_owner
from campaign.backups.upgrading import upgrade
from campaign.management.host_command import HostCommand, user_named


class Command(HostCommand):
    help = "Makes a user the server's owner, in place of any other. The owner alone opens the Host page."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")

    def handle(self, *args: Any, **options: Any) -> None:
        upgrade()
        make_owner(user := user_named(options["name"]))
        self.stdout.write(f"{user.username} owns this server, and has Host in the menu.")
