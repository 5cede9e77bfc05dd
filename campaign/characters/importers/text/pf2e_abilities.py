"""The Strikes, spells and abilities of a Pathfinder stat block in text."""

import re
from collections import Counter

from campaign.characters.importers.building import Fields
from campaign.characters.importers.damage import damage_list
from campaign.characters.importers.pf2e.equipment import critical_dice
from campaign.characters.importers.pf2e.stat_block import cooldown
from campaign.characters.importers.reading import Unreadable
from campaign.characters.importers.text.lines import TITLE, Line
from campaign.characters.importers.values import DICE, counted, number

GLYPH = re.compile(r"\[(one-action|two-actions|three-actions|reaction|free-action)\]")
OWN_LINE = re.compile(r"(?:Critical )?(?:Success|Failure)\b|Stage \d")

_SPELLINGS = {
    "three-actions": r"\[three.actions?\]|\bThree Actions\b|[◆♦❖] ?[◆♦❖] ?[◆♦❖]|⬽|:aaa:|\[3 ?a?\]",
    "two-actions": r"\[two.actions?\]|\bTwo Actions\b|[◆♦❖] ?[◆♦❖]|⬺|:aa:|\[2 ?a?\]",
    "one-action": r"\[one.action\]|\bSingle Action\b|[◆♦❖⬻]|:a:|\[1 ?a?\]",
    "reaction": r"[⬲↺⤾↩]|:r:|\[[rR]\]|(?<=\w )Reaction(?= Trigger| \()",
    "free-action": r"\[free.action\]|(?<=\w )Free Action(?= Trigger| Freq| Req| \()|[◇⭓]|:f:|\[[fF]\]",
}
_COSTS = {"reaction": "reaction", "free-action": "free"}
_OPENERS = (
    "The|An?|If|When|Whenever|While|As|Each|Any|This|These|Once|On|At|It|Its|Like|After|Upon|Creatures|DC|Trigger|"
    "Frequency|Requirements?|Effect|Saving Throw|Maximum Duration|Onset|Stage|Critical|Success|Failure"
)
_OPENER = re.compile(rf"(?<![\w'’-])(?:{_OPENERS})(?![\w'’-])")
_GOES_ON = re.compile(r"(?:Fort|Ref|Will|Dex|Con|Int|Wis|Cha) [+-]|Hardness \d|Cantrips \(|Constant \(|Damage \d")
_NAME = re.compile(rf"{TITLE}!?")
_TRAITS = re.compile(r"\(((?:(?!DC)[A-Za-z][\w -]{1,30}(?:, |(?=\)))){1,15})\)")
_BROKEN_TRAITS = re.compile(r"\([a-z]+(?:, [a-z]+){0,15},")
_SAVES = (
    re.compile(r"DC (?P<dc>\d{1,2}) (?P<basic>basic )?(?P<save>Fortitude|Reflex|Will)"),
    re.compile(r"(?P<basic>basic )?(?P<save>Fortitude|Reflex|Will)(?: save)?,? \(?DC (?P<dc>\d{1,2})"),
)
_RANK = re.compile(
    r"(?i)\b(cantrips|constant) \((\d{1,2})\w\w\)|(?<!\()\b(\d{1,2})(?:st|nd|rd|th)\b(?: \((\d) slots?\))?"
)


def with_plain_glyphs(text: str) -> str:
    for plain, spellings in _SPELLINGS.items():
        text = re.sub(spellings, f"[{plain}]", text)
    return text


def listed(text: str) -> list[str]:
    """Commas inside brackets do not part."""
    return [part for each in re.findall(r"(?:[^,;(]|\([^()]*\))+", text) if (part := each.strip(" .-"))]


def name_of(line: Line, *, after_an_end: bool) -> str | None:
    """Nothing marks where a name ends. Its capitals run on into the first word of its first sentence."""
    words = _NAME.match(line.text)
    if not words or OWN_LINE.match(line.text) or _GOES_ON.match(line.text):
        return None
    rest = line.text[words.end() :].lstrip()
    if line.bold and not _OPENER.fullmatch(line.bold):
        return line.bold
    if _OPENER.match(words[0]):
        return None
    if opener := _OPENER.search(words[0]):
        return words[0][: opener.start()].strip(" ,")
    if GLYPH.match(rest) or (_TRAITS.match(rest) and (after_an_end or "," in rest.partition(")")[0])):
        return words[0]
    if _BROKEN_TRAITS.fullmatch(rest):
        return words[0]
    if not after_an_end or rest.startswith((",", ".", ";", ")")):
        return None
    return words[0].rpartition(" ")[0] or None if rest[:1].islower() else words[0]


