"""Clauses that give hit points or temporary hit points."""

import re

from rules.mechanics.reader.clauses import Clause, Context, effect, outcome
from rules.mechanics.reader.predicates.patterns import EACH_TURN, WHOLE_AMOUNT, amount_of, says

HEALS = r"(?:regains?|recovers?|heals?)"
_HIT_POINTS = r"(?:hit points?|(?:points of )?damage)"


@says(
    rf"{HEALS} (?P<amount>{{amount}}) {_HIT_POINTS}",
    rf"{HEALS} (?:a number of )?(?:{_HIT_POINTS} )?equal to {WHOLE_AMOUNT}",
)
def healing(context: Context, found: re.Match[str]) -> Clause | None:
    return outcome("heal", amount=amount) if (amount := amount_of(context, found)) else None


@says(rf"{HEALS} (?P<amount>\d{{1,2}}) hit points?{EACH_TURN}")
def steady_healing(context: Context, found: re.Match[str]) -> Clause:
    return effect(
        mechanics=[{"kind": "trigger", "when": "turn_starts", "then": [{"kind": "heal", **found.groupdict()}]}]
    )


@says(
    r"(?:gains?|gaining|gets?|receives?) (?P<amount>{amount}) temporary hit points(?P<turns>" + EACH_TURN + ")?",
    rf"(?:gain|receive)s? (?:a number of )?temporary hit points equal to {WHOLE_AMOUNT}(?P<turns>{EACH_TURN})?",
)
def temporary_hit_points(context: Context, found: re.Match[str]) -> Clause | None:
    if not (amount := amount_of(context, found)):
        return None
    gain = outcome("temp_hp", amount=amount)
    return (
        effect(mechanics=[{"kind": "trigger", "when": "turn_starts", "then": [gain.data]}]) if found["turns"] else gain
    )


@says(
    r"(?:regains?|heals?|gains?) (?:a number of )?(?P<temporary>temporary )?hit points equal to (?P<half>half )?"
    r"(?:of )?the (?:amount of )?(?:{type} )?damage (?:dealt(?: to the target)?|taken|the (?:target|creature) takes)"
    r"(?: \([^()]*\))?"
)
def life_drain(context: Context, found: re.Match[str]) -> Clause:
    return outcome("temp_hp" if found["temporary"] else "heal", amount="damage / 2" if found["half"] else "damage")
