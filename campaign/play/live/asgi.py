"""Streams after Django has finished with the request, so that a stream holds no thread and no database connection."""

import asyncio
import gc
import json
import signal
import sys
import threading
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from campaign.play.live.hub import Hub
from campaign.play.live.streams import HANDOVER
from campaign.play.live.watchers import Watcher

HEARTBEAT_SECONDS = 15
TOO_MANY = {"code": "too_many_streams", "message": "You have too many screens open. Close one and try again."}

Message = Mapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]


class LiveStreams:
    """Wraps Django's ASGI application. The server must send lifespan events."""

    hub: Hub

    def __init__(self, application: Callable[..., Awaitable[None]]) -> None:
        self._application = application

    async def __call__(self, scope: dict[str, Any], receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._live(receive, send)
            return
        handover: list[Watcher] = []
        held: list[Message] = []

        async def unless_streaming(message: Message) -> None:
            if held or (handover and message.get("status") == 200):
                held.append(message)
            else:
                await send(message)

        # In a task of its own, so that what Django keeps in context variables does not last as long as the stream.
        await asyncio.ensure_future(self._application({**scope, HANDOVER: handover}, receive, unless_streaming))
        if held:
            await self._stream(handover[0], held[0], receive, send)

    async def _live(self, receive: Receive, send: Send) -> None:
        await receive()
        # While a thread draws, the event loop waits this long for each of its steps. Python's default is 5 ms.
        sys.setswitchinterval(0.0005)
        # What was loaded at the start is never garbage, so collections need not go through it.
        gc.freeze()
        # A full collection goes through all that the tables in play keep, and every table waits. The default is 10.
        gc.set_threshold(*gc.get_threshold()[:2], 200)
        self.hub = Hub()
        if threading.current_thread() is threading.main_thread():
            self._close_on(signal.SIGINT)
            self._close_on(signal.SIGTERM)
        await send({"type": "lifespan.startup.complete"})
        await receive()
        self.hub.close()
        await send({"type": "lifespan.shutdown.complete"})

    def _close_on(self, number: signal.Signals) -> None:
        """The server waits for open responses before it sends the shutdown event, so that comes too late."""
        loop, servers_handler = asyncio.get_running_loop(), signal.getsignal(number)
        if callable(servers_handler):
            signal.signal(number, lambda *why: (loop.call_soon_threadsafe(self.hub.close), servers_handler(*why)))

    async def _stream(self, watcher: Watcher, start: Message, receive: Receive, send: Send) -> None:
        if not self.hub.has_room_for(watcher):
            await send({**start, "status": 429, "headers": [(b"content-type", b"application/json")]})
            await send({"type": "http.response.body", "body": json.dumps(TOO_MANY).encode()})
            return
        headers = [(name, value) for name, value in start["headers"] if name.lower() != b"content-length"]
        self.hub.join(watcher)
        try:
            await send({**start, "headers": headers})
            await _first_of(_send_frames(watcher, send), _disconnection(receive), watcher.closed.wait())
        finally:
            self.hub.leave(watcher)
        await send({"type": "http.response.body"})


async def _send_frames(watcher: Watcher, send: Send) -> None:
    while True:
        try:
            async with asyncio.timeout(HEARTBEAT_SECONDS):
                await watcher.has_news.wait()
        except TimeoutError:
            await send({"type": "http.response.body", "body": watcher.heartbeat, "more_body": True})
        else:
            await send({"type": "http.response.body", "body": watcher.take_news(), "more_body": True})


async def _disconnection(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


async def _first_of(*waits: Awaitable[Any]) -> None:
    tasks = [asyncio.ensure_future(wait) for wait in waits]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        done.pop().result()
    finally:
        for task in tasks:
            task.cancel()
