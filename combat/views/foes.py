from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaign.access import gm_required
from campaign.characters.bestiary import search_bestiary
from campaign.characters.sheets.stat_block import level_in_words
from campaign.models import Membership

MOST_FOUND = 8


@require_safe
@gm_required
def search(request: HttpRequest, member: Membership) -> HttpResponse:
    name = request.GET.get("name", "")[:120]
    entries = search_bestiary(member.campaign, name)[:MOST_FOUND]
    found = [(each, level_in_words(each.read_sheet(), member.campaign.system, is_character=False)) for each in entries]
    return render(request, "combat/parts/found.html", {"found": found, "name": name})
