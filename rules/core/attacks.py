"""Attack rolls: a d20 for each target, then damage rolled once."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Literal

from pydantic import Field

from rules.command import MAX_TARGETS, ActorAtTargets, Result
from rules.core import actions, effects, powers
from rules.core.damage import Harm, deal
from rules.core.rolls import Roll, dice_term, roll_d20, rolls_openly, with_dice_rolled
from rules.dice import Formula
from rules.effect import EffectSpec, Ongoing
from rules.errors import Malformed
from rules.fields import Amount, Bonus, DiceText, Id, Model, Name, Whole, Word, Words
from rules.game import Game
from rules.numbers import HALF, Number, Quantity, Term
from rules.rule import Rule
from rules.secrecy import Secret
from rules.sheet import AttackKind, DamageRoll, Power
from rules.state import Creature
from rules.system import AttackOutcome
from rules.triggers import Activity, Attacked

rule = Rule()

Effects = Annotated[list[EffectSpec], Field(max_length=10)]


class AgainstOne(Model):
    """What differs for one target."""

    total: Bonus | None = None
    natural: Annotated[int, Field(ge=1, le=20), Whole] | None = Field(None, description="Alone, it is the die.")
    outcome: AttackOutcome | None = None
    modifier: Bonus = 0
    situation: Words = []
    damage_total: Amount | None = Field(None, description="Hit or miss, before resistance.")
    effects: Effects | None = Field(None, description="Hit or miss, in place of the attack's own.")


class AttackFields(Model):
    """Each of these replaces what `power` says."""

    power: Name | None = Field(None, description="One of the actor's. The attack takes its numbers and spends a use.")
    bonus: Bonus | None = None
    versus: Word | None = Field(None, description="Default: `ac`.")
    kind: AttackKind | None = Field(None, description="Default: `melee`.")
    cost: Word | None = None
    damage: DiceText | None = None
    damage_types: Words = []
    half_on_miss: bool | None = None
    keywords: Words = []
    effects: Effects = Field([], description="Given to each target that is hit.")
    miss_effects: Effects = []
    knock_out: bool = False
    outcome: AttackOutcome | None = Field(None, description="Called out with no roll at all.")
    damage_total: Amount | None = Field(None, description="A hit's damage as called out. Nothing is added to it.")
    each: Annotated[dict[Id, AgainstOne], Field(max_length=MAX_TARGETS)] = Field({}, description="By target.")


class Attack(ActorAtTargets, AttackFields):
    """Rolls an attack and applies its damage."""

    type: Literal["attack"] = "attack"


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
    effects: Sequence[EffectSpec] = ()
    miss_effects: Sequence[EffectSpec] = ()
    knock_out: bool = False
    outcome: AttackOutcome | None = None
    damage_total: int | None = None
    each: Mapping[str, AgainstOne] = field(default_factory=dict)
    judge: Callable[[int | None, int, int], AttackOutcome] | None = None
    """Replaces the game's own reading of (natural, total, defense)."""

    def against(self, target: Creature | None) -> Quantity:
        return Quantity("attack", self.actor, self.versus, target, self.tags)

    def aimed_at(self, target: Creature) -> "Strike":
        """With what differs for that target."""
        if not (own := self.each.get(target.id)):
            return self
        return replace(
            self,
            bonus=[*self.bonus, *([Term("Against this target", own.modifier)] if own.modifier else [])],
            tags=self.tags | set(own.situation),
            outcome=own.outcome or (None if own.natural or own.total is not None else self.outcome),
            effects=self.effects if own.effects is None else own.effects,
            miss_effects=self.miss_effects if own.effects is None else own.effects,
        )


@dataclass
class _DamageDice:
    """Rolled at most once for ordinary hits and once for critical ones, however many targets there are."""

    rolled: dict[tuple[int, bool], list[Term]] = field(default_factory=dict)

    def terms(self, game: Game, strike: Strike, index: int, critical: bool) -> list[Term]:
        if (index, critical) not in self.rolled:
            dice = Formula.parse(strike.damage[index].dice)
            if not critical:
                terms = [dice_term(game, dice)]
            else:
                terms = game.system.critical_damage(game, dice, lambda: self.terms(game, strike, index, False))
                if strike.critical_dice and index == 0:
                    extra = dice_term(game, Formula.parse(strike.critical_dice), "Critical dice")
                    terms = [*terms, replace(extra, stage="extra") if _scales(terms) else extra]
            self.rolled[index, critical] = terms
        return self.rolled[index, critical]


