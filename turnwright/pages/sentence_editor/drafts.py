"""Mechanics as they stand in the editor: their stored shape, holding whatever was typed, right or wrong.

A field that a draft has is shown, even while it is empty. Parts always stand in a list, and blocks name their kind.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel

from rules.block import Mechanic
from turnwright.pages.sentence_editor.slots import Clause, Slot, clauses_of, slots_of

Values = dict[str, Any]
Path = tuple[str | int, ...]

TYPED = "typed"
"""`{TYPED: text}` stands for a formula that cannot be read yet, or a word that is typed in place of a list's."""


def name_of(path: Path) -> str:
    return "-".join(map(str, path))


def typed_in(value: Any) -> str | None:
    return value.get(TYPED) if isinstance(value, dict) else None


@dataclass(frozen=True)
class Node:
    """One part of a draft. Its path is its place in what is stored."""

    model: type[BaseModel]
    values: Values
    path: Path = ()
    above: str = ""
    """The kind of the nearest mechanic that it is in, or `button` or `offer`."""

    @property
    def setting(self) -> str:
        """What it is, or is part of."""
        is_a_button = len(self.path) == 2 and self.path[0] == "buttons"
        return self.kind if issubclass(self.model, Mechanic) else "button" if is_a_button else self.above

    @property
    def id(self) -> str:
        return name_of(self.path)

    @property
    def kind(self) -> str:
        return str(self.values.get("kind", ""))

    @property
    def slots(self) -> dict[str, Slot]:
        return slots_of(self.model)

    def id_of(self, slot: Slot) -> str:
        return name_of((*self.path, slot.name))

    def value(self, slot: Slot) -> Any:
        return self.values[slot.name] if slot.name in self.values else as_drafted(slot, slot.default)

    def shows(self, clause: Clause) -> bool:
        return not clause.is_optional or any(gap in self.values for gap in clause.gaps)

    def is_optional(self, slot: Slot) -> bool:
        return any(clause.is_optional and slot.name in clause.gaps for clause in clauses_of(self.model))

    def inside(self, slot: Slot) -> list["Node"]:
        held, path = self.value(slot), (*self.path, slot.name)
        if slot.holds == "block":
            return [Node(slot.model_of(held), held, path, self.setting)] if held else []
        places = [path] if slot.stored_as == "one" else [(*path, at) for at in range(len(held))]
        setting = self.kind if (self.kind, slot.name) == ("offer", "then") else self.setting
        return [Node(slot.model_of(each), each, at, setting) for at, each in zip(places, held, strict=False)]

    def walk(self) -> Iterator["Node"]:
        yield self
        for slot in self.slots.values():
            for inner in self.inside(slot) if slot.part and slot.name in self.values else ():
                yield from inner.walk()

    def filled(self) -> Iterator[tuple["Node", Slot]]:
        """Every field that has a value, at any depth."""
        return ((node, slot) for node in self.walk() for slot in node.slots.values() if slot.name in node.values)


def draft_of(part: BaseModel) -> Values:
    changed = (slot for slot in slots_of(type(part)).values() if getattr(part, slot.name) != slot.default)
    return {slot.name: as_drafted(slot, getattr(part, slot.name)) for slot in changed}


def as_drafted(slot: Slot, value: Any) -> Any:
    def part(each: Any) -> Values:
        return draft_of(each) | ({"kind": each.kind} if slot.is_family else {})

    if slot.holds == "block":
        return value and part(value)
    if slot.stored_as == "dict":
        return [{"which": which, "amount": amount} for which, amount in (value or {}).items()]
    if slot.holds == "parts":
        return [part(each) for each in (value or () if slot.stored_as == "list" else filter(None, [value]))]
    return list(value or ()) if slot.stored_as == "list" else value


def body_of(node: Node) -> Values:
    """What to check and store. An empty box has its usual value."""
    body = {"kind": node.kind} if "kind" in node.values and "kind" not in node.slots else {}
    for slot in (each for each in node.slots.values() if each.name in node.values):
        if (value := _stored(node, slot)) not in (None, ""):
            body[slot.name] = value
    return body


def _stored(node: Node, slot: Slot) -> Any:
    if not slot.part:
        held = node.values[slot.name]
        if slot.stored_as != "list":
            return _text(held)
        return [word for each in held for word in _split(each) if word not in (None, "")]
    bodies = [body_of(each) for each in node.inside(slot)]
    if slot.stored_as == "dict":
        return {each.get("which", ""): each.get("amount", "") for each in bodies}
    return bodies if slot.stored_as == "list" else next(iter(bodies), None)


def _text(value: Any) -> Any:
    value = value[TYPED] if isinstance(value, Mapping) else value
    return value.strip() if isinstance(value, str) else value


def _split(value: Any) -> list[Any]:
    """Several words can be typed in one box."""
    text = typed_in(value)
    return [value] if text is None else [word.strip() for word in text.split(",")]