def strike(text: str) -> Fields:
    found = re.match(
        r"(?i)(melee|ranged):? (?:\[[\w-]+\] ?)?((?:\+\d )?.*?) ?([+-]\d{1,2})\b(?: ?[\[/(][+\d/ -]+[\])]?)?"
        r"(?: ?\(([^()]*)\))?[,;]? ?(?:(?:damage|effect):? )?(.*)",
        text,
    )
    if not found:
        raise Unreadable(f"the Strike “{text[:60]}” cannot be read.")
    traits, (damage, rest) = listed((found[4] or "").lower()), damage_list(found[5])
    return {
        "name": re.sub(r"(?<![\w'’])[a-z]", lambda first: first[0].upper(), found[2]) or "Strike",
        "attack": {"bonus": int(found[3]), "kind": found[1].lower()},
        "damage": damage,
        "critical_dice": critical_dice(traits),
        "keywords": traits,
        "hit": f"plus {rest}" if rest and damage else rest,
    }


def ability(name: str, text: str) -> Fields:
    power: Fields = {"name": name, "cost": "reaction" if re.search(r"(?:^|[);] )Trigger\b", text[:150]) else "none"}
    if glyph := GLYPH.match(text):
        text = text[glyph.end() :].strip()
        power |= {"cost": _COSTS.get(glyph[1], "action"), "count": counted(glyph[1].partition("-")[0])}
    traits = _TRAITS.match(text)
    text = text[traits.end() :].strip() if traits else text
    area = ["area"] if re.search(r"\d-foot (?:cone|line|burst|emanation)", text) else []
    power |= {"keywords": [*(listed(traits[1].lower()) if traits else []), *area], "text": text, **cooldown(text)}
    if often := re.search(r"(?i)frequency (once|twice|\w+ times) (?:per|every) (?:\d+ )?(day|hour|minute)", text):
        uses = {"once": 1, "twice": 2}.get(often[1].lower()) or counted(often[1].split()[0])
        power |= {"usage": "daily" if often[2] == "day" else "encounter", "uses": uses}
    if save := next(filter(None, (form.search(text) for form in _SAVES)), None):
        half = "half" if save["basic"] else "none"
        power["save"] = {"ability": save["save"].lower(), "dc": int(save["dc"]), "on_success": half}
        if save["basic"] and (harm := re.search(rf"{DICE}(?:\+\d+)? [a-z]+(?: damage)?[^(]*", text)):
            power["damage"] = damage_list(re.sub(r"( damage)(?! and \d| plus \d).*", r"\1", harm[0], flags=re.S))[0]
    return power


def may_be_an_action(power: Fields) -> bool:
    passive = {"aura", "poison", "disease", "curse"}.intersection(power["keywords"])
    signs = power["keywords"] or "usage" in power or "damage" in power or power["text"].startswith(("Req", "Freq"))
    return bool(power["cost"] == "none" and signs and not passive)


def caster(text: str) -> Fields:
    dc, attack = re.search(r"DC (\d{1,2})", text), re.search(r"(?i)attack(?: roll)? ([+-]\d{1,2})", text)
    return {"dc": int(dc[1]), "attack": int(attack[1]) if attack else int(dc[1]) - 8} if dc else {}


def spells(text: str, slots: Counter[str]) -> list[Fields]:
    """Cards with only their names, one for each at its lowest rank. Adds the entry's slots to `slots`."""
    kind = text.partition("DC")[0].lower()
    ranks, cards = list(_RANK.finditer(text))[:30], {}
    for rank, following in zip(ranks, [*ranks[1:], None], strict=False):
        level, group = int(rank[2] or rank[3]), (rank[1] or "").lower()
        names = text[rank.end() : following.start() if following else None]
        if stated := rank[4] or next(iter(re.findall(r"\((\d) slots?\)", names)), None):
            slots[str(level)] += int(stated)
        for printed in listed(names):
            name, _, note = printed.partition("(")
            times = number(next(iter(re.findall(r"[×x] ?(\d)", note)), 1)) or 1
            card: Fields = {"name": name.strip().capitalize(), "count": 2, "level": level, "keywords": ["spell"]}
            if group == "cantrips":
                card |= {"slot": 0, "keywords": ["spell", "cantrip"]}
            elif "innate" in kind:
                card |= {} if group or "at will" in note else {"usage": "daily", "uses": times}
            elif "prepared" in kind or "spontaneous" in kind:
                card["slot"] = level
                slots[str(level)] += 0 if stated else times
            else:
                card["keywords"].append("focus")
            if card["name"]:
                cards[card["name"]] = card
    return list(cards.values())
