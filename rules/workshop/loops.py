"""Finds the loops that a rule's own text shows. Those that depend on play are stopped by `rules.engine.agenda`."""

from collections.abc import Iterator

from rules.mechanics.events import CounterRises
from rules.mechanics.kinds.roll_tables import RollTable
from rules.mechanics.kinds.triggers import Triggered
from rules.mechanics.language import OutcomeBlock
from rules.mechanics.outcomes.resources import Gain
from rules.mechanics.outcomes.tables import RollOn
from rules.mechanics.sentences import in_words
from rules.workshop.document import Path, RuleDocument

_SETS_OFF = {"damage": ("damaged",), "heal": ("healed",), "save": ("saves", "rolls")}
"""By kind of outcome, the events that it always brings about for its recipient."""


def find(document: RuleDocument) -> Iterator[tuple[Path, str]]:
    ending = _tables_that_can_end(list(document.tables.values()))
    for index, table in enumerate(document.mechanics):
        if isinstance(table, RollTable) and table.key not in ending:
            yield ("mechanics", index), f"Every row of {table.label} leads to another roll, so it would never end."
    # One that works only the first time, or only if something holds, may well stop.
    live = {
        index: each
        for index, each in enumerate(document.mechanics)
        if isinstance(each, Triggered) and not each.first_in and not each.only_if
    }
    does = {index: [o for o in document.within_reach(each.then) if not o.only_if] for index, each in live.items()}
    for index in live:
        if chain := _way_back(index, live, does):
            steps = " → ".join(in_words(live[each].when, document.labels) for each in chain)
            yield ("mechanics", index), f"This would set itself off for ever: {steps}."
            return


def _tables_that_can_end(tables: list[RollTable]) -> set[str]:
    ending: set[str] = set()
    for _ in tables:
        for table in tables:
            onward = ({o.table for o in row.then if isinstance(o, RollOn) and not o.only_if} for row in table.rows)
            if any(rolls <= ending for rolls in onward):
                ending.add(table.key)
    return ending


def _way_back(start: int, triggers: dict[int, Triggered], does: dict[int, list[OutcomeBlock]]) -> list[int] | None:
    """A counter must also move back before it can reach the same value again."""
    chains, found = [[start]], None
    for chain in chains:
        for index, trigger in triggers.items():
            if _sets_off(triggers[chain[-1]], does[chain[-1]], trigger):
                if index == start:
                    found = found or [*chain, start]
                elif all(known[-1] != index for known in chains):
                    chains.append([*chain, index])
    if not isinstance(when := triggers[start].when, CounterRises):
        return found
    rewinds = any(_moves(outcome, when, toward=False) for chain in chains for outcome in does[chain[-1]])
    return found if rewinds else None


def _sets_off(first: Triggered, within_reach: list[OutcomeBlock], second: Triggered) -> bool:
    if isinstance(second.when, CounterRises):
        return any(_moves(outcome, second.when, toward=True) for outcome in within_reach)
    sure = (each for each in first.then if each.whom.kind == "them" and not each.only_if)
    return second.who in (first.who, "anyone") and any(second.when.kind in _SETS_OFF.get(o.kind, ()) for o in sure)


def _moves(outcome: OutcomeBlock, when: CounterRises, *, toward: bool) -> bool:
    """Whether it takes the trigger's counter to its value or, if not `toward`, back from it."""
    if not isinstance(outcome, Gain) or outcome.resource != when.counter:
        return False
    rising = when.direction > 0
    if outcome.sign:
        return (outcome.sign > 0) == (rising == toward)
    if isinstance(outcome.amount, int) and isinstance(when.reaches, int):
        return toward == (outcome.amount >= when.reaches if rising else outcome.amount <= when.reaches)
    return toward == (outcome.amount == when.reaches)
