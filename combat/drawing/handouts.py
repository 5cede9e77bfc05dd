"""What the GM is showing, for each of the three screens."""

from typing import NamedTuple

from django.urls import reverse
from django.utils.safestring import SafeString

from campaign.journal.handouts import handouts_of
from campaign.journal.markdown import render
from campaign.journal.models import Handout
from campaign.models import Membership
from campaign.play.live.parts import Part
from campaign.play.live.snapshots import ViewerSnapshot
from combat.drawing.parts import draw


class Shown(NamedTuple):
    handout: Handout
    text: SafeString


def draw_on_display(snapshot: ViewerSnapshot) -> Part | str:
    for handout, text in _seen_by(snapshot, None):
        picture = reverse("display:handout_picture", args=[snapshot.campaign.display_code, handout.pk])
        return draw("handouts.on_display", handout=handout, text=text, picture=picture)
    return ""


def draw_on_phone(snapshot: ViewerSnapshot, member: Membership) -> Part:
    return draw("handouts.on_phone", campaign_id=member.campaign_id, shown=_seen_by(snapshot, member))


def draw_for_the_gm(snapshot: ViewerSnapshot, member: Membership) -> Part:
    return draw("handouts.for_the_gm", campaign_id=member.campaign_id, shown=_seen_by(snapshot, member))


def _seen_by(snapshot: ViewerSnapshot, member: Membership | None) -> list[Shown]:
    # Handouts change only with a note in the log, and a note empties the log's cache.
    shown = snapshot.table.log.cached(_read, snapshot.campaign.pk)
    return [each for each in shown if each.handout.is_seen_by(member)]


def _read(campaign_id: str) -> list[Shown]:
    return [Shown(handout, render(handout.text)) for handout in handouts_of(campaign_id)]
