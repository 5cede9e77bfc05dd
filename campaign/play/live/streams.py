"""What a view returns to start a stream."""

from collections.abc import Hashable

from django.contrib.sessions.models import Session
from django.http import HttpRequest, HttpResponse

from campaign.accounts.tokens import digest
from campaign.models import ApiToken, Campaign, Membership
from campaign.play.live.drawing import frames
from campaign.play.live.watchers import COMMENT, Grant, Render, Screen, Watcher

HANDOVER = "turnwright.watchers"


def stream_to_member(request: HttpRequest, member: Membership, render: Render, *arguments: Hashable) -> HttpResponse:
    """Sends `render(snapshot, *arguments)` now and after every change, for as long as this sign-in lasts."""
    grant = Grant(Session, "session_key", request.session.session_key)
    return _hand_over(request, Watcher(member.campaign_id, member, grant, Screen(render, arguments)))


def stream_to_program(request: HttpRequest, member: Membership, token: str, render: Render) -> HttpResponse:
    grant = Grant(ApiToken, "digest", digest(token))
    return _hand_over(request, Watcher(member.campaign_id, member, grant, Screen(render), heartbeat=COMMENT))


def stream_to_display(request: HttpRequest, campaign: Campaign, render: Render, *arguments: Hashable) -> HttpResponse:
    """Lasts until the campaign's display link is changed."""
    grant = Grant(Campaign, "display_key", campaign.display_key)
    return _hand_over(request, Watcher(campaign.pk, None, grant, Screen(render, arguments)))


def _hand_over(request: HttpRequest, watcher: Watcher) -> HttpResponse:
    # nginx holds a response back until it is complete, unless told not to.
    headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
    response = HttpResponse(content_type="text/event-stream; charset=utf-8", headers=headers)
    # A page that was opened before an upgrade may know only whole screens.
    watcher.takes_parts = "parts" in request.GET
    handover = getattr(request, "scope", {}).get(HANDOVER)
    if handover is None:
        # Django's test client and `runserver` bypass the wrapper. They get the first frame and no more.
        drawn = frames(watcher.campaign_id, [watcher])
        response.content = b"".join(frame.event() for _, frame in drawn if frame)
    elif request.method == "GET":
        handover.append(watcher)
    return response
