"""How much, and for how long."""

import re
from collections import Counter
from dataclasses import replace

from rules.dice import Formula
from rules.mechanics.reader.clauses import Context, Lasts
from rules.mechanics.reader.wielding import WEAPON_DICE
from rules.mechanics.reader.words import ABILITY_IDS, count

ROUNDS = {"round": 1, "minute": 10, "hour": 600, "day": 14_400}
MOST_ROUNDS = 100_000
TIME_WORDS = (
    r"\b(?:next turn|(?:end|start) of (?:\S+ ){1,4}turn|(?<!each )(?<!per )rounds?"
    r"|minutes?|hours?|lasts?|save ends|duration)\b"
)
SPAN = r"(?P<count>{count}) (?P<unit>round|minute|hour|day)s?"

_TIMES = {"twice": "2 * {}", "double": "2 * {}", "half": "{} / 2", "one-half": "{} / 2"}
_OTHERS = r"(?:target|creature|enemy|ally|attacker|victim)"
_EDGE = r"(?:the )?(?P<edge>start|beginning|end) of "
_WHOSE = r"(?P<whose>your|its|their|his or her|his|her|(?:the |that )?[a-z' -]{1,40}?'s?)"
_ALSO_ENDS = (
    r"(?:,? or until|,? or(?= when | if )|, until(?=[^.;]*, or until )| unless(?= it escapes$))(?P<sooner> [^.;]*)"
    r"| ?\(whichever [a-z ]+\)"
)
TAKES_DAMAGE = (
    r"(?:it|they|the target|the creature) (?:takes?|suffers?) (?:any )?(?:further )?damage(?: from any source)?"
)
_ASIDE = r"\([^()]{1,160}\)"


def formula(context: Context, words: str) -> str | None:
    """None where it needs a number that the sheet does not have, such as a weapon's dice."""
    parts = re.split(r" ?(\+|(?<!one)-|\bplus\b) ?", words)
    terms = [_term(context, each) for each in parts[::2]]
    signs = ["", *(" - " if each == "-" else " + " for each in parts[1::2])]
    return None if None in terms else "".join(f"{sign}{term}" for sign, term in zip(signs, terms, strict=True))


def _term(context: Context, words: str) -> str | None:
    if re.fullmatch(r"\d*d\d+|\d+", words):
        return words
    weapon = context.weapon
    if weapon and (found := WEAPON_DICE.fullmatch(words)):
        return f"{int(found[1]) * weapon.count}d{weapon.sides}"
    if "(ranged)" in words:
        if not weapon:
            return None
        words = words.split(" or ")[weapon.kind == "melee"]
    abilities = [id for name, id in ABILITY_IDS.items() if name in words]
    if "spellcasting" in words:
        name = context.spell_modifier
    elif abilities and context.knows_abilities:
        name = abilities[0] if len(abilities) == 1 else f"max({', '.join(abilities)})"
    elif words.endswith("level"):
        name = "level"
    elif words.endswith("surge value"):
        name = "surge_value" if "your" in words else "their.surge_value"
    else:
        return None
    return _TIMES.get(words.split()[0], "{}").format(name)


def excess(larger: str, smaller: str) -> str | None:
    """What one plain roll adds to another, if it has all of that one's dice."""
    try:
        one, other = Formula.parse(larger), Formula.parse(smaller)
    except ValueError:
        return None
    has, needs = (Counter({sides: dice for dice, sides in each.groups}) for each in (one, other))
    if one.flat < other.flat or needs - has:
        return None
    return str(Formula(tuple((dice, sides) for sides, dice in (has - needs).items()), one.flat - other.flat))


def rounds_in(found: re.Match[str]) -> int:
    return count(found["count"]) * ROUNDS[found["unit"]]


def span_of(found: re.Match[str]) -> Lasts:
    """One that is too long to count is left for the table to end."""
    rounds = rounds_in(found)
    return Lasts(rounds=rounds) if rounds <= MOST_ROUNDS else Lasts(note=f"Lasts {found['count']} {found['unit']}s.")


def duration(context: Context, text: str, at: int = 0) -> tuple[Lasts, int] | None:
    """The duration that starts there, and where it stops."""
    if not (found := _duration(context, text, at)):
        return None
    lasts, end = found
    if other := context.match(_ALSO_ENDS, text, end):
        sooner = re.sub(r"^ (?:when|if)\b|(?<= or) until\b", "", other["sooner"] or "")
        lasts, end = replace(lasts, note=f"Ends sooner once{sooner}." if sooner else lasts.note), other.end()
    hurt = context.search(rf"\b(?:until|if|when) {TAKES_DAMAGE}(?=$|,| or )", text[at:end])
    return replace(lasts, until_damaged=hurt is not None, words=text[at:end]), end


