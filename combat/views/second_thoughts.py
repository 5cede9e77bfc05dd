"""The GM's dialogs for a line that is already in the log: fixing it, or reacting to it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaign.access import gm_required
from campaign.models import Membership
from campaign.play.live.drawing import snapshot_for
from campaign.play.log import entries_for, read_entries, recent_log
from combat.drawing.controls import draw_reactions
from combat.drawing.fixes import fixes
from combat.drawing.log import struck_or_rolling


@require_safe
@gm_required
def fix(request: HttpRequest, member: Membership) -> HttpResponse:
    snapshot = snapshot_for(member.campaign, member)
    wanted = entries_for(member.campaign, snapshot.viewer).counting().called(request.GET.get("entry", ""))
    rows = [row for entry in read_entries(wanted, snapshot.viewer, member, None) for row in fixes(entry)]
    return render(
        request, "combat/dialogs/fix.html", {"rows": rows, "creatures": snapshot.scene.roll_call(snapshot.viewer)}
    )


@require_safe
@gm_required
def react(request: HttpRequest, member: Membership) -> HttpResponse:
    snapshot = snapshot_for(member.campaign, member)
    latest = [entry for entry in recent_log(member.campaign, snapshot.viewer, member) if entry.is_latest]
    concerned = [each for entry in latest for each in struck_or_rolling(entry) if each in snapshot.picture.creatures]
    # A champion reacts to a blow that struck someone else.
    asked = dict.fromkeys([*concerned, *snapshot.scene.characters(snapshot.viewer)])
    reactions = [found for each in asked for found in draw_reactions(snapshot.scene, snapshot.viewer, each)]
    return render(request, "combat/dialogs/react.html", {"reactions": reactions})
