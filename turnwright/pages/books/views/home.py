from contextlib import suppress

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

import rules
from campaign.access import member_required
from campaign.models import Membership
from campaign.play.ledger import lines_for, read_lines
from campaign.play.log import recent_log
from campaign.play.models import GameSession
from campaign.play.reading import load_rulebook, table_of, viewer_for
from campaign.play.services import perform
from rules import Dice, Rulebook, RulesError, Scene, Unknown
from rules.state import Document
from turnwright.pages.books.command_forms import books_page, one_at_a_time
from turnwright.pages.books.next_game import NextGameForm, calendar_file, upcoming_game
from turnwright.pages.books.party_forms import RestForm, StartForm, living
from turnwright.pages.books.points import Grant, grants_in
from turnwright.pages.books.status import statuses
from turnwright.pages.books.views.sessions import shown_recap
from turnwright.pages.downloads import attachment

RECENT_ENTRIES = 6


@member_required
@one_at_a_time
def home(request: HttpRequest, member: Membership) -> HttpResponse:
    campaign, viewer, table = member.campaign, viewer_for(member), table_of(member.campaign).document
    rulebook = load_rulebook(campaign, table)
    picture = Scene(table, rulebook).picture(viewer)
    latest = list(GameSession.objects.filter(campaign=campaign).counting().reverse()[:2])
    running = latest.pop(0) if picture.session else None
    start = rest = date = None
    grants = []
    if running:
        grants = grants_in(read_lines(lines_for(campaign, viewer).filter(entry=running.opening), viewer), rulebook)
    elif member.is_gm:
        start = StartForm(request, member, picture, table.get("sessions_played", 0) + 1)
        grants = _coming_grants(table, rulebook)
    if member.is_gm:
        date = NextGameForm(request, member)
        rest = RestForm(request, member, picture) if living(picture) and not picture.encounter else None
    context = {
        "picture": picture,
        "party": [each for each in statuses(picture, rulebook) if not each.creature.retired],
        "has_players": campaign.members.filter(role="player").exists(),
        "has_a_character": bool(viewer.characters),
        "grants": grants,
        "recap": shown_recap(member, latest[0]) if latest else None,
        "next_game": upcoming_game(campaign),
        "log": recent_log(campaign, viewer, member, limit=RECENT_ENTRIES),
        "start": start,
        "rest": rest,
        "date": date,
    }
    return books_page(request, member, "home", context, start, rest, date)


def _coming_grants(table: Document, rulebook: Rulebook) -> list[Grant]:
    """The engine is pure, so it can be asked what a start would do."""
    with suppress(RulesError):
        return grants_in(rules.apply(table, rulebook, {"type": "start_session"}, Dice()).ledger, rulebook)
    return []


@require_POST
@member_required
def undo(request: HttpRequest, member: Membership) -> HttpResponse:
    try:
        reply = perform(member.campaign, member.user, {"type": "undo", "entry": request.POST.get("entry", "")})
        messages.success(request, " ".join(event.text for event in reply.events))
    except RulesError as error:
        messages.error(request, error.message)
    back = request.POST.get("back", "")
    is_ours = back.startswith("/") and url_has_allowed_host_and_scheme(back, None)
    return redirect(back if is_ours else reverse("books:home", args=[member.campaign_id]))


@member_required
def calendar(request: HttpRequest, member: Membership) -> HttpResponse:
    campaign = member.campaign
    if not campaign.next_game:
        raise Unknown("The next game has no date yet.")
    address = request.build_absolute_uri(reverse("books:home", args=[campaign.pk]))
    content = calendar_file(campaign, campaign.next_game, address)
    return attachment(f"{campaign.name}.ics", content, "text/calendar; charset=utf-8")
