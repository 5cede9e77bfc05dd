"""Reads a table once and draws it for each of its watchers."""

import logging
from collections.abc import Collection, Iterator

from django.db import Error as DatabaseTrouble

from campaign.models import Campaign, Membership
from campaign.play.live.admission import admitted
from campaign.play.live.sights import Guesses, Reading, Sight
from campaign.play.live.watchers import Frame, Screen, Watcher
from campaign.play.reading import find_campaign, table_of

logger = logging.getLogger(__name__)

Frames = Iterator[tuple[list[Watcher], Frame | None]]
"""Each as soon as it is drawn, with those who get it. Those who get None must be closed."""


def sight_of(campaign: Campaign, member: Membership | None) -> Sight:
    """For a page's first paint, or a reply to a single request."""
    return Sight(Reading(campaign, table_of(campaign)), member)


class Push:
    def __init__(self, campaign_id: str, watchers: Collection[Watcher]) -> None:
        self._campaign_id, self._watchers = campaign_id, watchers
        self._reading: Reading | None = None
        self.unchecked: list[tuple[list[Watcher], Screen, Sight]] = []

    def frames(self) -> Frames:
        if not (campaign := find_campaign(self._campaign_id)):
            yield list(self._watchers), None
            return
        reading = self._reading = Reading(campaign, table_of(campaign))
        # Asked after the table is read, so that no play that came after someone lost access can reach them.
        members = admitted(self._watchers)
        yield [watcher for watcher in self._watchers if watcher not in members], None

        audiences: dict[tuple[Screen, Membership | None], list[Watcher]] = {}
        for watcher, member in sorted(members.items(), key=lambda pair: _shares_no_work(pair[1])):
            audiences.setdefault((watcher.screen, member), []).append(watcher)
        for (screen, member), audience in audiences.items():
            if member:
                member.campaign = campaign
            # A stream that has just opened gets no guesses.
            earlier = min((watcher.frame.guesses for watcher in audience), key=len)
            sight = Sight(reading, member, Guesses(earlier))
            if (frame := _frame(screen, sight)) and sight.guesses.unchecked:
                self.unchecked.append((audience, screen, sight))
            yield audience, frame

    def corrections(self) -> Frames:
        """For those whose frame held a wrong guess."""
        for audience, screen, sight in self.unchecked:
            if sight.guesses.correct():
                yield audience, _frame(screen, sight)

    def close(self) -> None:
        for _, _, sight in self.unchecked:
            sight.guesses.unchecked.clear()
        if self._reading:
            self._reading.close()


def _shares_no_work(member: Membership | None) -> bool:
    """The GM's screen is the slowest, so the others do not wait for it."""
    return member is not None and member.is_gm


def _frame(screen: Screen, sight: Sight) -> Frame | None:
    try:
        return Frame.of(screen.render(sight, *screen.arguments), sight.revision, sight.guesses.parts)
    except DatabaseTrouble:
        raise
    except Exception:
        logger.exception("A screen could not be drawn. The others go on.")
        return None
