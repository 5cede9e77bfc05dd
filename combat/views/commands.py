"""Where every button and form on the screens is sent."""

from django.db import transaction
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_POST

from campaign.access import member_required
from campaign.models import Membership
from campaign.play.reading import table_of
from campaign.play.replies import Reply
from campaign.play.services import perform, perform_together
from campaign.play.writing import lock_table
from campaign.web.statuses import status_of
from combat.forms.commands import read_command
from combat.forms.fields import Body
from rules import Objection, RulesError

LINES_SHOWN = 4
BOOKKEEPING = ("power_used", "extra_used", "counter_changed")
"""In a long reply these give way to what the tap achieved."""


@require_POST
@member_required
def command(request: HttpRequest, member: Membership) -> HttpResponse:
    """Answers with words to show where the person tapped. The new board comes by the stream."""
    try:
        reply = _read_and_perform(request.POST, member)
    except RulesError as error:
        return refused(request, member, error)
    # Whose turn it is, and what is announced, have places of their own on every screen.
    told = [event for event in reply.events if not event.announce and event.type not in ("turn", "round")]
    done = [event for event in told if event.type != "reminder"]
    lines = [event.text for event in done if len(done) <= LINES_SHOWN or event.type not in BOOKKEEPING]
    reminders = [event.text for event in told if event.type == "reminder"]
    shown = {"lines": lines[:LINES_SHOWN], "more": len(lines[LINES_SHOWN:]), "reminders": reminders}
    response = render(request, "combat/parts/reply.html", {"reply": reply, **shown})
    response["Turnwright-Revision"] = reply.revision
    if any(event.type == "turn" for event in reply.events):
        response["Turnwright-New-Turn"] = "yes"
    return response


def refused(request: HttpRequest, member: Membership, error: RulesError) -> HttpResponse:
    context = {"error": error, "can_insist": isinstance(error, Objection), "is_gm": member.is_gm}
    response = render(request, "combat/parts/refusal.html", context, status=status_of(error))
    response["Turnwright-Refusal"] = error.code
    return response


def _read_and_perform(form: QueryDict, member: Membership) -> Reply:
    if "months" not in form:
        return _perform(member, read_command(form, member))
    # A calendar is compared with the saved one, which must not change before it is replaced.
    with transaction.atomic():
        lock_table(member.campaign)
        return _perform(member, read_command(form, member))


def _perform(member: Membership, command: Body) -> Reply:
    """Between fights, adding a foe starts the encounter that it needs."""
    needs_a_fight = command.get("type") == "add_creature" and not command.get("lasting")
    if needs_a_fight and not table_of(member.campaign).document.get("encounter"):
        return perform_together(member.campaign, member.user, [{"type": "start_encounter"}, command])[-1]
    return perform(member.campaign, member.user, command)
