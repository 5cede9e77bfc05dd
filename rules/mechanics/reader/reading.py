"""Reads one power or trait, within a limit of length and through a cache, and says how much of it was read."""

import re
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Literal

from pydantic import TypeAdapter, ValidationError

from rules.block import Mechanic, Mechanics
from rules.mechanics.reader.blocks import reminder
from rules.mechanics.reader.cards import CardReader, walk
from rules.mechanics.reader.clauses import Context, Data
from rules.mechanics.reader.traits import read_trait
from rules.mechanics.reader.wielding import Weapon, wanted_kinds, weapons_for
from rules.mechanics.reader.words import tidy
from rules.mechanics.sources import Wanted, finds
from rules.mechanics.weapons import traits_of
from rules.sheet import Power, Sheet, Trait
from rules.system import System

LONGEST_CARD = 6000
"""In characters. A card with more prose is left unread."""
MOST_NAMED = 4

Verdict = Literal["full", "part", "none"]

_MECHANICS: TypeAdapter[list[Mechanic]] = TypeAdapter(Mechanics)
_LINES = ("hit", "miss", "effect", "text")


@dataclass(frozen=True)
class _Asked:
    """Equal to another if its context and its stored form are."""

    context: Context
    stored: tuple[str, ...]
    thing: Power | Trait = field(compare=False)
    others: tuple[Power, ...] = field(compare=False)
    weapons: tuple[Weapon, ...] | None = None
    """None where the power needs none, or is on no sheet."""


@dataclass(frozen=True)
class Reading:
    unread: tuple[str, ...]
    """The sentences and clauses that are left to the table."""
    _blocks: list[Data]
    _asked: _Asked

    @cached_property
    def verdict(self) -> Verdict:
        if not any(each["kind"] not in ("card", "remind") for each in walk(self._blocks)):
            return "none"
        return "part" if self.unread else "full"

    @property
    def forces_a_save(self) -> bool:
        return any(each["kind"] == "save" for each in walk(self._blocks))

    @cached_property
    def mechanics(self) -> tuple[Mechanic, ...]:
        try:
            return tuple(_MECHANICS.validate_python(self._blocks))
        except ValidationError:
            # The prose came to more than the language allows, such as a thousand dice.
            return tuple(_MECHANICS.validate_python(_left_unread(self._asked)._blocks))


def prose_of(thing: Power | Trait) -> str:
    return "\n".join(filter(None, (getattr(thing, name, "") for name in _LINES)))


def read(system: System, thing: Power | Trait, sheet: Sheet | None = None) -> Reading:
    """What its prose and its plain fields come to. The sheet gives its user's name, and what the prose names."""
    power = thing if isinstance(thing, Power) else None
    name = sheet.name.lower() if sheet and not sheet.class_name else ""
    context = Context(
        system,
        user=frozenset(re.findall(r"[a-z-]+", name)) - {"the"},
        knows_abilities=not sheet or bool(sheet.abilities),
        spell_modifier=f"({power.caster.modifier})" if power and power.caster else "spell_modifier",
        trigger=power.trigger[:300].lower() if power else "",
        target=power.target[:300].lower() if power else "",
        attacks=bool(power and power.attack),
    )
    others = _named_by(power, sheet) if power and sheet else ()
    stored = tuple(each.model_dump_json(exclude_defaults=True) for each in (thing, *others))
    weapons = weapons_for(power, sheet) if power and sheet and wanted_kinds(power) else None
    return _read(_Asked(context, (type(thing).__name__, *stored), thing, others, weapons))


def _named_by(power: Power, sheet: Sheet) -> tuple[Power, ...]:
    line = (power.hit if power.attack else power.effect or power.text)[:300].lower()
    if not (line.startswith("plus ") or (re.search(r"\bmakes? ", line) and not power.attack)):
        return ()
    others = [each for each in sheet.powers if each is not power]
    powers = [each for each in others if each.name.lower() in line or ("basic" in line and "basic" in traits_of(each))]
    powers += [Power(name=each.name, text=each.text) for each in sheet.traits if each.name.lower() in line]
    return tuple(each for each in powers if len(prose_of(each)) <= LONGEST_CARD)[:MOST_NAMED]


@lru_cache(maxsize=8192)
def _read(asked: _Asked) -> Reading:
    if len(prose_of(asked.thing)) > LONGEST_CARD:
        return _left_unread(asked)
    if isinstance(asked.thing, Trait):
        blocks, unread = read_trait(asked.context, asked.thing)
    else:
        card, unread = _card(asked, asked.thing)
        blocks = [card] if card else []
    return Reading(tuple(dict.fromkeys(unread)), blocks, asked)


def _card(asked: _Asked, power: Power) -> tuple[Data | None, list[str]]:
    """Read once for each weapon that fits, if its dice come from one."""
    weapons = asked.weapons or ()
    readers = [_with_weapon(asked, power, each) for each in weapons] or [CardReader(asked.context, power, asked.others)]
    (card, *others), unread = [each.card() for each in readers], readers[0].builder.unread
    if not card or asked.weapons is None:
        return card, unread
    if not weapons:
        kinds = " or ".join(wanted_kinds(power))
        card["then"].append(reminder([f"The sheet has no {kinds} basic attack or weapon to take the dice from."]))
    elif others and others[0] and others[0] != card:
        ways = zip(weapons, (card, others[0]), strict=True)
        card["then"] = [{"kind": "choose", "options": [{"name": w.name, "then": c["then"]} for w, c in ways]}]
    elif any(each["kind"] in ("attack", "damage") for each in walk(card)):
        card["weapon"] = weapons[0].name
    return card, unread


def _with_weapon(asked: _Asked, power: Power, weapon: Weapon) -> CardReader:
    others = [each for each in asked.others if each.name == weapon.name or "basic" not in traits_of(each)]
    return CardReader(replace(asked.context, weapon=weapon), power, others)


def _left_unread(asked: _Asked) -> Reading:
    """A power still plays by its plain fields."""
    left = tidy(prose_of(asked.thing)[:LONGEST_CARD])
    if isinstance(asked.thing, Trait):
        return Reading((left,), [], asked)
    plain = asked.thing.model_copy(update=dict.fromkeys(_LINES, "") | {"scaling": {}})
    card = CardReader(asked.context, plain).card() or {"kind": "card", "aim": "self", "then": []}
    card["then"] += [reminder([left])] if left else []
    return Reading((left,), [card], asked)


@finds("prose")
def read_from_prose(wanted: Wanted) -> tuple[Mechanic, ...]:
    return read(wanted.system, wanted.thing, wanted.sheet).mechanics if wanted.thing else ()
