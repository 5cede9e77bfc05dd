"""Finds the loops that a rule's own text shows. Those that depend on play are stopped by `rules.engine.agenda`."""

from collections.abc import Iterator
from typing import get_args

from rules.workshop.document import Path, RuleDocument
from rules.workshop.parts import Change, Crossing, Outcome, RollOn, RollTable, Trigger
from rules.workshop.wording import occasion


def find(document: RuleDocument) -> Iterator[tuple[Path, str]]:
    ending = _tables_that_can_end(document.tables)
    for index, table in enumerate(document.tables):
        if table.key not in ending:
            yield ("tables", index), f"Every row of {table.label} leads to another roll, so it would never end."
    # One that works only the first time cannot keep a loop going.
    live = [each for each in document.triggers if each.event in get_args(Crossing) and not each.first_in]
    does = {trigger.key: document.within_reach(trigger.outcomes) for trigger in live}
    for trigger in live:
        if chain := _way_back(trigger, live, does):
            steps = " → ".join(occasion(document, each) for each in chain)
            yield ("triggers", document.triggers.index(trigger)), f"This would set itself off for ever: {steps}."
            return


def _tables_that_can_end(tables: list[RollTable]) -> set[str]:
    ending: set[str] = set()
    for _ in tables:
        for table in tables:
            onward = ({each.table for each in row.outcomes if isinstance(each, RollOn)} for row in table.rows)
            if any(rolls <= ending for rolls in onward):
                ending.add(table.key)
    return ending


def _way_back(start: Trigger, triggers: list[Trigger], does: dict[str, list[Outcome]]) -> list[Trigger] | None:
    """A counter must also move back before it can reach the same value again."""
    chains, found = [[start]], None
    for chain in chains:
        for trigger in triggers:
            if any(_moves(outcome, trigger, toward=True) for outcome in does[chain[-1].key]):
                if trigger is start:
                    found = found or [*chain, start]
                elif all(known[-1] is not trigger for known in chains):
                    chains.append([*chain, trigger])
    rewinds = any(_moves(outcome, start, toward=False) for chain in chains for outcome in does[chain[-1].key])
    return found if rewinds else None


def _moves(outcome: Outcome, trigger: Trigger, *, toward: bool) -> bool:
    """Whether it takes the trigger's counter to its value or, if not `toward`, back from it."""
    if not isinstance(outcome, Change) or outcome.counter != trigger.counter:
        return False
    rising = trigger.event == "counter_rises"
    if outcome.kind != "set":
        return (outcome.kind == "gain") == (rising == toward)
    if isinstance(outcome.amount, int) and isinstance(trigger.reaches, int):
        return toward == (outcome.amount >= trigger.reaches if rising else outcome.amount <= trigger.reaches)
    return toward == (outcome.amount == trigger.reaches)
