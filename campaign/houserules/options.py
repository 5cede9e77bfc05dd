"""A rule's options, in the words of its declaration."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.utils.text import capfirst

from rules import OptionalRule


class Option(NamedTuple):
    label: str
    value: str
    gm_only: bool


def options_in_words(rule: OptionalRule[Any], *layers: Mapping[str, Any]) -> list[Option]:
    """Every option. Later layers override earlier ones."""
    values = rule.read_options(*layers).model_dump(mode="json", by_alias=False)
    fields = rule.options.model_fields
    return [
        Option(fields[name].title or capfirst(_words(name)), _words(value), name in rule.secret_options)
        for name, value in values.items()
    ]


def _words(value: object) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case None | "" | []:
            return "none"
        case list():
            return ", ".join(map(_words, value))
        case dict():
            return ", ".join(f"{_words(name)} {_words(each)}" for name, each in sorted(value.items())) or "none"
    return str(value).replace("_", " ")
