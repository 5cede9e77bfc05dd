"""What came of a rule: things that it did, and rolls that it changed."""

from collections.abc import Iterator

from rules.events import Event
from rules.numbers import Explained
from rules.system import System

# By type of event: what it counts as, and the field that says how many.
_DEEDS = {
    "power_regained": ("Powers regained", ""),
    "action_saved": ("Actions saved for later", ""),
    "actions_drawn": ("Actions carried over and drawn", "count"),
    "action_granted": ("Actions granted", ""),
    "effect_added": ("Effects given", ""),
    "damaged": ("Damage dealt", "amount"),
    "healed": ("Hit points healed", "amount"),
    "temp_hp": ("Temporary hit points given", "amount"),
    "heroic_moment": ("Heroic moments", ""),
    "deaths_door": ("Death saves helped", ""),
    "improvised": ("Stunts improvised", ""),
    "reacted": ("Reactions taken", ""),
    "reaction_learnt": ("Reactions learnt", ""),
    "prompted": ("Prompts raised", ""),
}
_DEGREES = {"critical_success": "Saves that succeeded critically", "critical_failure": "Saves that failed critically"}


def added_by(rule_id: str, number: Explained) -> int:
    return sum(line.added or 0 for line in number.lines if line.rule == rule_id and line.counts)


def consequences(event: Event, rule_id: str, system: System) -> Iterator[tuple[str, int]]:
    if event.rule == rule_id:
        if deed := _DEEDS.get(event.type):
            yield deed[0], event.data.get(deed[1], 0) if deed[1] else 1
        if event.type == "saving_throw" and event.data.get("degree") in _DEGREES:
            yield _DEGREES[event.data["degree"]], 1
        if event.type == "attacked":
            yield "Attacks that missed" if event.data["outcome"] == "miss" else "Attacks that hit", 1
    if event.type == "attacked" and (turned := _turned(event, rule_id, system)):
        yield turned, 1
    for number in event.numbers:
        if number.label == "Damage" and (added := added_by(rule_id, number)):
            yield "Added to damage rolls" if added > 0 else "Taken off damage rolls", abs(added)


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
