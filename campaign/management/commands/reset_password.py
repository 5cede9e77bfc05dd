from argparse import ArgumentParser
from typing import Any

from axes.utils import reset
from django.core.management import CommandError
from django.db import transaction

from campaign.accounts.sessions import sign_out_everywhere
from campaign.accounts.tokens import sign_in_path
from campaign.management.host_command import HostCommand
from campaign.models import User


class Command(HostCommand):
    help = "Clears a user's password, signs them out everywhere, and prints a one-time link to choose a new one."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")

    @transaction.atomic
    def handle(self, *args: Any, **options: Any) -> None:
        if not (user := User.objects.named(options["name"])):
            gms = User.objects.filter(memberships__role="gm").distinct().order_by("username")[:30]
            names = ", ".join(f"{gm.username} ({gm.first_name})" if gm.first_name else gm.username for gm in gms)
            raise CommandError(f"Nobody has that username. The GMs here include: {names or 'nobody yet'}.")
        user.set_unusable_password()
        user.save(update_fields=["password"])
        user.links.all().delete()
        sign_out_everywhere(user)
        reset(username=user.username.lower())
        self.show_link(sign_in_path(user, "/account/"))
