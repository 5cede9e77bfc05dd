"""The rules that Foundry's items carry. Those that always hold are applied, and the others are named."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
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


class Rules:
    def __init__(self, items: list[Fields], known: Mapping[str, int]) -> None:
        self._known = known
        self._rules = [
            (item["name"], rule) for item in filter(_is_active, items) for rule in at(item, "system.rules", [])
        ]
        self._applied: set[int] = set()

    def always(self, key: str) -> Iterator[Fields]:
        return (rule for _, rule in self._rules if rule.get("key") == key and not rule.get("predicate"))

    def _amount(self, rule: Fields) -> int:
        amount = whole_number(rule.get("value"), self._known)
        if amount is not None:
            self._applied.add(id(rule))
        return amount or 0

    def bonus(self, *selectors: str, item: int = 0) -> int:
        """Of each type only the best bonus and the worst penalty count. `item` is the bonus of a rune."""
        by_type: dict[str, list[int]] = defaultdict(list, item=[item])
        for rule in self.always("FlatModifier"):
            if any(selector in selectors for selector in _listed(rule.get("selector"))):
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
            rule for rule in self.always("Immunity") if rule.get("mode") != "remove" and "{" not in str(rule["type"])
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
