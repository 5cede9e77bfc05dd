"""An attack's other damage for when its user is bloodied: “2d6 damage, or 1d6 damage if the swarm is Bloodied”."""

import re
from dataclasses import dataclass

from rules.mechanics.reader.clauses import Context, Data
from rules.sheet import Power

_DICE = r"\d{1,3}d\d{1,3}(?: ?[+-] ?\d{1,3})?"
_OTHER = re.compile(
    rf"(?<=damage)(?:, |—)or (?:\d{{1,4}} \((?P<average>{_DICE})\)|(?P<bare>{_DICE}|\d{{1,4}})) "
    r"(?P<type>[a-z]+) damage if the (?P<who>[a-z -]{1,40}?) (?:is bloodied|has half (?:of )?its hit points or fewer)"
    r"(?:(?P<dash>—)(?=plus )|(?=\.|, plus |$))",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class BloodiedDamage:
    amount: str
    rest: Power
    """The power without these words."""

    def put_in(self, attack: Data) -> None:
        usual = attack["damage"][0]
        usual["amount"] = f"bloodied[0: {usual['amount']}, 1: {self.amount}]"


def bloodied_damage(context: Context, power: Power) -> BloodiedDamage | None:
    """Only in place of the first damage, and of its type."""
    if not (power.attack and power.damage and (found := _OTHER.search(power.text))):
        return None
    before, who = power.text[: found.start()], found["who"].lower()
    is_its_own = who == "swarm" or context.user.issuperset(who.split())
    is_first = before.lower().count("damage") == 1 and power.damage[0].damage_types == [found["type"].lower()]
    if not (is_its_own and is_first):
        return None
    rest = power.model_copy(update={"text": before + (" " if found["dash"] else "") + power.text[found.end() :]})
    return BloodiedDamage(found["average"] or found["bare"], rest)
