"""Who is looking, and so what they may see and do. Every reading of a table, a log or a ledger asks here."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.events import Event, SeenEvent
from rules.numbers import Explained, Line
from rules.secrecy import gm_reading, players_reading
from rules.state import Creature


@dataclass(frozen=True)
class Viewer:
    is_gm: bool = False
    characters: frozenset[str] = frozenset()

    def sees(self, creature: Creature) -> bool:
        return self.is_gm or not creature.hidden

    def knows_numbers_of(self, creature: Creature) -> bool:
        return self.is_gm or creature.is_open

    def controls(self, creature: Creature) -> bool:
        return self.is_gm or (self.sees(creature) and bool({creature.id, creature.controller} & self.characters))

    def read(self, text: str) -> str:
        return gm_reading(text) if self.is_gm else players_reading(text)

    def read_number(self, number: Explained) -> Explained:
        lines = [Line(text=self.read(line.text), counts=line.counts) for line in number.lines]
        return Explained(label=self.read(number.label), total=number.total, lines=lines)

    def reads(self, events: Iterable[Event]) -> list[SeenEvent]:
        return [self._read_event(event) for event in events if self.is_gm or not event.gm_only]

    def _read_event(self, event: Event) -> SeenEvent:
        text = self.read(event.text)
        return SeenEvent(
            type=event.type,
            text=text[:1].upper() + text[1:] if text.startswith("something") else text,
            data=event.data | event.secrets if self.is_gm else event.data,
            numbers=[self.read_number(number) for number in event.numbers if self.is_gm or not number.secret],
            announce=event.announce,
            gm_only=event.gm_only,
            rolled=next((number.total for number in event.numbers[:1] if self.is_gm or not number.secret), None),
        )


GM = Viewer(is_gm=True)
ONLOOKER = Viewer()
