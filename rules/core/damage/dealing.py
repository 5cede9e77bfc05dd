"""How damage lands: on resistances, then temporary hit points, then hit points."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import floor
from typing import Literal

from rules.core.damage import health, regeneration
from rules.core.damage.aftermath import Aftermath, Cause, noting_aftermath
from rules.core.policies.amounts import TEMP_HP_ADD_UP
from rules.core.words import because, capital, hit_points, names
from rules.dice import MAX_AMOUNT
from rules.game import Game
from rules.numbers import HALF, Explained, Quantity, Term, work_out
from rules.resource import Resource
from rules.rule import Supply
from rules.secrecy import Secret
from rules.state import Creature
from rules.system import Blow
from rules.triggers import Damaged

Endures = Callable[[Blow], bool]
SOAKS: Supply[Resource] = Supply("pools that damage comes off after temporary hit points")
LAST_STANDS: Supply[Endures] = Supply("ways to stay at 1 hit point in place of dropping")


@dataclass(frozen=True)
class Harm:
    """Damage of one type, or one combination of types, before the target's resistances."""

    amount: int
    damage_types: frozenset[str] = frozenset()


def share_of(game: Game, amount: int, share: Fraction) -> int:
    return max(floor(amount * share), game.system.least_halved_damage if amount and share else 0)


def known_types(game: Game, types: Iterable[str]) -> frozenset[str]:
    return frozenset(game.system.other_type_names.get(each, each) for each in types)


def deal(
    game: Game,
    target: Creature,
    harms: Sequence[Harm],
    *,
    source: Creature | None = None,
    reason: str = "",
    critical: bool = False,
    knock_out: bool = False,
    numbers: Sequence[Explained] = (),
    tags: frozenset[str] = frozenset(),
    share: Fraction = Fraction(1),
) -> int:
    """All of it lands as one blow. Returns the damage after resistance and before temporary hit points.

    `share` says how much of the roll the harms already are, for a later fix.
    """
    harms = [Harm(harm.amount, known_types(game, harm.damage_types)) for harm in harms]
    tags = tags | {"critical"} if critical else tags
    dealt, explained = after_resistance(game, target, harms, source, tags)
    if reaction_changes := game.take_reaction_changes(("halve", "reduce"), target):
        terms = [
            Term(t.label, HALF, "scale") if t.how == "halve" else Term(t.label, -t.amount) for t in reaction_changes
        ]
        softened = work_out([Term("Damage", dealt, "base"), *terms], id)
        dealt = max(0, softened.total)
        explained.append(softened.explained("After reactions"))
    types = frozenset().union(*(harm.damage_types for harm in harms))
    blow = Blow(dealt, 0, critical, knock_out, source, tags | types)
    rolled = sum(harm.amount for harm in harms)
    land(game, target, dealt, types, blow, reason, [*numbers, *explained], rolled, share)
    return dealt


def land(
    game: Game,
    target: Creature,
    dealt: int,
    types: frozenset[str],
    blow: Blow | None = None,
    reason: str = "",
    numbers: Sequence[Explained] = (),
    rolled: int = 0,
    share: Fraction = Fraction(1),
) -> dict[Cause, Aftermath]:
    """Takes damage that has got past resistance off temporary hit points, then off hit points. Says what it did."""
    blow, absorbed = blow or Blow(dealt, 0), min(dealt, target.temp_hp)
    before = health.hp(game, target)
    target.temp_hp -= absorbed
    kinds = f" {names(sorted(types))}" if types else ""
    text = f"{target} takes {dealt}{kinds} damage{because(reason)}"
    text += target.aside(f", {absorbed} of it off temporary hit points") if absorbed else ""
    soaked = _soak(game, target, dealt - absorbed)
    text += "".join(target.aside(f", {amount} of it off {label.lower()}") for label, amount in soaked.items())
    event = game.tell(
        "damaged",
        f"{text}.",
        target,
        numbers=numbers,
        amount=dealt,
        rolled=Secret(rolled),
        share=None if share == 1 else Secret(float(share)),
        absorbed=target.guard(absorbed) if absorbed else None,
        damage_types=sorted(types) or None,
        source=blow.source,
    )
    wounding = dealt - absorbed - sum(soaked.values())
    followed = _wound(game, target, replace(blow, amount=wounding, hp_before=before), dealt, types, reason)
    event.secrets |= {
        "critical": blow.critical,
        "knock_out": blow.knock_out,
        "tags": sorted(blow.tags - types),
        "aftermath": {cause: each.as_stored() for cause, each in followed.items()},
    }
    return followed


