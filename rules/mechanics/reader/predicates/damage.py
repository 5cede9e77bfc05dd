"""Clauses that deal damage, or a share of it."""

import re
from dataclasses import replace

from rules.mechanics.reader.clauses import Clause, Context, effect, unread
from rules.mechanics.reader.predicates.patterns import EACH_TURN, WHOLE_AMOUNT, WITHOUT_A_SUBJECT, Said, amount_of, says
from rules.mechanics.reader.words import damage_types

TAKES = r"(?:takes?|suffers?|taking)"
DAMAGE = r"(?P<amount>{amount}) (?:points? of )?(?P<types>{types} )?damage"
_DEALT_TO = r"(?: to (?:the target|it|its target|each target|the touched creature))?"
_AREA = (
    r"(?: (?:to (?:each|all|any|every|creatures|enemies|living)|in an? \d+-foot|within){plain}{0,70}?)??"
    r"(?=$|[,;]| and )"
)


@says(
    rf"(?:{TAKES} (?:from )?)?(?:ongoing|persistent) {DAMAGE}",
    rf"(?:{TAKES} )?(?:ongoing|persistent) (?P<types>{{types}} )?damage (?P<amount>\d{{1,2}})\b",
    rf"(?:{TAKES} )?(?:a further )?(?P<amount>{{amount}}) (?:ongoing|persistent) (?P<types>{{types}} )?damage"
    + _DEALT_TO,
    rf"(?P<amount>{{amount}}) persistent (?P<types>{{types}} )?damage{_AREA}",
    rf"{TAKES} (?:ongoing|persistent) (?P<types>{{types}} )?damage equal to {WHOLE_AMOUNT}",
    rf"{TAKES} {DAMAGE}{EACH_TURN}",
    rf"loses? (?P<amount>{{amount}}) hit points(?P<types>){EACH_TURN}",
)
def ongoing(context: Context, found: re.Match[str]) -> Clause | None:
    if not (amount := amount_of(context, found)):
        return None
    harm = {"amount": amount, "damage_types": damage_types(context.system, found["types"])}
    return effect(open_ended="ongoing" in context.system.prose.open_ended, ongoing=harm)


@says(
    rf"(?:{TAKES} )?{DAMAGE}{_DEALT_TO}(?: \(double damage on a critical hit\))?",
    rf"(?:{TAKES} )?(?P<types>{{types}} )?damage equal to {WHOLE_AMOUNT}",
)
def damage(context: Context, found: re.Match[str]) -> Clause:
    return Clause(
        "damage", {"amount": amount_of(context, found), "damage_types": damage_types(context.system, found["types"])}
    )


_EXTRA = r"(?:extra|additional)"
_ADDS = rf"(?:{TAKES}|deals?|do|does|inflicts?)"
_OF_THE_ATTACK = r"(?P<earlier> from the triggering attack)?(?: from the attack)?"


@says(
    rf"{_ADDS} an {_EXTRA} \+?{DAMAGE}{_OF_THE_ATTACK}",
    rf"{_ADDS} \+?(?P<amount>{{amount}}) {_EXTRA} (?P<types>{{types}} )?damage{_OF_THE_ATTACK}",
    rf"{_ADDS} {_EXTRA} (?P<types>{{types}} )?damage equal to {WHOLE_AMOUNT}(?P<earlier>)",
)
@says(
    rf"(?:do|deal) {_EXTRA} damage equal to {WHOLE_AMOUNT}(?P<types>)(?P<earlier>)",
    rf"add {WHOLE_AMOUNT} to the damage(?P<types>)(?P<earlier>)",
    among=WITHOUT_A_SUBJECT,
)
def extra_damage(context: Context, found: re.Match[str]) -> Clause | None:
    """It joins a hit of the card's own. What is added to an earlier attack can only be dealt by itself."""
    clause = damage(context, found)
    assert isinstance(clause, Clause)
    clause.data["added"] = True
    return replace(clause, kind="damage" if found["earlier"] else "extra") if clause.data["amount"] else None


@says(
    rf"(?:{TAKES} )?(?P<amount>{{amount}}) (?:\[\w+\]|{{type}}(?:, {{type}}){{0,4}},? or {{type}}) damage",
    rf"(?:{TAKES} )?(?P<amount>{{amount}}) damage of (?:the|a|that) (?:chosen type|type you cho+se|type)",
)
def damage_of_a_chosen_type(context: Context, found: re.Match[str]) -> list[Clause]:
    harm = Clause("damage", {"amount": amount_of(context, found), "damage_types": []})
    return [harm, unread("The damage is of the type chosen: mind any resistance")]


@says(rf"(?:{TAKES} |you deal )?your choice of {{amount}} {{type}} damage or {{amount}} {{type}} damage")
def one_of_two_damages(context: Context, found: re.Match[str]) -> Clause:
    """Only the card's own fields can deal it."""
    return Clause("damage", {"amount": None, "damage_types": []})


@says(r"^(?=\d+(?:d|\[w))(?P<amount>{amount})(?P<types> {types})?(?=$|,| and )")
def bare_dice(context: Context, found: re.Match[str]) -> Said | Clause | list[Clause] | None:
    """A Hit line that leaves out the word “damage”."""
    return damage(context, found)


@says(rf"{{plain}}{{0,140}}?\b(?:deals?|dealing) {DAMAGE}{_DEALT_TO}(?:(?= on a hit)|{_AREA})", among=WITHOUT_A_SUBJECT)
def damage_dealt(context: Context, found: re.Match[str]) -> Clause | None:
    clause = damage(context, found)
    assert isinstance(clause, Clause)
    return replace(clause, described=not context.match(r"(?:you )?deal ", found[0]))


_SHARE = (
    r"(?:only )?(?P<share>no|half|full|double|triple)(?: as much| the| of the| as much of the)?"
    r"(?: initial| {type})?(?P<both> and persistent)?(?P<later> (?:persistent|ongoing)(?: {type})?| bleed)? damage"
    r"(?: only| \(no (?:persistent|ongoing) damage\))?"
)


@says(rf"(?:{TAKES} |deals? )?{_SHARE}")
def share(context: Context, found: re.Match[str]) -> Clause:
    parts = ["later"] if found["later"] else ["now", "later"] if found["both"] else ["now"]
    return Clause("share", dict.fromkeys(parts, found["share"]))


@says(r"(?:is|are) unaffected|(?:suffers? )?no (?:ill )?effect")
def unaffected(context: Context, found: re.Match[str]) -> Clause:
    return Clause("share", {"now": "no", "later": "no"})


@says(r"persistent damage")
def lingering_share(context: Context, found: re.Match[str]) -> Clause:
    return Clause("share", {"later": "full"})


@says(r"(?:isn't|is not|aren't) (?:{condition}|knocked prone|pushed|pulled)(?: by this spell)?")
def spared(context: Context, found: re.Match[str]) -> list[Clause]:
    return []
