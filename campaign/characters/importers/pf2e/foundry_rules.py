"""The rules that Foundry's items carry. Those that always hold are applied, and the others are named."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from copy import copy
from typing import Any

from campaign.characters.importers.building import Fields
from campaign.characters.importers.formulas import whole_number
from campaign.characters.importers.pf2e.stat_block import damage_kind, susceptibility
from campaign.characters.importers.records import at, whole

_CHANGE_A_NUMBER = ("FlatModifier", "DamageDice", "Resistance", "Weakness", "Immunity")


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _is_active(item: Fields) -> bool:
    """Passing effects are left out, since everyone arrives rested."""
    stowed = at(item, "system.equipped.carryType") in ("stowed", "dropped")
    return item["type"] not in ("effect", "condition") and not stowed and at(item, "system.equipped.invested", True)


def _with_choices(rule: Fields, item: Fields) -> Fields:
    """A path may hold what the player chose, as in “system.skills.{item|flags.pf2e.rulesSelections.skill}.rank”."""
    if "{" not in str(rule.get("path")):
        return rule
    chosen = {each.get("flag"): each.get("selection") for each in item["system"]["rules"] if "selection" in each}
    return rule | {"path": re.sub(r"\{item\|[\w.]*\.(\w+)\}", lambda name: str(chosen.get(name[1])), rule["path"])}


def _has_plain_exceptions(rule: Fields) -> bool:
    """An exception that is defined by a test, such as a list of spells, is for the table to judge."""
    return all(isinstance(each, str) for each in rule.get("exceptions", []))


class Rules:
    def __init__(self, items: list[Fields], known: Mapping[str, int], facts: Iterable[str] = ()) -> None:
        """`facts` are all that is true of the kinds that they are of, such as `class:monk`."""
        self._known, self._facts = known, frozenset(facts)
        self._rules = [
            (item["name"], _with_choices(rule, item))
            for item in filter(_is_active, items)
            for rule in at(item, "system.rules", [])
        ]
        self._applied: set[int] = set()

    def about_weapon(self, facts: Iterable[str]) -> "Rules":
        narrower = copy(self)
        narrower._facts = self._facts.union(facts)
        return narrower

    def always(self, key: str) -> Iterator[Fields]:
        return (rule for _, rule in self._rules if rule.get("key") == key and self._holds(rule.get("predicate", [])))

    def _holds(self, test: Any) -> bool | None:
        """None if it depends on the moment."""
        if isinstance(test, str):
            kinds = {fact.rpartition(":")[0] for fact in self._facts}
            return test in self._facts or (False if test.rpartition(":")[0] in kinds else None)
        word, parts = ("and", test) if isinstance(test, list) else next(iter(test.items()))
        if word not in ("and", "or", "not", "nor"):
            return None
        results, decisive = [self._holds(part) for part in _listed(parts)], word != "and"
        found = decisive if decisive in results else None if None in results else not decisive
        return found if found is None or word in ("and", "or") else not found

    def ranks(self) -> Iterator[tuple[str, int]]:
        """The proficiencies that feats raise."""
        for rule in self.always("ActiveEffectLike"):
            if raised := re.search(r"([\w-]+)\.rank$", str(rule.get("path"))):
                yield raised[1], self._amount(rule)

    def counts_as(self) -> list[str]:
        """The categories that a weapon is also wielded as."""
        given = self.always("MartialProficiency")
        return [rule["sameAs"] for rule in given if "sameAs" in rule and self._holds(rule.get("definition", []))]

    def abilities_for(self, selector: str) -> list[str]:
        """The abilities that may stand in for the usual one."""
        given = [r for r in self.always("FlatModifier") if "ability" in r and selector in _listed(r.get("selector"))]
        self._applied.update(map(id, given))
        return [rule["ability"] for rule in given]

    def strikes(self) -> list[tuple[str, Fields]]:
        """Natural weapons, each with its name. An improvised one is left to the table."""
        given = [rule for rule in self.always("Strike") if "damage" in rule and "otherTags" not in rule]
        return [
            (str(rule.get("slug") or name).replace("-", " ").title(), rule)
            for name, rule in self._rules
            if rule in given
        ]

    def _amount(self, rule: Fields) -> int:
        amount = whole_number(rule.get("value"), self._known)
        if amount is not None:
            self._applied.add(id(rule))
        return amount or 0

    def bonus(self, *selectors: str, item: int = 0) -> int:
        """Of each type only the best bonus and the worst penalty count. `item` is the bonus of a rune."""
        by_type: dict[str, list[int]] = defaultdict(list, item=[item])
        for rule in self.always("FlatModifier"):
            if any(selector in selectors for selector in _listed(rule.get("selector"))) and "ability" not in rule:
                by_type[rule.get("type", "untyped")].append(self._amount(rule))
        untyped = sum(by_type.pop("untyped", []))
        return untyped + sum(max(0, *amounts) + min(0, *amounts) for amounts in by_type.values())

    def amounts(self, key: str, entries: list[Fields]) -> dict[str, int]:
        """Resistances or weaknesses: the actor's own `entries`, and those that its items give."""
        found = [(entry, whole(entry, "value")) for entry in entries]
        found += [(rule, self._amount(rule)) for rule in self.always(key) if "{" not in str(rule["type"])]
        amounts: dict[str, int] = {}
        for entry, amount in sorted(found, key=lambda each: each[1]):
            exceptions = [at(each, "label", each) for each in entry.get("exceptions", [])]
            for kind in _listed(entry["type"]) if amount > 0 else []:
                amounts |= susceptibility(kind, amount, exceptions, entry.get("doubleVs", []))
        return amounts

    def immunities(self, entries: list[Fields]) -> list[str]:
        given = [
            rule
            for rule in self.always("Immunity")
            if rule.get("mode") != "remove" and "{" not in str(rule["type"]) and _has_plain_exceptions(rule)
        ]
        self._applied.update(map(id, given))
        return [
            " except ".join(filter(None, [damage_kind(kind), " or ".join(map(str, entry.get("exceptions", [])))]))
            for entry in [*entries, *given]
            for kind in _listed(entry["type"])
        ]

    def unapplied(self) -> list[str]:
        return [
            name for name, rule in self._rules if rule.get("key") in _CHANGE_A_NUMBER and id(rule) not in self._applied
        ]
