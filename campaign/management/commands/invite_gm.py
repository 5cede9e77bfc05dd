from typing import Any

from campaign.accounts.tokens import sign_up_path
from campaign.backups.upgrading import upgrade
from campaign.management.host_command import HostCommand


class Command(HostCommand):
    help = "Prints a one-time link that creates an account."

    def handle(self, *args: Any, **options: Any) -> None:
        upgrade()
        self.show_link(sign_up_path())
