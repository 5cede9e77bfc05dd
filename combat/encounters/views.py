from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from campaign.access import gm_required
from campaign.characters.bestiary import bestiary_of
from campaign.characters.searching import found_creatures
from campaign.models import Membership
from combat.encounters import services
from combat.encounters.forms import Builder, EncounterForm
from combat.encounters.gauge import who_is_present
from combat.encounters.models import Group, PreparedEncounter
from rules import RulesError


def _find(member: Membership, key: int) -> PreparedEncounter:
    return get_object_or_404(services.encounters_of(member.campaign), pk=key)


def _builder(member: Membership, key: int, problems: list[str]) -> dict[str, Any]:
    encounter, present = _find(member, key), who_is_present(member.campaign)
    return {
        "member": member,
        "encounter": encounter,
        "builder": Builder(None, encounter, member.campaign.system),
        "present": present,
        "gauge": present.gauge(encounter.groups.all()),
        "problems": problems,
    }


@never_cache
@gm_required
def encounter_list(request: HttpRequest, member: Membership) -> HttpResponse:
    present = who_is_present(member.campaign)
    rows = [(each, present.gauge(each.groups.all())) for each in services.encounters_of(member.campaign)]
    context = {"member": member, "rows": rows, "present": present}
    return render(request, "encounters/list.html", context)


@require_POST
@gm_required
def new(request: HttpRequest, member: Membership) -> HttpResponse:
    form = EncounterForm(request.POST, instance=PreparedEncounter(campaign=member.campaign))
    if not form.is_valid():
        messages.error(request, "Give the encounter a name, of up to 120 characters.")
        return redirect("encounters:list", member.campaign_id)
    return redirect("encounters:edit", member.campaign_id, form.save().pk)


@never_cache
@gm_required
def edit(request: HttpRequest, member: Membership, key: int) -> HttpResponse:
    typed = {}
    problems: list[str] = []
    if request.method == "POST":
        builder = Builder(request.POST, _find(member, key), member.campaign.system)
        problems, typed = builder.save(), {"builder": builder}
        if "HX-Request" in request.headers:
            return render(request, "encounters/gauge.html", _builder(member, key, problems))
        if not problems and "start" in request.POST:
            return _start(request, member, key)
        if not problems:
            return redirect("encounters:list", member.campaign_id)
    context = _builder(member, key, problems) | typed | found_creatures(request, member.campaign)
    return render(request, "encounters/edit.html", context)


@require_POST
@gm_required
def add(request: HttpRequest, member: Membership, key: int, entry: int) -> HttpResponse:
    problems = []
    try:
        services.add_foe(_find(member, key), get_object_or_404(bestiary_of(member.campaign), pk=entry))
    except RulesError as error:
        problems.append(error.message)
    return render(request, "encounters/foes.html", _builder(member, key, problems))


@require_POST
@gm_required
def remove(request: HttpRequest, member: Membership, key: int, group: int) -> HttpResponse:
    Group.objects.filter(encounter=_find(member, key), pk=group).delete()
    return render(request, "encounters/foes.html", _builder(member, key, []))


@require_POST
@gm_required
def start(request: HttpRequest, member: Membership, key: int) -> HttpResponse:
    return _start(request, member, key)


def _start(request: HttpRequest, member: Membership, key: int) -> HttpResponse:
    try:
        services.start(member, _find(member, key), join=request.POST.get("start") == "join")
    except RulesError as error:
        messages.error(request, error.message)
        return redirect("encounters:edit", member.campaign_id, key)
    return redirect("combat:table", member.campaign_id)


@require_POST
@gm_required
def copy(request: HttpRequest, member: Membership, key: int) -> HttpResponse:
    return redirect("encounters:edit", member.campaign_id, services.copy_encounter(_find(member, key)).pk)


@require_POST
@gm_required
def delete(request: HttpRequest, member: Membership, key: int) -> HttpResponse:
    encounter = _find(member, key)
    encounter.delete()
    messages.success(request, f"Deleted {encounter.name}.")
    return redirect("encounters:list", member.campaign_id)
