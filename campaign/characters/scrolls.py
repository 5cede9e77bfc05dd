"""Gives a character a power for each scroll whose spell the library has. Its card shows while they hold the scroll."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from campaign.characters.importers.named_spells import Lookup, filled_card, find_spell
from campaign.characters.spell_library import spells_of
from campaign.models import Campaign
from rules import Power, Sheet
from rules.engine.catalogue import systems
from rules.sheet import MAX_POWERS
from rules.system import System

_LEVEL = re.compile(
    r"(?i),? \(?(?:(?:level|rank) (10|[1-9])|(10|[1-9])(?:st|nd|rd|th)[ -](?:level|rank)(?: spell)?)\)?$"
)
_NAMES = re.compile(r"(?i)(?:spell )?scroll(?: of |: ?|, | - )(.+)|(?:spell )?scroll \((.+)\)|(.+?) (?:spell )?scroll")


@dataclass(frozen=True)
class Scroll:
    item: str
    spell: str
    level: int
    """As its name gives it, or else 0."""


def scrolls_among(items: Iterable[str]) -> list[Scroll]:
    scrolls = []
    for item in sorted(items):
        level = _LEVEL.search(item)
        if named := _NAMES.fullmatch(item[: level.start()] if level else item):
            scrolls.append(Scroll(item, next(filter(None, named.groups())), int(level[1] or level[2]) if level else 0))
    return scrolls


def with_scrolls(campaign: Campaign, sheet: Sheet, items: Iterable[str]) -> Sheet:
    """The same sheet, if there is nothing to add."""
    known = {power.uses_up.casefold() for power in sheet.powers if power.uses_up}
    system, lookup = systems()[campaign.system], spells_of(campaign)
    for scroll in scrolls_among(item for item in items if item.casefold() not in known):
        power = _power_of(scroll, sheet, system, lookup)
        if power and not sheet.power(power.name) and len(sheet.powers) < MAX_POWERS:
            sheet = sheet.model_copy(update={"powers": [*sheet.powers, power]})
    return sheet


def _power_of(scroll: Scroll, reader: Sheet, system: System, lookup: Lookup) -> Power | None:
    if not (spell := find_spell(scroll.spell, lookup)):
        return None
    own_level = spell.slot if spell.slot is not None else spell.level or 0
    level = max(own_level, scroll.level) if own_level else 0
    remark = f"{system.spell_level_word} {level} scroll" if level > own_level else "scroll"
    card = Power(
        name=f"{spell.name[:100]} ({remark})",
        cost="action",
        keywords=["spell"],
        slot=level,
        item=True,
        uses_up=scroll.item,
        caster=system.scroll_caster(reader, level),
    )
    return filled_card(card, lambda name: spell)
