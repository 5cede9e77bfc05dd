"""An attack as it is described, before any die is rolled."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated, get_args

from pydantic import Field

from rules.command import MAX_TARGETS
from rules.core.effects import active_effects
from rules.core.policies import judging
from rules.dice import MAX_DICE, Formula
from rules.effect import EffectSpec
from rules.errors import Malformed
from rules.fields import Amount, Bonus, DiceText, Id, Model, Name, Natural, Word, Words
from rules.game import Game
from rules.mechanics.language import OutcomeBlock
from rules.mechanics.occasion import Occasion
from rules.mechanics.outcomes.effects import as_outcomes
from rules.numbers import Quantity, Term
from rules.sheet import AttackKind, DamageRoll, Power
from rules.state import Creature
from rules.system import AttackOutcome

Effects = Annotated[list[EffectSpec], Field(max_length=10)]


class AgainstOne(Model):
    """What differs for one target."""

    total: Bonus | None = None
    natural: Natural | None = Field(None, description="Alone, it is the die.")
    outcome: AttackOutcome | None = None
    modifier: Bonus = 0
    situation: Words = []
    damage_total: Amount | None = Field(None, description="Hit or miss, before resistance.")
    effects: Effects | None = Field(None, description="Hit or miss, in place of the attack's own.")


class ByHand(Model):
    """What the table adds to an attack, or calls out in place of its rolls."""

    half_on_miss: bool | None = None
    effects: Effects = Field([], description="Given to each target that is hit.")
    miss_effects: Effects = []
    knock_out: bool = False
    outcome: AttackOutcome | None = Field(None, description="Called out with no roll at all.")
    damage_total: Amount | None = Field(None, description="A hit's damage as called out. Nothing is added to it.")
    each: Annotated[dict[Id, AgainstOne], Field(max_length=MAX_TARGETS)] = Field({}, description="By target.")


class AttackFields(ByHand):
    """Each of these replaces what `power` says."""

    power: Name | None = Field(None, description="One of the actor's. The attack takes its numbers and spends a use.")
    bonus: Bonus | None = None
    versus: Word | None = Field(None, description="Default: `ac`.")
    kind: AttackKind | None = Field(None, description="Default: `melee`.")
    cost: Word | None = None
    damage: DiceText | None = None
    damage_types: Words = []
    keywords: Words = []


@dataclass(frozen=True)
class Strike:
    """An attack with everything known but its targets."""

    actor: Creature
    name: str
    bonus: Sequence[Term]
    versus: str
    tags: frozenset[str]
    damage: Sequence[DamageRoll] = ()
    critical_dice: str | None = None
    half_on_miss: bool = False
    results: Mapping[AttackOutcome, Sequence[OutcomeBlock]] = field(default_factory=dict)
    """What follows each result, after the damage."""
    occasion: Occasion | None = None
    extra_damage: Callable[[Creature, AttackOutcome], list[tuple[str, DamageRoll]]] | None = None
    """Asked once for each target, hit or miss: what extras add, each with its name."""
    knock_out: bool = False
    outcome: AttackOutcome | None = None
    damage_total: int | None = None
    each: Mapping[str, AgainstOne] = field(default_factory=dict)
    judge: Callable[[int | None, int, int], AttackOutcome] | None = None
    """Replaces the game's own reading of (natural, total, defense)."""

    def against(self, target: Creature | None) -> Quantity:
        return Quantity("attack", self.actor, self.versus, target, self.tags)

    def aimed_at(self, target: Creature) -> "Strike":
        """This strike, with whatever differs for that target."""
        if not (own := self.each.get(target.id)):
            return self
        return replace(
            self,
            bonus=[*self.bonus, *([Term("Against this target", own.modifier)] if own.modifier else [])],
            tags=self.tags | set(own.situation),
            outcome=own.outcome or (None if own.natural or own.total is not None else self.outcome),
            results=self.results if own.effects is None else given_by_hand(own.effects, own.effects),
        )


def given_by_hand(
    on_a_hit: Sequence[EffectSpec], on_a_miss: Sequence[EffectSpec]
) -> dict[AttackOutcome, list[OutcomeBlock]]:
    hit = as_outcomes(on_a_hit)
    return {"hit": hit, "critical": hit, "miss": as_outcomes(on_a_miss)}


def known_defense(game: Game, versus: str) -> str:
    if versus not in game.system.defenses and versus not in game.system.saves:
        raise Malformed(f"An attack is against {' or '.join(game.system.defenses.values())}, not “{versus}”.")
    return versus


def with_weapon_dice(game: Game, actor: Creature, tags: frozenset[str], dice: Formula) -> Formula:
    """Rules can add to the number of an attack's first dice."""
    if not dice.groups or not (more := game.number(Quantity("weapon_dice", actor, tags=tags)).total):
        return dice
    (count, sides), *others = dice.groups
    return Formula(((max(1, min(count + more, MAX_DICE // 2)), sides), *others), dice.flat)


def strike_of(game: Game, actor: Creature, fields: AttackFields, power: Power | None = None) -> Strike:
    printed = power.attack if power else None
    versus = known_defense(game, fields.versus or (printed.versus if printed else "ac"))
    bonus = fields.bonus if fields.bonus is not None else printed.bonus if printed else 0
    damage = power.damage if power else []
    if fields.damage is not None or (not damage and fields.damage_total is not None):
        types = fields.damage_types or (damage[0].damage_types if damage else [])
        damage = [DamageRoll(dice=fields.damage or "0", damage_types=types)]
    kind = fields.kind or (printed.kind if printed else "melee")
    own = (*power.keywords, f"power:{power.name.casefold()}") if power else ()
    tags = frozenset({"attack", kind, *fields.keywords, *own, *game.command.situation})
    if damage and fields.damage is None:
        dice = with_weapon_dice(game, actor, tags, Formula.parse(damage[0].dice))
        damage = [damage[0].model_copy(update={"dice": str(dice)}), *damage[1:]]
    strike = Strike(
        actor=actor,
        name=power.name if power else "",
        bonus=[Term(power.name if power else "Attack bonus", bonus, "base")],
        versus=versus,
        tags=tags,
        damage=damage,
        critical_dice=power.critical_dice if power else None,
        half_on_miss=bool(power and power.half_on_miss),
    )
    return as_called(game, strike, fields)


def as_called(game: Game, strike: Strike, fields: ByHand) -> Strike:
    active_effects.check_all(game, fields.effects, fields.miss_effects, *(own.effects for own in fields.each.values()))
    return replace(
        strike,
        half_on_miss=strike.half_on_miss if fields.half_on_miss is None else fields.half_on_miss,
        results=given_by_hand(fields.effects, fields.miss_effects),
        knock_out=fields.knock_out,
        outcome=fields.outcome,
        damage_total=fields.damage_total,
        each=fields.each,
    )


def judge(game: Game, strike: Strike, target: Creature, natural: int | None, total: int, against: int) -> AttackOutcome:
    outcome = (strike.judge or game.policy(judging.ATTACKS, strike.against(target)))(natural, total, against)
    threat = Quantity("degrees_spared", target, "attack", strike.actor, strike.tags | {f"power:{strike.name}"})
    if spared := game.number(threat).total:
        outcomes = get_args(AttackOutcome)
        outcome = outcomes[max(0, min(outcomes.index(outcome) - spared, len(outcomes) - 1))]
    return game.system.adjust_outcome(game, target, outcome, strike.tags)