def _scales(terms: Sequence[Term]) -> bool:
    """Where a critical hit doubles the total, its own dice come after that."""
    return any(term.stage == "scale" for term in terms)


def defense(
    game: Game, creature: Creature, key: str, attacker: Creature | None = None, tags: frozenset[str] = frozenset()
) -> Number:
    base = Term("Sheet", creature.sheet.defenses.get(key, 10), "base")
    return game.number(Quantity("defense", creature, key, attacker, tags), base)


def strike_of(game: Game, actor: Creature, fields: AttackFields, power: Power | None = None) -> Strike:
    printed = power.attack if power else None
    versus = fields.versus or (printed.versus if printed else "ac")
    if versus not in game.system.defenses and versus not in game.system.saves:
        raise Malformed(f"An attack is against {' or '.join(game.system.defenses.values())}, not “{versus}”.")
    bonus = fields.bonus if fields.bonus is not None else printed.bonus if printed else 0
    damage = power.damage if power else []
    if fields.damage is not None or (not damage and fields.damage_total is not None):
        types = fields.damage_types or (damage[0].damage_types if damage else [])
        damage = [DamageRoll(dice=fields.damage or "0", damage_types=types)]
    kind = fields.kind or (printed.kind if printed else "melee")
    return Strike(
        actor=actor,
        name=power.name if power else "",
        bonus=[Term(power.name if power else "Attack bonus", bonus, "base")],
        versus=versus,
        tags=frozenset({"attack", kind, *fields.keywords, *(power.keywords if power else ()), *game.command.situation}),
        damage=damage,
        critical_dice=power.critical_dice if power else None,
        half_on_miss=bool(power and power.half_on_miss) if fields.half_on_miss is None else fields.half_on_miss,
        effects=fields.effects,
        miss_effects=fields.miss_effects,
        knock_out=fields.knock_out,
        outcome=fields.outcome,
        damage_total=fields.damage_total,
        each=fields.each,
    )


@rule.handles(Attack)
def attack(game: Game, command: Attack) -> Result:
    return command.gather(make_attack(game, game.creature(command.actor), command.affected(game), command))


def make_attack(
    game: Game, actor: Creature, targets: Sequence[Creature], fields: AttackFields
) -> dict[str, dict[str, Any]]:
    """Pays for an attack and resolves it."""
    power = powers.find_power(actor, fields.power) if fields.power else None
    strike = strike_of(game, actor, fields, power)
    if power:
        powers.spend_power(game, actor, power, fields.cost, *strike.tags)
    else:
        actions.spend(game, Activity(actor, "Attack", actions.known_cost(game, fields.cost), tags=strike.tags))
    return resolve(game, strike, targets)


def resolve(game: Game, strike: Strike, targets: Sequence[Creature]) -> dict[str, dict[str, Any]]:
    """Gives each target's `total`, `outcome` and `dealt`. The cost is the caller's business."""
    strike = replace(strike, tags=strike.tags | {f"target:{target.id}" for target in targets})
    if set(strike.each) - {target.id for target in targets}:
        raise Malformed("A correction is for a creature that is not a target.")
    game.system.check_situations(each for own in strike.each.values() for each in own.situation)
    rolls = [_roll_against(game, strike.aimed_at(target), target) for target in targets]
    dice, results = _DamageDice(), {}
    drawn_on: list[Number] = []
    for target, (roll, outcome) in zip(targets, rolls, strict=True):
        aimed = strike.aimed_at(target)
        dealt = _hurt(game, aimed, target, outcome, dice, drawn_on)
        for spec in aimed.miss_effects if outcome == "miss" else aimed.effects:
            inflict(game, target, spec, strike.actor)
        game.trigger(Attacked(strike.actor, target, outcome, aimed.tags, dealt))
        results[target.id] = {"total": roll and roll.total, "outcome": outcome, "dealt": dealt}
    for number in drawn_on:
        effects.use_up(game, strike.actor, number)
    return results


def inflict(game: Game, target: Creature, spec: EffectSpec, source: Creature | None) -> None:
    if reason := effects.immunity(game, target, spec):
        game.tell("immune", reason, target)
    elif target.alive:
        effects.give(game, target, spec, source)


