"""What screens are drawn from."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar, cast

from campaign.models import Campaign, Membership
from campaign.play.live.parts import Part
from campaign.play.models import TableRow
from campaign.play.reading import load_rulebook, seats
from rules import GM, ONLOOKER, Scene, Viewer
from rules.picture import Picture

T = TypeVar("T")


class Reading:
    """A table at one revision, for all its viewers. It is not for sharing between threads."""

    def __init__(self, campaign: Campaign, table: TableRow) -> None:
        self.campaign, self.table = campaign, table
        self._done: dict[Hashable, Any] = {}

    @cached_property
    def scene(self) -> Scene:
        return Scene(self.table.document, load_rulebook(self.campaign, self.table.document))

    def once(self, work: Callable[..., T], *arguments: Hashable) -> T:
        """`work(*arguments)`, done for the first viewer who needs it."""
        key = (work, *arguments)
        if key not in self._done:
            self._done[key] = work(*arguments)
        return cast(T, self._done[key])

    def close(self) -> None:
        """Frees the work at once. Much of it refers back to this, so it would wait for the garbage collector."""
        self._done.clear()


@dataclass
class Guesses:
    """Parts that are slow to work out and seldom change. A push takes them from the last, and checks them after."""

    earlier: Mapping[Hashable, Part] = field(default_factory=dict)
    parts: dict[Hashable, Part] = field(default_factory=dict)
    unchecked: dict[Hashable, Callable[[], Part]] = field(default_factory=dict)

    def part(self, clue: Hashable, draw: Callable[[], Part]) -> Part:
        """While `clue` stays the same, so does the part, most likely."""
        if clue in self.earlier:
            self.parts[clue], self.unchecked[clue] = self.earlier[clue], draw
        elif clue not in self.parts:
            self.parts[clue] = draw()
        return self.parts[clue]

    def correct(self) -> bool:
        """Works them all out, and says whether any was wrong."""
        right = {clue: draw() for clue, draw in self.unchecked.items()}
        any_wrong = any(part.digest != self.parts[clue].digest for clue, part in right.items())
        self.earlier, self.parts, self.unchecked = {}, self.parts | right, {}
        return any_wrong


@dataclass(frozen=True)
class Sight:
    """One viewer's. The shared display has no member."""

    reading: Reading
    member: Membership | None
    guesses: Guesses = field(default_factory=Guesses)

    @property
    def campaign(self) -> Campaign:
        return self.reading.campaign

    @property
    def revision(self) -> int:
        return self.reading.table.revision

    @property
    def scene(self) -> Scene:
        return self.reading.scene

    @cached_property
    def viewer(self) -> Viewer:
        if self.member is None:
            return ONLOOKER
        if self.member.is_gm:
            return GM
        played = self.reading.once(seats, self.campaign.pk)
        return Viewer(characters=frozenset(character for player, character in played if player == self.member.pk))

    @property
    def picture(self) -> Picture:
        return self.reading.once(self.scene.picture, self.viewer)

    @property
    def outline(self) -> Picture:
        return self.reading.once(self.scene.outline, self.viewer)
