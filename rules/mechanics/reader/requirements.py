"""The “if” of a clause, where the engine can tell whether it holds."""

import re

from rules.mechanics.language import Requirement
from rules.mechanics.reader.clauses import Context, Data
from rules.mechanics.requirements.creatures import KINDS, OfCreature

SIZES = ("tiny", "small", "medium", "large", "huge", "gargantuan")

_KIND = rf"(?:an? )?(?:{'|'.join(KINDS)})s?"
_KINDS = rf"{_KIND}(?:(?:,? n?or |, ){_KIND}){{0,4}}"
_WHO = r"(?:the target|the creature|it|they|a target)"
SIZE = rf"(?P<size>{'|'.join(SIZES)})(?: size| sized)? or smaller"


def sheet_says(line: str, among: list[str]) -> Data:
    return {"kind": "sheet", "line": line, "among": among}


def none_of(*requirements: Data) -> Data:
    return {"kind": "not", "of": list(requirements)}


def tagged(*tags: str) -> Data:
    return {"kind": "tag", "among": list(tags)}


def no_larger_than(size: str) -> Data:
    place = SIZES.index(size)
    # A sheet with no size is Medium.
    if place < SIZES.index("medium"):
        return sheet_says("size", list(SIZES[: place + 1]))
    return none_of(sheet_says("size", list(SIZES[place + 1 :])))


def of_the_target(need: Data) -> Data:
    """For an outcome that goes to someone else, whom it would otherwise be asked of."""
    if "of" in need:
        return need | {"of": [of_the_target(each) for each in need["of"]]}
    if "value" in need:
        return need | {"value": need["value"].replace("their.", "target.")}
    return {"who": "target"} | need if issubclass(Requirement.family[need["kind"]], OfCreature) else need


LIVING = none_of(sheet_says("creature_type", ["undead", "construct"]))


def requirement(context: Context, words: str) -> list[Data] | None:
    """`words` follow an “if”. None if they cannot be checked, and nothing if they hold of any target."""
    for template, need in context.system.prose.requirements.items():
        if context.whole(template, words):
            return [dict(need)]
    if context.whole(
        rf"{_WHO} (?:is a creature(?: or a flammable object)?|can (?:see|hear|understand) "
        r"(?:you|it|the [a-z -]+?)(?: \([^()]*\))?)",
        words,
    ):
        return []
    if found := context.whole(rf"{_WHO}(?: is| are|'s) (?:an? )?(?:creature that is )?{SIZE}(?: creature)?", words):
        return [no_larger_than(found["size"])]
    if found := context.whole(rf"{_WHO} is an? non-(?P<kind>{'|'.join(KINDS)}) creature", words):
        return [none_of(sheet_says("creature_type", [found["kind"]]))]
    if context.whole(rf"{_WHO} is (?:a )?humanoid", words):
        return [{"kind": "humanoid"}]
    if context.whole(
        rf"{_WHO} is a creature (?:other than|that isn't) an (?:elf or (?:an )?undead|undead or (?:an )?elf)", words
    ):
        return [none_of(sheet_says("creature_type", ["undead", "elf"]), sheet_says("ancestry", ["elf"]))]
    if context.whole(rf"{_WHO} is a living creature", words):
        return [LIVING]
    if found := context.whole(
        rf"{_WHO} (?P<no>is a creature other than|isn't|is not)?(?:is)? (?P<kinds>{_KINDS})", words
    ):
        kinds = sheet_says("creature_type", re.findall("|".join(KINDS), found["kinds"]))
        return [none_of(kinds) if found["no"] else kinds]
    if context.whole(rf"{_WHO} (?:is|are) bloodied", words):
        return [{"kind": "bloodied"}]
    if context.whole("you are bloodied", words):
        return [{"kind": "bloodied", "who": "me"}]
    found = context.whole(rf"{_WHO} (?:is|are) (?P<name>{{condition}})(?P<mine> by you)?", words)
    if found and (known := context.system.condition(found["name"])):
        return [{"kind": "condition", "condition": known.id, "mine": bool(found["mine"])}]
    if found := context.whole(rf"{_WHO} (?:is|are) ({{condition}}) or ({{condition}})", words):
        either = [requirement(context, f"it is {name}") or [] for name in found.groups()]
        return [{"kind": "any", "of": [each[0] for each in either]}] if all(either) else None
    if found := context.whole(rf"{_WHO} (?:is a creature that )?has (\d{{1,4}}) hit points or fewer", words):
        return [{"kind": "number", "value": "their.hp", "comparison": "at_most", "amount": int(found[1])}]
    return None
