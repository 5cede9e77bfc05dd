"""What a clause says of its subject. Each pattern gives clauses, and where its words stop."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from rules.mechanics.reader.amounts import duration, formula
from rules.mechanics.reader.clauses import Clause, Context, Data, effect, outcome, unread
from rules.mechanics.reader.stats import stats_at
from rules.mechanics.reader.words import damage_types

Said = tuple[list[Clause], int]
Builder = Callable[[Context, re.Match[str]], Said | Clause | list[Clause] | None]

FEET_IN_A_SQUARE = 5
IS = r"(?:is|are|be|becomes?|becoming|falls?|falling|turns|drops?|is knocked|are knocked|be knocked|knocked)"
TAKES = r"(?:takes?|suffers?|taking)"
GAINS = r"(?:gains?|gaining|has|have|gets?|receives?|takes?|taking|suffers?)"
_OF_A_HIT = r"(?:hit points?|(?:points of )?damage)"
HEALS = r"(?:regains?|recovers?|heals?)"
DAMAGE = r"(?P<amount>{amount}) (?:points? of )?(?P<types>{types} )?damage"
_DEALT_TO = r"(?: to (?:the target|it|its target|each target|the touched creature))?"
_AREA = (
    r"(?: (?:to (?:each|all|any|every|creatures|enemies|living)|in an? \d+-foot|within){plain}{0,70}?)??"
    r"(?=$|[,;]| and )"
)
_FOR_THIS_ATTACK = {"once": True, "until": "this_turn_end"}
_EACH_TURN = r" at the start of each of {their} turns(?: due to [a-z ]+)?"

PREDICATES: list[tuple[str, Builder]] = []
WITHOUT_A_SUBJECT: list[tuple[str, Builder]] = []
"""They name their own, as “you knock the target prone” does."""


def says(*templates: str, among: list[tuple[str, Builder]] = PREDICATES) -> Callable[[Builder], Builder]:
    def register(builder: Builder) -> Builder:
        among.extend((template, builder) for template in templates)
        return builder

    return register


def readings(context: Context, rules: list[tuple[str, Builder]], text: str, at: int) -> Iterator[Said]:
    """Every way to read the words that start there."""
    for template, builder in rules:
        if (found := context.match(template, text, at)) and (said := builder(context, found)) is not None:
            yield said if isinstance(said, tuple) else (said if isinstance(said, list) else [said], found.end())


def _amount(context: Context, found: re.Match[str]) -> str | None:
    return formula(context, found["amount"])


WHOLE_AMOUNT = r"(?P<amount>{amount})(?! ?[+-]| plus | or {ability}| modifier| \(your)"


@says(r"(?:" + IS + r" )?(?P<name>{condition})(?: (?P<value>\d)\b)?"
      r"(?: (?:by|of) (?:you|it|webbing|(?:the|an?) [a-z]+(?: [a-z]+(?= for| until))?)| in [a-z]+(?= for| until))?"
      r"(?: \(escape (?:dc[ =](?P<dc>\d+))?[^()]*\))?"
r"(?: (?:from|by) (?:one of|both) [a-z ]{3,20}?(?=$|,))?")  # fmt: skip
def condition(context: Context, found: re.Match[str]) -> Clause | None:
    known = context.system.condition(found["name"])
    if not known or known.valued != bool(found["value"]) or known.id in ("dying", "concentrating"):
        return None
    data: Data = {"condition": known.id}
    data |= {"value": int(found["value"])} if found["value"] else {}
    data |= {"escape_dc": found["dc"], "note": f"Escape DC {found['dc']}."} if found["dc"] else {}
    return effect(open_ended=known.id in context.system.prose.open_ended or "(escape" in found[0], **data)


@says(
    r"(?:you |the [a-z -]{2,30}? )?(?:knock|knocks|knocking|render|renders|rendering) {them} (?P<name>{condition})"
    r"(?P<value>)(?P<dc>)",
    r"(?:causing {them} to (?:be|become|fall)|making {them}) (?P<name>{condition})(?: (?P<value>\d)\b)?(?P<dc>)",
    among=WITHOUT_A_SUBJECT,
)
def inflicted(context: Context, found: re.Match[str]) -> Said | Clause | list[Clause] | None:
    return condition(context, found)


@says(
    rf"(?:{TAKES} (?:from )?)?(?:ongoing|persistent) {DAMAGE}",
    rf"(?:{TAKES} )?(?:ongoing|persistent) (?P<types>{{types}} )?damage (?P<amount>\d{{1,2}})\b",
    rf"(?:{TAKES} )?(?:a further )?(?P<amount>{{amount}}) (?:ongoing|persistent) (?P<types>{{types}} )?damage"
    + _DEALT_TO,
    rf"(?P<amount>{{amount}}) persistent (?P<types>{{types}} )?damage{_AREA}",
    rf"{TAKES} (?:ongoing|persistent) (?P<types>{{types}} )?damage equal to {WHOLE_AMOUNT}",
    rf"{TAKES} {DAMAGE}{_EACH_TURN}",
    rf"loses? (?P<amount>{{amount}}) hit points(?P<types>){_EACH_TURN}",
)
def ongoing(context: Context, found: re.Match[str]) -> Clause | None:
    if not (amount := _amount(context, found)):
        return None
    harm = {"amount": amount, "damage_types": damage_types(context.system, found["types"])}
    return effect(open_ended="ongoing" in context.system.prose.open_ended, ongoing=harm)


@says(
    rf"(?:{TAKES} )?{DAMAGE}{_DEALT_TO}(?: \(double damage on a critical hit\))?",
    rf"(?:{TAKES} )?(?P<types>{{types}} )?damage equal to {WHOLE_AMOUNT}",
)
def damage(context: Context, found: re.Match[str]) -> Clause:
    return Clause(
        "damage", {"amount": _amount(context, found), "damage_types": damage_types(context.system, found["types"])}
    )


@says(
    rf"(?:{TAKES} )?(?P<amount>{{amount}}) (?:\[\w+\]|{{type}}(?:, {{type}}){{0,4}},? or {{type}}) damage",
    rf"(?:{TAKES} )?(?P<amount>{{amount}}) damage of (?:the|a|that) (?:chosen type|type you cho+se|type)",
)
def damage_of_a_chosen_type(context: Context, found: re.Match[str]) -> list[Clause]:
    harm = Clause("damage", {"amount": _amount(context, found), "damage_types": []})
    return [harm, unread("The damage is of the type chosen: mind any resistance")]


@says(rf"(?:{TAKES} |you deal )?your choice of {{amount}} {{type}} damage or {{amount}} {{type}} damage")
def one_of_two_damages(context: Context, found: re.Match[str]) -> Clause:
    """Only the card's own fields can deal it."""
    return Clause("damage", {"amount": None, "damage_types": []})


