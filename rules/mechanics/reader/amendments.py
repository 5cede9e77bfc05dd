"""Sentences that change an earlier one: a repeated save, a duration, an aftereffect, what ends an effect."""

import re
from dataclasses import replace
from typing import TYPE_CHECKING

from rules.mechanics.reader import zones
from rules.mechanics.reader.amounts import SPAN, TAKES_DAMAGE, duration, span_of
from rules.mechanics.reader.clauses import Clause, Lasts
from rules.mechanics.reader.grammar import Sentence
from rules.mechanics.reader.requirements import LIVING, none_of
from rules.mechanics.reader.subjects import Subject

if TYPE_CHECKING:
    from rules.mechanics.reader.passage import Passage

_WHO = (
    r"(?:it|they|(?:an?|the|each) (?:(?:{condition}|affected) )?(?:target|creature)"
    r"(?: (?:{condition}|affected) (?:by this spell|in this way))?)"
)
_EACH_TURN = r"at the end of (?:each of (?:its|their) turns|its turn)"
_SAVES_AGAIN = r"(?:can |must )?(?:repeats? th(?:e|is)|(?:makes?|attempts?) (?:another|a new|an?)(?: {save})?) save"
_ENDING = (
    r"(?:(?:,? ending| to end) (?:the|this) [a-z]+(?: condition)?(?: (?:on|for) itself)?(?: early)?"
    r"(?: (?:on|with) a success(?:ful save)?)?)?"
)
_REPEATS = (
    rf"{_WHO} {_SAVES_AGAIN} {_EACH_TURN}(?P<more>, with disadvantage if [^,]+)?{_ENDING}",
    rf"{_EACH_TURN}(?P<more>,? and each time it takes damage)?, {_WHO} {_SAVES_AGAIN}{_ENDING}",
    rf"{_WHO} {_SAVES_AGAIN} at the end of its next turn(?P<more>)(?: if it is still {{condition}})?{_ENDING}",
)
_ENDS_ON_A_SUCCESS = (
    r"(?:on a success(?:ful save)?|if it succeeds), (?:(?:the|this) (?:spell|effect|condition) ends(?: (?:on|for) "
    r"(?:the target|it|that target|that creature))?|(?:it|the target|the creature) is no longer {condition})"
)
_ENDS_ON_DAMAGE = (
    rf"(?:if|the moment) {TAKES_DAMAGE}, (?:th(?:e|is) (?:effect|condition) ends|it wakes(?: up)?"
    r"|(?:it is|they are|the target is) no longer (?P<condition>{condition}))",
    r"(?:th(?:e|is) (?:effect|condition) ends(?: for a creature| on the target)?|the target wakes(?: up)?) "
    rf"if {TAKES_DAMAGE}(?P<more> or .*)?",
)
_FAILS_BADLY = r"if (?:the save fails|(?:it|the target) fails the save) by (?P<by>\d{1,2}) or more, "
_HEALS_ITS_VALUE = r"(?:if they do so, )?they heal (?:hit points )?(?:equal to )?their surge value"
_SHOWN_ANYWAY = (
    r"you (?:assume|enter) the [a-z' -]+ stance|[a-z' -]+ can't (?:use )?[a-z' -]+ (?:again )?for \dd\d rounds"
    r"|the effects? (?:is|are|depends?)|casting time: .*"
)


def amend(passage: "Passage", text: str, original: str) -> bool:
    """Whether the sentence was one of these."""
    context, low = passage.context, text.lower()
    _limit_a_form(passage, low)
    if _made_longer(passage, low) or _ends_on_damage(passage, low, original):
        return True
    if context.whole(_SHOWN_ANYWAY, low) or _then_fails_again(passage, text) or _if_already(passage, text):
        return True
    if _if_it_fails_badly(passage, text, original) or _only_explains_a_surge(passage, low):
        return True
    if zones.repeats_the_save(passage, low, original):
        return True
    failed = passage.save.branches.get("failure", []) if passage.save else []
    lasting = [each for each in failed if isinstance(each, Clause) and each.kind == "effect" and each.whom == "them"]
    lasting = [each for each in lasting if not each.open_ended and not (each.lasts and each.lasts.until)]
    if lasting and (found := next(filter(None, (context.whole(each, low) for each in _REPEATS)), None)):
        for clause in lasting:
            if not (clause.lasts and clause.lasts.with_condition):
                clause.data["saves_again"] = True
            clause.data["saves_once"] = "next turn" in low
        if found["more"]:
            passage.leave(original, "failure")
        passage.note_repeated_save()
        return _ends_with_a_save(passage) if context.search(r"\b(?:ending|to end)\b", low) else _left(passage, original)
    if context.whole(_ENDS_ON_A_SUCCESS, low) and _ends_with_a_save(passage):
        return True
    if context.whole(r"this spell has no effect on undead or constructs", low) and passage.previous:
        for clause in passage.previous:
            clause.only_if.append(LIVING)
        return True
    if found := context.whole(rf"after {SPAN}, it succeeds automatically", low):
        for clause in (each for each in passage.given if each.data.get("save_ends")):
            clause.lasts = span_of(found)
        return bool(passage.given)
    return False


