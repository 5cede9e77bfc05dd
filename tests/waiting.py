import time

import httpx

PATIENCE = 180


def eventually(attempt):
    """Gives the first true result."""
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            result = attempt()
            assert result
            return result
        except (AssertionError, OSError, httpx.TransportError):
            if time.monotonic() > deadline:
                raise
            time.sleep(0.1)