@says(r"^(?=\d+(?:d|\[w))(?P<amount>{amount})(?P<types> {types})?(?=$|,| and )")
def bare_dice(context: Context, found: re.Match[str]) -> Said | Clause | list[Clause] | None:
    """A Hit line that leaves out the word “damage”."""
    return damage(context, found)


@says(r"(?:gains?|suffers?) (?:one|1|a) (?:level of exhaustion|exhaustion level)")
def exhausted(context: Context, found: re.Match[str]) -> Clause | None:
    return outcome("change_condition", condition="exhaustion") if context.system.condition("exhaustion") else None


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


@says(
    rf"{HEALS} (?P<amount>{{amount}}) {_OF_A_HIT}",
    rf"{HEALS} (?:a number of )?(?:{_OF_A_HIT} )?equal to {WHOLE_AMOUNT}",
)
def healing(context: Context, found: re.Match[str]) -> Clause | None:
    return outcome("heal", amount=amount) if (amount := _amount(context, found)) else None


@says(
    r"(?:gains?|gaining|receives?) (?P<amount>{amount}) temporary hit points(?P<turns>" + _EACH_TURN + ")?",
    rf"(?:gain|receive)s? (?:a number of )?temporary hit points equal to {WHOLE_AMOUNT}(?P<turns>{_EACH_TURN})?",
)
def temporary_hit_points(context: Context, found: re.Match[str]) -> Clause | None:
    if not (amount := _amount(context, found)):
        return None
    gain = outcome("temp_hp", amount=amount)
    return (
        effect(mechanics=[{"kind": "trigger", "when": "turn_starts", "then": [gain.data]}]) if found["turns"] else gain
    )


