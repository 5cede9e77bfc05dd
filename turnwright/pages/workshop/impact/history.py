"""Reads what the log and the ledgers hold about one rule, as one viewer may know it. It takes two queries."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from operator import or_
from typing import Any

from django.db.models import Q, TextField
from django.db.models.functions import Cast

from campaign.models import Campaign
from campaign.play.models import LedgerLine, LogEntry
from rules import OptionalRule, Viewer
from rules.events import Event
from rules.resource import Resource

BY_HAND = ("adjust", "amend")


@dataclass(frozen=True)
class Entry:
    revision: int
    session: int | None
    command: dict[str, Any]
    events: list[Event]
    """Only those that the viewer may read, and only such of their numbers."""


@dataclass(frozen=True)
class Movement:
    """A change to one of the rule's counters."""

    resource: str
    character: str
    """Empty for what the party shares."""
    session: int | None
    change: int
    how: str
    """`earned`, `spent`, `lost` or `corrected`."""


def counters_of(rule: OptionalRule[Any], viewer: Viewer) -> list[Resource]:
    return [each for each in rule.resources if not each.derived and (viewer.is_gm or not each.gm_only)]


def entries_about(campaign: Campaign, viewer: Viewer, rule: OptionalRule[Any]) -> Iterator[Entry]:
    """The database sifts by the events' text, which is the one way into JSON lists that both databases share."""
    names = [rule.id, "withdrawn", *(each.id for each in counters_of(rule, viewer) if each.shared)]
    mentions = reduce(or_, (Q(text__contains=f'"{name}"') for name in names))
    rows = LogEntry.objects.filter(campaign=campaign).counting().seen_by(viewer)
    rows = rows.alias(text=Cast("events", TextField())).filter(mentions).order_by("revision")
    found = list(rows.values_list("revision", "session", "command", "events"))
    # A fix takes back what a mistaken blow set off.
    secrets = (event.get("secrets", {}) for *_, stored in found for event in stored)
    withdrawn = {(int(entry), place) for each in secrets for entry, place in each.get("withdrawn", ())}
    for revision, session, command, stored in found:
        standing = (Event.model_validate(e) for place, e in enumerate(stored) if (revision, place) not in withdrawn)
        events = [event for event in standing if viewer.is_gm or not event.gm_only]
        for event in events:
            event.numbers = [number for number in event.numbers if viewer.is_gm or not number.secret]
            event.data |= event.secrets if viewer.is_gm else {}
        yield Entry(revision, session, command, events)


def shared_movements(entry: Entry, rule: OptionalRule[Any], viewer: Viewer) -> Iterator[Movement]:
    """What the party shares is in no ledger."""
    shared = {each.id for each in counters_of(rule, viewer) if each.shared}
    for data in (event.data for event in entry.events if event.data.get("resource") in shared):
        how = _how(rule, entry.command, data["change"], entry.command.get("actor", ""))
        yield Movement(data["resource"], "", entry.session, data["change"], how)


def own_movements(campaign: Campaign, viewer: Viewer, rule: OptionalRule[Any]) -> Iterator[Movement]:
    kept = [each.id for each in counters_of(rule, viewer) if not each.shared]
    lines = LedgerLine.objects.filter(campaign=campaign, resource__in=kept).counting().seen_by(viewer).exclude(change=0)
    columns = ("resource", "character", "session", "change", "entry__command")
    for resource, character, session, change, command in lines.values_list(*columns).iterator():
        yield Movement(resource, character, session, change, _how(rule, command, change, character))


def _how(rule: OptionalRule[Any], command: dict[str, Any], change: int, character: str) -> str:
    """Points are spent when their holder uses one of the rule's buttons or tick boxes, and otherwise lost."""
    if command["type"] in BY_HAND:
        return "corrected"
    if change > 0:
        return "earned"
    # The prefix also knows the buttons that an own rule no longer has.
    pressed = command["type"] in rule.commands or command["type"].startswith(f"{rule.id}:")
    ticked = any(command.get(name) for extension in rule.extensions for name in extension.fields.model_fields)
    return "spent" if (pressed or ticked) and command.get("actor", character) == character else "lost"
