"""One open stream: who is watching, what lets them, and how their screen is drawn."""

import asyncio
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Self

from django.db.models import Model

from campaign.models import Campaign, Membership
from rules import Scene, Viewer
from rules.picture import Picture


@dataclass(frozen=True)
class Sight:
    """What a screen is drawn from. The shared display has no member."""

    campaign: Campaign
    member: Membership | None
    viewer: Viewer
    scene: Scene
    picture: Picture
    revision: int


@dataclass(frozen=True)
class Screen:
    """`render(sight, *arguments)` gives its text. A member's equal screens are drawn once."""

    render: Callable[..., str]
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
    event: bytes

    @classmethod
    def of(cls, text: str, revision: int) -> Self:
        data = text.replace("\r\n", "\n").replace("\r", "\n").replace("\n", "\ndata: ")
        return cls(revision, f"id: {revision}\ndata: {data}\n\n".encode())


NOTHING_YET = Frame(-1, b"")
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
    has_news: asyncio.Event = field(default_factory=asyncio.Event)
    closed: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def user_id(self) -> int | None:
        return self.member.user_id if self.member else None

    def show(self, frame: Frame) -> None:
        if frame != self.frame:
            self.frame = frame
            self.has_news.set()

    def close(self) -> None:
        self.closed.set()
