"""The phrases in which 4e prints a power. Orcus's own words for them are understood too."""

import re

from campaign.characters.importers.building import Fields
from campaign.characters.importers.values import DICE, dice, listed, number
from rules.systems.dnd4e.vocabulary import DAMAGE_TYPES

RANKS = {"minion": "minion", "mook": "minion", "elite": "elite", "solo": "solo", "boss": "solo"}
_COSTS = {
    "standard": "standard",
    "move": "move",
    "minor|swift": "minor",
    "immediate|interrupt|reaction|counter": "immediate",
    "opportunity": "opportunity",
    "free": "free",
    "no|none": "none",
}
_KINDS = {"melee": "melee", "reach": "melee", "ranged": "ranged", "range": "ranged", "close": "close", "near": "close"}
_KINDS |= {"area": "area", "far": "area"}
_DEFENSES = {"ac": "ac", "fort": "fortitude", "ref": "reflex", "will": "will"}


def cost(action: str) -> str | None:
    return next((cost for words, cost in _COSTS.items() if re.search(rf"(?i)\b({words})\b", action)), None)


def timing(action: str) -> list[str]:
    """The keyword that says whether an immediate action comes before its trigger or after it."""
    return re.findall(r"\b(interrupt|reaction)\b", action.lower())[:1]


def usage(text: str) -> Fields:
    text = text.lower()
    if again := re.search(r"(?s)(?:recharge|refresh)(?:e?s)?:? ?(.*)", text):
        details = again[1].translate(str.maketrans("⚁⚂⚃⚄⚅", "23456"))
        if details[:1] in tuple("23456"):
            return {"usage": "recharge", "recharge": int(details[0])}
        return {"usage": "recharge", "recharge_when": details.replace("staggered", "bloodied") or "special"}
    times = re.search(r"([1-9]) ?/ ?(?:enc|day)", text)
    if re.search("daily|day|consumable", text):
        return {"usage": "daily", "uses": int(times[1]) if times else 1}
    return {"usage": "encounter", "uses": int(times[1]) if times else 1} if "enc" in text else {"usage": "at-will"}


def defense(text: str) -> str | None:
    found = re.search(r"\b(ac|fort|ref|will)(?:itude|lex)?\b", text.lower())
    return _DEFENSES[found[1]] if found else None


def attack_kind(reach: str) -> str:
    found = re.search(rf"\b({'|'.join(_KINDS)})\b", reach.lower())
    return _KINDS[found[1]] if found else "melee"


def damage_types(text: str) -> list[str]:
    return [kind for kind in DAMAGE_TYPES if re.search(rf"(?i)\b{kind}\b", text)]


def damage(hit: str) -> list[Fields]:
    """What a monster's hit line opens with. Damage further on has conditions, and stays as text."""
    rolls = []
    amount = rf"({DICE}|\d{{1,4}})((?: \[?[a-z]+\]?,?){{0,4}}?)"
    opening = rf"(?i)(?:the target takes )?{amount}(?: damage\b|\.?$)"
    while found := re.match(opening, hit):
        if roll := dice(found[1]):
            rolls.append({"dice": roll, "damage_types": damage_types(found[2])})
        hit, opening = hit[found.end() :], rf"(?i),? (?:plus|and|\+) {amount} damage(?=[.,;]|$| and| plus)"
    return rolls


def halves(miss: str) -> bool:
    return miss.lower().startswith("half damage")


def susceptibilities(text: str) -> tuple[dict[str, int], list[str]]:
    """“10 fire, cold 5”. Returns the plain ones, and the phrases that are not."""
    plain, others = {}, []
    for phrase in listed(text):
        kind = re.sub(r"\d+|\bdamage\b", "", phrase).strip()
        if kind in (*DAMAGE_TYPES, "all") and (amount := number(phrase)):
            plain[kind] = abs(amount)
        else:
            others.append(phrase)
    return plain, others
