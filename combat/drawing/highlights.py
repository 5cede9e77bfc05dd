"""What the shared display picks out of the log: the last roll, and what a command did to whom."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from campaign.play.log import SeenEntry
from rules.events import SeenEvent
from rules.view.picture import SeenCreature

ENDS_A_SCENE = ("encounter_started", "encounter_ended", "session_started", "session_ended", "rested", "time_passed")
ENTRIES_IN_A_PUSH = 3
MOST_SHOWN = 6

# The weightiest comes first, and gives a highlight its colour.
_KINDS = {
    "dead": "Slain",
    "dying": "Falls",
    "stable": "",
    "critical": "Critical hit",
    "damaged": "",
    "hit": "Hit",
    "healed": "",
    "miss": "Miss",
}


class Highlight(NamedTuple):
    creature: SeenCreature
    kind: str
    amount: str
    words: str


def last_roll(entries: Sequence[SeenEntry]) -> SeenEvent | None:
    """`entries` are newest first. A roll is stale once the scene has changed, or a fix may have cancelled it."""
    for entry in (each for each in entries if not each.struck):
        if any(event.type in (*ENDS_A_SCENE, "amended") for event in entry.events):
            break
        for event in entry.events:
            if event.numbers and event.type != "damaged":
                return event
    return None


def recent_highlights(
    entries: Sequence[SeenEntry], creatures: Mapping[str, SeenCreature]
) -> list[tuple[int, list[Highlight]]]:
    """Oldest first, each with its revision. A display shows those that it has not yet seen."""
    newest = (each for each in reversed(entries[:ENTRIES_IN_A_PUSH]) if not each.struck)
    return [(entry.revision, found) for entry in newest if (found := highlights(entry.events, creatures))]


def highlights(events: Sequence[SeenEvent], creatures: Mapping[str, SeenCreature]) -> list[Highlight]:
    """One for each creature that was attacked, hurt or healed. A rest has none."""
    if any(event.type in ENDS_A_SCENE for event in events):
        return []
    befell: dict[str, Counter[str]] = defaultdict(Counter)
    for event in events:
        kind = event.data.get("outcome", "") if event.type == "attacked" else event.type
        if kind in _KINDS and event.data.get("creature") in creatures and not _did_nothing(event):
            befell[event.data["creature"]][kind] += event.data.get("amount", 0)
    return [_highlight(creatures[key], amounts) for key, amounts in befell.items()][:MOST_SHOWN]


def _did_nothing(event: SeenEvent) -> bool:
    return event.type == "healed" and event.data.get("amount") == 0


def _highlight(creature: SeenCreature, amounts: Counter[str]) -> Highlight:
    kinds = [kind for kind in _KINDS if kind in amounts]
    changes = [f"−{amounts['damaged']}"] if amounts["damaged"] else []
    changes += [f"+{amounts['healed']}"] if amounts["healed"] else []
    words = _KINDS | {
        "stable": "Knocked out" if amounts["damaged"] else "Stable",
        "damaged": "" if amounts["damaged"] else "Unharmed",
        "healed": "" if amounts["healed"] else "Healed",  # Players are not told how much a foe regains.
    }
    said = [words[kind] for kind in kinds if words[kind] and (kind not in ("hit", "miss") or kind == kinds[0])]
    return Highlight(creature, kinds[0], " ".join(changes), " · ".join(reversed(said)))
