"""Whom a clause is about, and which result of a roll it follows."""

from dataclasses import dataclass

from rules.mechanics.reader.clauses import Context, Data
from rules.mechanics.reader.requirements import SIZE, no_larger_than
from rules.mechanics.reader.words import SCOPING

_VERBS = r"must|takes?|suffers?|regains?|recovers?|heals?|gains?|receives?|is|are|becomes?|has|have|grants?|can spend"
_PEOPLE = r"(?:creatures?|targets?|enem(?:y|ies)|all(?:y|ies)|humanoids?|beasts?|foes?|non-[a-z]+)"
_DESCRIBED = (
    rf"(?:(?:each|any|every|all|an?|one|the|up to {{count}}) )?"
    rf"(?:(?!(?:if|push|pull|slide|shunt) )[a-z-]+ ){{0,3}}?{_PEOPLE}\b(?!')"
    rf"(?:(?!\b(?:{SCOPING}|fails?|succeeds?|hits?|reduced|killed|damaged|affected by|taking)\b)[^;]){{0,170}}?"
    rf"(?<!that)(?<!who)(?<!which)(?<! and)(?<! or)(?<! it)(?<!you) (?=(?:{_VERBS})\b)"
)
_THEM = (
    r"(?:the (?:creature|enemy) you hit"
    r"|(?:the|that|each|this) (?:(?P<linked>{condition}) |triggering |engulfed |affected )?"
    r"(?:target|creature|humanoid|beast)s?|the triggering enemy|a target|targets?"
    r"|an? (?:creature|target) hit by (?:this|the) attack)(?: then)? "
)
_ALREADY_HELD = r"(?:a|one) creature (?:{user} has {condition}|{condition} by {user}) (?=takes )"
_NEAR = (
    r"within (?:\d{1,2}(?: squares?)?|range|sight)(?: of (?:you|the target))?"
    r"|(?:that |who )?(?:you can see|can see you)"
    r"|adjacent to (?:either )?(?:you or the target|you|the target|it)|in (?:the )?(?:burst|blast|range|sight)"
)
_ONE_ALLY = rf"(?P<me>you or )?(?:one|an) (?:adjacent )?ally(?: of your choice)?(?: (?:{_NEAR}))? (?!that|who)"
_ALL_ALLIES = r"(?P<me>you and )?(?:all|your|all your|all of your) allies(?: in sight)? (?=gain|get|receive)"
_SAVE = r"(?: (?:the|its|their|this|that)(?: {save})? save)"
_FAILS = (
    rf"(?:(?P<worst>critically )?(?P<fails>fails?)|(?P<best>critically )?(?P<succeeds>succeeds?)(?: on| at)?){_SAVE}?"
)
_RESULT = (
    r"on an? (?P<critical>critical )?(?:(?P<failed>failed (?:save|one)|failure)"
    r"|(?P<saved>successful (?:save|one)|success)"
    r"|(?P<hit>hit)|(?P<miss>miss))\b(?: with [a-z ]{3,30}(?=,))?"
)


@dataclass(frozen=True)
class Subject:
    whom: str
    end: int
    described: bool = False
    moment: str | None = None
    linked: str | None = None
    """The condition in “the charmed target”."""
    only_if: tuple[Data, ...] = ()


