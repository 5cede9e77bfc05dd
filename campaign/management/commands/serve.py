import os
import socket
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection

from campaign.accounts.owner import has_owner
from campaign.accounts.tokens import owner_path
from campaign.backups.folder_lock import using_data_folder
from campaign.backups.upgrading import upgrade
from campaign.hosting import browser, restoring, stopping
from campaign.hosting.daily_backups import back_up_daily
from campaign.hosting.signals import server_starting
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
        parser.add_argument("--open", action="store_true", help="Opens the browser.")

    def handle(self, *args: Any, host: str, port: int, workers: int, demo: bool, **options: Any) -> None:
        if workers < 1:
            raise CommandError("--workers must be 1 or more.")
        if workers > 1 and connection.vendor == "sqlite":
            raise CommandError(f"Several workers need PostgreSQL. {ONE_PROCESS}")
        check_port(host, port)
        if restoring.is_waiting():
            self.stdout.write(restoring.carry_out())
        else:
            self.serve(host, port, workers, demo, options["open"])
            if not restoring.is_waiting():
                return
        flags = ["--open"] if options["open"] else []
        stopping.start_again(["serve", "--host", host, "--port", str(port), "--workers", str(workers), *flags])

    def serve(self, host: str, port: int, workers: int, demo: bool, opens_browser: bool) -> None:
        os.environ[addresses.LISTENING_ON] = host
        reached_at = "127.0.0.1" if host in addresses.EVERY_ADDRESS else host
        in_use = f"Another server is already using {settings.DATA_DIR}. {ONE_PROCESS}"
        with using_data_folder(alone=connection.vendor == "sqlite", refusal=in_use):
            _address_file().write_text(f"{reached_at} {port}", "utf-8")
            upgrade()
            sweep()
            server_starting.send(self)
            here, page = local_origin(reached_at, port), first_page()
            self.greet(here, page, addresses.origins_on_network(host, port), demo)
            connection.close()
            if opens_browser:
                browser.open_once_serving(here + page, reached_at, port)
            back_up_daily()
            stopping.stop_when_asked()
            run(host, port, workers)
            stopping.forget_request()

    def greet(self, here: str, page: str, others: list[str], demo: bool) -> None:
        self.stdout.write(f"Turnwright is at {here}/ and keeps its data in {settings.DATA_DIR}")
        if not settings.PUBLIC_URL:
            if others:
                self.stdout.write(f"Other devices on your network reach it at {' or '.join(others)}")
            else:
                self.stdout.write(f"Phones cannot reach it yet. {addresses.why_unreachable()}")
        if not has_owner():
            step = "Become this server's owner" if User.objects.with_password().exists() else "Create the first account"
            self.stdout.write(f"\n{step} (the link works once):\n  {here}{page}\n\n")
        if demo:
            call_command("demo", address=here, stdout=self.stdout)
        self.stdout.flush()


def local_origin(host: str, port: int) -> str:
    return settings.PUBLIC_URL or addresses.origin(host, port)


def first_page() -> str:
    return "/" if has_owner() else owner_path()


def _address_file() -> Path:
    return settings.DATA_DIR / "address"


def running_address() -> tuple[str, int] | None:
    """Where this computer reached the server that was started last."""
    try:
        host, port = _address_file().read_text("utf-8").split()
        return host, int(port)
    except (FileNotFoundError, ValueError):
        return None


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
