from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import include, path

from campaign.access import member_required
from campaign.models import Membership
from campaign.play.live.streams import stream_to_member
from campaign.play.live.sights import Sight
from campaign.play.services import note


def board(sight: Sight) -> str:
    return render_to_string(
        "bare.html#board", {"revision": sight.revision, "turn": sight.revision % 12, "rows": range(12)}
    )


@member_required
def page(request: HttpRequest, member: Membership) -> HttpResponse:
    if request.method == "POST":
        note(member.campaign, member.user, "Next turn.")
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
