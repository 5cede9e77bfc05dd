"""Reads what the log and the ledgers hold about one rule, as one viewer may know it. It takes two queries."""

from collections import Counter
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
from rules.core.corrections.lines import facts, taken_back
from rules.events import Event
from rules.resource import Resource

BY_HAND = ("adjust", "amend")
PAYING = ("react", "play_card", "cast")


@dataclass(frozen=True)
class Entry:
    revision: int
    session: int | None
    command: dict[str, Any]
    events: list[Event]
    """Only those that the viewer may read, and only such of their numbers."""
    taken_back: list[Event]
    """Those that a fix cancelled."""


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
    names = [rule.id, "withdrawn", "amended", *(each.id for each in counters_of(rule, viewer) if each.shared)]
    mentions = reduce(or_, (Q(text__contains=f'"{name}"') for name in names))
    rows = LogEntry.objects.filter(campaign=campaign).counting().seen_by(viewer)
    rows = rows.alias(text=Cast("events", TextField())).filter(mentions).order_by("revision")
    found = list(rows.values_list("revision", "session", "command", "events"))
    withdrawn = set(_cancelled({revision: stored for revision, *_, stored in found}))
    for revision, session, command, stored in found:
        standing = (Event.model_validate(e) for place, e in enumerate(stored) if (revision, place) not in withdrawn)
        events = [event for event in standing if viewer.is_gm or not event.gm_only]
        for event in events:
            event.numbers = [number for number in event.numbers if viewer.is_gm or not number.secret]
            event.data |= event.secrets if viewer.is_gm else {}
        undone = [Event.model_validate(e) for place, e in enumerate(stored) if (revision, place) in withdrawn]
        yield Entry(revision, session, command, events, undone)


def _cancelled(entries: dict[int, list[dict[str, Any]]]) -> Iterator[tuple[int, int]]:
    """Entry and place of each event that a fix took back: a blow, the attack behind it, and what it set off."""
    fixes = [event.get("secrets", {}) for stored in entries.values() for event in stored]
    yield from taken_back(event for stored in entries.values() for event in stored)
    for revision, lines in {int(each["entry"]): each["standing"] for each in fixes if each.get("standing")}.items():
        events = [Event.model_validate(each) for each in entries.get(revision, ())]
        fixed = (place for place, event in enumerate(events) if event.type == lines[0]["kind"])
        gone = [place for place, line in zip(fixed, lines, strict=False) if line.get("cancelled")]
        spared = {facts(events[place])["creature"] for place in gone}
        attacks = (
            at for at, event in enumerate(events) if event.type == "attacked" and facts(event)["creature"] in spared
        )
        yield from ((revision, place) for place in (*gone, *attacks))


def shared_movements(entry: Entry, rule: OptionalRule[Any], viewer: Viewer) -> Iterator[Movement]:
    """Read from the log, because the first release gave what the party shares no ledger."""
    shared = {each.id for each in counters_of(rule, viewer) if each.shared}
    for data in (event.data for event in entry.events if event.data.get("resource") in shared):
        how = _how(rule, entry.command, data["change"], entry.command.get("actor", ""))
        yield Movement(data["resource"], "", entry.session, data["change"], how)


def own_movements(
    campaign: Campaign, viewer: Viewer, rule: OptionalRule[Any], entries: list[Entry]
) -> Iterator[Movement]:
    """Without points that a fix took back, and without the lines that took them back."""
    undone = (facts(event) | {"at": entry.revision} for entry in entries for event in entry.taken_back)
    points = [each for each in undone if {"creature", "resource", "change"} <= each.keys()]
    left_out = Counter((each["at"], each["creature"], each["resource"], each["change"]) for each in points)
    left_out.update((0, each["creature"], each["resource"], -each["change"]) for each in points)
    kept = [each.id for each in counters_of(rule, viewer) if not each.shared]
    lines = LedgerLine.objects.filter(campaign=campaign, resource__in=kept).counting().seen_by(viewer).exclude(change=0)
    columns = ("resource", "character", "session", "change", "entry__command", "entry__revision")
    for resource, character, session, change, command, revision in lines.values_list(*columns).iterator():
        if left_out[line := (0 if command["type"] == "amend" else revision, character, resource, change)]:
            left_out[line] -= 1
        else:
            yield Movement(resource, character, session, change, _how(rule, command, change, character))


def _how(rule: OptionalRule[Any], command: dict[str, Any], change: int, character: str) -> str:
    """Points are spent when their holder uses one of the rule's buttons or tick boxes, and otherwise lost."""
    if command["type"] in BY_HAND:
        return "corrected"
    if change > 0:
        return "earned"
    # The prefix also matches buttons that have since been removed from a campaign's own rule.
    pressed = command["type"] in rule.commands or command["type"].startswith(f"{rule.id}:")
    ticked = any(command.get(name) for extension in rule.extensions for name in extension.fields.model_fields)
    pressed = pressed or command["type"] in PAYING
    return "spent" if (pressed or ticked) and command.get("actor", character) == character else "lost"
