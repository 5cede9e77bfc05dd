"""A card that makes other attacks of its sheet: “The bear makes two claw attacks.”"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from rules.mechanics.reader.clauses import Context, Data
from rules.mechanics.reader.words import count, sentences, tidy
from rules.mechanics.weapons import traits_of
from rules.sheet import Power

_WHO = r"(?!(?:the |an? )?(?:target|creature|enemy|ally)\b|one |each |your )[a-z' -]{2,44}?(?<! can)(?<! may)(?<! and)"
_MOVES = r"charges?|(?:shifts?|moves?|fl(?:y|ies)|strides|jumps?)(?: up to)? [a-z0-9 ]{3,24}?"
_MAKES = (
    rf"(?:{_WHO} (?=\w+s\b)|you )??(?:(?P<first>{_MOVES}),? and (?:then |it )?)?"
    r"makes? (?P<times>{count}|another) (?P<name>[a-z' -]{2,40}?) (?:attacks?|strikes?)"
    r"(?: against (?:(?:the(?: same| triggering)?|that|a single) (?:target|creature|enemy)|the attacker)"
    r"|(?P<whom> against (?:all enemies|each enemy) [a-z ]{3,40}))?(?P<during> at any point during [^.]{3,120})?\."
)
_WHY = re.compile(r"(?:(?:Trigger|Requirements?|Frequency) [^\n]{1,300}\n)+Effect |When [^:\n]{3,140}: ")
_ON_A_HIT = re.compile(r"(?:On a hit|If (?:it|you|the attack|the Strike) hits?), ")
_BOTH = re.compile(
    r"If both(?: attacks| Strikes)? hit(?: the same target)?, |A target hit by both attacks (?=is |takes )"
)


@dataclass(frozen=True)
class NamedAttacks:
    power: Power
    times: int
    rest: str
    """The sentences that follow, in which “on a hit” means that the last attack hit too."""
    in_a_row: bool

    def around(self, attack: Data, riders: Data) -> Data:
        """`attack` is the named power's own, and `riders` is what the card adds to it."""
        printed = self.power.attack
        assert printed
        own = attack | {"bonus": printed.bonus, "versus": printed.versus, "reach": printed.kind}
        own |= {"keywords": self.power.keywords, "critical_dice": self.power.critical_dice}
        last = own | {result: [*own[result], *riders[result]] for result in ("extra_damage", "hit", "critical", "miss")}
        if self.in_a_row:
            return own | {"hit": [*own["hit"], last], "miss": [*own["miss"], own]}
        return last | {"times": self.times, "spread": self.times > 1}


def _is_called(power: Power, name: str, *, charging: bool) -> bool:
    if "basic" not in name.split():
        return power.name.lower() == name
    kinds = {"melee"} if charging else {"melee", "ranged"} & {*name.split()} or {"melee", "ranged"}
    return "basic" in traits_of(power) and power.attack is not None and power.attack.kind in kinds


def named_attacks(context: Context, power: Power, others: Sequence[Power]) -> list[NamedAttacks]:
    """One for each attack that fits, melee first, as a creature can have several basic attacks."""
    if power.attack or power.save or power.hit or not others:
        return []
    prose = "\n".join(filter(None, [power.effect, power.text]))
    why = _WHY.match(prose)
    opening, _, later = prose[why.end() if why else 0 :].partition("\n")
    first, *rest = sentences(tidy(opening)) or [""]
    if not (found := context.whole(_MAKES, first.lower())):
        return []
    name, charging = found["name"], "charge" in (found["first"] or "")
    fitting = [
        each for each in others if each.attack and not each.limited and _is_called(each, name, charging=charging)
    ]
    times, text = 1 if found["times"] == "another" else count(found["times"]), " ".join(rest)
    in_a_row = times == 2 and _BOTH.match(text) is not None
    # Any other rider of several attacks may need all of them to hit, and a penalty changes the rolls.
    has_riders = found["whom"] or (re.search(r"\b(?:hit|miss|damage|bonus)", text) and not in_a_row)
    is_penalised = re.search("penalty to (?:the|each|both|attack)|multiple attack", text) and not _ON_A_HIT.match(text)
    if (times > 1 and has_riders) or is_penalised:
        return []
    text = _BOTH.sub(lambda both: "On a hit, " if both[0].startswith("If") else "On a hit, the target ", text, count=1)
    for_the_table = [first] if found["first"] or found["during"] or found["whom"] else []
    rest = [text, later, *for_the_table]
    fitting.sort(key=lambda each: "melee" not in traits_of(each))
    return [NamedAttacks(each, times, "\n".join(rest), in_a_row) for each in fitting]