def _left(passage: "Passage", sentence: str) -> bool:
    """A repeated save is a reminder, unless a later sentence says that it ends the effect."""
    passage.branch("failure").append(Clause("unread", {"saves_again": True}, text=sentence))
    return True


def _ends_with_a_save(passage: "Passage") -> bool:
    waiting = [each for each in passage.given if each.data.get("saves_again")]
    for clause in waiting:
        clause.data["save_ends"], clause.doubtful = True, False
    if waiting:
        failure = passage.branch("failure")
        failure[:] = [each for each in failure if each in waiting or not each.data.get("saves_again")]
    return bool(waiting)


def _then_fails_again(passage: "Passage", text: str) -> bool:
    """The result of a save that is repeated once, as in “On a failure, the creature is petrified.”"""
    waiting = [each for each in passage.given if each.data.get("saves_once") and not each.sequels]
    heading = passage.context.match(r"on a failure, |second failure:? ", text.lower()) if waiting else None
    if not heading:
        return False
    text = re.sub(r",? instead of the \w+ condition,?", "", text[heading.end() :])
    clauses = Sentence(passage.context, text, "them", Subject("them", 0)).read()
    if len(clauses) != 1 or not clauses[0].condition or clauses[0].only_if:
        return False
    waiting[0].sequels["first_failed_save"] = clauses
    return True


def _if_already(passage: "Passage", text: str) -> bool:
    """“If the target is already dazed, it is stunned instead.” It goes first, so as to ask before the rest is given."""
    context, branch = passage.context, passage.branch(passage.moment) if passage.moment in ("hit", "failure") else []
    found = context.match(r"if (?:the target|it) (?:is|was) already ({condition}), ", text.lower()) if branch else None
    known = context.system.condition(found[1]) if found else None
    if not found or not known or not passage.is_open:
        return False
    instead = context.search(r" instead(?: of (?:being )?{condition})?", text.lower())
    rest = text[found.end() : instead.start()] + text[instead.end() :] if instead else text[found.end() :]
    clauses = Sentence(context, rest, "them").read()
    replaced = [each for each in passage.previous if instead and each.kind == "effect"]
    plain = all(each.condition and each.whom == "them" and (each.lasts or each.open_ended) for each in clauses)
    if not (clauses and plain) or (instead and [each.condition for each in replaced] != [known.id]):
        return False
    already = {"kind": "condition", "condition": known.id}
    for clause in clauses:
        clause.only_if.append(already)
    for clause in replaced:
        clause.only_if.append(none_of(already))
    branch[:0], passage.previous = clauses, []
    return True


def _if_it_fails_badly(passage: "Passage", text: str, original: str) -> bool:
    """“If the save fails by 5 or more, it is also paralyzed for the same duration.”"""
    context, earlier = passage.context, [each for each in passage.previous if each.kind == "effect"]
    found = context.match(_FAILS_BADLY, text.lower())
    if not (found and passage.save and passage.is_open and len(earlier) == 1) or "instead" in text:
        return False
    same = f"for the same duration|while {earlier[0].condition}(?: in this way)?"
    rest, shares_the_time = re.subn(same, "for the duration", text[found.end() :])
    clauses = Sentence(context, rest, "them", Subject("them", 0)).read()
    if not (shares_the_time and earlier[0].lasts and len(clauses) == 1 and clauses[0].condition and clauses[0].lasts):
        return False
    worse, sooner = clauses[0], clauses[0].lasts
    worse.lasts = replace(earlier[0].lasts, until_damaged=sooner.until_damaged, note=sooner.note)
    worse.only_if.append({"kind": "failed_by", "amount": int(found["by"])})
    uncounted = [none_of({"kind": "failed_by", "amount": 1})]
    passage.branch("failure").extend([worse, Clause("unread", only_if=uncounted, text=f"With no total: {original}")])
    passage.previous = [worse]
    return True