def _duration(context: Context, text: str, at: int) -> tuple[Lasts, int] | None:
    def match(template: str) -> re.Match[str] | None:
        return context.match(template, text, at)

    if not match(r"\(|un?til|till|for|before|as long|while|permanently"):
        return None
    if found := match(r"\((?:a )?save ends(?: both| all| each)?(?:[,;] (?P<note>[^()]{1,100}))?\)"):
        return Lasts(
            "save_ends", separately=" each" in found[0], note=f"{found['note'].capitalize()}." if found["note"] else ""
        ), found.end()
    if found := match(rf"for (?:up to |the next )?{SPAN}"):
        return span_of(found), found.end()
    if found := match(r"for (\dd\d{1,2}) rounds"):
        return Lasts(rounds=found[1]), found.end()
    if found := match(
        r"for the (?:spell's )?duration(?: of the spell)?|(?:until|before) (?:the|this) (?:spell|stance|duration) ends"
        r"|while (?:you are )?in this (?:stance|form)|while (?:enlarged|transformed)"
    ):
        return Lasts(with_the_card=True), found.end()
    if found := match(
        r"(?:until|till) the end of th(?:e|is) encounter(?: \(?or (?:for )?(?:five|5) minutes\)?)?"
        r"|for the rest of the encounter"
    ):
        return Lasts("encounter_end"), found.end()
    if found := match(r"(?:until|before) the end of (?:this|the|your|(?:the|your|its|{user}'s) current) turn"):
        return Lasts("this_turn_end"), found.end()
    if found := match(rf"(?:until|till|before) (?:{_EDGE})?{_WHOSE} next turn(?P<late> begins| starts| ends)?"):
        edge = "end" if found["edge"] == "end" or found["late"] == " ends" else "start"
        return Lasts(f"{_anchor(found['whose'])}_turn_{edge}"), found.end()
    if found := match(
        r"until (?:your|{their}) next (?:daily preparations|long rest|extended rest)"
        r"|until (?:it|they|you|the target) (?:finish|take)e?s? a long rest"
        r"|until the next time you make your daily preparations"
    ):
        return Lasts("long_rest"), found.end()
    if found := match(r"until (?:your|{their}) next short rest"):
        return Lasts("short_rest"), found.end()
    if found := match(
        r"(?:until (?:this|the) (?:grapple|grab) ends|until (?:it|they) escapes?(?: the gra\w+)?)(?P<held>)"
        r"|until (?:this|the) (?P<noun>poison|charm) ends|while this (?P<cause>poison|charm) lasts"
        r"|(?:while|(?:for )?as long as) (?:(?:it's|it is|they are|the target is|the creature is) )?"
        r"(?P<condition>{condition})(?: in this way| this way| by (?:this|the) \w+)?"
    ):
        cause = found["noun"] or found["cause"]
        held = "grappled" if context.system.condition("grappled") else "grabbed"
        return Lasts(with_condition=found["condition"] or (f"{cause}ed" if cause else held)), found.end()
    if found := match("permanently"):
        return Lasts(note="Permanent."), found.end()
    if found := match(
        r"(?:(?:for )?as long as|while) (?:it|they|you|the target|the creature) (?:is|are|remains?|stays?) "
        r"(?:in|within) the [a-z]+|while (?:with)?in the (?:area|emanation|webs)"
        r"|until (?:it|they) leaves? the area"
    ):
        return Lasts(with_the_card=True, note=f"Only {found[0]}."), found.end()
    if found := match(rf"until (?:{_ASIDE}|[^.;(]){{3,200}}"):
        words = re.sub(_ASIDE, "", found[0])
        goes_on = " and " in words or (", " in words and ", or " not in words)
        if not goes_on and not context.search(rf"{TIME_WORDS}|\bturn\b", words):
            return Lasts(note=f"Lasts {found[0]}."), found.end()
    return None


def _anchor(whose: str) -> str:
    if whose in ("its", "their", "his", "her", "his or her"):
        return "own"
    return "target" if re.search(rf"\b{_OTHERS}'s?$", whose) else "source"


def of_the_card(context: Context, printed: str) -> Lasts | None:
    """From a spell's line for its duration."""
    text = printed.lower().replace("’", "'").strip(" .")
    if text.startswith("sustained"):
        return Lasts("sustained")
    if found := context.whole(rf"(?:concentration,? )?(?:up to )?{SPAN}", text):
        return span_of(found)
    whole = duration(context, text)
    return whole[0] if whole and whole[1] == len(text) else None
