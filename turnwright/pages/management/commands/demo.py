from argparse import ArgumentParser
from importlib import import_module
from typing import Any

from django.core.management import BaseCommand

from campaign.accounts.tokens import sign_in_path
from campaign.models import Campaign, User
from rules.engine.catalogue import systems
from turnwright.pages.demo.building import build


class Command(BaseCommand):
    help = "Adds a ready campaign for each game, unless it is there, and prints sign-in links for its GM and a player."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--address", default="http://127.0.0.1:8000", help="Where the server is reached.")

    def handle(self, *args: Any, address: str, **options: Any) -> None:
        gm, player = _demo_user("Demo GM"), _demo_user("Demo player")
        for system in systems():
            if not Campaign.objects.filter(members__user=gm, system=system).exists():
                build(import_module(f"turnwright.pages.demo.{system}").demo, system, gm, player)
        self.stdout.write("The demo has a campaign in each game. Each link signs in once:")
        self.stdout.write(f"  GM:     {address}{sign_in_path(gm)}")
        self.stdout.write(f"  Player: {address}{sign_in_path(player)}")


def _demo_user(name: str) -> User:
    # Sign-up refuses brackets, so this is never a real person's account.
    username = f"[{name}]"
    return User.objects.filter(username=username).first() or User.objects.create_user(username, first_name=name)
