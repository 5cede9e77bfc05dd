"""The whole log, and what a phone missed while it slept."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.safestring import SafeString
from django.views.decorators.http import require_safe

from campaign.access import member_required
from campaign.models import Membership
from campaign.play.live.drawing import snapshot_for
from campaign.play.log import entries_for, read_entries, recent_log
from campaign.play.reading import viewer_for
from combat.drawing.log import concerning, draw_line, draw_log
from combat.forms.fields import whole_number

PAGE = 40
MOST_MISSED = 200


@require_safe
@member_required
def earlier(request: HttpRequest, member: Membership) -> HttpResponse:
    before = whole_number(request.GET.get("before", ""), "Page")
    entries = recent_log(member.campaign, viewer_for(member), member, limit=PAGE, before=before)
    lines = [draw_line(member.campaign_id, entry, "-earlier") for entry in entries]
    log = SafeString(draw_log(member.campaign_id, lines, PAGE, "-earlier").text())
    return render(request, "combat/parts/earlier.html", {"log": log})


@require_safe
@member_required
def meanwhile(request: HttpRequest, member: Membership) -> HttpResponse:
    snapshot, since = snapshot_for(member.campaign, member), whole_number(request.GET.get("since", ""), "Since")
    missed = entries_for(member.campaign, snapshot.viewer).filter(revision__gt=since)[:MOST_MISSED]
    own = {each.id for each in snapshot.picture.creatures.values() if each.mine}
    lines = concerning(read_entries(missed, snapshot.viewer, None, None), own)
    return render(request, "combat/parts/meanwhile.html", {"lines": lines}) if lines else HttpResponse(status=204)
