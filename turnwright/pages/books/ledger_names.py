"""What people call the things that ledgers count."""

from rules import Rulebook
from rules.events import PARTY

_UNREGISTERED = {"hp": "Hit points", "level": "Level"}
_FAMILIES = {"power": "Powers", "coins": "Treasure", "item": "Treasure"}


def holder_names(rulebook: Rulebook) -> dict[str, str]:
    return {key: sheet.name for key, sheet in rulebook.characters.items()} | {PARTY: "The party"}


def resource_label(rulebook: Rulebook, resource: str) -> str:
    """A ledger outlives the rule that kept it, so there is always an answer."""
    family, _, name = resource.partition(":")
    if family in _FAMILIES and name:
        return f"Coins ({name})" if family == "coins" else name
    known = {each.id: each.label for rule in rulebook.rules for each in rule.resources} | _UNREGISTERED
    return known.get(resource) or (name or family).replace("_", " ").replace("-", " ").capitalize()


def family_of(resource: str) -> str:
    return _FAMILIES.get(resource.partition(":")[0], "Resources")
