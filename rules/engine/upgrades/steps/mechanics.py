"""Waiting saves and zones hold mechanics, where they had fields of their own."""

from rules.engine.upgrades import step
from rules.state import Document


@step("table", to=2)
def waiting_saves_hold_outcomes(table: Document) -> None:
    for prompt in table.get("prompts", []):
        threat = prompt.get("data", {}).get("threat", {})
        if effects := threat.pop("effects", None):
            threat["results"] = {
                degree: [{"kind": "effect", **each} for each in specs] for degree, specs in effects.items()
            }


@step("slot", "zones", to=2)
def zones_hold_mechanics(zones: Document) -> None:
    for zone in zones.get("by_effect", {}).values():
        as_mechanics(zone)


def as_mechanics(zone: Document) -> None:
    """Changes a zone's plain fields, which `add_zone` still takes, into the trigger that they mean."""
    edge, types = zone.pop("acts_at", "start"), zone.pop("damage_types", [])
    note, damage, healing, effect = (zone.pop(name, None) for name in ("note", "damage", "healing", "effect"))
    then = [
        note and {"kind": "remind", "text": note},
        damage and {"kind": "damage", "amount": damage, "damage_types": types},
        healing and {"kind": "heal", "amount": healing},
        effect and {"kind": "effect", **effect},
    ]
    if any(then):
        trigger = {"kind": "trigger", "when": f"turn_{edge}s", "then": list(filter(None, then))}
        zone["mechanics"] = [*zone.get("mechanics", []), trigger]
