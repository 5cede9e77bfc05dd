"""Notes which of a table's fields are read, and tells which differ between two tables."""

from collections.abc import Hashable, Iterable, Iterator
from contextvars import ContextVar
from typing import Any

from rules.fields import Model
from rules.state import Creature, Encounter, Keeper, Table, follow

Key = str | tuple[str, ...]
"""A field's name, or the path of something that a rule remembers."""
Values = dict[Key, Any]
Snapshot = dict[Hashable, Values]
"""By owner: the table itself, its encounter, or a creature's id."""
Reads = set[tuple[int, Key]]

reading: ContextVar[Reads | None] = ContextVar("reading", default=None)


class Watch:
    """From now on the table is read-only. A set of its fields is a number, with one of `bits` for each."""

    def __init__(self, table: Table, bits: dict[tuple[Hashable, Key], int], earlier: Snapshot) -> None:
        models: dict[Hashable, Model | None] = {Table: table, Encounter: table.encounter}
        models.update(table.creatures.items())
        self._bits, self._owners = bits, {id(model): owner for owner, model in models.items() if model}
        self._differences: dict[int, tuple[object, int]] = {}
        self.snapshot: Snapshot = {}
        for owner, model in models.items():
            if model:
                values = _values(model)
                self.snapshot[owner] = earlier[owner] if earlier.get(owner) == values else values
                object.__setattr__(model, "__class__", _WATCHED[type(model)])

    def fields(self, reads: Reads) -> int:
        return self._as_number((self._owners[model], key) for model, key in reads if model in self._owners)

    def changed_since(self, snapshot: Snapshot) -> int:
        if id(snapshot) not in self._differences:
            changed = 0
            for owner in snapshot.keys() | self.snapshot.keys():
                if (then := snapshot.get(owner)) is not (now := self.snapshot.get(owner)):
                    changed |= self._as_number((owner, key) for key in _differing(then or {}, now or {}))
            # Holding the snapshot keeps its id from being used again.
            self._differences[id(snapshot)] = snapshot, changed
        return self._differences[id(snapshot)][1]

    def _as_number(self, fields: Iterable[tuple[Hashable, Key]]) -> int:
        bits = self._bits
        return sum(bits.get(field) or bits.setdefault(field, 1 << len(bits)) for field in fields)


def _values(model: Model) -> Values:
    values: Values = {}
    values.update(vars(model).items())
    if isinstance(model, Table):
        # What is inside these two has owners of its own.
        values.update(creatures=list(model.creatures), encounter=bool(model.encounter))
    if isinstance(model, Keeper):
        values.update((("slots", key), value) for key, value in model.slots.items())
        values.update((("tallies", span, key), n) for span, each in model.tallies.items() for key, n in each.items())
    return values


def _differing(then: Values, now: Values) -> Iterator[Key]:
    yield from then.keys() - now.keys()
    yield from (key for key, value in now.items() if key not in then or (value is not then[key] and value != then[key]))


def _watched(model: type[Model]) -> type[Model]:
    def noted(name: str) -> property:
        def read(watched: Model) -> Any:
            if (reads := reading.get()) is not None:
                reads.add((id(watched), name))
            return watched.__dict__[name]

        return property(read)

    def remembered(watched: Keeper, *path: str) -> Any:
        if (reads := reading.get()) is not None:
            reads.add((id(watched), path))
        return follow(watched.__dict__, path)

    subclass = type(model.__name__, (model,), {"__module__": __name__, "remembered": remembered})
    for name in model.model_fields.keys() - {"id"}:
        setattr(subclass, name, noted(name))
    return subclass


_WATCHED: dict[type[Model], type[Model]] = {model: _watched(model) for model in (Table, Encounter, Creature)}
