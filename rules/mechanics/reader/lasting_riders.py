"""What a power adds to its user's later hits: “Until the end of the encounter, whenever you hit, …”."""

from typing import TYPE_CHECKING

from rules.mechanics.reader.amounts import duration
from rules.mechanics.reader.clauses import Branching, Clause, Data, Lasts
from rules.mechanics.reader.grammar import Sentence
from rules.mechanics.reader.requirements import tagged
from rules.mechanics.reader.subjects import Subject

if TYPE_CHECKING:
    from rules.mechanics.reader.passage import Passage

_WITH = r"(?: with an? (?:(?P<kind>melee|ranged) ?)?(?P<weapon>weapon)? ?(?:attack)?(?<! ))?"
_OPENINGS = (
    rf"(?:(?P<once>the next)|any) (?:target|creature|enemy) you hit{_WITH} ",
    rf"(?:(?P<once>the next time)|when|whenever|each time) you hit(?: an? (?:target|creature|enemy))?{_WITH}, ",
)


def read_rider(passage: "Passage", text: str, original: str) -> bool:
    """Whether the sentence was one. Unless it is for one hit, it must say how long it lasts."""
    context, low = passage.context, text.lower()
    lead, comma, _ = low.partition(", ")
    lasting = duration(context, lead) if comma else None
    lasts, at = (lasting[0], len(lead + comma)) if lasting and lasting[1] == len(lead) else (None, 0)
    found = next(filter(None, (context.match(each, low, at) for each in _OPENINGS)), None)
    # Beside an attack of the card's own, it may be about that attack.
    if not found or not (lasts or found["once"]) or passage.attack or passage.save:
        return False
    clauses = Sentence(context, text[found.end() :], "them", Subject("them", 0)).read()
    if not any(map(_is_sure, clauses)) or any(each.moment or each.kind in ("attack", "save") for each in clauses):
        return False
    for clause in (each for each in clauses if not _is_sure(each)):
        clause.kind = "unread"
    needs: list[Data] = [tagged(found["kind"])] if found["kind"] else []
    needs += [{"kind": "weapon"}] if found["weapon"] else []
    rider = Branching("rider", {"once": bool(found["once"])}, needs, lasts=lasts or Lasts(), text=original)
    rider.branch("hit").extend(clauses)
    passage.steps.append(rider)
    passage.previous = clauses
    passage.given += [each for each in clauses if each.kind == "effect"]
    passage.note_another_time()
    return True


def _is_sure(clause: Clause) -> bool:
    return clause.kind in ("damage", "extra", "effect", "outcome") and not (clause.optional or clause.described)
