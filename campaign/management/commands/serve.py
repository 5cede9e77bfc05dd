import os
import socket
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection

from campaign.accounts.tokens import sign_up_path
from campaign.backups.folder_lock import using_data_folder
from campaign.backups.upgrading import upgrade
from campaign.management.host_command import HostCommand
from campaign.management.workers import family_of, hosts_of, run
from campaign.models import Invitation, OneTimeLink, Readmission, User
from campaign.web import addresses

ONE_PROCESS = "On SQLite one process cannot tell another's screens of a change. Set DATABASE_URL to use PostgreSQL."


class Command(HostCommand):
    help = "Migrates the database, then runs the server."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="Phones need 0.0.0.0.")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--workers", type=int, default=1, help="More than one needs PostgreSQL.")
        parser.add_argument("--demo", action="store_true", help="Adds a ready campaign for each game.")

    def handle(self, *args: Any, host: str, port: int, workers: int, demo: bool, **options: Any) -> None:
        if workers < 1:
            raise CommandError("--workers must be 1 or more.")
        if workers > 1 and connection.vendor == "sqlite":
            raise CommandError(f"Several workers need PostgreSQL. {ONE_PROCESS}")
        check_port(host, port)
        os.environ[addresses.LISTENING_ON] = host
        in_use = f"Another server is already using {settings.DATA_DIR}. {ONE_PROCESS}"
        with using_data_folder(alone=connection.vendor == "sqlite", refusal=in_use):
            upgrade()
            sweep()
            self.greet(host, port, demo)
            connection.close()
            run(host, port, workers)

    def greet(self, host: str, port: int, demo: bool) -> None:
        here = settings.PUBLIC_URL or addresses.origin("127.0.0.1" if host in addresses.EVERY_ADDRESS else host, port)
        self.stdout.write(f"Turnwright is at {here}/ and keeps its data in {settings.DATA_DIR}")
        if not settings.PUBLIC_URL:
            others = " or ".join(addresses.origins_on_network(host, port))
            if others:
                self.stdout.write(f"Other devices on your network reach it at {others}")
            else:
                self.stdout.write(f"Phones cannot reach it yet. {addresses.why_unreachable()}")
        if not User.objects.with_password().exists():
            self.stdout.write(f"\nCreate the first account (the link works once):\n  {here}{sign_up_path()}\n\n")
        if demo:
            call_command("demo", address=here, stdout=self.stdout)
        self.stdout.flush()


def check_port(host: str, port: int) -> None:
    """Before anything is migrated or printed."""
    if not 0 < port < 65536:
        raise CommandError("--port must be from 1 to 65535.")
    try:
        for each in hosts_of(host):
            socket.create_server((each, port), family=family_of(each)).close()
    except (OSError, TypeError) as error:
        raise CommandError(f"Cannot listen on {host}:{port}. Try another --port or --host. {error}") from error


def sweep() -> None:
    call_command("clearsessions")
    for model in (OneTimeLink, Invitation, Readmission):
        model.objects.lapsed().delete()
