from argparse import ArgumentParser
from typing import Any

import uvicorn
from django.core.management import BaseCommand, call_command
from django.db import connections


class Command(BaseCommand):
    help = "Migrates the database, then runs the server."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="Phones need 0.0.0.0.")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--workers", type=int, default=1, help="More than one needs PostgreSQL.")
        parser.add_argument("--demo", action="store_true", help="Adds a ready campaign for each game.")

    def handle(self, *args: Any, **options: Any) -> None:
        call_command("migrate", verbosity=0)
        if options["demo"]:
            call_command("demo", address=f"http://127.0.0.1:{options['port']}")
        connections.close_all()
        uvicorn.run(
            "turnwright.asgi:application",
            host=options["host"],
            port=options["port"],
            workers=options["workers"],
            lifespan="off",
            access_log=False,
            timeout_graceful_shutdown=3,
        )
