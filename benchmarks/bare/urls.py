from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import include, path

from campaign.access import member_required
from campaign.models import Membership
from campaign.play.live.relay import publish
from campaign.play.live.snapshots import ViewerSnapshot
from campaign.play.live.streams import stream_to_member
from campaign.play.writing import lock_table

CREATURES = [
    {
        "name": f"Creature {number}",
        "initiative": 25 - number,
        "hp": 30,
        "max_hp": 40,
        "conditions": ["Slowed"] if number % 2 else [],
    }
    for number in range(12)
]


def board(snapshot: ViewerSnapshot) -> str:
    return render_to_string("bare.html#board", {"revision": snapshot.revision, **snapshot.table.row.document})


@transaction.atomic
def next_turn(member: Membership) -> None:
    table = lock_table(member.campaign)
    table.revision += 1
    table.document = {"creatures": CREATURES, "turn": table.revision % len(CREATURES)}
    table.save()
    publish(table.pk)


@member_required
def page(request: HttpRequest, member: Membership) -> HttpResponse:
    if request.method == "POST":
        next_turn(member)
        return HttpResponse(status=204)
    return render(request, "bare.html")


@member_required
def stream(request: HttpRequest, member: Membership) -> HttpResponse:
    return stream_to_member(request, member, board)


urlpatterns = [
    path("bare/<campaign_id>/", page),
    path("bare/<campaign_id>/stream/", stream),
    path("", include("turnwright.urls")),
]
