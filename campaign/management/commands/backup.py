from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from campaign.backups.backup import is_backup, write_backup
from campaign.management.host_command import HostCommand


class Command(HostCommand):
    help = "Writes the database, the uploads and the secret key to one file. The server may keep running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, **options: Any) -> None:
        target = options["file"].expanduser().resolve()
        if target.exists() and not (target.is_file() and (is_backup(target) or not target.stat().st_size)):
            raise CommandError(f"{target} exists and is not a backup. Name a new file.")
        target.parent.mkdir(parents=True, exist_ok=True)
        write_backup(target)
        self.stdout.write(f"Backed up to {target}. It holds every secret, so keep it private.")
