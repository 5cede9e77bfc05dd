from typing import Any, Literal

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.text import slugify
from django.views.decorators.http import require_POST

from campaign.access import gm_required, member_required
from campaign.characters.collecting import sources_of
from campaign.characters.importers import MAX_BYTES, Unreadable, read_file
from campaign.characters.open_content.download import Unavailable, download, from_uploads
from campaign.characters.open_content.install import install_pack
from campaign.characters.open_content.packs import packs_for
from campaign.characters.past_imports import recent_batches
from campaign.characters.roster import characters_of
from campaign.models import Membership
from rules import RulesError
from rules.core.words import plural
from turnwright.pages.imports import taking_back
from turnwright.pages.imports.clashes import choices_in
from turnwright.pages.imports.columns import KINDS, chosen_columns, columns_of
from turnwright.pages.imports.filling import fill_in_stored_sheets
from turnwright.pages.imports.preview import preview_of
from turnwright.pages.imports.storing import store_parcel

TOO_LARGE = "This file is over 20 MB, which is more than Turnwright imports at once. Split it, or export less."

_MOST_UPLOADS = 10
_MOST_PROBLEMS = 2
_FORMATS = {
    "dnd4e": "Character Builder .dnd4e, Adventure Tools .monster, and spreadsheets of characters, creatures or powers",
    "dnd5e": "D&D Beyond, Foundry, 5etools, 5e-bits, Open5e and Improved Initiative JSON, and spreadsheets",
    "pf2e": "Pathbuilder 2e characters, Foundry characters, NPCs and spells, and spreadsheets",
}
_KINDS: dict[str, Literal["character", "creature"]] = {"character": "character", "creature": "creature"}


@member_required
def import_page(request: HttpRequest, member: Membership) -> HttpResponse:
    offered = packs_for(member.campaign) if member.is_gm else []
    characters = {character.creature_id: character for character in characters_of(member.campaign).defer("sheet")}
    context = {
        "member": member,
        "character": characters.get(request.GET.get("character", "")),
        "recent": recent_batches(member),
        "limit": str(MAX_BYTES),
        "too_large": TOO_LARGE,
        "formats": f"{_FORMATS[member.campaign.system]} (CSV, TSV, xlsx). Text and zips too, up to 20 MB each.",
        "packs": [(pack, sources_of(member.campaign).filter(slug=pack.slug).first()) for pack in offered],
    }
    return render(request, "pages/imports/page.html", context)


@require_POST
@member_required
def preview(request: HttpRequest, member: Membership) -> HttpResponse:
    upload = request.FILES.get("file")
    if upload is None:
        return JsonResponse({"message": "No file arrived. Choose it again."}, status=400)
    if (upload.size or 0) > MAX_BYTES:
        return JsonResponse({"message": TOO_LARGE}, status=413)
    kind = _KINDS.get(request.POST.get("kind", "")) if member.is_gm else "character"
    columns = chosen_columns(request.POST)
    try:
        reading = read_file(upload.read(), system=member.campaign.system, columns=columns, kind=kind)
        found = preview_of(member, reading, request.POST.dict())
    except (Unreadable, RulesError) as error:
        return JsonResponse({"message": str(error)}, status=400)
    problems = [] if found.characters or found.collections else found.skipped[:_MOST_PROBLEMS]
    context = {
        "reading": reading,
        "preview": found,
        "card": slugify(request.POST.get("card", "file")),
        "problems": problems,
        "remarks": [("Skipped", found.skipped[len(problems) :]), ("Assumed", reading.assumed)],
        "columns": columns_of(reading),
        "kinds": KINDS if member.is_gm and not reading.powers else None,
        "kind": kind,
        "correcting": columns is not None,
    }
    return render(request, "pages/imports/preview.html", context)


@require_POST
@member_required
def store(request: HttpRequest, member: Membership) -> HttpResponse:
    try:
        done = store_parcel(member, request.POST.get("parcel", ""), choices_in(request.POST))
    except RulesError as error:
        return JsonResponse({"message": error.message}, status=400)
    return JsonResponse({"kind": done.kind, "added": done.added, "updated": done.updated})


@member_required
def recent(request: HttpRequest, member: Membership) -> HttpResponse:
    return render(request, "pages/imports/recent.html", {"member": member, "recent": recent_batches(member)})


@require_POST
@member_required
def take_back(request: HttpRequest, member: Membership, batch: str) -> HttpResponse:
    try:
        messages.success(request, taking_back.take_back(member, batch))
    except RulesError as error:
        messages.error(request, error.message)
    return redirect("imports:page", member.campaign_id)


@require_POST
@gm_required
def open_content(request: HttpRequest, member: Membership, slug: str) -> HttpResponse:
    pack = next((pack for pack in packs_for(member.campaign) if pack.slug == slug), None)
    if pack is None:
        raise Http404
    context: dict[str, Any] = {"member": member, "pack": pack}
    uploads = [file for file in request.FILES.getlist("files") if (file.size or 0) <= MAX_BYTES]
    fetch = from_uploads(file.read() for file in uploads[:_MOST_UPLOADS]) if request.FILES else download
    try:
        creatures, powers = install_pack(member.campaign, pack, fetch)
    except Unavailable as error:
        context["problem"] = str(error)
    else:
        fill_in_stored_sheets(member.campaign)
        found = {"creature": creatures, "power": powers}
        counts = [plural(count, noun) for noun, count in found.items() if count]
        context["outcome"] = f"Imported {' and '.join(counts)}."
    return render(
        request, "pages/imports/pack.html", {**context, "source": sources_of(member.campaign).filter(slug=slug).first()}
    )


@member_required
def licence(request: HttpRequest, member: Membership, slug: str) -> HttpResponse:
    source = get_object_or_404(sources_of(member.campaign), slug=slug)
    return render(request, "pages/imports/licence.html", {"member": member, "source": source})
