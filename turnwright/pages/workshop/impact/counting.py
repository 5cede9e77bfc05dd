"""Adds up a rule's history."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any

from campaign.models import Campaign
from rules import GM, OptionalRule, Viewer
from rules.engine.catalogue import systems
from rules.events import Event
from rules.workshop.rule import WorkshopRule
from turnwright.pages.workshop.impact import history
from turnwright.pages.workshop.impact.consequences import added_by, consequences, credits


@dataclass
class Breakdown:
    """Amounts by column, both for each creature and for each session."""

    by_creature: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    by_session: dict[int | None, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))

    def add(self, creature: str, session: int | None, column: str, amount: int = 1) -> None:
        self.by_creature[creature][column] += amount
        self.by_session[session][column] += amount


@dataclass
class Rolls:
    """One table's results. Each roll adds its own odds to `expected`, with the bonus and the options that it had."""

    seen: Counter[str] = field(default_factory=Counter)
    expected: dict[str, float] = field(default_factory=lambda: defaultdict(float))


@dataclass
class Totals:
    activity: Breakdown = field(default_factory=Breakdown)
    counters: dict[str, Breakdown] = field(default_factory=lambda: defaultdict(Breakdown))
    rolls: dict[str, Rolls] = field(default_factory=lambda: defaultdict(Rolls))
    consequences: Counter[str] = field(default_factory=Counter)
    changes: dict[tuple[str, str], list[int]] = field(default_factory=lambda: defaultdict(list))
    """What its policies did, by the thing changed and the unit: the amount each time."""


def add_up(campaign: Campaign, viewer: Viewer, rule: OptionalRule[Any]) -> Totals:
    totals, system = Totals(), systems()[campaign.system]
    entries = list(history.entries_about(campaign, viewer, rule))
    movements = list(history.own_movements(campaign, viewer, rule, entries))
    # A table's odds can depend on a number that only the GM knows, and list results that players have yet to meet.
    has_secrets = viewer.read(rule.description) != GM.read(rule.description)
    for entry in entries:
        movements += history.shared_movements(entry, rule, viewer)
        for user in _users(entry, rule):
            totals.activity.add(user, entry.session, "uses")
        for event in entry.events:
            for place, number in enumerate(event.numbers):
                if added_by(rule.id, number):
                    totals.activity.add(_owner(event, place), entry.session, "changed")
            for label, amount in consequences(event, rule, system):
                totals.consequences[label] += amount
            for changed, unit, amount in credits(event, rule.id):
                totals.changes[changed, unit].append(amount)
                totals.activity.add(_doer(event, entry), entry.session, "changed")
            if event.rule == rule.id and "expected" in event.secrets:
                rolls = totals.rolls[_table_name(rule, event.data)]
                rolls.seen[event.data["result"]] += 1
                for result, chance in () if has_secrets else event.secrets["expected"]:
                    rolls.expected[result] += chance
    for each in movements:
        amount = each.change if each.how == "corrected" else abs(each.change)
        totals.counters[each.resource].add(each.character, each.session, each.how, amount)
    return totals


def _table_name(rule: OptionalRule[Any], roll: dict[str, Any]) -> str:
    """Today's, so that renaming a table does not split its history."""
    table = rule.document.tables.get(roll.get("table_key", "")) if isinstance(rule, WorkshopRule) else None
    return table.label if table else str(roll["table"])


def _users(entry: history.Entry, rule: OptionalRule[Any]) -> list[str]:
    """A button counts once, for who pressed it. Otherwise each creature that the rule did something to counts once.

    Points that merely come or go are no use of a rule, and nor is claiming what an earlier use has won.
    """
    deeds = [event for event in entry.events if event.rule == rule.id and "balance" not in event.data]
    if entry.command["type"] in ("answer", "dismiss"):
        deeds = [event for event in deeds if event.type not in ("power_regained", "healed", "answered", "dismissed")]
    named = (event.data.get("actor") or event.data.get("creature") for event in deeds if event.type != "effect_ended")
    users = list(dict.fromkeys(filter(None, named)))
    pressed = entry.command["type"] in rule.commands or entry.command["type"].startswith(f"{rule.id}:")
    return users[:1] if pressed or entry.command["type"] == "act" else users


def _doer(event: Event, entry: history.Entry) -> str:
    return str(event.data.get("source") or entry.command.get("actor") or event.data.get("creature") or "")


def _owner(event: Event, place: int) -> str:
    """Whose number it is. An attack is about its target, and so is the damage that follows."""
    label = event.numbers[place].label
    role = {"Attack": "actor", "Damage": "source", "Damage dealt": "source"}.get(label, "creature")
    return str(event.data.get(role) or "")
