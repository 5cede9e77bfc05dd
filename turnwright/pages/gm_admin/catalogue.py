"""The rules that are not in use, by subject, and which rules clash."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from typing import Any

from rules import OptionalRule, Rulebook, RuleSetting
from rules.core.words import names
from rules.optional_rule import SUBJECTS

PUBLISHED, OWN = "Published rules", "Your own"


@dataclass(frozen=True)
class Entry:
    rule: OptionalRule[Any]
    clashes: list[str]


def catalogue_of(rulebook: Rulebook, search: str, without: Collection[str]) -> dict[str, list[Entry]]:
    """By heading. Every word of the search must be in a rule's title, summary, subject or rulings."""
    with_all = replace(
        rulebook, settings={rule.id: RuleSetting(applies_to="party") for rule in rulebook.optional_rules}
    )
    shelves: dict[str, list[Entry]] = {heading: [] for heading in (PUBLISHED, OWN, *SUBJECTS.values())}
    for rule in sorted(rulebook.optional_rules, key=lambda rule: rule.title.casefold()):
        text = " ".join([rule.title, rule.summary, SUBJECTS[rule.subject], *rule.rulings]).casefold()
        if rule.id not in without and all(word in text for word in search.casefold().split()):
            heading = PUBLISHED if rule.is_published else OWN if rule.is_own else SUBJECTS[rule.subject]
            shelves[heading].append(Entry(rule, list(clashes_of(rule, with_all, rulebook))))
    return {heading: entries for heading, entries in shelves.items() if entries}


def clashes_of(rule: OptionalRule[Any], with_it: Rulebook, today: Rulebook) -> Iterator[str]:
    """With the rules that are in use today. `with_it` is a rulebook in which this one is in use too."""
    for policy, setters in with_it.clashes.items():
        rivals = [
            each for each in setters if isinstance(each, OptionalRule) and (each is rule or each in today.in_force)
        ]
        if rule in rivals and len(rivals) > 1:
            others = names(each.title for each in rivals if each is not rule)
            yield f"Clashes with {others} over “{policy.title}”. Where they disagree, {rivals[-1].title} wins."
