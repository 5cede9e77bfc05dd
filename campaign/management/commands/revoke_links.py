from typing import Any

from campaign.management.host_command import HostCommand
from campaign.models import OneTimeLink


class Command(HostCommand):
    help = "Revokes every one-time link that has not been used."

    def handle(self, *args: Any, **options: Any) -> None:
        revoked, _ = OneTimeLink.objects.all().delete()
        self.stdout.write(f"Links revoked: {revoked}.")
