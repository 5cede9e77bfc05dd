"""A session's events, retold in plain sentences. They are already what one viewer may read, so no secret gets in."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from rules.core import words
from rules.core.words import capital
from rules.events import SeenEvent

_TOLD_AS_LOGGED = {"rested", "xp_awarded"}
_FALLS = {"dying": "fell", "stable": "fell", "dead": "died"}


@dataclass
class Fight:
    name: str = ""
    resumed: bool = False
    foes: dict[str, str] = field(default_factory=dict)
    challenges: set[str] = field(default_factory=set)
    moments: list[str] = field(default_factory=list)

    def told(self, end: SeenEvent | None) -> str:
        foes = counted(self.foes.values())
        if self.challenges and not foes:
            return " ".join(self.moments)
        if self.resumed:
            opening = f"The fight{f' with {foes}' if foes else ''} went on from last time"
        else:
            opening = f"The party fought {foes}" if foes else "The party had an encounter"
        return " ".join([f"{opening}{f' ({self.name})' if self.name else ''}.", *self.moments, *self._ending(end)])

    def _ending(self, end: SeenEvent | None) -> list[str]:
        if end is None:
            return ["The fight is not over yet."]
        rounds = end.data.get("rounds")
        beaten = [
            name
            for name in end.data.get("defeated", [])
            if not any(each.startswith(f"{name} is ") for each in self.challenges)
        ]
        ending = [f"It ended in round {rounds}."] if rounds else []
        if len(beaten) > 1 and len(beaten) == len(self.foes):
            return [f"{'Both' if len(beaten) == 2 else f'All {len(beaten)}'} were defeated.", *ending]
        if not beaten:
            return ending
        return [f"{words.names(beaten)} {'was' if len(beaten) == 1 else 'were'} defeated.", *ending]


def retell(earlier: Iterable[SeenEvent], events: Iterable[SeenEvent]) -> list[str]:
    """A paragraph for each fight, and for what lay between. `earlier` is the start of a fight that was carried over."""
    fight: Fight | None = None
    for event in earlier:
        fight = _muster(fight, event)
    if fight:
        fight.resumed = True
    paragraphs: list[str] = []
    between: list[str] = []
    for event in events:
        if event.type == "encounter_started":
            paragraphs.append(" ".join(between))
            between = []
        elif event.type == "encounter_ended":
            paragraphs.append((fight or Fight(resumed=True)).told(event))
        fight = _muster(fight, event)
        if sentence := _sentence(event):
            told = fight.moments if fight and event.type != "xp_awarded" else between
            if event.type not in _FALLS or sentence not in told:
                told.append(sentence)
    if fight:
        paragraphs.append(fight.told(None))
    return [paragraph for paragraph in [*paragraphs, " ".join(between)] if paragraph]


def _muster(fight: Fight | None, event: SeenEvent) -> Fight | None:
    """The fight that is running after this event."""
    if event.type == "encounter_started":
        return Fight(event.data.get("name", ""))
    if event.type == "encounter_ended":
        return None
    if fight and event.type in ("joined", "revealed") and event.data.get("side") == "foe":
        fight.foes[event.data["creature"]] = event.data["name"]
    if fight and event.type == "challenge_ended":
        fight.challenges.add(event.text)
    return fight


def _sentence(event: SeenEvent) -> str:
    if recap := event.data.get("recap"):
        return capital(recap)
    if event.type in _FALLS and event.data.get("side") in ("party", "ally"):
        return f"{event.data['name']} {_FALLS[event.type]}."
    return event.text if (event.announce and not event.gm_only) or event.type in _TOLD_AS_LOGGED else ""


def counted(names: Iterable[str]) -> str:
    counts = Counter(names)
    return words.names([name if count == 1 else f"{name} ×{count}" for name, count in counts.items()]) if counts else ""
