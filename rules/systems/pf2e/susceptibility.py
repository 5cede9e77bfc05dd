"""Immunity, weakness and resistance: to a damage type, to a group of them, or to a trait of what dealt it."""

import re
from collections.abc import Iterable, Iterator, Set
from typing import Literal

from rules.core.effects.conditions import has
from rules.effect import SimpleEffect
from rules.game import Game
from rules.numbers import Quantity, Term
from rules.rule import Rule
from rules.state import Creature
from rules.systems.pf2e.life import why_unharmed
from rules.systems.pf2e.traits import power_behind
from rules.systems.pf2e.vocabulary import DAMAGE_TYPES, ENERGY, OTHER_TYPE_NAMES, PHYSICAL

STONE_HARDNESS = 8

_TYPES = frozenset(DAMAGE_TYPES) - {"precision"}
_GROUPS = {"physical": {*PHYSICAL, "bleed"}, "energy": {*ENERGY}}
_MAGIC = {"magical", "spell", "arcane", "divine", "occult", "primal"}
_SYNONYMS = {**OTHER_TYPE_NAMES, "spells": "spell", "silvered": "silver", "nonmagical": "non magical"}
_AREA = re.compile(r"[0-9][- ](?:foot|feet|ft\.?) (?:burst|cone|emanation|line)\b")

rule = Rule()


def plain_name(name: str) -> str:
    """“Death-effects” is `death`, “area damage” is `area` and “positive” is `vitality`."""
    name = re.sub(r" (?:damage|effects?|attacks)$", "", name.replace("-", " ").strip())
    return _SYNONYMS.get(name, name)


def _covers(entry: str, names: Set[str]) -> bool:
    """An entry is a name, which may have exceptions: “physical except silver or magical”."""
    name, _, exceptions = re.sub(r"[()]", "", entry).partition(" except ")
    spared = {plain_name(each) for each in re.split(r",| or | and ", exceptions)}
    return plain_name(name) in names and not spared & names


def _with_groups(types: Set[str]) -> set[str]:
    return {"all", *types, *(group for group, members in _GROUPS.items() if members & types)}


def is_immune(creature: Creature, *names: str) -> bool:
    return any(_covers(entry, {*names}) for entry in creature.sheet.immunities)


def _unharmed_by(creature: Creature, types: Set[str]) -> dict[str, str]:
    """With the reason for each. A printed weakness to a type shows that it does harm."""
    reasons = {each: why for each in sorted(types) if (why := why_unharmed(creature.sheet, each))}
    weak = creature.sheet.vulnerabilities
    return {each: why for each, why in reasons.items() if not any(_covers(entry, {each}) for entry in weak)}


def _is_immune_to_types(creature: Creature, types: Set[str], traits: Set[str] = frozenset()) -> bool:
    """One amount of several types needs immunity to each. A trait counts here only as an exception."""
    entries = [entry for entry in creature.sheet.immunities if not _covers(entry, traits)]
    entries += _unharmed_by(creature, types)
    kinds = [_with_groups({each}) for each in types] or [{"all"}]
    return all(any(_covers(entry, names | traits) for entry in entries) for names in kinds)


def _traits(taken: Quantity) -> set[str]:
    """Of what dealt it. A material or `area` can also be given among the damage types."""
    traits = {plain_name(each) for each in taken.tags | taken.means} - _TYPES
    power = power_behind(taken.other, taken.means)
    if power and "save" in traits and _AREA.search(f"{power.range} {power.target} {power.text} {power.effect}".lower()):
        traits.add("area")
    return traits | {"magical" if traits & _MAGIC else "non magical"}


def _entries(game: Game, creature: Creature, kind: Literal["resistances", "vulnerabilities"]) -> list[tuple[str, int]]:
    holders = (creature.sheet, *game.effects(creature))
    return [(entry, int(amount)) for holder in holders for entry, amount in getattr(holder, kind).items()]


def _highest(entries: Iterable[tuple[str, int]], names: Set[str]) -> int:
    return max((amount for entry, amount in entries if _covers(entry, names)), default=0)


@rule.modifies("damage_taken")
def weakness_and_resistance(game: Game, taken: Quantity) -> Iterator[Term]:
    creature, types, traits = taken.subject, taken.tags & _TYPES, _traits(taken)
    harmless = (taken.tags & {"precision"}) | (taken.means & {"nonlethal"})
    if is_immune(creature, *harmless) or _is_immune_to_types(creature, types, traits):
        yield Term(next(iter(_unharmed_by(creature, types).values()), "Immune"), 0, "override")
        return
    names, weaknesses = _with_groups(types) | traits, _entries(game, creature, "vulnerabilities")
    if taken.key == "further":
        # A weakness to a trait, such as area or cold iron, counts once for the whole blow.
        weaknesses = [(entry, amount) for entry, amount in weaknesses if not _covers(entry, traits - taken.tags)]
    if weakness := _highest(weaknesses, names):
        yield Term("Weakness", weakness)
    if resistance := _highest(_entries(game, creature, "resistances"), names):
        yield Term("Resistance", -resistance)
    if has(game, creature, "petrified"):
        yield Term("Hardness", -STONE_HARDNESS)


@rule.modifies("no_save_needed")
def immune_to_its_trait(game: Game, save: Quantity) -> Iterator[Term]:
    """Immunity to fire and the like stops only that damage, since the effect may have other parts."""
    traits = {plain_name(tag) for tag in save.tags} - {*PHYSICAL, *ENERGY, "bleed", "precision", "spirit"}
    if is_immune(save.subject, "magic") and traits & _MAGIC:
        traits.add("magic")
    yield from (Term(f"Immune to {trait} effects") for trait in sorted(traits) if is_immune(save.subject, trait))


def shrugs_off(creature: Creature, spec: SimpleEffect) -> str | None:
    """Persistent damage that could never hurt is not given at all."""
    if not spec.ongoing or spec.condition or spec.modifiers:
        return None
    types = sorted(map(plain_name, spec.ongoing.damage_types))
    immune = types and _is_immune_to_types(creature, {*types})
    return f"{creature} is immune to {' and '.join(types)}." if immune else None
