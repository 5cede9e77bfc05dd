"""Characters' ledgers, as one viewer may read them."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from campaign.models import Campaign
from campaign.play.models import LedgerLine, LedgerLines
from rules import Viewer


@dataclass(frozen=True)
class SeenLine:
    character: str
    resource: str
    change: int
    balance: int
    reason: str
    session: int | None
    entry: str
    at: datetime
    game_date: str


def lines_for(campaign: Campaign, viewer: Viewer, character: str = "", resource: str = "") -> LedgerLines:
    """Oldest first, without what was undone. Pass a page of them to `read_lines`."""
    lines = LedgerLine.objects.filter(campaign=campaign).counting().seen_by(viewer)
    if character:
        lines = lines.filter(character=character)
    if resource:
        lines = lines.filter(resource=resource)
    unread = (f"entry__{name}" for name in ("command", "events", "dice", "reverse_patch", "receipt"))
    return lines.select_related("entry").defer(*unread).order_by("id")


def read_lines(lines: Iterable[LedgerLine], viewer: Viewer) -> list[SeenLine]:
    return [
        SeenLine(
            character=line.character,
            resource=line.resource,
            change=line.change,
            balance=line.balance,
            reason=viewer.read(line.reason),
            session=line.session,
            entry=line.entry.entry_id,
            at=line.entry.at,
            game_date=line.game_date,
        )
        for line in lines
    ]
