"""The log since a line, with some creatures as they were around each entry."""

from collections.abc import Collection
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from rules.core.corrections.lines import Line, as_fixed, headline
from rules.core.damage.aftermath import Aftermath, Cause
from rules.engine.past import Past, Record
from rules.errors import Refusal
from rules.state import Document

MAX_ENTRIES = 5000
RELEASED_EFFECTS: dict[Cause, str] = {"dropped": "fall_effects", "died": "fall_effects", "bloodied": "bloodied_effects"}
"""Version 1 kept only these of a blow's aftermath."""


class Mark(NamedTuple):
    """A blow, by its entry and its place there, and one thing that it did to a creature."""

    entry: str
    place: int
    creature: str
    cause: Cause

    def __str__(self) -> str:
        return "/".join(map(str, self))


@dataclass(frozen=True)
class Moment:
    record: Record
    before: dict[str, Document | None]
    after: dict[str, Document | None]


@dataclass
class History:
    moments: list[Moment] = field(default_factory=list)
    """Oldest first. Fixes of damage and healing are left out, since `fixes` puts each where it belongs."""
    fixes: dict[str, list[Line]] = field(default_factory=dict)
    records: dict[str, Record] = field(default_factory=dict)
    caused_by_fixes: dict[str, Aftermath] = field(default_factory=dict)

    def aftermath(self, mark: Mark) -> Aftermath:
        if str(mark) in self.caused_by_fixes:
            return self.caused_by_fixes[str(mark)]
        secrets = self.records[mark.entry].events[mark.place].secrets
        released = {"effects": secrets.get(RELEASED_EFFECTS.get(mark.cause, ""), [])}
        return Aftermath(**{"entry": mark.entry} | secrets.get("aftermath", {}).get(mark.cause, released))

    def is_in_this_fight(self, mark: Mark) -> bool:
        later = (record for entry, record in self.records.items() if int(entry) > int(mark.entry))
        return not any(event.type == "encounter_ended" for record in later for event in record.events)


def read_history(past: Past, now: Document, entry: str, creatures: Collection[str]) -> History:
    """Begins before `entry` if a later fix reached further back, since the tables between are then wrong."""
    history, earliest, after = History(), int(entry), _copied(now, creatures)
    for record, table in islice(past.rewind(), MAX_ENTRIES):
        before, history.records[record.id] = _copied(table, creatures), record
        if (fix := headline(record)) and (lines := as_fixed(fix)) and lines[0].kind != "effect_added":
            history.fixes.setdefault(fix.secrets["entry"], lines)
            earliest = min(earliest, int(fix.secrets["entry"]))
            for mark, caused in fix.secrets.get("caused", {}).items():
                history.caused_by_fixes.setdefault(mark, Aftermath(**{"entry": record.id} | caused))
        else:
            history.moments.append(Moment(record, before, after))
        if int(record.id) <= earliest:
            history.moments.reverse()
            return history
        after = before
    raise Refusal("That line is too far back to work out what would have happened. Adjust the hit points instead.")


def _copied(table: Document, creatures: Collection[str]) -> dict[str, Document | None]:
    return {each: deepcopy(table.get("creatures", {}).get(each)) for each in creatures}
