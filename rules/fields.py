"""Bounded field types shared by sheets, commands and options. They accept text as people type it."""

import re
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints

from rules.dice import MAX_AMOUNT, Formula

MAX_BALANCE = 1_000_000_000

# Control characters mark secrets in the engine's own text (see rules.secrecy), so users' text never has any.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff]")


class Model(BaseModel):
    model_config = ConfigDict(
        extra="forbid",
        validate_by_name=True,
        serialize_by_alias=True,
        allow_inf_nan=False,
        defer_build=True,  # There are hundreds, and a process uses few of them.
    )


def plain_text(value: Any) -> Any:
    return _CONTROL.sub("", value).strip() if isinstance(value, str) else value


def one_line(value: Any) -> Any:
    return " ".join(plain_text(value).split()) if isinstance(value, str) else value


def lower_case(value: Any) -> Any:
    return one_line(value).lower() if isinstance(value, str) else value


def _not_a_boolean(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("Input should be a whole number")
    return value


def _as_text(value: Any) -> Any:
    return str(value) if isinstance(value, int) else value


def _tidy_dice(value: str) -> str:
    return str(Formula.parse(value))


AnyCase = BeforeValidator(lower_case)
Whole = BeforeValidator(_not_a_boolean)

Id = Annotated[str, StringConstraints(max_length=64), BeforeValidator(one_line)]
Name = Annotated[str, StringConstraints(min_length=1, max_length=120), BeforeValidator(one_line)]
Phrase = Annotated[str, StringConstraints(max_length=300), BeforeValidator(one_line)]
Prose = Annotated[str, StringConstraints(max_length=10_000), BeforeValidator(plain_text)]
Word = Annotated[str, StringConstraints(min_length=1, max_length=120), AnyCase]
Words = Annotated[list[Word], Field(max_length=60)]
Amount = Annotated[int, Field(ge=0, le=MAX_AMOUNT), Whole]
Count = Annotated[int, Field(ge=0, le=1000), Whole]
Bonus = Annotated[int, Field(ge=-1000, le=1000), Whole]
DiceText = Annotated[str, AfterValidator(_tidy_dice), BeforeValidator(_as_text)]
HitPoints = Annotated[int, Field(ge=1, le=MAX_AMOUNT), Whole]
Natural = Annotated[int, Field(ge=1, le=20), Whole]
Rounds = Annotated[int, Field(ge=1, le=100_000), Whole]