def judge(game: Game, strike: Strike, target: Creature, natural: int | None, total: int, against: int) -> AttackOutcome:
    outcome = (strike.judge or game.system.attack_outcome)(natural, total, against)
    return game.system.adjust_outcome(game, target, outcome, strike.tags)


def _roll_against(game: Game, strike: Strike, target: Creature) -> tuple[Roll | None, AttackOutcome]:
    actor, label = strike.actor, game.system.defenses.get(strike.versus) or game.system.saves[strike.versus]
    against = defense(game, target, strike.versus, actor, strike.tags)
    roll, sums, numbers = None, "", []
    if strike.outcome:
        outcome = game.system.adjust_outcome(game, target, strike.outcome, strike.tags)
        effects.use_up(game, actor, game.number(strike.against(target)))
    else:
        if (own := strike.each.get(target.id)) and (own.natural or own.total is not None):
            game.command = game.command.model_copy(update={"total": own.total, "natural": own.natural})
        roll = roll_d20(game, strike.against(target), *strike.bonus)
        against = with_dice_rolled(game, against)
        outcome = judge(game, strike, target, roll.natural, roll.total, against.total)
        sums = roll.aside(f": {roll.total} against {label}{target.aside(f' {against.total}')}")
        numbers = [roll.explained("Attack"), against.explained(label, secret=not target.is_open)]
    effects.use_up(game, target, against)
    if game.take_twists(("miss",), target):
        outcome = "miss"
    verb = {"miss": "misses", "hit": "hits", "critical": "critically hits"}[outcome]
    means = f" with {strike.name}" * bool(strike.name)
    game.tell(
        "attacked",
        f"{actor} {verb} {target}{actor.aside(means) if actor.hidden else means}{sums}.",
        target,
        numbers=numbers,
        actor=actor,
        outcome=outcome,
        total=roll and roll.guarded,
        natural=roll and roll.natural and (roll.natural if roll.is_open else Secret(roll.natural)),
    )
    return roll, outcome


def _hurt(
    game: Game, strike: Strike, target: Creature, outcome: AttackOutcome, dice: _DamageDice, drawn_on: list[Number]
) -> int:
    own = strike.each.get(target.id, AgainstOne()).damage_total
    if outcome == "miss" and not strike.half_on_miss and own is None:
        return 0
    harms, numbers, called = [], [], strike.damage_total if own is None else own
    if called is not None:
        types = frozenset(strike.damage[0].damage_types if strike.damage else ())
        halved = [Term("Miss", HALF, "scale")] if outcome == "miss" and own is None else []
        quantity = Quantity("damage", strike.actor, "", target, strike.tags | {outcome})
        ruled_out = [term for term in game.terms(quantity) if term.stage == "override"]
        harms.append(Harm(game.sum([Term("Called out", called, "base"), *halved, *ruled_out]).total, types))
    for index, part in enumerate(strike.damage):
        if part.persistent:
            if outcome != "miss":
                each_turn = Formula.parse(part.dice)
                each_turn = game.system.critical_ongoing(each_turn) if outcome == "critical" else each_turn
                ongoing = Ongoing(amount=str(each_turn), damage_types=part.damage_types)
                inflict(game, target, EffectSpec(ongoing=ongoing, until=game.system.ongoing_until), strike.actor)
            continue
        if called is not None:
            continue
        halved = [Term("Miss", HALF, "scale")] if outcome == "miss" else []
        quantity = Quantity("damage", strike.actor, "", target, strike.tags | {outcome})
        # Bonuses to a damage roll count once, with its first part. Whatever scales it scales every part.
        added = [term for term in game.terms(quantity) if not harms or term.stage != "add"]
        terms = [*dice.terms(game, strike, index, outcome == "critical"), *halved, *added]
        number = with_dice_rolled(game, game.sum(terms))
        drawn_on.append(number)
        harms.append(Harm(max(0, number.total), frozenset(part.damage_types)))
        numbers.append(number.explained("Damage", secret=not rolls_openly(game, strike.actor)))
    if not harms:
        return 0
    return deal(
        game,
        target,
        harms,
        source=strike.actor,
        critical=outcome == "critical",
        knock_out=strike.knock_out,
        numbers=numbers,
        tags=strike.tags,
    )
