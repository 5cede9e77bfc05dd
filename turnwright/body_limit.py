"""Django stores a whole request body before any view can refuse it, so the limit has to stand in front."""

from collections.abc import Awaitable, Callable
from typing import Any

from django.http import HttpRequest

from campaign.play.live.asgi import Message, Receive, Send
from campaign.web.error_pages import error_page

MEGABYTE = 1024 * 1024
MAX_BODY = 64 * MEGABYTE
MAX_IMPORT_OR_RESTORE = 201 * MEGABYTE


class BodyLimit:
    def __init__(self, application: Callable[..., Awaitable[None]]) -> None:
        self._application = application

    async def __call__(self, scope: dict[str, Any], receive: Receive, send: Send) -> None:
        path = scope["path"]
        is_large = path.endswith("/campaigns/import/") or (path.startswith("/host/") and path.endswith("/restore/"))
        limit = MAX_IMPORT_OR_RESTORE if is_large else MAX_BODY
        received = 0

        async def receive_within_limit() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            return message if received <= limit else {"type": "http.disconnect"}

        declared = int(dict(scope["headers"]).get(b"content-length", 0))
        if declared <= limit:
            await self._application(scope, receive_within_limit, send)
        if max(declared, received) > limit:
            await _refuse(path, limit, send)


async def _refuse(path: str, limit: int, send: Send) -> None:
    request = HttpRequest()
    request.path = path
    page = error_page(request, 413, "too_large", f"That is over {limit // MEGABYTE} MB, too much to send at once.")
    headers = [(b"content-type", page["Content-Type"].encode()), (b"content-length", b"%d" % len(page.content))]
    await send({"type": "http.response.start", "status": 413, "headers": headers})
    await send({"type": "http.response.body", "body": page.content})
