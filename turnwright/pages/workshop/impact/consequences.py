"""What came of a rule: things that it did, and rolls that it changed."""

from collections.abc import Iterator
from typing import Any

from rules.core.words import amount_of, plural
from rules.events import Event
from rules.numbers import Explained
from rules.optional_rule import Figure, OptionalRule
from rules.system import System

# Events that any rule can cause. Each rule declares its own besides.
_FIGURES = {
    "power_regained": Figure("Powers regained"),
    "action_granted": Figure("Actions granted"),
    "effect_added": Figure("Effects given"),
    "damaged": Figure("Damage dealt", "amount"),
    "healed": Figure("Hit points healed", "amount"),
    "temp_hp": Figure("Temporary hit points given", "amount"),
    "reacted": Figure("Reactions taken"),
    "prompted": Figure("Prompts raised"),
}
_AMOUNTS = {"Damage": "damage rolls", "Damage dealt": "damage dealt", "Healing": "healing"}
_AMOUNTS |= {"Damage taken": "damage taken", "Damage in all": "damage taken"}
_DEGREES = {"critical_success": "Saves that succeeded critically", "critical_failure": "Saves that failed critically"}


def added_by(rule_id: str, number: Explained) -> int:
    return sum(line.added or 0 for line in number.lines if line.rule == rule_id and line.counts)


def consequences(event: Event, rule: OptionalRule[Any], system: System) -> Iterator[tuple[str, int]]:
    if event.rule == rule.id:
        if figure := rule.figures.get(event.type) or _FIGURES.get(event.type):
            yield figure.label, event.data.get(figure.amount, 0) if figure.amount else 1
        if event.type == "saving_throw" and event.data.get("degree") in _DEGREES:
            yield _DEGREES[event.data["degree"]], 1
        if event.type == "attacked":
            yield "Attacks that missed" if event.data["outcome"] == "miss" else "Attacks that hit", 1
    if event.type == "attacked" and (turned := _turned(event, rule.id, system)):
        yield turned, 1
    for number in event.numbers:
        if (what := _AMOUNTS.get(number.label)) and (added := added_by(rule.id, number)):
            yield f"Added to {what}" if added > 0 else f"Taken off {what}", abs(added)


def credits(event: Event, rule_id: str) -> Iterator[tuple[str, str, int]]:
    """What the rule's policies changed: the thing, the unit of the amount, and the amount."""
    return ((changed, unit, n) for rule, changed, unit, n in event.secrets.get("credits", ()) if rule == rule_id)


def in_words(changed: str, unit: str, amounts: list[int]) -> str:
    """As in “Added 41 damage on 6 critical hits”."""
    total, times = sum(amounts), plural(len(amounts), changed)
    if not unit:
        return f"Changed {times}"
    amount = amount_of(abs(total), unit)
    return f"Added {amount} on {times}" if total >= 0 else f"Took {amount} off {times}"


def _turned(event: Event, rule_id: str, system: System) -> str | None:
    """The same die is judged again without the rule. A viewer who lacks either number would learn it from this."""
    if len(event.numbers) != 2:
        return None
    attack, defense = event.numbers
    natural = event.data.get("natural")
    was = system.attack_outcome(natural, attack.total, defense.total)
    without = system.attack_outcome(
        natural, attack.total - added_by(rule_id, attack), defense.total - added_by(rule_id, defense)
    )
    if was == without or (was == "miss") != (event.data["outcome"] == "miss"):
        return None
    if "miss" in (was, without):
        return "Attacks turned into misses" if was == "miss" else "Attacks turned into hits"
    return "Hits turned into critical hits" if was == "critical" else "Critical hits turned into plain hits"
