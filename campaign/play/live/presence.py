"""Which members have a screen open, in any server process. Each process says so of its own, again and again."""

from collections.abc import Iterable
from secrets import token_hex
from time import monotonic

from campaign.play.live import relay

PROCESS = token_hex(4)
BELIEVED_SECONDS = 40

_heard: dict[str, dict[str, tuple[float, set[int]]]] = {}


def connected_members(campaign_id: str) -> set[int]:
    """Primary keys of memberships."""
    reports = list(_heard.get(campaign_id, {}).values())
    return {member for until, members in reports if until > monotonic() for member in members}


def report(campaign_id: str, members: Iterable[int]) -> str:
    """Records who is connected to this process, and gives the message that tells the others."""
    words = [campaign_id, PROCESS, *map(str, members)]
    hear(*words)
    return " ".join([relay.PRESENT, *words])


def hear(campaign_id: str, process: str, *members: str) -> None:
    _heard.setdefault(campaign_id, {})[process] = (monotonic() + BELIEVED_SECONDS, set(map(int, members)))


def forget_the_absent() -> None:
    for campaign_id in [each for each in _heard if not connected_members(each)]:
        del _heard[campaign_id]
