"""Brings an earlier release's export up to today's format, before it is checked."""

from campaign.play.upgrading import upgraded_log
from rules.engine.upgrades import upgrade
from rules.state import FORMAT_VERSION, Document


def upgrade_export(export: Document) -> None:
    """In place. A home-made rule says its own version, and is upgraded when it is read."""
    since, table, log = export["version"], export["table"], export["log"]
    for place, entry in enumerate(upgraded_log(table, reversed(log)), 1):
        log[-place] = entry
    export["table"] = upgrade("table", table, since)
    creatures = export["parts"].get("encounters", {}).get("creatures", [])
    entries = export["parts"].get("journal", {}).get("entries", [])
    collections = export["parts"].get("collections", {})
    for holder in collections.get("powers", []):
        holder["power"] = upgrade("power", holder["power"], since)
    for holder in (*export["characters"], *creatures, *entries, *collections.get("creatures", [])):
        if holder.get("sheet"):
            holder["sheet"] = upgrade("sheet", holder["sheet"], since)
    export["copied_sheets"] = {key: upgrade("sheet", each, since) for key, each in export["copied_sheets"].items()}
    export["rules"] = {rule: upgrade("setting", each, since, name=rule) for rule, each in export["rules"].items()}
    export["version"] = FORMAT_VERSION
