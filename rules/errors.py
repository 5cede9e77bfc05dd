"""The ways in which a command can fail. Each message is fit to show a player."""

from typing import TypeVar

from pydantic import BaseModel, ValidationError

M = TypeVar("M", bound=BaseModel)


class RulesError(Exception):
    code = "error"

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.message = message


class Malformed(RulesError):
    code = "malformed"


class NotYours(RulesError):
    code = "forbidden"


class Unknown(RulesError):
    code = "not_found"


class Stale(RulesError):
    """The sender was looking at a table that has since moved on."""

    code = "stale"


class Refusal(RulesError):
    """The game does not allow this, and no ruling could make sense of it."""

    code = "refused"


class Objection(Refusal):
    """A limit of the rules, which the GM may overrule."""

    code = "against_the_rules"


def validate(model: type[M], body: object) -> M:
    try:
        return model.model_validate(body)
    except ValidationError as error:
        raise Malformed(describe(error)) from None


def describe(error: ValidationError) -> str:
    """One sentence for each of the first few faults, naming the field in plain words."""
    sentences = []
    for fault in error.errors(include_url=False, include_input=False)[:3]:
        place = " › ".join(str(part + 1) if isinstance(part, int) else part[:40] for part in fault["loc"])
        problem = "there is no such field" if fault["type"] == "extra_forbidden" else fault["msg"]
        problem = problem.removeprefix("Value error, ").rstrip(".")
        sentences.append(f"{place.replace('_', ' ').capitalize()}: {problem}." if place else f"{problem}.")
    return " ".join(sentences)
