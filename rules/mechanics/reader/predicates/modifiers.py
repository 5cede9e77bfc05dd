"""Clauses that change a number while they last: bonuses, edges, speed, resistance and regeneration."""

import re
from dataclasses import replace

from rules.mechanics.reader.amounts import duration, formula
from rules.mechanics.reader.clauses import Clause, Context, Data, effect
from rules.mechanics.reader.predicates.patterns import WHOLE_AMOUNT, WITHOUT_A_SUBJECT, Said, amount_of, says
from rules.mechanics.reader.stats import stats_at, triggering_attack
from rules.mechanics.reader.words import damage_types

FEET_IN_A_SQUARE = 5
GAINS = r"(?:gains?|gaining|has|have|gets?|receives?|takes?|taking|suffers?)"
_FOR_THIS_ATTACK = {"once": True, "until": "this_turn_end"}


def _modifiers(context: Context, found: re.Match[str], at: int | None = None, **how: object) -> Said | None:
    if not (listed := stats_at(context, found.string, found.end() if at is None else at)):
        return None
    stats, once, end = listed
    if "amount" in how and not how["amount"]:
        if not (equal := context.match(rf" equal to {WHOLE_AMOUNT}", found.string, end)):
            return None
        if not (amount := amount_of(context, equal)):
            return None
        how["amount"], end = f"-({amount})" if "penalty" in found[0] else amount, equal.end()
    if any(each["to"] == "speed" for each in stats) and context.system.speeds_in_squares:
        stats = [
            each | {"amount": f"{FEET_IN_A_SQUARE} * ({how.get('amount')})"} if each["to"] == "speed" else each
            for each in stats
        ]
    clause = effect(modifiers=[how | each for each in stats], **({"once": True} if once else {}))
    if guards := context.match(triggering_attack(context), found.string, end):
        clause.data, end = clause.data | _FOR_THIS_ATTACK, guards.end()
    return [clause], end


_BONUS = (
    r"an? (?:(?P<amount>[+-]\d{1,2})(?:-foot)? )?(?:(?P<type>(?!additional|extra)[a-z]+) )?(?:bonus|penalty) (?:to|on) "
)


@says(rf"(?:(?:{GAINS}|with) )?{_BONUS}")
@says(r"(?:granting|giving|grants|gives) (?P<whom>{them}|you) " + _BONUS, among=WITHOUT_A_SUBJECT)
def bonus(context: Context, found: re.Match[str]) -> Said | None:
    text = found.string
    how: Data = {"amount": found["amount"], "type": found["type"]}
    if context.match(r"the attack roll", text, found.end()) and context.search(r"\bmakes? an? ", context.trigger):
        said = _modifiers(context, found, found.end() + len("the "), **how)
        for clause in said[0] if said else ():
            clause.data |= _FOR_THIS_ATTACK
        return said
    said = _modifiers(context, found, **how)
    if said and found.groupdict().get("whom") == "you":
        said[0][0].whom = "me"
    return said


@says(rf"{GAINS} (?:an? )?(?P<amount>[+-]\d{{1,2}}) (?:to|on) ")
def bare_bonus(context: Context, found: re.Match[str]) -> Said | None:
    return _modifiers(context, found, amount=found["amount"])


@says(r"(?:(?:has|have|gains?) )?(?P<edge>advantage|disadvantage) on ")
def edge(context: Context, found: re.Match[str]) -> Said | None:
    return _modifiers(context, found, edge=found["edge"])


@says(r"makes? (?=[a-z ,]{5,80}? with (?P<edge>advantage|disadvantage))")
def rolls_with_an_edge(context: Context, found: re.Match[str]) -> Said | None:
    said = _modifiers(context, found, edge=found["edge"])
    rest = said and context.match(r" with \w+", found.string, said[1])
    return (said[0], rest.end()) if said and rest else None


@says(r"(?:(?P<less>subtracts?)|adds?) (?P<dice>\d?d\d{1,2}) (?:to|from) ")
def added_die(context: Context, found: re.Match[str]) -> Said | None:
    return _modifiers(context, found, dice=f"-{found['dice']}" if found["less"] else found["dice"])


