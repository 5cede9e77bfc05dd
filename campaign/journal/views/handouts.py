from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaign.access import gm_required
from campaign.journal.handouts import show_entry
from campaign.journal.views.entries import entry_for
from campaign.models import Membership


@require_POST
@gm_required
def show_to_the_table(request: HttpRequest, member: Membership, entry_id: str) -> HttpResponse:
    entry = entry_for(member, entry_id)
    show_entry(member, entry, to=None)
    messages.success(request, f"“{entry.title}” is on the display and the players’ phones.")
    return redirect(entry)
