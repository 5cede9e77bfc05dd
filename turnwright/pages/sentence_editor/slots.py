"""What each field of a block holds, read from its annotation, and the clauses of its sentence."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel, create_model
from pydantic.fields import FieldInfo

from rules.block import Block, Part
from rules.mechanics import sentences
from rules.mechanics.formulas import IsFormula
from rules.mechanics.language import Names
from turnwright.pages.sentence_editor import words

Holds = Literal["formula", "number", "choice", "word", "text", "prose", "key", "block", "parts"]
LONGEST_LINE = 300


@dataclass(frozen=True)
class Slot:
    name: str
    label: str
    holds: Holds
    """A `block` is chosen within the sentence. `parts` are sentences of their own, beneath it."""
    stored_as: Literal["one", "list", "dict"]
    part: Any
    """The model of what it holds, or the base of a family of blocks."""
    names: str
    """The game's list that its words come from."""
    choices: Mapping[Any, str]
    is_needed: bool
    default: Any
    least: int
    most: int

    @property
    def is_family(self) -> bool:
        return self.part is not None and issubclass(self.part, Block) and "kind" not in vars(self.part)

    def model_of(self, values: Mapping[str, Any]) -> type[BaseModel]:
        model: type[BaseModel] = self.part.family[values["kind"]] if self.is_family else self.part
        return model


@dataclass(frozen=True)
class Clause:
    text: str
    is_optional: bool

    @property
    def gaps(self) -> list[str]:
        return sentences.GAP.findall(self.text)


@cache
def slots_of(model: type[BaseModel]) -> dict[str, Slot]:
    return {name: _slot(model, name, field) for name, field in model.model_fields.items()}


@cache
def clauses_of(model: type[BaseModel]) -> list[Clause]:
    """A field that the sentence leaves out gets a clause of its own."""
    text = sentences.template(model) if issubclass(model, Part) else words.SENTENCES.get(model, "")
    clauses = [Clause(each, index % 2 == 1) for index, each in enumerate(sentences.CLAUSE.split(text)) if each]
    said = set(sentences.GAP.findall(text))
    unsaid = [slot for slot in slots_of(model).values() if slot.name not in said and slot.holds != "key"]
    return clauses + [Clause(f" ({slot.label}: {{{slot.name}}})", not slot.is_needed) for slot in unsaid]


def _unwrap(annotation: Any, marks: list[Any]) -> Any:
    """The type under any `Annotated` and `| None`. Its marks are added to `marks`."""
    if get_origin(annotation) is Annotated:
        for mark in annotation.__metadata__:
            marks += mark.metadata if isinstance(mark, FieldInfo) else [mark]
        return _unwrap(get_args(annotation)[0], marks)
    if get_origin(annotation) in (Union, UnionType):
        options = [each for each in get_args(annotation) if each is not NoneType]
        return _unwrap(options[0], marks) if len(options) == 1 else annotation
    return annotation


def _literals(annotation: Any) -> list[Any]:
    if annotation is bool:
        return [False, True]
    if get_origin(annotation) is Literal:
        return list(get_args(annotation))
    options = get_args(annotation) if get_origin(annotation) in (Union, UnionType) else ()
    found = [_literals(each) for each in options if each is not NoneType]
    return [value for values in found for value in values] if all(found) else []


def _limit(marks: list[Any], name: str, usual: int) -> int:
    return next((found for mark in marks if (found := getattr(mark, name, None)) is not None), usual)


def _slot(model: type[BaseModel], name: str, field: FieldInfo) -> Slot:
    marks = list(field.metadata)
    inner = _unwrap(field.annotation, marks)
    stored_as: Any = {list: "list", dict: "dict"}.get(get_origin(inner), "one")
    least, most = (0, 1) if stored_as == "one" else (_limit(marks, "min_length", 0), _limit(marks, "max_length", 100))
    if stored_as == "list":
        inner = _unwrap(get_args(inner)[0], marks)
    elif stored_as == "dict":
        inner = _pair(name, *get_args(inner))
    part = inner if isinstance(inner, type) and issubclass(inner, BaseModel) else None
    names = next((mark.of for mark in marks if isinstance(mark, Names)), None) or words.LISTS.get(name, "")
    given = getattr(model, "choices", {}).get(name) or words.CHOICES.get(name, {})
    choices = {value: given.get(value) or words.plain(value) for value in _literals(inner)} or given
    holds: Holds
    if part:
        holds = "block" if stored_as == "one" and issubclass(part, Block) and "kind" not in vars(part) else "parts"
    elif name == "key":
        holds = "key"
    elif IsFormula in marks:
        holds = "formula"
    elif _literals(inner):
        holds = "choice"
    elif inner is int:
        holds = "number"
    elif names or choices:
        holds = "word"
    else:
        holds = "prose" if stored_as == "one" and _limit(marks, "max_length", 0) > LONGEST_LINE else "text"
    default = None if field.is_required() else field.get_default(call_default_factory=True)
    label = field.title or words.LABELS.get(name) or words.plain(name)
    return Slot(
        name, label, holds, stored_as, part, names, {**given, **choices}, field.is_required(), default, least, most
    )


def _pair(name: str, key: Any, value: Any) -> type[Part]:
    """A mapping is edited as a list of these."""
    key = Annotated[key, Names("damage_types")] if name in words.BY_DAMAGE_TYPE else key
    pair = create_model("Pair", __base__=Part, which=(key, ...), amount=(value, ...))
    pair.sentence = "{which}: {amount}"
    return pair
