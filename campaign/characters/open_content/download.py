"""Fetches a pinned file, and accepts only the expected bytes."""

from hashlib import sha256

import httpx

from campaign.characters.importers import MAX_BYTES
from campaign.characters.open_content.packs import PinnedFile

_PATIENCE = httpx.Timeout(20, connect=5)


class Unavailable(Exception):
    """Its message is fit to show the GM."""


def download(file: PinnedFile) -> bytes:
    content = bytearray()
    try:
        with httpx.stream("GET", file.url, timeout=_PATIENCE) as response:
            if response.status_code != httpx.codes.OK:
                raise Unavailable(f"The site that holds {file.name} answered with error {response.status_code}.")
            for chunk in response.iter_bytes():
                content += chunk
                if len(content) > MAX_BYTES:
                    break
    except httpx.HTTPError:
        raise Unavailable(f"Turnwright could not fetch {file.name}. This server seems to be offline.") from None
    if sha256(content).hexdigest() != file.sha256:
        raise Unavailable(f"The download of {file.name} is not the expected file: its checksum differs.")
    return bytes(content)
