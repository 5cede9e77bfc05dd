"""Sorts a power's labelled lines (“Attack: …”, “Hit: …”) into the fields of a template."""

import re
from collections.abc import Iterable
from typing import Any

from campaign.characters.importers.dnd4e import phrases
from campaign.characters.importers.values import ability_in
from rules.optional.improvised_action.template import LONGEST_LINE

_SHOWN_AS_PRINTED = re.compile(r"range|(primary )?targets?|trigger|requirements?|prerequisites?|special|higher levels")
_MORE_THAN_A_ROLL = re.compile(r"(?i)attacks\b|[.;] \w+ \w+ \w+")


def sort_lines(pairs: Iterable[tuple[str, str]]) -> dict[str, Any]:
    """Whatever has no field of its own joins the line above it, or the effect once a second attack has begun."""
    fields: dict[str, Any] = {}
    lines: dict[str, list[str]] = {"hit": [], "miss": [], "effect": [], "notes": []}
    latest, attacks = "effect", 0
    for label, text in pairs:
        key = label.lower().removeprefix("primary ")
        attacks += key.endswith("attack")
        if not text:
            continue
        if key.endswith("attack") and attacks == 1:
            fields |= {"versus": phrases.defense(text.partition("vs")[2]), "attack_ability": ability_in(text)}
            lines["notes"] += [f"Attack: {text}"] if _MORE_THAN_A_ROLL.search(text.partition("vs")[2][2:]) else []
        elif _SHOWN_AS_PRINTED.fullmatch(key):
            lines["notes"].append(f"{label}: {text}")
        elif key in lines and not lines[key] and (attacks < 2 or key == "effect"):
            latest = key
            lines[key].append(text)
        else:
            latest = "effect" if attacks > 1 or key.startswith(("sustain", "secondary")) else latest
            lines[latest].append(f"{label}: {text}")
    return fields | {name: "\n".join(texts)[:LONGEST_LINE] for name, texts in lines.items()}
