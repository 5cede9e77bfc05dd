"""Fills in the spells that a file only names. What a card already has, from its file or by hand, stays."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace

from campaign.characters.importers.pf2e.spell_names import OTHER_NAMES
from campaign.characters.importers.reading import ImportResult
from campaign.characters.importers.scaling import dice_at
from campaign.folding import fold
from rules.sheet import Power, Sheet

Lookup = Callable[[str], Power | None]
"""By a spell's `plain_name`."""

# Until a spell is known it takes an action in 5e, and two in Pathfinder.
_GUESSED_COSTS = (("action", 1), (None, 2), ("action", 2))
_WORDS = ("components", "duration", "range", "target", "trigger", "hit", "miss", "effect", "source", "mechanics")
_LONGEST_NOTE = 200
_AMOUNTS = ("damage", "healing", "scaling", "adds_modifier")


def plain_name(name: str) -> str:
    """Without a note such as “(at will)”."""
    return fold(re.sub(r" ?\([^()]*\)", "", name))


def lookup_in(powers: Iterable[Power]) -> Lookup:
    """Where several spells share a name, the last wins."""
    return {plain_name(power.name): power for power in powers if not is_only_named(power)}.get


def is_only_named(power: Power) -> bool:
    noted = len(power.text) < _LONGEST_NOTE and plain_name(power.text) in ("", plain_name(power.name))
    return "spell" in power.keywords and noted


def fill_in(reading: ImportResult, library: Lookup) -> None:
    """From the spells that came with the sheets, or else from the library. Says how many are still only names."""
    own, waiting = lookup_in(reading.powers), set()
    for place, found in enumerate(reading.sheets):
        sheet = filled_in(found.sheet, lambda name: own(name) or library(name))
        reading.sheets[place] = replace(found, sheet=sheet)
        waiting |= {power.name for power in sheet.powers if is_only_named(power)}
    if waiting:
        reading.assume(
            "These spells are only names, and roll nothing until the power library has them or you edit them: "
            f"{', '.join(sorted(waiting))}."
        )


def filled_in(sheet: Sheet, lookup: Lookup) -> Sheet:
    """The same sheet, if the library has nothing for it."""
    powers = [filled_card(power, lookup) if is_only_named(power) else power for power in sheet.powers]
    return sheet if powers == sheet.powers else sheet.model_copy(update={"powers": powers})


def find_spell(name: str, lookup: Lookup) -> Power | None:
    name = plain_name(name)
    # The SRD has Melf's Acid Arrow as Acid Arrow.
    spellings = (name, re.sub(r"^\w+'s ", "", name), OTHER_NAMES.get(name, name))
    return next(filter(None, map(lookup, spellings)), None)


def filled_card(card: Power, lookup: Lookup) -> Power:
    if not (spell := find_spell(card.name, lookup)):
        return card
    found = {part: getattr(spell, part) for part in _WORDS if not getattr(card, part)}
    found["text"] = "\n".join(filter(None, [spell.text, card.text]))[:10_000]
    if plain_name(spell.name) == OTHER_NAMES.get(plain_name(card.name)):
        found["source"] = ", ".join(filter(None, [spell.source, f"as {spell.name}"]))[-300:]
    found["keywords"] = list(dict.fromkeys([*card.keywords, *spell.keywords]))[:60]
    if (card.cost, card.count) in _GUESSED_COSTS:
        found |= {"cost": spell.cost, "count": spell.count}
    if not card.attack and not card.save:
        found |= {"attack": spell.attack, "save": spell.save}
    own_level = spell.level or 0
    level = max(own_level, card.level or 0, card.slot or 0) if own_level else own_level
    found |= {"level": level, "base_level": own_level if level > own_level else None}
    if spell.slot == 0 and card.slot is None and not card.limited:
        found["slot"] = 0
    if not card.damage and not card.healing:
        found |= {part: getattr(spell, part) for part in _AMOUNTS}
        if level > own_level and (raised := dice_at(level, spell.scaling)):
            rolls = [roll.model_copy(update={"dice": dice}) for roll, dice in zip(spell.damage, raised, strict=False)]
            found |= {"damage": rolls} if rolls else {"healing": raised[0]}
    return card.model_copy(update=found)
