"""One open stream: who is watching, what lets them, and how their screen is drawn."""

import asyncio
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from django.db.models import Model

from campaign.models import Membership
from campaign.play.live.parts import Part


class Drawing(NamedTuple):
    content: Part
    aside: Part | None = None
    """What the page keeps at hand, to show when it likes. It goes whole, in an event of its own."""


Render = Callable[..., str | Drawing]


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
    drawing: Drawing

    @classmethod
    def of(cls, drawn: str | Drawing, revision: int) -> Self:
        return cls(revision, Drawing(Part([drawn.encode()])) if isinstance(drawn, str) else drawn)

    @property
    def signature(self) -> tuple[int, list[bytes]]:
        return self.revision, [part.digest for part in self.drawing if part]

    def events(self, sent: "Frame | None" = None) -> bytes:
        """For a client that has the `sent` frame, only what differs."""
        content, aside = self.drawing
        lead = b""
        if aside and not (sent and sent.drawing.aside == aside):
            lead = b"event: aside\n" + _data(aside.without(()))
        if sent is None:
            return b"%bid: %d\n%b" % (lead, self.revision, _data(content.without(())))
        changes = b"".join(content.changes_since(sent.drawing.content))
        return b"%bevent: parts\nid: %d\n%b" % (lead, self.revision, _data(changes))


def _data(text: bytes) -> bytes:
    return b"data: %b\n\n" % text.replace(b"\r\n", b"\n").replace(b"\r", b"\n").replace(b"\n", b"\ndata: ")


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
    takes_parts: bool = False
    is_in_play: bool = False
    """Only then is the sent frame worth its memory."""
    waiting: Frame | None = None
    sent: Frame | None = None
    shown: tuple[int, list[bytes]] = field(default_factory=lambda: (-1, []))
    """The newest frame's signature, which outlasts it."""
    has_news: asyncio.Event = field(default_factory=asyncio.Event)
    closed: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def user_id(self) -> int | None:
        return self.member.user_id if self.member else None

    def show(self, frame: Frame) -> None:
        if self.shown != (signature := frame.signature):
            self.shown, self.waiting = signature, frame
            self.has_news.set()

    def take_news(self) -> bytes:
        self.has_news.clear()
        frame, self.waiting = self.waiting, None
        assert frame
        events = frame.events(self.sent)
        self.sent = frame if self.takes_parts and self.is_in_play else None
        return events

    def rest(self) -> None:
        self.is_in_play, self.sent = False, None

    def close(self) -> None:
        self.closed.set()
