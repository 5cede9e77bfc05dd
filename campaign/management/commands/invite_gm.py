from typing import Any

from campaign.management.host_command import HostCommand
from campaign.tokens import sign_up_path


class Command(HostCommand):
    help = "Prints a one-time link that creates an account."

    def handle(self, *args: Any, **options: Any) -> None:
        self.show_link(sign_up_path())
