"""What a command answers, and how a repeat of its `key` gets the same answer."""

import json
from dataclasses import dataclass
from hashlib import blake2b
from typing import Any
from uuid import UUID

from campaign.models import Membership
from campaign.play.models import LogEntry
from rules import Stale
from rules.events import SeenEvent


@dataclass(frozen=True)
class Reply:
    revision: int
    entry: str
    result: dict[str, Any]
    events: list[SeenEvent]
    awaits_approval: bool = False
    """Nothing was done yet: `result["prompt"]` waits for the GM."""


def reply_to(entry: LogEntry, result: dict[str, Any], awaits_approval: bool) -> Reply:
    return Reply(entry.revision, entry.entry_id, result, entry.sent_as.reads(entry.parsed_events), awaits_approval)


def key_of(member: Membership, command: dict[str, Any]) -> UUID | None:
    key = command.get("key")
    return UUID(_digest([member.user_id, key])) if key and isinstance(key, str) else None


def receipt_for(command: dict[str, Any], result: dict[str, Any], awaits_approval: bool) -> dict[str, Any]:
    return {"body": _digest(command), "result": result, "waits": awaits_approval}


def first_reply(member: Membership, key: UUID, command: dict[str, Any]) -> Reply | None:
    earlier = LogEntry.objects.filter(campaign=member.campaign_id, key=key)
    if not earlier.exists():
        return None
    entry = earlier.get()
    if entry.receipt["body"] != _digest(command):
        raise Stale("That key was already used for another command, so nothing was done.")
    return reply_to(entry, entry.receipt["result"], entry.receipt["waits"])


def _digest(value: Any) -> str:
    return blake2b(json.dumps(value, sort_keys=True).encode(), digest_size=16).hexdigest()
