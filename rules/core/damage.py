"""Damage, healing and temporary hit points."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, Literal, Self

from pydantic import Field, model_validator

from rules.command import Result, TargetedCommand
from rules.core import health
from rules.core.rolls import dice_term
from rules.core.words import because, hit_points
from rules.dice import Formula
from rules.fields import Amount, DiceText, Id, Model, Words
from rules.game import Game
from rules.numbers import HALF, Explained, Quantity, Term, work_out
from rules.rule import Rule
from rules.secrecy import Secret
from rules.state import Creature
from rules.system import Blow
from rules.triggers import Damaged, EffectAdded

rule = Rule()


class AmountCommand(TargetedCommand):
    amount: Amount | None = None
    roll: DiceText | None = Field(None, description="Dice, in place of `amount`. They are rolled once for all targets.")

    @model_validator(mode="after")
    def _has_an_amount(self) -> Self:
        if (self.amount is None) == (self.roll is None):
            raise ValueError("Give an amount, as a whole number or as dice to roll")
        return self

    def rolled(self, game: Game) -> int:
        if self.roll is None:
            return self.amount or 0
        term = dice_term(game, Formula.parse(self.roll))
        hidden = all(target.hidden for target in self.affected(game))
        game.tell("rolled", f"Rolled {term.label}: {term.amount}.", gm_only=hidden, total=term.amount)
        return max(0, int(term.amount))


class Damage(AmountCommand):
    """Deals damage. The result's `dealt` is after resistance and before temporary hit points."""

    type: Literal["damage"] = "damage"
    damage_types: Words = []
    critical: bool = Field(False, description="It matters only for dying.")
    knock_out: bool = Field(False, description="A target that drops is left unconscious and stable.")
    shares: dict[Id, Literal["full", "half", "none"]] = Field({}, description="By target. Default: full.")


class Heal(AmountCommand):
    """Restores hit points, counting from 0."""

    type: Literal["heal"] = "heal"


class TempHp(AmountCommand):
    """Gives temporary hit points. The higher of old and new stays."""

    type: Literal["temp_hp"] = "temp_hp"
    replace: bool = Field(False, description="Take the new amount even if it is lower.")


@dataclass(frozen=True)
class Harm:
    """Damage of one type, or one combination of types, before the target's resistances."""

    amount: int
    damage_types: frozenset[str] = frozenset()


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
) -> int:
    """All of it lands as one blow. Returns the damage after resistance and before temporary hit points."""
    dealt, explained = after_resistance(game, target, harms, source, tags)
    if twists := game.take_twists(("halve", "reduce"), target):
        terms = [Term(t.label, HALF, "scale") if t.how == "halve" else Term(t.label, -t.amount) for t in twists]
        softened = work_out([Term("Damage", dealt, "base"), *terms], id)
        dealt = max(0, softened.total)
        explained.append(softened.explained("After reactions"))
    types = frozenset().union(*(harm.damage_types for harm in harms))
    blow = Blow(dealt, 0, critical, knock_out, source, tags | types)
    land(game, target, dealt, types, blow, reason, [*numbers, *explained], rolled=sum(harm.amount for harm in harms))
    return dealt


class Landed(Model):
    """What a blow did, as far as a later fix must know."""

    absorbed: int = 0
    lost: int = 0
    dropped: bool = False
    fall_effects: list[str] = []
    """What the fall gave anyone, such as prone or a heroic bonus."""
    bloodied_from: int = 0
    """The hit points that it had, if this blow bloodied it."""
    bloodied_effects: list[str] = []


