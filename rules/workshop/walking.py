"""Finds the parts of a rule, and what they name."""

from collections.abc import Iterator
from functools import cache
from typing import Literal, get_args

from rules.block import Part
from rules.fields import Model
from rules.mechanics import formulas
from rules.mechanics.language import Names
from rules.mechanics.sentences import is_formula
from rules.workshop.document import Path

Named = Literal["numbers", "resources", "tables"]


def parts_in(parent: Model, path: Path = ()) -> Iterator[tuple[Path, Part]]:
    """Every part at any depth, with its place in the file."""
    for name, value in parent:
        places = (
            [((name, at), each) for at, each in enumerate(value)] if isinstance(value, list) else [((name,), value)]
        )
        for place, part in places:
            if isinstance(part, Part):
                yield (*path, *place), part
                yield from parts_in(part, (*path, *place))


def named_by(part: Part) -> Iterator[tuple[str, Named, str]]:
    """What its own fields name: the field, the kind of thing, and its key. A number is an option or a resource."""
    for name, kind in _naming_fields(type(part)).items():
        value = getattr(part, name)
        if kind == "numbers":
            yield from ((name, kind, each[1:]) for each in sorted(formulas.names_in(value or 0)) if each[0] == "@")
        elif value:
            yield name, kind, value


@cache
def _naming_fields(kind: type[Part]) -> dict[str, Named]:
    found: dict[str, Named] = {}
    for name, field in kind.model_fields.items():
        optional = (mark for each in get_args(field.annotation) for mark in getattr(each, "__metadata__", ()))
        marks = [*field.metadata, *optional]
        if is_formula(kind, name):
            found[name] = "numbers"
        elif Names("resources") in marks:
            found[name] = "resources"
        elif Names("tables") in marks:
            found[name] = "tables"
    return found
