from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from campaign.models import User
from campaign.tokens import new_token


class Command(BaseCommand):
    help = "Prints a new API token for a user, who is created if needed."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")

    def handle(self, *args: Any, **options: Any) -> None:
        user = User.objects.filter(username=options["name"]).first() or User.objects.create_user(options["name"])
        self.stdout.write(new_token(user))
