"""A card that makes other attacks of its sheet: “The bear makes two claw attacks.”"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from rules.mechanics.reader.clauses import Context, Data
from rules.mechanics.reader.words import count, sentences, tidy
from rules.sheet import Power

_MAKES = (
    r"(?!(?:the |an? )?(?:target|creature|enemy|ally)\b|one |each |your )[a-z' -]{2,44}? (?P<first>(?:charges|(?:shifts|moves|flies|strides|jumps)"
    r"(?: up to)? [a-z0-9 ]{3,24}?),? and (?:then )?)?"
    r"makes (?P<times>{count}) (?P<name>[a-z' -]{2,40}?) (?:attacks?|strikes?)(?P<same> against the same target)?"
    r"(?P<during> at any point during [^.]{3,120})?\."
)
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
        last = own | {result: [*own[result], *riders[result]] for result in ("hit", "critical", "miss")}
        if self.in_a_row:
            return own | {"hit": [*own["hit"], last], "miss": [*own["miss"], own]}
        return last | {"times": self.times, "spread": self.times > 1}


def _is_called(power: Power, name: str) -> bool:
    if "basic" not in name.split():
        return power.name.lower() == name
    kind = "ranged" if "ranged" in name else "melee"
    return "basic" in power.keywords and power.attack is not None and power.attack.kind == kind and " or " not in name


def named_attacks(context: Context, power: Power, others: Sequence[Power]) -> list[NamedAttacks]:
    """One for each attack that fits, as a monster can have several basic attacks."""
    if power.attack or power.save or power.hit or not others:
        return []
    opening, _, later = (power.effect or power.text).partition("\n")
    first, *rest = sentences(tidy(opening)) or [""]
    if not (found := context.whole(_MAKES, first.lower())):
        return []
    fitting = [each for each in others if each.attack and not each.limited and _is_called(each, found["name"])]
    times, text = count(found["times"]), " ".join(rest)
    in_a_row = times == 2 and _BOTH.match(text) is not None
    # Any other rider of several attacks may need all of them to hit, and a penalty changes the rolls.
    if (
        not fitting
        or (times > 1 and text and not in_a_row)
        or re.search("penalty to (?:the|each|both|attack)|multiple attack", text)
    ):
        return []
    text = _BOTH.sub(lambda both: "On a hit, " if both[0].startswith("If") else "On a hit, the target ", text, count=1)
    moving = f"\nFirst it {re.sub(',? and (then )?$', '', found['first'])}." if found["first"] else ""
    moving = f"\nIt moves, and attacks{found['during']}." if found["during"] else moving
    return [NamedAttacks(each, times, f"{text}\n{later}{moving}", in_a_row) for each in fitting]
