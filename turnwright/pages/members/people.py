from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaign.access import gm_required, member_required
from campaign.characters.models import Character
from campaign.models import Campaign, Membership
from campaign.play.live.presence import connected_members
from campaign.play.reading import open_scene, viewer_for
from rules import Malformed, Refusal, Stale
from turnwright.pages.members import readmission, services


def characters_seen_by(member: Membership) -> QuerySet[Character]:
    characters = Character.objects.filter(campaign=member.campaign).defer("sheet")
    if member.is_gm:
        return characters
    return characters.filter(creature_id__in=open_scene(member.campaign).picture(viewer_for(member)).creatures)


def company(member: Membership) -> dict[str, object]:
    """Who is in the campaign, who is connected and who is asking to come back."""
    campaign: Campaign = member.campaign
    return {
        "member": member,
        "people": campaign.members.prefetch_related(Prefetch("characters", characters_seen_by(member))),
        "connected": connected_members(campaign.pk),
        "waiting": readmission.waiting_in(campaign) if member.is_gm else [],
    }


@contextmanager
def refusal_as_message(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except (Malformed, Refusal, Stale) as error:
        messages.error(request, error.message)


@member_required
def members(request: HttpRequest, member: Membership) -> HttpResponse:
    return render(request, "campaign/members/list.html", company(member) | {"characters": characters_seen_by(member)})


@member_required
@require_POST
def rename(request: HttpRequest, member: Membership, member_id: int) -> HttpResponse:
    with refusal_as_message(request):
        services.rename(member, member_id, request.POST.get("name", ""))
    return redirect("members:list", member.campaign_id)


@gm_required
@require_POST
def set_role(request: HttpRequest, member: Membership, member_id: int) -> HttpResponse:
    with refusal_as_message(request):
        services.set_role(member, member_id, request.POST.get("role", ""))
    return redirect("members:list", member.campaign_id)


@member_required
@require_POST
def remove(request: HttpRequest, member: Membership, member_id: int) -> HttpResponse:
    with refusal_as_message(request):
        services.remove(member, member_id)
        if member_id == member.pk:
            messages.success(request, f"You have left {member.campaign}.")
            return redirect("accounts:home")
        messages.success(request, "Removed. The invitation is a new one, so the old link will not let them back in.")
    return redirect("members:list", member.campaign_id)


@gm_required
@require_POST
def hand_over(request: HttpRequest, member: Membership) -> HttpResponse:
    told = services.hand_over(member, request.POST.get("character", ""), request.POST.get("player", ""))
    messages.success(request, told)
    return redirect("members:list", member.campaign_id)
