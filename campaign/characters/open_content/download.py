"""Fetches a pinned file, and accepts only the expected bytes."""

from collections.abc import Callable, Iterable
from hashlib import sha256

from django.conf import settings

from campaign.characters.importers import MAX_BYTES
from campaign.characters.open_content.packs import PinnedFile

Fetch = Callable[[PinnedFile], bytes]


class Unavailable(Exception):
    """Its message is fit to show the GM."""


def download(file: PinnedFile) -> bytes:
    import httpx  # Imported here: it adds 3 MB to a server that seldom needs it.
    from socksio import SOCKSError

    if not settings.OPEN_CONTENT_URL:
        raise Unavailable("Downloads are switched off on this server.")
    content = bytearray()
    try:
        with httpx.stream("GET", file.url, timeout=httpx.Timeout(20, connect=5), follow_redirects=True) as response:
            if response.status_code != httpx.codes.OK:
                raise Unavailable(f"The site that holds {file.name} answered with error {response.status_code}.")
            for chunk in response.iter_bytes():
                content += chunk
                if len(content) > MAX_BYTES:
                    break
    except httpx.TooManyRedirects:
        raise Unavailable(f"The site that holds {file.name} redirects without end.") from None
    except (ValueError, httpx.InvalidURL):
        raise Unavailable("This server’s proxy or mirror address is not one that Turnwright can use.") from None
    except (httpx.HTTPError, SOCKSError):
        raise Unavailable(f"Turnwright could not fetch {file.name}. This server seems to be offline.") from None
    if sha256(content).hexdigest() != file.sha256:
        raise Unavailable(f"The download of {file.name} is not the expected file: its checksum differs.")
    return bytes(content)


def from_uploads(uploads: Iterable[bytes]) -> Fetch:
    """For a server that is offline. The files are known by their checksums, whatever they are now called."""
    by_checksum = {sha256(content).hexdigest(): content for content in uploads}

    def fetch(file: PinnedFile) -> bytes:
        if file.sha256 not in by_checksum:
            raise Unavailable(f"{file.name} is not among those files, or was changed when it was saved.")
        return by_checksum[file.sha256]

    return fetch
