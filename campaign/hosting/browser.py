"""Opens the host's browser. It imports nothing of Django, because a new process has to load it."""

import os
import socket
import sys
import time
import webbrowser
from contextlib import suppress
from multiprocessing import get_context

LONGEST_START_SECONDS = 180


def open_once_serving(link: str, host: str, port: int) -> None:
    """In a process of its own, since some browsers return only when they are closed."""
    get_context("spawn").Process(target=_wait_and_open, args=(link, host, port), daemon=True).start()


def _wait_and_open(link: str, host: str, port: int) -> None:
    with suppress(KeyboardInterrupt):
        if comes_up(host, port):
            open_now(link)


def comes_up(host: str, port: int) -> bool:
    deadline = time.monotonic() + LONGEST_START_SECONDS
    while time.monotonic() < deadline:
        with suppress(OSError), socket.create_connection((host, port), timeout=2):
            return True
        time.sleep(0.2)
    return False


def open_now(link: str) -> None:
    """Only for a process that is about to end."""
    if getattr(sys, "frozen", False) and sys.platform == "linux":
        # PyInstaller points this at the folder's libraries, which the system's browser must not load.
        os.environ["LD_LIBRARY_PATH"] = os.environ.get("LD_LIBRARY_PATH_ORIG", "")
    webbrowser.open(link)