@says(
    r"(?:regains?|heals?|gains?) (?:a number of )?(?P<temporary>temporary )?hit points equal to (?P<half>half )?"
    r"(?:of )?the (?:amount of )?(?:{type} )?damage (?:dealt|taken|the target takes)(?: \([^()]*\))?"
)
def drinking(context: Context, found: re.Match[str]) -> Clause:
    return outcome("temp_hp" if found["temporary"] else "heal", amount="damage / 2" if found["half"] else "damage")


def _modifiers(context: Context, found: re.Match[str], at: int | None = None, **how: object) -> Said | None:
    if not (listed := stats_at(context, found.string, found.end() if at is None else at)):
        return None
    stats, once, end = listed
    if "amount" in how and not how["amount"]:
        if not (equal := context.match(rf" equal to {WHOLE_AMOUNT}", found.string, end)):
            return None
        if not (amount := _amount(context, equal)):
            return None
        how["amount"], end = f"-({amount})" if "penalty" in found[0] else amount, equal.end()
    if any(each["to"] == "speed" for each in stats) and context.system.speeds_in_squares:
        stats = [
            each | {"amount": f"{FEET_IN_A_SQUARE} * ({how.get('amount')})"} if each["to"] == "speed" else each
            for each in stats
        ]
    clause = effect(modifiers=[how | each for each in stats], **({"once": True} if once else {}))
    if guards := context.match(r" against the triggering attack", found.string, end):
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
    r"(?P<feet>\d{1,2}) feet",
    r"(?P<whose>your|{their}|an affected target's) speed "
    r"(?:is (?P<scale>halved|doubled)|(?:is|becomes|drops to|is reduced to) 0(?: feet)?)",
    among=WITHOUT_A_SUBJECT,
)
@says(r"(?:has|have) a speed of 0(?P<whose>)(?P<scale>)")
def speed(context: Context, found: re.Match[str]) -> Clause:
    said = found.groupdict()
    if feet := said.get("feet"):
        faster = "increase" in (said["change"] or said["verb"])
        clause = effect(modifiers=[{"to": "speed", "amount": feet if faster else f"-{feet}"}])
    else:
        percent = {"halved": 50, "doubled": 200}.get(said["scale"] or "", 0)
        clause = effect(mechanics=[{"kind": "modifier", "to": ["speed"], "how": "percent", "amount": percent}])
    return replace(clause, whom="me" if found["whose"] == "your" else "them")


@says(
    r"(?:(?:gains?|has|have) )?(?P<what>resist|resistance|vulnerable|vulnerability|weakness) (?:(?P<amount>\d{1,2}) )?"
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
    return effect(regeneration=amount) if (amount := _amount(context, found)) else None


@says(
    r"can't (?:(?:take|use) (?:reactions|(?:immediate|opportunity) (?:actions|attacks))"
    r"|regain hit points|shift|teleport|speak)",
    r"(?:is|are|becomes?) invisible|(?:gains?|has|have) (?:partial |total )?(?:concealment|phasing)",
)
def shown_only(context: Context, found: re.Match[str]) -> Clause:
    """The engine does not enforce it, but can show it for as long as it lasts."""
    return effect(note=f"{found[0].capitalize()}.", by_hand=True)


@says(r"(?:is |are |be )?(?:pushed|pulled|slid|knocked back)(?: back| away)?(?: up to)? \d{1,3} (?:squares?|feet)")
def moved(context: Context, found: re.Match[str]) -> Clause:
    """There is no map, but what follows is as sure as if this had been read."""
    return unread("")


def own_predicates(context: Context, text: str, at: int) -> Iterator[Said]:
    """Those of the game's vocabulary."""
    for template, data in context.system.prose.outcomes.items():
        if found := context.match(template, text, at):
            words = found.groupdict().get("amount")
            amount = formula(context, words) if words else None
            if amount or not words:
                fields = {**data, **({"amount": amount} if amount else {})}
                yield [Clause("outcome", fields, optional=found[0].startswith(("can ", "may ")))], found.end()
