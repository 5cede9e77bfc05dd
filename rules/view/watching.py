"""Notes which of a table's fields are read, and tells which differ between two tables."""

from collections.abc import Hashable, Iterable, Iterator
from contextvars import ContextVar
from typing import Any

from pydantic import BaseModel

from rules.fields import Model
from rules.state import Creature, Encounter, Keeper, Table

Key = str | tuple[str, ...]
"""A field's name, or the path of something that a rule remembers."""
Values = dict[Key, Any]
TableValues = dict[Hashable, Values]
"""By owner: the table itself, its encounter, or a creature's id."""
Reads = set[tuple[int, Key]]

current_reads: ContextVar[Reads | None] = ContextVar("current_reads", default=None)
"""Where reads are noted while an answer is being worked out."""

_DICT = vars(BaseModel)["__dict__"]
_unnoted = _DICT.__get__


class Watch:
    """Makes a table read-only, and has it note what is read from it.

    A set of fields is a bit mask, and `bits` gives each field its bit.
    """

    def __init__(self, table: Table, bits: dict[tuple[Hashable, Key], int], earlier: TableValues) -> None:
        models: dict[Hashable, Model | None] = {Table: table, Encounter: table.encounter}
        models.update(table.creatures.items())
        self._bits, self._owners = bits, {id(model): owner for owner, model in models.items() if model}
        self._differences: dict[int, tuple[object, int]] = {}
        self.values: TableValues = {}
        for owner, model in models.items():
            if model:
                values = _values(model)
                self.values[owner] = earlier[owner] if earlier.get(owner) == values else values
                object.__setattr__(model, "__class__", _WATCHED[type(model)])

    def fields(self, reads: Reads) -> int:
        return self._as_mask((self._owners[model], key) for model, key in reads if model in self._owners)

    def changed_since(self, earlier: TableValues) -> int:
        if id(earlier) not in self._differences:
            changed = 0
            for owner in earlier.keys() | self.values.keys():
                if (then := earlier.get(owner)) is not (now := self.values.get(owner)):
                    changed |= self._as_mask((owner, key) for key in _differing(then or {}, now or {}))
            # Holding them keeps their id from being used again.
            self._differences[id(earlier)] = earlier, changed
        return self._differences[id(earlier)][1]

    def _as_mask(self, fields: Iterable[tuple[Hashable, Key]]) -> int:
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
    """A subclass that notes every read."""
    names = model.model_fields.keys() - {"id"}

    def field(name: str) -> property:
        def read(watched: Model) -> Any:
            if (reads := current_reads.get()) is not None:
                reads.add((id(watched), name))
            return _unnoted(watched)[name]

        return property(read)

    def slot(watched: Keeper, key: str) -> Any:
        if (reads := current_reads.get()) is not None:
            reads.add((id(watched), ("slots", key)))
        return _unnoted(watched)["slots"].get(key)

    def tally(watched: Keeper, span: str, key: str) -> Any:
        if (reads := current_reads.get()) is not None:
            reads.add((id(watched), ("tallies", span, key)))
        return _unnoted(watched)["tallies"].get(span, {}).get(key, 0)

    def every_field(watched: Model) -> Any:
        """Dumping, copying, comparing and printing a model all go through its `__dict__`."""
        if (reads := current_reads.get()) is not None:
            reads.update((id(watched), name) for name in names)
        return _unnoted(watched)

    members = {"__module__": __name__, "slot": slot, "tally": tally, "__dict__": property(every_field, _DICT.__set__)}
    subclass = type(model.__name__, (model,), members)
    for name in names:
        setattr(subclass, name, field(name))
    return subclass


_WATCHED: dict[type[Model], type[Model]] = {model: _watched(model) for model in (Table, Encounter, Creature)}