def land(
    game: Game,
    target: Creature,
    dealt: int,
    types: frozenset[str],
    blow: Blow | None = None,
    reason: str = "",
    numbers: Sequence[Explained] = (),
    rolled: int = 0,
) -> Landed:
    """Takes damage that has got past resistance off temporary hit points, then off hit points."""
    blow, absorbed = blow or Blow(dealt, 0), min(dealt, target.temp_hp)
    before, was = health.hp(game, target), target.state
    target.temp_hp -= absorbed
    text = " ".join(filter(None, [f"{target} takes {dealt}", " and ".join(sorted(types)), f"damage{because(reason)}"]))
    text += target.aside(f", {absorbed} of it off temporary hit points") if absorbed else ""
    event = game.tell(
        "damaged",
        f"{text}.",
        target,
        numbers=numbers,
        amount=dealt,
        rolled=Secret(rolled),
        absorbed=target.guard(absorbed) if absorbed else None,
        damage_types=sorted(types) or None,
        source=blow.source,
    )
    landed = Landed(absorbed=absorbed)
    if not dealt or not target.alive:
        return landed
    with _effects_given(game) as given:
        game.system.suffer(game, target, replace(blow, amount=dealt - absorbed, hp_before=before))
    landed.lost, landed.dropped, landed.fall_effects = before - health.hp(game, target), target.state != was, given
    if landed.lost:
        cause = reason[:1].upper() + reason[1:] or (f"Damage from {blow.source}" if blow.source else "Damage")
        game.record(target, "hp", -landed.lost, before - landed.lost, cause)
    with _effects_given(game) as landed.bloodied_effects:
        landed.bloodied_from = before if health.note_bloodied(game, target, before) else 0
    event.secrets |= landed.model_dump(exclude_defaults=True, exclude={"absorbed"})
    game.trigger(Damaged(target, dealt, types, blow.source))
    return landed


@contextmanager
def _effects_given(game: Game) -> Iterator[list[str]]:
    """The list is filled as the block ends."""
    earlier, given = len(game.happened), list[str]()
    yield given
    given += [each.effect.id for each in game.happened[earlier:] if isinstance(each, EffectAdded)]


def after_resistance(
    game: Game, target: Creature, harms: Sequence[Harm], source: Creature | None, means: frozenset[str] = frozenset()
) -> tuple[int, list[Explained]]:
    by_type: dict[frozenset[str], int] = {}
    for harm in harms:
        by_type[harm.damage_types] = by_type.get(harm.damage_types, 0) + harm.amount
    dealt, explained = 0, []
    for types, amount in by_type.items():
        if amount > 0:
            base = Term(" and ".join(sorted(types)) or "damage", amount, "base")
            taken = game.number(Quantity("damage_taken", target, other=source, tags=types, means=means), base)
            dealt += max(0, taken.total)
            if len(taken.counted) > 1:
                explained.append(taken.explained("Damage taken", secret=not target.is_open))
    return dealt, explained


def susceptibility(game: Game, creature: Creature, kind: Literal["resistances", "vulnerabilities"], to: str) -> int:
    """The highest that its sheet or an effect gives against that damage type, or against all. `true` counts as 1."""
    tables = [getattr(holder, kind) for holder in (creature.sheet, *game.effects(creature))]
    return max(int(table.get(key, 0)) for table in tables for key in (to, "all"))


def give_temp_hp(game: Game, target: Creature, amount: int, *, replace: bool = False) -> None:
    if amount <= target.temp_hp and not replace:
        kept = hit_points(target.temp_hp, target, "temporary ")
        game.tell("temp_hp", f"{target} keeps their {kept}: they do not add up.", target)
        return
    target.temp_hp = amount
    text = f"{target} has {hit_points(amount, target, 'temporary ')}."
    game.tell("temp_hp", text, target, amount=target.guard(amount))


@rule.handles(Damage)
def damage(game: Game, command: Damage) -> Result:
    amount, results = command.rolled(game), {}
    for target in command.affected(game):
        share = {"full": amount, "half": amount // 2, "none": 0}[command.shares.get(target.id, "full")]
        harm = Harm(share, frozenset(command.damage_types))
        dealt = deal(game, target, [harm], critical=command.critical, knock_out=command.knock_out)
        results[target.id] = {"dealt": dealt}
    return command.gather(results)


@rule.handles(Heal)
def heal(game: Game, command: Heal) -> Result:
    amount = command.rolled(game)
    results: dict[str, dict[str, Any]] = {}
    for target in command.affected(game):
        if command.targets and not target.alive and not command.overrule:
            game.tell("not_healed", f"{target} is dead, and is not healed.", target)
            results[target.id] = {}
            continue
        game.forbid(None if target.alive else f"{target} is dead, and healing cannot help.")
        regained = health.heal(game, target, amount)
        results[target.id] = {"healed": regained} if game.sender.knows_numbers_of(target) else {}
    return command.gather(results)


@rule.handles(TempHp)
def temp_hp(game: Game, command: TempHp) -> None:
    amount = command.rolled(game)
    for target in command.affected(game):
        give_temp_hp(game, target, amount, replace=command.replace)
