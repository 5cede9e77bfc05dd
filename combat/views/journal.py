"""The journal beside the table."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaign.access import member_required
from campaign.journal import reading
from campaign.journal.markdown import excerpt
from campaign.journal.models import Entry
from campaign.models import Membership
from combat.views.handouts import players_of
from rules.fields import one_line

MOST_LISTED = 30


@require_safe
@never_cache
@member_required
def beside_the_table(request: HttpRequest, member: Membership) -> HttpResponse:
    """One entry, or else those that a search finds."""
    words, entry_id = (one_line(request.GET.get(name, "")) for name in ("q", "entry"))
    if entry := Entry.objects.seen_by(member).filter(pk=entry_id).first():
        return _entry(request, member, entry)
    found = list(reading.search(member, words)[: MOST_LISTED + 1])
    context = {
        "member": member,
        "words": words,
        "entries": [(each, excerpt(each.text, words)) for each in found[:MOST_LISTED]],
        "has_more": len(found) > MOST_LISTED,
    }
    return render(request, "combat/journal/found.html", context)


def _entry(request: HttpRequest, member: Membership, entry: Entry) -> HttpResponse:
    context: dict[str, object] = {
        "member": member,
        "entry": entry,
        "text": reading.render_for(member, entry.text),
        "pictures": reading.pictures_seen_by(member).filter(entry=entry),
    }
    if member.is_gm:
        context |= {"gm_text": reading.render_for(member, entry.gm_text), "players": players_of(member)}
    return render(request, "combat/journal/entry.html", context)
