"""Reads a table once and draws it for each of its watchers."""

import logging
from collections.abc import Collection, Iterator
from functools import cache

from django.db import Error as DatabaseTrouble

from campaign.characters.models import Character
from campaign.models import Campaign, Membership
from campaign.play.live.admission import admitted
from campaign.play.live.watchers import Frame, Screen, Sight, Watcher
from campaign.play.reading import load_rulebook, table_of, viewer_for
from rules import GM, ONLOOKER, Scene, Viewer

logger = logging.getLogger(__name__)


def sight_of(campaign: Campaign, member: Membership | None) -> Sight:
    """For a page's first paint, or a reply to a single request."""
    table, viewer = table_of(campaign), viewer_for(member)
    scene = Scene(table.document, load_rulebook(campaign, table.document))
    return Sight(campaign, member, viewer, scene, scene.picture(viewer), table.revision)


def draw(campaign_id: str, watchers: Collection[Watcher]) -> Iterator[tuple[list[Watcher], Frame | None]]:
    """Gives each frame as soon as it is drawn, with those who get it. Those who get None must be closed."""
    campaign = Campaign.objects.filter(pk=campaign_id).first()
    if campaign is None:
        yield list(watchers), None
        return
    table = table_of(campaign)
    scene = Scene(table.document, load_rulebook(campaign, table.document))
    played = list(Character.objects.filter(campaign=campaign).values_list("player_id", "creature_id"))
    # Asked after the table is read, so that nothing that happened after someone lost access can reach them.
    members = admitted(watchers)
    yield [watcher for watcher in watchers if watcher not in members], None

    audiences: dict[tuple[Screen, Membership | None], list[Watcher]] = {}
    for watcher, member in members.items():
        audiences.setdefault((watcher.screen, member), []).append(watcher)
    picture_for = cache(scene.picture)
    for (screen, member), audience in audiences.items():
        if member:
            member.campaign = campaign
        viewer = _viewer(member, played)
        yield audience, _frame(screen, Sight(campaign, member, viewer, scene, picture_for(viewer), table.revision))


def _viewer(member: Membership | None, played: list[tuple[int | None, str]]) -> Viewer:
    if member is None:
        return ONLOOKER
    return GM if member.is_gm else Viewer(characters=frozenset(each for player, each in played if player == member.pk))


def _frame(screen: Screen, sight: Sight) -> Frame | None:
    try:
        return Frame.of(screen.render(sight, *screen.arguments), sight.revision)
    except DatabaseTrouble:
        raise
    except Exception:
        logger.exception("A screen could not be drawn. The others go on.")
        return None
