"""Sentences about whoever enters an area, or starts or ends a turn there."""

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rules.mechanics.reader.amounts import duration
from rules.mechanics.reader.clauses import Branching, Clause, Context, Data, Lasts, Step
from rules.mechanics.reader.requirements import LIVING

if TYPE_CHECKING:
    from rules.mechanics.reader.passage import Passage

WHO = r"(?:(?:each|any|an?|every|all) )?(?P<living>living )?(?P<who>creatures?|enem(?:y|ies)|all(?:y|ies))"
_PLACE = (
    r"(?: (?:there|them|(?:in )?it"
    r"|(?:(?:in|into|within|inside) )?(?:the|this|that) (?:spell's |affected )?[a-z]+(?:'s (?:area|space))?"
    r"|(?:within \d+ feet of|adjacent to) (?:it|you|the [a-z]+(?: [a-z]+)??)))?"
)
_EVENT = (
    rf"(?:that )?(?:(?:enters?|moves? into){_PLACE}(?:(?: for the first time)? on a turn| during its turn)?|enters?"
    rf"|(?:starts?|begins?|ends?) (?:its?|their) turns?{_PLACE})"
)
_EVENTS = rf"(?P<events>{_EVENT}(?: or {_EVENT})?)"
_OPENINGS = (
    rf"{WHO} (?:that|who) {_EVENTS} (?=must |makes an? |takes? |suffers? "
    r"|is |are |gains? |regains? |becomes? |falls? )",
    rf"(?:when|whenever|if|each round that|(?P<first>the first time)) {WHO} {_EVENTS}, ",
)
_SAVES_TOO = (
    r"a creature (?:must make|makes) th(?:is|at) save (?:when the [a-z' ]{3,20} moves into its space and )?"
    rf"(?:when|if) it {_EVENTS}",
    rf"a creature that {_EVENTS} must (?:make|attempt|succeed on) (?:th(?:is|at)|the same) save"
    r"(?: or (?:fall|be) (?P<condition>{condition}))?",
)


@dataclass(frozen=True)
class Opening:
    rest: str
    """What happens to whoever it is."""
    events: list[str]
    only_if: list[Data]
    once_a_turn: bool
    lasts: Lasts | None

    def start(self, passage: "Passage", sentence: str) -> list[Step]:
        """Gives the list for what happens each time."""
        data = {"events": self.events, "once_a_turn": self.once_a_turn, "on_targets": _covers_the_targets(passage)}
        zone = Branching("zone", data, self.only_if, lasts=self.lasts, text=sentence)
        passage.steps.append(zone)
        passage.zone, passage.save = zone, None
        return zone.branch("inside")


def whom_it_affects(found: re.Match[str]) -> list[Data]:
    side = {"en": "enemy", "al": "ally"}.get(found["who"][:2])
    return [*([LIVING] if found["living"] else []), *([{"kind": "side", "side": side}] if side else [])]


def opening(passage: "Passage", text: str) -> Opening | None:
    context, low = passage.context, text.lower()
    if late := context.whole(rf"({WHO}) ((?:takes?|suffers?) [^,]+?) (?:if|when) (?:it|they) (.*)", low):
        text = low = f"{late[1]} that {late[5]} {late[4]}"
    if not (found := next(filter(None, (context.match(each, low) for each in _OPENINGS)), None)):
        return None
    events, once = _events(found["events"]), "first time" in found[0]
    return Opening(text[found.end() :], events, whom_it_affects(found), once, _lasts(context, passage))


def repeats_the_save(passage: "Passage", low: str, sentence: str) -> bool:
    """“A creature also makes this save when it enters the area or ends its turn there.”"""
    context, save = passage.context, passage.save
    if passage.zone and context.whole(r"a creature makes th(?:is|at) save only once per turn", low):
        passage.zone.data["once_a_turn"] = True
        return True
    found = next(filter(None, (context.whole(each, low) for each in _SAVES_TOO)), None)
    if not (save and save in passage.steps and found):
        return False
    failure = [each.condition for each in save.branches.get("failure", ()) if isinstance(each, Clause)]
    if (named := found.groupdict().get("condition")) and failure != [named]:
        return False
    data = {"events": _events(found["events"]), "once_a_turn": "first time" in low, "repeats": True}
    passage.zone = Branching("zone", data, text=sentence)
    passage.steps.append(passage.zone)
    return True


def _events(told: str) -> list[str]:
    words = {"enters": "enter|into", "turn_starts": "start|begin", "turn_ends": r"\bends? "}
    return [event for event, word in words.items() if re.search(word, told)]


def _covers_the_targets(passage: "Passage") -> bool:
    """Whoever a burst is aimed at stands in the zone that the same burst leaves."""
    context, told = passage.context, (each.text.lower() for each in passage.steps if isinstance(each, Clause))
    is_an_area = passage.attack and context.search(r"\bin (?:the )?(?:burst|blast)\b", context.target)
    return bool(is_an_area) and any(context.match(r"the (?:burst|blast) creates a zone\b", each) for each in told)


def _lasts(context: Context, passage: "Passage") -> Lasts | None:
    """From an earlier sentence, such as “The burst creates a zone that lasts until the end of the encounter.”"""
    for step in passage.steps:
        low = step.text.lower() if isinstance(step, Clause) else ""
        if (made := context.search(r"\b(?:zone|wall)\b[^.]*? (?=until|till)", low)) and (
            found := duration(context, low, made.end())
        ):
            return found[0]
    return None
