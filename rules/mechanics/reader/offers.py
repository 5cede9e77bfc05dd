"""What an attack's user may take or leave, or gives to an ally of their choice, as `offer` blocks."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from textwrap import shorten

from rules.core.words import capital
from rules.mechanics.reader.clauses import CHOSEN_LATER, Clause, Data, unread

LONGEST_LABEL = 120


def is_offered(clause: Clause) -> bool:
    return clause.kind != "unread" and (clause.optional or clause.whom in CHOSEN_LATER)


def offers(clauses: list[Clause], applied: Callable[[list[Clause]], list[Data | Clause]]) -> Iterator[Data | Clause]:
    """One for each time that the prose names someone. Its button has the card's words, which say who is in range."""
    for group in _by_recipient(clauses):
        first, aim = group[0], CHOSEN_LATER.get(group[0].whom)
        if aim and any(each.get("against") for clause in group for each in clause.data.get("modifiers", ())):
            # Within the offer, “the target” is the ally.
            yield from (unread(each.text) for each in group)
            continue
        made = applied([replace(each, whom="target" if aim else "me", only_if=[]) for each in group])
        if then := [each for each in made if isinstance(each, dict)]:
            words = shorten(" ".join(each.text for each in group).lstrip("… "), LONGEST_LABEL, placeholder=" …")
            name = capital(words)
            yield {"kind": "offer", "whom": "me", "only_if": first.only_if, "name": name, "aim": aim, "then": then}
        yield from (each for each in made if isinstance(each, Clause))


def _by_recipient(clauses: list[Clause]) -> list[list[Clause]]:
    groups: list[list[Clause]] = []
    for clause in clauses:
        last = groups[-1][-1] if groups else None
        if last and clause.text.startswith("…") and (last.whom, last.only_if) == (clause.whom, clause.only_if):
            groups[-1].append(clause)
        else:
            groups.append([clause])
    return groups
