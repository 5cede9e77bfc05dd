from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaign.access import gm_required
from campaign.characters.bestiary import search_bestiary
from campaign.models import Membership
from campaign.web.typed_fields import write_number
from rules.engine.catalogue import systems

MOST_FOUND = 8


@require_safe
@gm_required
def search(request: HttpRequest, member: Membership) -> HttpResponse:
    name = request.GET.get("name", "")[:120]
    found = [(entry, write_number(entry.level)) for entry in search_bestiary(member.campaign, name)[:MOST_FOUND]]
    level_word = systems()[member.campaign.system].foe_level_word
    return render(request, "combat/parts/found.html", {"found": found, "name": name, "level_word": level_word})