@says(
    r"(?:your|{their}) weapon attacks deal an extra (?P<dice>\dd\d{1,2}) (?P<type>{type}) damage on a hit",
    among=WITHOUT_A_SUBJECT,
)
def extra_weapon_damage(context: Context, found: re.Match[str]) -> Clause:
    clause = effect(
        modifiers=[{"to": "damage", "dice": found["dice"], "only": "weapon"}],
        note=f"The extra damage is {found['type']}.",
    )
    return replace(clause, whom="me" if found[0].startswith("your") else "them")


@says(
    r"(?P<once>the next )?(?:any )?attack rolls? (?:made )?against (?P<whom>{them}|this target|you)"
    r"(?: (?P<until>before [a-z' -]{5,60}? turn))? (?:has|have) (?P<edge>advantage|disadvantage)",
    r"(?:any creature has|(?:other )?creatures have|attackers have) (?P<edge>advantage|disadvantage) "
    r"on attack rolls against (?P<whom>the target|the creature|it|you)(?P<once>)(?P<until>)",
    among=WITHOUT_A_SUBJECT,
)
def attacks_against(context: Context, found: re.Match[str]) -> Clause | None:
    clause = effect(mechanics=[{"kind": "modifier", "to": ["attack"], "how": found["edge"], "against": True}])
    clause.data |= {"once": True} if found["once"] else {}
    if found["until"]:
        if not (lasting := duration(context, found["until"])):
            return None
        clause.lasts = lasting[0]
    return replace(clause, whom="me" if found["whom"] == "you" else "them")


@says(
    r"(?P<whose>your|{their}) (?:walking )?speed "
    r"(?:is (?P<change>reduced|increased) by|(?P<verb>increases|decreases) by) "
    r"\+?(?P<far>\d{1,2})(?P<unit> feet| squares?|)",
    r"(?P<whose>your|{their}|an affected target's) speed "
    r"(?:is (?P<scale>halved|doubled)|(?:is|becomes|drops to|is reduced to) 0(?: feet)?)",
    among=WITHOUT_A_SUBJECT,
)
@says(r"(?:has|have) (?:a speed of 0|(?:its|their) (?:movement )?speed (?P<scale>halved))(?P<whose>)")
def speed(context: Context, found: re.Match[str]) -> Clause | None:
    said = found.groupdict()
    if far := said.get("far"):
        if said["unit"] != " feet" and not context.system.speeds_in_squares:
            return None
        feet = far if said["unit"] == " feet" else str(FEET_IN_A_SQUARE * int(far))
        faster = "increase" in (said["change"] or said["verb"])
        clause = effect(modifiers=[{"to": "speed", "amount": feet if faster else f"-{feet}"}])
    else:
        percent = {"halved": 50, "doubled": 200}.get(said["scale"] or "", 0)
        clause = effect(mechanics=[{"kind": "modifier", "to": ["speed"], "how": "percent", "amount": percent}])
    return replace(clause, whom="me" if found["whose"] == "your" else "them")


@says(
    r"(?:(?:gains?|gets?|has|have|is|are|becomes?) )?"
    r"(?P<what>resist|resistance|vulnerable|vulnerability|weakness) (?:(?P<amount>\d{1,2}) )?"
    r"(?:to |against )?(?P<types>all|{types})(?: damage)?(?: equal to (?P<equal>{amount})(?! ?[+-]| plus | modifier))?"
)
def resistance(context: Context, found: re.Match[str]) -> Clause | None:
    amount = found["amount"] or (found["equal"] and formula(context, found["equal"]))
    if bool(amount) == context.system.prose.halving_resistance:
        return None
    amounts = dict.fromkeys(damage_types(context.system, found["types"]) or ["all"], amount or 1)
    return effect(resistances=amounts) if found["what"].startswith("resist") else effect(vulnerabilities=amounts)


@says(r"(?:(?:gains?|has|have) )?(?:regeneration|fast healing) (?:equal to )?" + WHOLE_AMOUNT)
def regeneration(context: Context, found: re.Match[str]) -> Clause | None:
    return effect(regeneration=amount) if (amount := amount_of(context, found)) else None
