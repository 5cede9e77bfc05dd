"""Foundry's active effects, which change a document's fields. Sums stay formulas until they are read."""

from typing import Any

from campaign.characters.importers.building import Fields
from campaign.characters.importers.records import at

_MODES = {1: "multiply", 2: "add", 3: "downgrade", 4: "upgrade", 5: "override"}
_FORMULAS = {"multiply": "({}) * ({})", "add": "{} + {}", "downgrade": "min({}, {})", "upgrade": "max({}, {})"}
_DEEPEST = 8


def in_use(item: Fields) -> bool:
    """Version 3 began with 1 for attunement that is lacking, and 2 for attuned."""
    system = item.get("system", {})
    lacks_attunement = system.get("attunement") in ("required", 1) and not system.get("attuned")
    return bool(system.get("equipped", True)) and not lacks_attunement


def _changes(effect: Fields) -> list[Fields]:
    return [] if effect.get("disabled") else effect.get("changes") or at(effect, "system.changes", [])


def enchant(item: Fields) -> None:
    """An enchantment that has no origin is only a pattern, for the item to give to others."""
    for effect in item.get("effects", []):
        if effect.get("type") == "enchantment" and effect.get("origin"):
            for change in _changes(effect):
                apply(item, change)


def lasting_changes(actor: Fields) -> list[tuple[str, Fields]]:
    """Each with its effect's name. Those that run out are left out, since everyone arrives rested."""
    carried = (each for item in actor["items"] if in_use(item) for each in item.get("effects", []))
    effects = [*actor.get("effects", []), *(each for each in carried if each.get("transfer"))]
    return [
        (effect.get("name", "An effect"), change)
        for effect in effects
        if effect.get("type") != "enchantment"
        and not any(at(effect, f"duration.{unit}") for unit in ("seconds", "rounds", "turns", "value"))
        for change in _changes(effect)
    ]


def apply(document: Fields, change: Fields) -> None:
    mode, value = _MODES.get(change.get("mode", 0), change.get("type")), change.get("value", "")
    *path, last = str(change.get("key")).split(".")[:_DEEPEST]
    parent: Any = document
    for key in path:
        parent = parent.setdefault(key, {}) if isinstance(parent, dict) else None
    if not isinstance(parent, dict) or last == "name":
        return
    old = parent.get(last)
    if isinstance(old, list) or (path[:2] == ["system", "traits"] and last == "value"):
        parent[last] = [*(old or []), value]
    elif mode in _FORMULAS and old not in (None, "") and value != "true":
        parent[last] = _FORMULAS[mode].format(old, value)
    elif mode in _MODES.values():
        parent[last] = value
