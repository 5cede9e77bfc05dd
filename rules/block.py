"""The base of the language in `rules.mechanics`. It stands here because sheets and effects carry blocks."""

from collections.abc import Iterator, Mapping
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, ClassVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field
from pydantic_core import CoreSchema, core_schema

from rules.fields import Model

if TYPE_CHECKING:
    from rules.mechanics.house_rule import HouseRule

MAX_DEPTH = 10
MAX_BLOCKS = 400

_depth: ContextVar[int] = ContextVar("depth", default=0)


class Part(Model):
    """Something that reads as a sentence. `rules.mechanics.sentences` fills its gaps."""

    model_config = ConfigDict(frozen=True)

    sentence: ClassVar[str] = ""
    """`{field}` is a gap. A clause in [brackets] is left out while all its gaps are at their defaults."""
    choices: ClassVar[Mapping[str, Mapping[Any, str]]] = {}
    """By field, the words for each value that it can have."""

    def words_for(self, name: str) -> str | None:
        """For that field's value, if it has words of its own."""
        return self.choices[name].get(getattr(self, name)) if name in self.choices else None


class Block(Part):
    """A subclass with a `kind` joins its family, and can then be written as `{"kind": …}` or as that word alone."""

    kind: ClassVar[str]
    family: ClassVar[dict[str, Any]]

    @classmethod
    def __pydantic_init_subclass__(cls, **options: Any) -> None:
        if "kind" in vars(cls):
            if cls.kind in cls.family or not cls.sentence:
                raise TypeError(f"The block “{cls.kind}” needs a kind of its own, and a sentence.")
            cls.family[cls.kind] = cls

    def stored(self) -> dict[str, Any] | str:
        fields = self.model_dump(mode="json", exclude_defaults=True)
        return {"kind": self.kind, **fields} if fields else self.kind


@dataclass(frozen=True)
class OneOf:
    """Marks a field that holds any block of one family."""

    base: type[Block]

    def read(self, value: Any) -> Block:
        if isinstance(value, self.base):
            return value
        fields = dict(value) if isinstance(value, Mapping) else {"kind": value}
        kind = fields.pop("kind", None)
        if not isinstance(kind, str) or kind not in self.base.family:
            raise ValueError(f"{ascii(kind)[:40]} is not one of {', '.join(sorted(self.base.family))}")
        if _depth.get() >= MAX_DEPTH:
            raise ValueError(f"Mechanics can be nested at most {MAX_DEPTH} deep")
        token = _depth.set(_depth.get() + 1)
        try:
            block: Block = self.base.family[kind].model_validate(fields)
        finally:
            _depth.reset(token)
        return block

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> CoreSchema:
        stored = core_schema.plain_serializer_function_ser_schema(Block.stored)
        return core_schema.no_info_plain_validator_function(self.read, serialization=stored)

    def __get_pydantic_json_schema__(self, schema: CoreSchema, handler: Any) -> dict[str, Any]:
        whole = {"type": "object", "properties": {"kind": {"type": "string"}}, "required": ["kind"]}
        return {"anyOf": [whole, {"type": "string"}], "description": "A block: see docs/mechanics.md."}


class Mechanic(Block):
    """What a power, a feature, an item, an effect, a zone or a house rule can carry."""

    family: ClassVar[dict[str, Any]] = {}

    uses: ClassVar[Any]
    """The keys under which `rules.mechanics.carried` finds it, such as the event that it waits for."""

    adds_to_the_rest: ClassVar[bool] = False
    """Taught by hand, it joins what is known or read of a thing, and does not replace that."""

    def install(self, rule: "HouseRule") -> None:
        """Makes it a part of a house rule."""
        rule.carry(self)


def blocks_in(value: object) -> Iterator[Block]:
    """At any depth."""
    if isinstance(value, Block):
        yield value
    inner = dict(value).values() if isinstance(value, BaseModel) else value if isinstance(value, list) else ()
    for each in inner:
        yield from blocks_in(each)


def _not_too_many(mechanics: list[Mechanic]) -> list[Mechanic]:
    if mechanics and sum(1 for _ in blocks_in(mechanics)) > MAX_BLOCKS:
        raise ValueError(f"One thing can carry at most {MAX_BLOCKS} blocks")
    return mechanics


Mechanics = Annotated[list[Annotated[Mechanic, OneOf(Mechanic)]], Field(max_length=100), AfterValidator(_not_too_many)]