def _only_explains_a_surge(passage: "Passage", low: str) -> bool:
    spends = any(each.data == {"kind": "surge"} for each in passage.previous)
    return spends and passage.context.whole(_HEALS_ITS_VALUE, low) is not None


def _made_longer(passage: "Passage", low: str) -> bool:
    """Gives the last sentence's effects the duration in “This effect lasts until the end of its next turn.”"""
    waiting = [each for each in passage.previous if each.kind == "effect" and not each.lasts and not each.open_ended]
    opening = passage.context.match(
        r"(?:this|(?:this|the|these) (?:effects?|conditions?|poison|penalty|bonus)) (?:lasts?|persists?) ", low
    )
    found = duration(passage.context, low, opening.end()) if opening and waiting else None
    if not found or found[1] < len(low):
        return False
    for clause in waiting:
        clause.lasts = found[0]
    return True


def _ends_on_damage(passage: "Passage", low: str, sentence: str) -> bool:
    """Of the last sentence's effects, as in “If the target takes damage, the effect ends.”"""
    effects = [each for each in passage.previous if each.kind == "effect" and each.condition != "prone"]
    found = next(filter(None, (passage.context.whole(each, low) for each in _ENDS_ON_DAMAGE)), None)
    if not (found and effects and passage.is_open) or any(
        each.whom != "them" or not each.condition for each in effects
    ):
        return False
    said = found.groupdict()
    only = said.get("condition") or ("unconscious" if " wakes" in low else None)
    if only and any(each.condition != only for each in effects):
        return False
    for clause in effects:
        clause.data["until_damaged"] = True
    if said.get("more"):
        passage.leave(sentence)
    return True


def _limit_a_form(passage: "Passage", low: str) -> None:
    """“You can remain in this form for up to 1 hour.”"""
    waiting = [each for each in passage.given if each.whom == "me" and not each.lasts and not each.open_ended]
    found = passage.context.match(
        rf"[a-z ]{{2,30}} (?:can )?remains? in (?:this|the|[a-z]+) form for up to {SPAN}", low
    )
    for clause in waiting if found else ():
        assert found
        clause.lasts, clause.doubtful = span_of(found), False


def add_sequel(passage: "Passage", heading: str, text: str) -> bool:
    """What follows the save that ends an effect, or the first that fails."""
    context = passage.context
    earlier = [
        each for each in passage.given if each.lasts and each.lasts.until == "save_ends" and each in passage.previous
    ]
    instead = context.search(r" instead of (?:being )?{condition}(?: and {condition})?| instead", text.lower())
    text = text[: instead.start()] + text[instead.end() :] if instead else text
    clauses = Sentence(context, text, "them", Subject("them", 0)).read()
    plain = all(each.kind == "effect" and each.whom == "them" and not each.only_if for each in clauses)
    if any(each.described for each in clauses):
        return False
    if not (earlier and clauses and plain and all(each.lasts or each.open_ended for each in clauses)):
        return False
    if len({each.lasts for each in clauses}) > 1:
        return False
    name = "aftereffect" if heading == "aftereffect" else "first_failed_save"
    if name == "first_failed_save":
        # The engine puts the one in place of the other, so whatever is not replaced must be named again.
        gone = (instead[0] if instead else "").split()
        kept = [each for each in earlier if each.condition not in gone and instead is not None and len(gone) > 1]
        kept = kept if instead else earlier
        if kept and clauses[0].lasts != earlier[0].lasts and (clauses[0].lasts or Lasts()).until != "save_ends":
            return False
        clauses += [replace(each, lasts=clauses[0].lasts, sequels={}) for each in kept]
    if name in earlier[0].sequels:
        return False
    earlier[0].sequels[name] = clauses
    return True
