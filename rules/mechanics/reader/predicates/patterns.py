"""The lists of patterns, and matching against them. A match gives clauses, and where its words stop."""

import re
from collections.abc import Callable, Iterator

from rules.mechanics.reader.amounts import formula
from rules.mechanics.reader.clauses import Clause, Context, Kind

Said = tuple[list[Clause], int]
Builder = Callable[[Context, re.Match[str]], Said | Clause | list[Clause] | None]

WHOLE_AMOUNT = r"(?P<amount>{amount})(?! ?[+-]| plus | or {ability}| modifier| \(your)"
EACH_TURN = r" at the start of each of {their} turns(?: due to [a-z ]+)?"

PREDICATES: list[tuple[str, Builder]] = []
WITHOUT_A_SUBJECT: list[tuple[str, Builder]] = []
"""They name their own, as “you knock the target prone” does."""


def says(*templates: str, among: list[tuple[str, Builder]] = PREDICATES) -> Callable[[Builder], Builder]:
    def register(builder: Builder) -> Builder:
        among.extend((template, builder) for template in templates)
        return builder

    return register


def matches(context: Context, rules: list[tuple[str, Builder]], text: str, at: int) -> Iterator[Said]:
    """Every way to read the words that start there."""
    for template, builder in rules:
        if (found := context.match(template, text, at)) and (said := builder(context, found)) is not None:
            yield said if isinstance(said, tuple) else (said if isinstance(said, list) else [said], found.end())


def amount_of(context: Context, found: re.Match[str]) -> str | None:
    return formula(context, found["amount"])


def own_predicates(context: Context, text: str, at: int) -> Iterator[Said]:
    """Matches the phrases that only this game has, from its `prose.py`."""
    for template, data in context.system.prose.outcomes.items():
        if found := context.match(template, text, at):
            words = found.groupdict().get("amount")
            amount = formula(context, words) if words else None
            if amount or not words:
                fields = {**data, **({"amount": amount} if amount else {})}
                kind: Kind = "effect" if data["kind"] == "effect" else "outcome"
                yield [Clause(kind, fields, optional=found[0].startswith(("can ", "may ")))], found.end()
