"""One open stream: who is watching, what lets them, and how their screen is drawn."""

import asyncio
from collections.abc import Callable, Collection, Hashable, Mapping
from dataclasses import dataclass, field
from typing import Self

from django.db.models import Model

from campaign.models import Membership
from campaign.play.live.parts import Part

Render = Callable[..., str | Part]


@dataclass(frozen=True)
class Screen:
    """`render(sight, *arguments)` gives its text. A member's equal screens are drawn once."""

    render: Render
    arguments: tuple[Hashable, ...] = ()


@dataclass(frozen=True)
class Grant:
    """A sign-in, a token or a display link. It lasts as long as a row has this value."""

    model: type[Model]
    column: str
    value: Hashable = field(repr=False)


@dataclass(frozen=True)
class Frame:
    revision: int
    content: Part
    guesses: Mapping[Hashable, Part]

    @classmethod
    def of(cls, content: str | Part, revision: int, guesses: Mapping[Hashable, Part] | None = None) -> Self:
        return cls(revision, Part([content.encode()]) if isinstance(content, str) else content, guesses or {})

    def event(self, known: Collection[bytes] = ()) -> bytes:
        data = self.content.without(known).replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        return b"id: %d\ndata: %b\n\n" % (self.revision, data.replace(b"\n", b"\ndata: "))


NOTHING_YET = Frame.of("", -1)
# A page's script cannot see a comment, and a program would take any event for a table.
PING = b"event: ping\ndata:\n\n"
COMMENT = b": ping\n\n"


@dataclass(eq=False)
class Watcher:
    """Holds only the newest frame, so that a slow client skips those that it missed."""

    campaign_id: str
    member: Membership | None
    grant: Grant
    screen: Screen
    heartbeat: bytes = PING
    frame: Frame = NOTHING_YET
    shown: tuple[int, bytes] = (-1, b"")
    """The newest frame's revision and digest, which outlast it."""
    sent: Collection[bytes] = ()
    has_news: asyncio.Event = field(default_factory=asyncio.Event)
    closed: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def user_id(self) -> int | None:
        return self.member.user_id if self.member else None

    def show(self, frame: Frame) -> None:
        self.frame = frame
        if self.shown != (shown := (frame.revision, frame.content.digest)):
            self.shown = shown
            self.has_news.set()

    def take_news(self) -> bytes:
        self.has_news.clear()
        event, self.sent = self.frame.event(self.sent), self.frame.content.stubbed()
        return event

    def rest(self) -> None:
        """Frees the drawn parts, which are worth their memory only while the table is in play."""
        if not self.has_news.is_set():
            self.frame = NOTHING_YET

    def close(self) -> None:
        self.closed.set()
