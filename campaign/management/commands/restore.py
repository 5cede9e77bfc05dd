from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings

from campaign.backups.folder_lock import using_data_folder
from campaign.backups.restore import restore_backup
from campaign.management.host_command import HostCommand


class Command(HostCommand):
    help = "Restores a backup or a snapshot into an empty data folder and database, SQLite or PostgreSQL."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, **options: Any) -> None:
        refusal = f"A server is running with {settings.DATA_DIR}. Stop it, then restore."
        with using_data_folder(alone=True, refusal=refusal):
            restore_backup(options["file"].expanduser())
        self.stdout.write(f"Restored into {settings.DATA_DIR}. Start the server with `serve`.")
