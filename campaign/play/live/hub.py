"""A process's open streams. It lives on the event loop, and draws in a few threads that all streams share."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable, Collection, Coroutine
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import suppress
from contextvars import Context
from dataclasses import dataclass, field
from time import monotonic
from typing import Any, TypeVar

from django.db import Error as DatabaseTrouble
from django.db import close_old_connections

from campaign.play.live import presence, relay
from campaign.play.live.admission import admitted
from campaign.play.live.drawing import Frames, frames
from campaign.play.live.snapshots import Memory
from campaign.play.live.watchers import Aside, Frame, Watcher
from campaign.play.models import TableRow

MAX_STREAMS_AT_A_TABLE = 50
MAX_STREAMS_OF_A_USER = 1000
ROUND_SECONDS = 15
IN_PLAY_SECONDS = 600
DRAWING_THREADS = 2
"""A table uses one at a time, so one that is slow to draw does not hold up the others."""

T = TypeVar("T")
logger = logging.getLogger(__name__)


@dataclass
class Room:
    watchers: set[Watcher] = field(default_factory=set)
    behind: set[Watcher] = field(default_factory=set)
    is_drawing: bool = False
    memory: Memory | None = None
    """A quiet table has none, so that a screen left open costs next to nothing."""
    in_play_until: float = 0

    @property
    def members(self) -> set[int]:
        return {watcher.member.pk for watcher in self.watchers if watcher.member}

    def mark_in_play(self) -> None:
        self.memory, self.in_play_until = self.memory or Memory(), monotonic() + IN_PLAY_SECONDS
        for watcher in self.watchers:
            watcher.is_in_play = True

    def rest_if_quiet(self) -> None:
        if self.memory and monotonic() > self.in_play_until:
            self.memory = None
            for watcher in self.watchers:
                watcher.rest()


class Hub:
    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._rooms: dict[str, Room] = {}
        self._streams_of: Counter[int | None] = Counter()
        self._drawing = ThreadPoolExecutor(DRAWING_THREADS, "drawing")
        self._errands = ThreadPoolExecutor(1, "errands")
        self._tasks: set[asyncio.Task[None]] = set()
        self._round_is_due = asyncio.Event()
        self._is_closed = False
        self._stop_listening = relay.listen(lambda message: self._soon(self._hear, message))
        self._start(self._go_round())

    def has_room_for(self, watcher: Watcher) -> bool:
        """A campaign's shared displays count as one user."""
        room = self._rooms.get(watcher.campaign_id, Room())
        here = sum(other.user_id == watcher.user_id for other in room.watchers)
        everywhere = self._streams_of[watcher.user_id] if watcher.member else 0
        return here < MAX_STREAMS_AT_A_TABLE and everywhere < MAX_STREAMS_OF_A_USER

    def join(self, watcher: Watcher) -> None:
        room = self._rooms.setdefault(watcher.campaign_id, Room())
        room.watchers.add(watcher)
        watcher.is_in_play = room.memory is not None
        self._streams_of[watcher.user_id] += 1
        if self._is_closed:
            watcher.close()
        self._redraw(watcher.campaign_id, [watcher])
        self._report({watcher.campaign_id: room})

    def leave(self, watcher: Watcher) -> None:
        room = self._rooms[watcher.campaign_id]
        room.watchers.remove(watcher)
        room.behind.discard(watcher)
        self._streams_of[watcher.user_id] -= 1
        if not room.watchers:
            del self._rooms[watcher.campaign_id]
        self._report({watcher.campaign_id: room})

    def close(self) -> None:
        if self._is_closed:
            return
        self._is_closed = True
        self._stop_listening()
        for task in self._tasks:
            task.cancel()
        _deliver(self._everyone(), None)
        for executor in (self._drawing, self._errands):
            executor.shutdown(wait=False, cancel_futures=True)

    def _hear(self, message: str) -> None:
        match message.split():
            case [relay.CHANGED, campaign_id] if campaign_id in self._rooms:
                self._rooms[campaign_id].mark_in_play()
                self._redraw(campaign_id, self._rooms[campaign_id].watchers)
            case [relay.MISSED]:
                for campaign_id, room in self._rooms.items():
                    self._redraw(campaign_id, room.watchers)
            case [relay.ACCESS]:
                self._round_is_due.set()
            case [relay.PRESENT, campaign_id, process, *members] if process != presence.PROCESS:
                presence.hear(campaign_id, process, *members)

    def _redraw(self, campaign_id: str, watchers: Collection[Watcher]) -> None:
        room = self._rooms[campaign_id]
        room.behind.update(watchers)
        if room.behind and not room.is_drawing:
            room.is_drawing = True
            self._start(self._catch_up(campaign_id, room))

    async def _catch_up(self, campaign_id: str, room: Room) -> None:
        """Changes that come while a room is being drawn are drawn together afterwards."""
        while room.behind:
            watchers, room.behind = room.behind, set()
            try:
                await self._in(self._drawing, self._show, frames(campaign_id, watchers, room.memory))
            except DatabaseTrouble:
                room.behind |= watchers & room.watchers
                await asyncio.sleep(relay.RETRY_SECONDS)
            except Exception:
                logger.exception("A table could not be read.")
                _deliver(watchers, None)
        room.is_drawing = False

    def _show(self, drawn: Frames) -> None:
        for audience, frame in drawn:
            if audience:
                self._soon(_deliver, audience, frame)

    async def _go_round(self) -> None:
        """Finds what nobody announced: on SQLite, a command-line tool cannot reach this process."""
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._round_is_due.wait(), ROUND_SECONDS)
            self._round_is_due.clear()
            presence.forget_the_absent()
            for room in self._rooms.values():
                room.rest_if_quiet()
            if watchers := self._everyone():
                with suppress(DatabaseTrouble):
                    allowed, revisions = await self._in(self._errands, _survey, watchers)
                    _deliver(watchers - allowed, None)
                    self._redraw_the_stale(revisions)
                self._report(self._rooms)

    def _redraw_the_stale(self, revisions: dict[str, int]) -> None:
        for campaign_id, room in self._rooms.items():
            if stale := [each for each in room.watchers if each.shown[0] < revisions.get(campaign_id, 0)]:
                self._redraw(campaign_id, stale)

    def _report(self, rooms: dict[str, Room]) -> None:
        reports = [presence.report(campaign_id, room.members) for campaign_id, room in rooms.items()]
        if relay.spans_processes():
            self._start(self._tell_others(reports))

    async def _tell_others(self, messages: list[str]) -> None:
        with suppress(DatabaseTrouble):
            await self._in(self._errands, relay.send, messages)

    def _everyone(self) -> set[Watcher]:
        return {watcher for room in self._rooms.values() for watcher in room.watchers}

    def _start(self, work: Coroutine[None, None, None]) -> None:
        if self._is_closed:
            work.close()
            return
        task = self._loop.create_task(work, context=Context())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def _soon(self, call: Callable[..., None], *arguments: Any) -> None:
        """From any thread."""
        if not self._is_closed:
            self._loop.call_soon_threadsafe(call, *arguments, context=Context())

    async def _in(self, executor: Executor, work: Callable[..., T], *arguments: Any) -> T:
        return await self._loop.run_in_executor(executor, _with_database, work, *arguments)


def _with_database(work: Callable[..., T], *arguments: Any) -> T:
    try:
        return work(*arguments)
    finally:
        close_old_connections()


def _survey(watchers: set[Watcher]) -> tuple[set[Watcher], dict[str, int]]:
    tables = TableRow.objects.filter(pk__in={watcher.campaign_id for watcher in watchers})
    return set(admitted(watchers)), dict(tables.values_list("pk", "revision"))


def _deliver(watchers: Collection[Watcher], frame: Frame | Aside | None) -> None:
    for watcher in watchers:
        if frame is None:
            watcher.close()
        else:
            watcher.show(frame)
