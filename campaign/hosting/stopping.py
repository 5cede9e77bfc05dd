"""A page asks `serve` to stop by leaving a file, which works from any worker and on any system."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path
from threading import Thread
from typing import NoReturn

from django.conf import settings

from campaign.models import random_id
from rules import Refusal

SERVER_ID = "TURNWRIGHT_SERVER_ID"
"""Workers inherit this environment variable. Servers on PostgreSQL may share a data folder."""
SECONDS_TO_LOAD_THE_LAST_PAGE = 3


def _request() -> Path:
    return settings.DATA_DIR / f"stop-{os.environ.get(SERVER_ID)}"


def ask_to_stop() -> None:
    if SERVER_ID not in os.environ:
        raise Refusal("This server was not started with `turnwright serve`, so this page cannot stop it.")
    _request().touch()


def is_stopping() -> bool:
    return _request().exists()


def stop_when_asked() -> None:
    os.environ[SERVER_ID] = random_id()
    Thread(target=_watch, name="stopping", daemon=True).start()


def _watch() -> None:
    while not is_stopping():
        time.sleep(0.5)
    time.sleep(SECONDS_TO_LOAD_THE_LAST_PAGE)
    signal.raise_signal(signal.SIGINT)


def forget_request() -> None:
    _request().unlink(missing_ok=True)


def start_again(arguments: list[str]) -> NoReturn:
    """Runs the same program afresh, so that nothing remembers the data or the secret key that it had."""
    if getattr(sys, "frozen", False):
        program = [sys.executable]
        os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
        os.environ["LD_LIBRARY_PATH"] = os.environ.pop("LD_LIBRARY_PATH_ORIG", "")
    else:
        program = [sys.executable, *sys.orig_argv[1 : len(sys.orig_argv) - len(sys.argv) + 1]]
    sys.stdout.flush()
    if sys.platform == "win32":  # Windows has no way to replace a process.
        sys.exit(subprocess.call([*program, *arguments]))
    os.execv(program[0], [*program, *arguments])
