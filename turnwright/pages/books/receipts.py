"""What a form just did, shown once on the next page with a button that undoes all of it."""

from typing import Any

from django.db import transaction
from django.http import HttpRequest

from campaign.models import Membership
from campaign.play.log import latest_revision
from campaign.play.replies import Reply
from campaign.play.services import perform
from campaign.play.writing import lock_table
from rules import Stale

MAX_LINES = 12


def keep_receipt(request: HttpRequest, member: Membership, replies: list[Reply]) -> None:
    if replies:
        lines = [event.text for reply in replies for event in reply.events]
        if len(lines) > MAX_LINES:
            lines[MAX_LINES - 1 :] = ["The rest is in the log."]
        request.session[_key(member)] = {"lines": lines, "first": replies[0].entry, "last": replies[-1].entry}


def take_receipt(request: HttpRequest, member: Membership) -> dict[str, Any] | None:
    receipt: dict[str, Any] | None = request.session.pop(_key(member), None)
    return receipt


@transaction.atomic
def undo_together(member: Membership, first: str, last: str) -> Reply:
    """Never takes anyone's later play with it."""
    lock_table(member.campaign)
    if str(latest_revision(member.campaign)) != last:
        raise Stale(
            "That is no longer the latest action, so nothing was undone. The table’s log can undo further back."
        )
    return perform(member.campaign, member.user, {"type": "undo", "entry": first, "through": first != last})


def _key(member: Membership) -> str:
    return f"receipt-{member.campaign_id}"
