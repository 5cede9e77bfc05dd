"""A session's recap: what the GM published, or else a draft from the log."""

import re
from itertools import groupby

from django.db.models import Q, TextField
from django.db.models.functions import Cast

from campaign.journal.models import Recap
from campaign.models import Campaign
from campaign.play.models import GameSession, LogEntry
from campaign.play.reading import load_rulebook
from rules import Unknown, Viewer
from rules.core import words
from rules.core.corrections.lines import taken_back
from rules.events import Event, SeenEvent
from turnwright.pages.books.points import points_of
from turnwright.pages.books.story import retell

_MARKUP = re.compile(r"[\\`*_\[\]<>|~]|&(?=#?\w+;)|^[#+=-]|(?<=^\d)[.)]|(?<=^\d\d)[.)]")
MAX_SESSION = 1_000_000


def find_session(campaign: Campaign, number: int) -> GameSession:
    sessions = GameSession.objects.filter(campaign=campaign).counting()
    if not (session := sessions.filter(number=min(number, MAX_SESSION)).first()):
        raise Unknown("This campaign has had no such session.")
    return session


def recap_for(campaign: Campaign, viewer: Viewer, number: int) -> str:
    """In Markdown."""
    session = find_session(campaign, number)
    published = Recap.objects.filter(session=session, published=True).first()
    return published.text if published else draft_recap(campaign, viewer, session)


def draft_recap(campaign: Campaign, viewer: Viewer, session: GameSession) -> str:
    rulebook = load_rulebook(campaign)
    earlier, events = _events(session, viewer)
    away: list[str] = next((event.data.get("absent", []) for event in events if event.type == "session_started"), [])
    paragraphs = retell(earlier, events) or ["The log has no fights, rests or rewards for this session."]
    if absent := [sheet.name for key, sheet in rulebook.characters.items() if key in away]:
        paragraphs.insert(0, f"The session began without {words.names(absent)}.")
    if session.game_dates:
        paragraphs.insert(0, f"In the game: {session.game_dates}.")
    blocks = [_literal(paragraph) for paragraph in paragraphs]
    lines = [
        f"- {_literal(name)}: " + "; ".join(f"{_literal(p.label.lower())} {p.movement}" for p in points)
        for name, points in groupby(points_of(session, rulebook, viewer), key=lambda points: points.character)
    ]
    if lines:
        blocks += ["**Points at the start and the end**", "\n".join(lines)]
    return "\n\n".join(blocks)


def _events(session: GameSession, viewer: Viewer) -> tuple[list[SeenEvent], list[SeenEvent]]:
    """Those of a fight that was already running, and the session's own."""
    log, opened = LogEntry.objects.filter(campaign_id=session.campaign_id).counting(), session.opening.revision
    # Several commands start or end encounters, so they are found by their events.
    is_border = Q(written__contains='"encounter_started"') | Q(written__contains='"encounter_ended"')
    borders = log.alias(written=Cast("events", TextField())).filter(is_border, revision__lt=opened)
    last, told = borders.order_by("-revision").values_list("revision", "events").first() or (opened, [])
    is_carried_over = all(event["type"] != "encounter_ended" for event in told)
    entries = log.filter(revision__gte=last if is_carried_over else opened).seen_by(viewer)
    if session.closing:
        entries = entries.filter(revision__lte=session.closing.revision)
    earlier: list[SeenEvent] = []
    own: list[SeenEvent] = []
    found = list(entries.order_by("revision").values_list("revision", "events"))
    gone = set(taken_back(event for _, events in found for event in events))
    for revision, events in found:
        standing = (Event.model_validate(each) for place, each in enumerate(events) if (revision, place) not in gone)
        (earlier if revision < opened else own).extend(viewer.reads(standing))
    return earlier, own


def _literal(text: str) -> str:
    """Names and reasons are people's own text, which must not turn into Markdown."""
    return _MARKUP.sub(r"\\\g<0>", text)
