"""One open stream: who is watching, what lets them, and how their screen is drawn."""

import asyncio
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import NamedTuple

from django.db.models import Model

from campaign.models import Membership
from campaign.play.live.parts import Part


class Drawing(NamedTuple):
    content: Part
    aside: Callable[[], Part] | None = None
    """Draws what the page keeps at hand, to show when it likes. No screen waits for it."""


Render = Callable[..., str | Drawing]


@dataclass(frozen=True)
class Screen:
    """`render(snapshot, *arguments)` gives its text. A member's equal screens are drawn once."""

    render: Render
    arguments: tuple[Hashable, ...] = ()


@dataclass(frozen=True)
class Grant:
    """A sign-in, a token or a display link. It lasts as long as a row has this value."""

    model: type[Model]
    column: str
    value: Hashable = field(repr=False)


class Frame(NamedTuple):
    revision: int
    content: Part

    def event(self, sent: Part | None = None) -> bytes:
        """For a client that has the `sent` content, only what differs."""
        if sent is None:
            return b"id: %d\n%b" % (self.revision, _data(self.content.without(())))
        return b"event: parts\nid: %d\n%b" % (self.revision, _data(b"".join(self.content.changes_since(sent))))


class Aside(NamedTuple):
    content: Part

    def event(self) -> bytes:
        return b"event: aside\n" + _data(self.content.without(()))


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
    frame: Frame | None = None
    aside: Aside | None = None
    """The frame and the aside are held only until they are sent."""
    sent: Part | None = None
    shown: tuple[int, bytes] = (-1, b"")
    """The newest frame's revision and digest, which outlast it."""
    shown_aside: bytes = b""
    has_news: asyncio.Event = field(default_factory=asyncio.Event)
    closed: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def user_id(self) -> int | None:
        return self.member.user_id if self.member else None

    def show(self, news: Frame | Aside) -> None:
        digest = news.content.digest
        if isinstance(news, Frame) and self.shown != (news.revision, digest):
            self.frame, self.shown = news, (news.revision, digest)
            self.has_news.set()
        elif isinstance(news, Aside) and self.shown_aside != digest:
            self.aside, self.shown_aside = news, digest
            self.has_news.set()

    def take_news(self) -> bytes:
        self.has_news.clear()
        events = (self.frame.event(self.sent) if self.frame else b"") + (self.aside.event() if self.aside else b"")
        if self.frame and self.takes_parts and self.is_in_play:
            self.sent = self.frame.content
        self.frame = self.aside = None
        return events

    def rest(self) -> None:
        self.is_in_play, self.sent = False, None

    def close(self) -> None:
        self.closed.set()
