"""Show to the table. The screens send these as they send commands, and the new board comes by the stream."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_POST, require_safe

from campaign.access import campaign_on_display, gm_required, member_required
from campaign.characters.models import Character
from campaign.journal import handouts
from campaign.journal.models import Entry, Handout
from campaign.journal.reading import pictures_seen_by
from campaign.journal.views.pictures import picture_response
from campaign.models import Membership, Role
from combat.views.commands import refused
from rules import Malformed, RulesError, Unknown
from rules.fields import one_line

THE_TABLE = "table"


def players_of(gm: Membership) -> list[tuple[int, str]]:
    """Each one's key, and their name with their characters'."""
    played = list(Character.objects.filter(campaign=gm.campaign_id).order_by("pk").values_list("player", "name"))
    players = []
    for member in Membership.objects.filter(campaign=gm.campaign_id, role=Role.PLAYER):
        characters = ", ".join(name for player, name in played if player == member.pk)
        players.append((member.pk, f"{member} ({characters})" if characters else str(member)))
    return players


@require_safe
@never_cache
@gm_required
def whisper(request: HttpRequest, member: Membership) -> HttpResponse:
    context = {"member": member, "players": players_of(member), "longest": handouts.MAX_WORDS_TYPED}
    return render(request, "combat/dialogs/whisper.html", context)


@require_POST
@gm_required
def show(request: HttpRequest, member: Membership) -> HttpResponse:
    try:
        return _done(_show(member, {name: request.POST.get(name, "") for name in ("to", "entry", "picture", "words")}))
    except RulesError as error:
        return refused(request, member, error)


@require_POST
@member_required
def take_down(request: HttpRequest, member: Membership, handout_id: str) -> HttpResponse:
    return _done(handouts.take_down(member, handout_id))


@require_safe
@cache_control(private=True, no_cache=True)
@member_required
def picture(request: HttpRequest, member: Membership, handout_id: str) -> HttpResponse:
    return _picture(request, member.campaign_id, member, handout_id)


@require_safe
@cache_control(private=True, no_cache=True)
def display_picture(request: HttpRequest, key: str, handout_id: str) -> HttpResponse:
    return _picture(request, campaign_on_display(key).pk, None, handout_id)


def _show(gm: Membership, form: dict[str, str]) -> int:
    to = _recipient(gm, form["to"])
    if not (form["entry"] or form["picture"]):
        return handouts.show_words(gm, form["words"], to)
    if found := pictures_seen_by(gm).filter(pk=one_line(form["picture"])).first():
        return handouts.show_picture(gm, found, to)
    if entry := Entry.objects.seen_by(gm).filter(pk=one_line(form["entry"])).first():
        return handouts.show_entry(gm, entry, to)
    raise Unknown("That is no longer in the journal.")


def _recipient(gm: Membership, chosen: str) -> Membership | None:
    """Nothing but the word for it means everyone, so a slip never makes a secret public."""
    if chosen == THE_TABLE:
        return None
    for member in Membership.objects.filter(campaign=gm.campaign_id, role=Role.PLAYER):
        if str(member.pk) == chosen:
            return member
    raise Malformed("That player is no longer in the campaign." if chosen else "Choose who is to see it.")


def _done(revision: int) -> HttpResponse:
    return HttpResponse(headers={"Turnwright-Revision": revision})


def _picture(request: HttpRequest, campaign_id: str, member: Membership | None, handout_id: str) -> HttpResponse:
    handout = Handout.objects.filter(campaign_id=campaign_id, pk=handout_id).select_related("picture").first()
    if not (handout and handout.picture and handout.is_seen_by(member)):
        raise Unknown("That picture is not being shown.")
    return picture_response(request, handout.picture)
