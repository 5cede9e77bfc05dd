"""Pasting stat blocks. The text is read again each time, so what is stored is what stood beside it."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaign.access import gm_required
from campaign.characters.bestiary import bestiary_of
from campaign.characters.import_keys import creatures_in
from campaign.characters.importers import Unreadable
from campaign.characters.reimporting import Choices
from campaign.characters.spell_library import pasted_creatures
from campaign.models import Membership
from rules import RulesError
from rules.engine.catalogue import systems
from rules.mechanics.reader.coverage import coverage
from turnwright.pages.imports.preview import found_many
from turnwright.pages.imports.storing import store_parcel


def _read(member: Membership, text: str, *, store: bool) -> dict[str, Any]:
    context: dict[str, Any] = {"member": member, "pasted": text}
    if not text.strip():
        return context | ({"problem": "Paste a stat block first."} if store else {})
    try:
        reading = pasted_creatures(member.campaign, text)
        creatures = creatures_in(reading)
        found = found_many(member, "creatures", creatures, reading.format)
        for parcel in found.parcels if store else ():
            store_parcel(member, parcel.token, Choices(others=False))
    except (Unreadable, RulesError) as error:
        return context | {"problem": str(error)}
    return context | {
        "found": found,
        "remarks": [("Skipped", reading.skipped), ("Assumed", reading.assumed)],
        "cards_read": coverage(systems()[member.campaign.system], member.campaign.edition, list(creatures.values())),
        "stored": list(creatures) if store else [],
    }


@gm_required
def paste(request: HttpRequest, member: Membership) -> HttpResponse:
    context = _read(member, request.POST.get("pasted", ""), store=request.method == "POST")
    if keys := context.get("stored"):
        messages.success(request, f"The bestiary has {context['found'].title} from that text.")
        if len(keys) == 1:
            entry = bestiary_of(member.campaign).get(import_key=keys[0])
            return redirect("bestiary:detail", member.campaign_id, entry.pk)
        return redirect("bestiary:list", member.campaign_id)
    return render(request, "pages/imports/paste.html", context)


@require_POST
@gm_required
def pasted(request: HttpRequest, member: Membership) -> HttpResponse:
    """What stands beside the text. The tracker also stores through it, since its page must stay."""
    context = _read(member, request.POST.get("pasted", ""), store="keep" in request.POST)
    return render(request, "pages/imports/pasted.html", context)