def _soak(game: Game, target: Creature, amount: int) -> dict[str, int]:
    """What each pool takes, by its label."""
    soaked = {}
    for pool in game.gather(SOAKS, target) if target.alive else ():
        if taken := min(amount, pool.of(game, target) - pool.minimum):
            pool.change(game, target, -taken, "Damage")
            soaked[pool.label], amount = taken, amount - taken
    return soaked


def _wound(
    game: Game, target: Creature, blow: Blow, dealt: int, types: frozenset[str], reason: str
) -> dict[Cause, Aftermath]:
    followed: dict[Cause, Aftermath] = {}
    if not dealt or not target.alive:
        return followed
    before, was = blow.hp_before, target.state
    with noting_aftermath(game) as fall:
        regeneration.note_damage(game, target, blow.tags)
        falling = was == "up" and blow.amount >= before and not blow.knock_out
        if falling and any(endures(blow) for endures in game.gather(LAST_STANDS, target)):
            blow = replace(blow, amount=before - 1)
        game.system.suffer(game, target, blow)
    # A creature that is knocked out may keep its state, and get only an effect.
    if was == "up" and (target.state != "up" or blow.amount >= before):
        followed["dropped"] = fall
    elif not target.alive:
        followed["died"] = fall
    if lost := before - health.hp(game, target):
        cause = capital(reason) or (f"Damage from {blow.source}" if blow.source else "Damage")
        game.record(target, "hp", -lost, before - lost, cause)
    with noting_aftermath(game) as bloodied:
        if health.note_bloodied(game, target, before):
            followed["bloodied"] = bloodied
    with noting_aftermath(game) as followed["hurt"]:
        game.trigger(
            Damaged(
                target, dealt, types, blow.source, blow.tags, blow.amount - before if "dropped" in followed else None
            )
        )
    return followed


def after_resistance(
    game: Game, target: Creature, harms: Sequence[Harm], source: Creature | None, means: frozenset[str] = frozenset()
) -> tuple[int, list[Explained]]:
    by_type: dict[frozenset[str], int] = {}
    for harm in harms:
        by_type[harm.damage_types] = by_type.get(harm.damage_types, 0) + harm.amount
    dealt, explained = 0, []
    for index, types in enumerate(types for types, amount in by_type.items() if amount > 0):
        base = Term(" and ".join(sorted(types)) or "damage", by_type[types], "base")
        if source:
            given = game.number(Quantity("damage_dealt", source, "", target, types, means), base)
            base = replace(base, amount=max(0, given.total))
            explained += [given.explained("Damage dealt")] if len(given.counted) > 1 else []
        taken = game.number(Quantity("damage_taken", target, "further" if index else "", source, types, means), base)
        dealt += max(0, taken.total)
        if len(taken.counted) > 1:
            explained.append(taken.explained("Damage taken", secret=not target.is_open))
    in_all = Quantity("total_damage_taken", target, "", source, frozenset().union(*by_type), means)
    if dealt and len((whole := game.number(in_all, Term("Damage", dealt, "base"))).counted) > 1:
        return max(0, whole.total), [*explained, whole.explained("Damage in all", secret=not target.is_open)]
    return dealt, explained


def susceptibility(game: Game, creature: Creature, kind: Literal["resistances", "vulnerabilities"], to: str) -> int:
    """The highest that its sheet or an effect gives against that damage type, or against all. `true` counts as 1."""
    tables = [getattr(holder, kind) for holder in (creature.sheet, *game.effects(creature))]
    return max(int(table.get(key, 0)) for table in tables for key in (to, "all"))


def give_temp_hp(game: Game, target: Creature, amount: int, *, replace: bool = False) -> None:
    if target.temp_hp and not replace and game.policy(TEMP_HP_ADD_UP, Quantity("temp_hp", target)):
        amount = min(amount + target.temp_hp, MAX_AMOUNT)
    if amount <= target.temp_hp and not replace:
        kept = hit_points(target.temp_hp, target, "temporary ")
        game.tell("temp_hp", f"{target} keeps their {kept}: they do not add up.", target, offered=Secret(amount))
        return
    target.temp_hp = amount
    text = f"{target} has {hit_points(amount, target, 'temporary ')}."
    game.tell("temp_hp", text, target, amount=target.guard(amount))