def subjects_at(context: Context, text: str, at: int, it: str | None) -> list[Subject]:
    """Every way to read one, the surest first. `it` is whom a pronoun means, if that is known."""
    found = []
    if each := context.match(
        rf"(?:(?:an?|any|each) )?(?:creatures?|targets?|those|enemy) (?:that|who) {_FAILS} ", text, at
    ):
        found.append(Subject("them", each.end(), moment=_degree(each.groupdict())))
    if each := context.match(_THEM, text, at):
        found.append(Subject("them", each.end(), linked=each["linked"]))
    if not context.attacks and (each := context.match(_ALREADY_HELD, text, at)):
        found.append(Subject("them", each.end()))
    if each := context.match(rf"an? {SIZE} target ", text, at):
        found.append(Subject("them", each.end(), only_if=(no_larger_than(each["size"]),)))
    if (each := context.match(r"the (?:triggering )?(ally|enemy) ", text, at)) and _is_aimed_at(context, each[1]):
        found.append(Subject("them", each.end()))
    found += _beside_an_attack(context, text, at) if context.attacks else []
    if each := context.match(r"you or (?:one|an) ally ", text, at):
        found.append(Subject("them", each.end(), described=True))
    if each := context.match(r"(?:an?) (?:creature|target) (?=takes|is |becomes)", text, at):
        found.append(Subject("them", each.end()))
    if (each := context.match(r"(?:it|they|he|she)(?: then)?(?: |'s )", text, at)) and it:
        found.append(Subject(it, each.end()))
    if each := context.match(
        r"you and (?:all |each |your )(?:of your )?all(?:y|ies)(?: in the (?:area|burst))? ", text, at
    ):
        found.append(Subject("them_and_me", each.end(), described=True))
    elif each := context.match(r"you(?: then)? (?!and |or )", text, at):
        found.append(Subject("me", each.end()))
    if each := context.match(r"your allies (?=gain)", text, at):
        found.append(Subject("other_allies", each.end()))
    if end := _user_at(context, text, at):
        found.append(Subject("me", end))
    if each := context.match(_DESCRIBED, text, at):
        found.append(Subject("them", each.end(), described=True))
    return found


def _beside_an_attack(context: Context, text: str, at: int) -> list[Subject]:
    """The card's targets are its foes, so its user's allies are someone else."""
    if found := context.match(_ONE_ALLY, text, at):
        return [Subject("me_or_an_ally" if found["me"] else "an_ally", found.end())]
    if found := context.match(_ALL_ALLIES, text, at):
        return [Subject("allies" if found["me"] else "other_allies", found.end())]
    return []


def _is_aimed_at(context: Context, side: str) -> bool:
    """Whether “the ally” or “the enemy” can only be the card's target."""
    other = "enemy" if side == "ally" else "ally"
    told = context.target if context.search(rf"{_PEOPLE}|\byou", context.target) else context.trigger
    return side in told and other not in told and not (context.attacks and side == "ally")


def _user_at(context: Context, text: str, at: int) -> int | None:
    """A monster is called by some words of its name."""
    start = at + len("the ") if text.startswith("the ", at) else at
    end = start
    for word in text[start : start + 80].split(" ")[:5]:
        if word not in context.user:
            break
        end += len(word) + 1
    return end if start < end <= len(text) else None


def _degree(said: dict[str, str | None]) -> str:
    degree = "failure" if said["fails"] else "success"
    return f"critical_{degree}" if said["worst"] or said["best"] else degree


def result_at(context: Context, text: str, at: int) -> tuple[str, int] | None:
    """Such as “on a failed save” or “if you hit”, with where it stops."""
    if found := context.match(_RESULT, text, at):
        if found["hit"] or found["miss"]:
            return "miss" if found["miss"] else "critical" if found["critical"] else "hit", found.end()
        return f"{'critical_' if found['critical'] else ''}{'failure' if found['failed'] else 'success'}", found.end()
    if found := context.match(rf"if (?:it|they|the target|the creature|a creature|a target) {_FAILS}(?=,|$)", text, at):
        return _degree(found.groupdict()), found.end()
    if found := context.match(
        r"if (?:you|it|th(?:e|is) (?:attack|strike)) (?:(?P<hit>hits?)|miss(?:es)?)(?=,|$)", text, at
    ):
        return "hit" if found["hit"] else "miss", found.end()
    if found := context.match(r"if (?:you score|the attack scores|the attack is) a critical hit(?=,|$)", text, at):
        return "critical", found.end()
    if found := context.match(
        r"hit or miss|whether or not you hit|regardless (?:of whether|if) you hit(?=,)"
        r"|regardless of the (?:result|outcome)s?(?: of th(?:e|at) save)?",
        text,
        at,
    ):
        return "always", found.end()
    return None
