"""The rows of the Fix dialog: one for each creature that a line of the log damaged, healed or gave an effect."""

from dataclasses import dataclass

from campaign.play.log import SeenEntry
from combat.drawing.offers import as_json
from rules.core.corrections.lines import fixable


@dataclass(frozen=True)
class Fix:
    text: str
    command: str
    can_move: bool


def fixes(entry: SeenEntry) -> list[Fix]:
    kind, amend = fixable(entry.events), {"type": "amend", "entry": entry.id, "warn": True}
    affected = list(dict.fromkeys(event.data["creature"] for event in entry.events if event.type == kind))
    rows = []
    for creature in affected:
        about_it = (e for e in entry.events if e.data.get("creature") == creature and e.type in (kind, "attacked"))
        command = amend | {"creature": creature} if len(affected) > 1 else amend
        rows.append(Fix(" ".join(event.text for event in about_it), as_json(command), can_move=True))
    everyone = (
        "All of them. Give the whole roll: who took half still takes half." if kind == "damaged" else "All of them"
    )
    return [Fix(everyone, as_json(amend), can_move=False), *rows] if len(rows) > 1 else rows
