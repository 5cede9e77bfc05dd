"""What a bonus or a penalty is to: “attack and damage rolls against the target”."""

import re
from functools import cache

from rules.mechanics.reader.clauses import Context, Data
from rules.mechanics.reader.vocabulary import Stat
from rules.mechanics.reader.words import one_of, saves_by_name
from rules.system import System

_OWNER = (
    r"(?:(?:on|to) )?(?:(?:all|any|your|its|their|his or her) )?"
    r"(?P<once>(?:(?:the|your|its|their) )?(?:next|first) |one )?"
)
_JOINT = re.compile(r",? (?P<word>and|or) |, ")
_MADE = r"(?: (?:that )?(?:it|you|they|he or she|the target) (?:makes?|attempts?))?"
_EVERY_GAME: dict[str, list[Stat]] = {
    "attack": [("attack", None)],
    "attack roll": [("attack", None)],
    "damage": [("damage", None)],
    "damage roll": [("damage", None)],
    "save": [("saves", None)],
    "speed": [("speed", None)],
    "initiative": [("initiative", None)],
    "initiative check": [("initiative", None)],
    "initiative roll": [("initiative", None)],
    **{f"{kind} {noun}": [(noun.split()[0], kind)] for kind in ("melee", "ranged", "weapon") for noun in
       ("attack", "attack roll", "damage roll")},
}  # fmt: skip


@cache
def _names(system: System) -> tuple[dict[str, list[Stat]], re.Pattern[str]]:
    names = dict(_EVERY_GAME)
    names |= {name: [(each, None)] for each in system.defenses for name in (each, f"{each} defense")}
    names |= {name: [(each, None)] for each in system.skills for name in (each, f"{each} check")}
    for name, id in saves_by_name(system).items():
        # Where a save is named for an ability, so is a check.
        only = "save" if f"{name} check" in system.prose.stats else None
        names |= {f"{name} save": [(id, only)]}
    names |= {name: list(stats) for name, stats in system.prose.stats.items()}
    return names, re.compile(rf"{_OWNER}(?P<name>{one_of(names)})s?(?![\w'-])")


def triggering_attack(context: Context) -> str:
    """“The attack” is the trigger's, if it has one and the card makes none."""
    is_plain = not context.attacks and re.search(r"\b(?:attack|hit)", context.trigger)
    return r" against (?:the|that) (?:triggering )?attack\b" if is_plain else r" against the triggering attack\b"


def stats_at(context: Context, text: str, at: int) -> tuple[list[Data], bool, int] | None:
    """Each stat as a part of a modifier, whether it is for one roll, and where the list stops."""
    names, name_pattern = _names(context.system)
    found: list[Stat] = []
    once, end = False, at
    if shared := context.match(r"(?:all )?((?:{save}(?:,? and |, )){1,5}{save}) saves", text, at):
        saves = re.split(r",? and |, ", shared[1])
        found, end = [stat for each in saves for stat in names[f"{each} save"]], shared.end()
    while True:
        joint = _JOINT.match(text, end) if found else None
        if (found and not joint) or (joint and joint["word"] == "or" and not once):
            break
        if not (item := name_pattern.match(text, joint.end() if joint else end)):
            break
        found, once, end = [*found, *names[item["name"]]], once or bool(item["once"]), item.end()
    if not found:
        return None
    stats: list[Data] = [{"to": to, "only": only} for to, only in _merged(found)]
    end = made.end() if (made := context.match(_MADE, text, end)) else end
    if limit := context.match(
        r" against (?:the target|it|that (?:creature|target|enemy))(?:'s attacks)?(?!')", text, end
    ):
        stats, end = [each | {"against": "target"} for each in stats], limit.end()
    elif limit := context.match(r" (?:made )?against you\b", text, end):
        stats, end = [each | {"against": "me"} for each in stats], limit.end()
    elif context.match(triggering_attack(context), text, end):
        pass
    elif limit := context.match(r" against (\w+)(?: effects)?", text, end):
        if limit[1] not in context.system.prose.kinds_of_save or stats[-1]["to"] != "saves":
            return None
        stats[-1]["only"], end = limit[1], limit.end()
    return stats, once, end


def _merged(stats: list[Stat]) -> list[Stat]:
    both = {to for to, only in stats if only == "save" and (to, "check") in stats}
    covered = ("checks", None) in stats
    merged = [(to, None if to in both else only) for to, only in stats if not (covered and to == "perception")]
    return list(dict.fromkeys(merged))
