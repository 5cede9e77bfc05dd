"""The three screens and their streams."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaign.access import campaign_on_display, gm_required, member_required
from campaign.models import Membership
from campaign.play.live.drawing import snapshot_for
from campaign.play.live.streams import stream_to_display, stream_to_member
from combat.drawing import tracker
from combat.drawing.boards import draw_board, render_board
from combat.drawing.controls import draw_card_body, draw_folded_form
from combat.drawing.recent import DURATIONS
from combat.forms.effects import BONUS_TYPES, modifiable


@require_safe
@never_cache
@member_required
def table(request: HttpRequest, member: Membership) -> HttpResponse:
    snapshot = snapshot_for(member.campaign, member)
    system = snapshot.scene.rulebook.system
    context = {
        "member": member,
        "campaign": member.campaign,
        "is_gm": member.is_gm,
        "board": render_board(snapshot),
        "system": system,
        "conditions": [system.conditions[name] for name in sorted(system.conditions)],
        "durations": DURATIONS,
        "modifiable": modifiable(system),
        "bonus_types": BONUS_TYPES,
    }
    return render(request, "combat/tracker.html" if member.is_gm else "combat/phone.html", context)


@require_safe
@member_required
def stream(request: HttpRequest, member: Membership) -> HttpResponse:
    return stream_to_member(request, member, draw_board)


@require_safe
@never_cache
@gm_required
def stat_block(request: HttpRequest, member: Membership) -> HttpResponse:
    """Which creature is picked belongs to one browser tab, so the tracker asks for any but the acting one."""
    snapshot, creature = snapshot_for(member.campaign, member), request.GET.get("creature", "")
    return HttpResponse(tracker.stat_block(snapshot, creature).text() if creature in snapshot.outline.creatures else "")


@require_safe
@never_cache
@member_required
def fold(request: HttpRequest, member: Membership) -> HttpResponse:
    """What a board leaves out until it is opened: a card's body, or a form that lists creatures.

    It is empty if the creature has gone, which a page may not know yet.
    """
    snapshot, asked = snapshot_for(member.campaign, member), request.GET
    scene, viewer, creature = snapshot.scene, snapshot.viewer, asked.get("creature", "")
    if creature not in scene.played_by(viewer):
        return HttpResponse("")
    if "card" in asked:
        return HttpResponse(
            draw_card_body(scene, viewer, member.campaign_id, creature, asked["card"], again="again" in asked)
        )
    return HttpResponse(draw_folded_form(scene, viewer, creature, asked.get("panel", ""), asked.get("button", "")))


@require_safe
@never_cache
def display(request: HttpRequest, key: str) -> HttpResponse:
    campaign = campaign_on_display(key)
    context = {"campaign": campaign, "board": render_board(snapshot_for(campaign, None))}
    return render(request, "combat/display.html", context)


@require_safe
def display_stream(request: HttpRequest, key: str) -> HttpResponse:
    return stream_to_display(request, campaign_on_display(key), draw_board)
