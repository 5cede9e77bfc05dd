"""The reader's door: its limit, its cache and its verdict."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal

from pydantic import TypeAdapter

from rules.block import Mechanic, Mechanics
from rules.mechanics.reader.blocks import reminder
from rules.mechanics.reader.cards import CardReader, walk
from rules.mechanics.reader.clauses import Context, Data
from rules.mechanics.reader.traits import read_trait
from rules.mechanics.reader.words import tidy
from rules.mechanics.sources import Wanted, finds
from rules.sheet import Power, Sheet, Trait
from rules.system import System

LONGEST_CARD = 6000
"""In characters. A card with more prose is left unread."""
MOST_RIDERS = 4

Verdict = Literal["full", "part", "none"]

_MECHANICS: TypeAdapter[list[Mechanic]] = TypeAdapter(Mechanics)
_NO_PROSE = dict.fromkeys(("hit", "miss", "effect", "text"), "")


@dataclass(frozen=True)
class Reading:
    mechanics: tuple[Mechanic, ...] = ()
    unread: tuple[str, ...] = ()
    """The sentences and clauses that are left to the table."""
    verdict: Verdict = "full"


@dataclass(frozen=True)
class _Asked:
    """Equal to another if its context and its stored form are."""

    context: Context
    stored: tuple[str, ...]
    thing: Power | Trait = field(compare=False)
    others: tuple[Power, ...] = field(compare=False)


def read(system: System, thing: Power | Trait, sheet: Sheet | None = None) -> Reading:
    """What its prose and its plain fields come to. The sheet gives its user's name, and the abilities that it names."""
    power = thing if isinstance(thing, Power) else None
    context = Context(
        system,
        user=frozenset(re.findall(r"[a-z-]+", sheet.name.lower())) - {"the"}
        if sheet and not sheet.class_name
        else frozenset(),
        knows_abilities=not sheet or bool(sheet.abilities),
        spell_modifier=str(power.caster.modifier).join("()") if power and power.caster else "spell_modifier",
        trigger=power.trigger.lower() if power else "",
    )
    others = _named_by(power, sheet) if power and sheet else ()
    stored = tuple(each.model_dump_json(exclude_defaults=True) for each in (thing, *others))
    return _read(_Asked(context, (type(thing).__name__, *stored), thing, others))


def _named_by(power: Power, sheet: Sheet) -> tuple[Power, ...]:
    line = (power.hit if power.attack else power.effect or power.text)[:300].lower()
    if not (line.startswith("plus ") or (" makes " in line and not power.attack)):
        return ()
    powers = [each for each in sheet.powers if each is not power and each.name.lower() in line]
    powers += [Power(name=each.name, text=each.text) for each in sheet.traits if each.name.lower() in line]
    return tuple(each for each in powers if len(each.text) <= LONGEST_CARD)[:MOST_RIDERS]


@lru_cache(maxsize=8192)
def _read(asked: _Asked) -> Reading:
    context, thing = asked.context, asked.thing
    prose = "\n".join(filter(None, (getattr(thing, name, "") for name in _NO_PROSE)))
    if len(prose) <= LONGEST_CARD:
        try:
            if isinstance(thing, Trait):
                return _reading(*read_trait(context, thing))
            reader = CardReader(context, thing, asked.others)
            return _reading(list(filter(None, [reader.card()])), reader.builder.unread)
        except ValueError:
            # The prose came to more than the language allows, such as 500 dice.
            pass
    left = [tidy(prose[:LONGEST_CARD])]
    card = (
        CardReader(context, thing.model_copy(update=_NO_PROSE | {"scaling": {}})).card()
        if isinstance(thing, Power)
        else None
    )
    if isinstance(thing, Power):
        card = card or {"kind": "card", "aim": "self", "then": []}
        card["then"].append(reminder(left))
    return _reading([card] if card else [], left)


def _reading(blocks: list[Data], unread: list[str]) -> Reading:
    mechanics = tuple(_MECHANICS.validate_python(blocks))
    applies = any(each["kind"] not in ("card", "remind") for each in walk(blocks))
    return Reading(mechanics, tuple(dict.fromkeys(unread)), "full" if not unread else "part" if applies else "none")


@finds("prose")
def read_from_prose(wanted: Wanted) -> tuple[Mechanic, ...]:
    return read(wanted.system, wanted.thing, wanted.sheet).mechanics if wanted.thing else ()
