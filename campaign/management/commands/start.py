import socket
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management import CommandError, call_command

from campaign.backups.folder_lock import FolderInUse, using_data_folder
from campaign.hosting import browser
from campaign.management.commands.serve import first_page, local_origin, running_address
from campaign.management.host_command import HostCommand

PORTS_TRIED = 20


class Command(HostCommand):
    help = "What a double click does: serves on the local network, and opens the browser. A second start only opens it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="If it is taken, the next free one is used.")

    def execute(self, *args: Any, **options: Any) -> None:
        try:
            super().execute(*args, **options)
        except CommandError as error:
            # A double click has no terminal, or one that closes at once.
            with suppress(OSError):
                report = settings.DATA_DIR / "could-not-start.txt"
                report.write_text(f"Turnwright could not start.\n\n{error}\n", "utf-8-sig")
                browser.open_now(report.as_uri())
            raise

    def handle(self, *args: Any, port: int, **options: Any) -> None:
        try:
            with using_data_folder(alone=True, refusal="Turnwright is running already."):
                port = free_port(port)
            call_command("serve", host="0.0.0.0", port=port, open=True, stdout=self.stdout)
        except FolderInUse:
            self.open_the_running_one()

    def open_the_running_one(self) -> None:
        address = running_address()
        if not (address and browser.comes_up(*address)):
            raise CommandError(f"Another Turnwright is using {settings.DATA_DIR}, and does not answer. Stop it first.")
        link = local_origin(*address) + first_page()
        self.stdout.write(f"Turnwright is running already, at {link}")
        browser.open_now(link)


def free_port(first: int) -> int:
    """Tried in order, so that the address which phones remember stays the same."""
    for port in range(first, first + PORTS_TRIED):
        with suppress(OSError, OverflowError):
            # Windows and macOS give out a port for every address even while another program has it for loopback.
            for host in ("127.0.0.1", "0.0.0.0"):
                socket.create_server((host, port)).close()
            return port
    raise CommandError(f"No port from {first} to {first + PORTS_TRIED - 1} is free. Name another with --port.")
