"""A stat block's Spellcasting entry. It gives only the names of spells, which the power library fills in."""

import re

from campaign.characters.importers.building import Fields
from campaign.characters.importers.values import ability_in

_SLOTS = re.compile(r"(?i)\b([1-9])(?:st|nd|rd|th)[ -]level \((\d) slots?\)")
_LIST = re.compile(
    r"(?i)(?:\b(?P<uses>[1-9]) ?/ ?day(?: each)?|\b(?P<cantrips>cantrips)(?: \([\w ]{1,20}\))?|\bat[ -]will"
    r"|(?:\b[1-9](?:st|nd|rd|th) ?- ?)?\b(?P<slot>[1-9])(?:st|nd|rd|th)[ -]level \(\d [\w -]{0,12}slots?\)) ?:"
)
_ONLY_SPELL = re.compile(r"(?i)can innately cast (?!the following)([a-z' /]{3,40}?)(?= \(|,|\.| at will| requiring)")
_CAST_AT = re.compile(r"(?i)level ([1-9]) version|\b([1-9])(?:st|nd|rd|th)[ -]level")
_MOST_WORDS = 6


def casts_spells(name: str, text: str) -> bool:
    return bool(re.search("(?i)spellcasting", name) or (_LIST.search(text) and re.search("(?i)spellcast", text)))


def slots_in(text: str) -> dict[str, int]:
    return {level: int(count) for level, count in _SLOTS.findall(text)}


def caster_in(text: str, abilities: dict[str, int], proficiency: int) -> Fields:
    """What is not printed follows from what is, or else from the creature's ability."""
    dc, attack = re.search(r"(?i)save DC (\d{1,2})", text), re.search(r"([+-]\d{1,2}) to hit with spell", text)
    ability = re.search(r"(?i)ability is (\w+)|(\w+) as (?:the|its|her|his|their) spellcasting", text)
    modifier = abilities.get(ability_in(ability[1] or ability[2]) or "") if ability else None
    if not dc and not attack and modifier is None:
        return {}
    bonus = int(attack[1]) if attack else int(dc[1]) - 8 if dc else (modifier or 0) + proficiency
    modifier = bonus - proficiency if modifier is None else modifier
    return {"attack": bonus, "dc": int(dc[1]) if dc else 8 + bonus, "modifier": modifier}


def spells_in(text: str, limits: Fields) -> list[Fields]:
    """“3/day each: fog cloud, sleep (self only)”. `limits` are the entry's own, for one that has a single spell."""
    lists = list(_LIST.finditer(text))[:30]
    spells = [_card(name) | limits for name in _ONLY_SPELL.findall(text)[:1]]
    for heading, following in zip(lists, [*lists[1:], None], strict=False):
        names = re.split(r"[\n.]", text[heading.end() : following.start() if following else None].strip())[0]
        for printed in re.findall(r"(?:[^,(]|\([^)]*\))+", names[:600]):
            card = _card(printed.strip(" -•"))
            if card["name"] and len(card["name"].split()) <= _MOST_WORDS:
                spells.append(card | _price(heading))
    return spells


def _card(printed: str) -> Fields:
    name, _, note = printed.partition("(")
    cast_at = _CAST_AT.search(note)
    return {
        "name": name.strip().capitalize(),
        "cost": "action",
        "keywords": ["spell"],
        "text": printed if note else "",
        "level": int(cast_at[1] or cast_at[2]) if cast_at else None,
    }


def _price(heading: re.Match[str]) -> Fields:
    if heading["uses"]:
        return {"usage": "daily", "uses": int(heading["uses"])}
    return {"slot": int(heading["slot"] or 0)} if heading["slot"] or heading["cantrips"] else {}
