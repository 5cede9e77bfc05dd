"""What a form just did, shown once on the next page with a button that undoes all of it."""

from typing import Any

from django.http import HttpRequest

from campaign.models import Membership
from campaign.play.replies import Reply

MAX_LINES = 12


def keep_receipt(request: HttpRequest, member: Membership, replies: list[Reply]) -> None:
    if replies:
        lines = [event.text for reply in replies for event in reply.events]
        if len(lines) > MAX_LINES:
            lines[MAX_LINES - 1 :] = ["The rest is in the log."]
        request.session[_key(member)] = {"lines": lines, "entry": replies[-1].entry}


def take_receipt(request: HttpRequest, member: Membership) -> dict[str, Any] | None:
    receipt: dict[str, Any] | None = request.session.pop(_key(member), None)
    return receipt


def _key(member: Membership) -> str:
    return f"receipt-{member.campaign_id}"
