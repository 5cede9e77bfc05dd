"""The one folder that holds the database, the uploads and the secret key."""

import os
import secrets
from functools import partial
from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    folder = Path(os.environ.get("TURNWRIGHT_DATA") or user_data_path("turnwright", appauthor=False))
    folder = folder.expanduser().resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def secret_key(folder: Path) -> str:
    path = folder / "secret_key"
    if not path.exists() or not path.stat().st_size:
        # Processes that start together each add a line, and all take the first. exFAT has no links to do this with.
        with open(path, "a", opener=partial(os.open, mode=0o600)) as file:
            file.write(secrets.token_urlsafe(50) + "\n")
    return path.read_text().strip().partition("\n")[0]
