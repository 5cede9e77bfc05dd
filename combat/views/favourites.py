"""Starring a card. It changes the sheet and not the table, so it costs nobody their undo or their reaction."""

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaign.access import member_required
from campaign.characters import roster
from campaign.models import Membership
from campaign.play.services import note
from campaign.play.writing import lock_table
from campaign.web.statuses import status_of
from rules import RulesError, Sheet
from rules.errors import validate
from rules.sheet import MAX_FAVOURITES


@require_POST
@member_required
def star(request: HttpRequest, member: Membership) -> HttpResponse:
    try:
        _set_star(member, request.POST.get("actor", ""), request.POST.get("card", ""), "starred" in request.POST)
    except RulesError as error:
        return HttpResponse(error.message, status=status_of(error), content_type="text/plain; charset=utf-8")
    return HttpResponse(status=204)


@transaction.atomic
def _set_star(member: Membership, creature_id: str, card: str, starred: bool) -> None:
    """Past the limit, the oldest star goes."""
    lock_table(member.campaign)
    character = roster.find_character(member.campaign, creature_id)
    roster.check_may_edit(member, character)
    before = character.read_sheet().favourites
    if starred != (card in before):
        favourites = [*before, card][-MAX_FAVOURITES:] if starred else [each for each in before if each != card]
        roster.update_character(character, validate(Sheet, character.sheet | {"favourites": favourites}))
        note(
            member.campaign, member.user, f"{character.name} {'stars' if starred else 'unstars'} {card}.", gm_only=True
        )
