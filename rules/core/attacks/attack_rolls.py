"""Attack rolls: a d20 for each target, then damage rolled once."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal

from rules.command import ActorAtTargets, Result, check_corrections
from rules.core.attacks.attack_damage import AttackDamage
from rules.core.attacks.defenses import defense, defense_label
from rules.core.attacks.strikes import AttackFields, Strike, judge, strike_of
from rules.core.cards import powers
from rules.core.degrees import DEGREES
from rules.core.effects import active_effects
from rules.core.policies import judging
from rules.core.rolls import Roll, call_out, judged, roll_d20, with_dice_rolled
from rules.core.turns import actions
from rules.game import Game
from rules.mechanics.language import run
from rules.mechanics.occasion import Occasion
from rules.numbers import Number, Quantity
from rules.rule import Rule
from rules.secrecy import Secret
from rules.state import Creature
from rules.system import AttackOutcome
from rules.triggers import Activity, Attacked

_OUTCOMES: tuple[AttackOutcome, ...] = ("miss", "hit", "critical")
EXACT = "exact hit"
"""The tag of a hit whose total only equals the defense."""

rule = Rule()


class Attack(ActorAtTargets, AttackFields):
    """Rolls an attack and applies its damage."""

    type: Literal["attack"] = "attack"


@rule.handles(Attack)
def attack(game: Game, command: Attack) -> Result:
    return command.gather(make_attack(game, game.creature(command.actor), command.affected(game), command))


def make_attack(
    game: Game, actor: Creature, targets: Sequence[Creature], fields: AttackFields
) -> dict[str, dict[str, Any]]:
    """Pays for an attack and resolves it."""
    power = powers.find_power(actor, fields.power) if fields.power else None
    strike = strike_of(game, actor, fields, power)
    activity = (
        powers.activity(game, actor, power, None, *strike.tags)
        if power
        else Activity(actor, "Attack", actions.known_cost(game, fields.cost), tags=strike.tags)
    )
    for _ in range(game.system.attacks_made(activity.tags, len(targets))):
        if power:
            powers.spend_power(game, actor, power, fields.cost, *strike.tags)
        else:
            actions.spend(game, activity)
    return resolve(game, strike, targets)


def resolve(game: Game, strike: Strike, targets: Sequence[Creature]) -> dict[str, dict[str, Any]]:
    """Gives each target's `total`, `outcome` and `dealt`. The cost is the caller's business."""
    strike = replace(strike, tags=strike.tags | {f"target:{target.id}" for target in targets})
    check_corrections(strike.each, targets)
    game.check_situations(each for own in strike.each.values() for each in own.situation)
    rolls = [_roll_against(game, strike.aimed_at(target), target) for target in targets]
    damage, results = AttackDamage(game, strike), {}
    for target, (roll, outcome, margin) in zip(targets, rolls, strict=True):
        aimed = strike.aimed_at(target)
        exact = {EXACT} if margin == 0 and outcome == "hit" else set()
        dealt = damage.deal_to(target, outcome, *exact)
        if follows := aimed.results.get(outcome):
            occasion = replace(strike.occasion or Occasion(me=strike.actor), attacker=strike.actor)
            run(game, occasion.after_roll(target, outcome, *aimed.tags, damage=dealt), follows)
        types = (each for part in aimed.damage for each in part.damage_types)
        natural = roll.natural if roll else None
        game.trigger(Attacked(strike.actor, target, outcome, aimed.tags.union(types, exact), dealt, natural, margin))
        results[target.id] = {"total": roll and roll.total, "outcome": outcome, "dealt": dealt}
    damage.use_up_bonuses()
    return results


def _judged(game: Game, roll: Roll, outcome: AttackOutcome, against: Number) -> AttackOutcome:
    """Where a game has critical failures, one is two degrees from a hit."""
    badly = outcome == "miss" and game.system.check_degree(roll.natural, roll.total, against.total) == DEGREES[0]
    degree = judged(game, roll, DEGREES[0 if badly else 1 + _OUTCOMES.index(outcome)], DEGREES[0 if badly else 1 :])
    return _OUTCOMES[max(0, DEGREES.index(degree) - 1)]


def _credit_the_judge(game: Game, attack: Quantity, roll: Roll, defense: int) -> None:
    rule, reads = game.ruling(judging.ATTACKS, attack)
    if rule and reads(roll.natural, roll.total, defense) != game.system.attack_outcome(
        roll.natural, roll.total, defense
    ):
        game.credit(rule, "attack result")


def _roll_against(game: Game, strike: Strike, target: Creature) -> tuple[Roll | None, AttackOutcome, int | None]:
    """The result includes how far the total beat the defense."""
    actor, label = strike.actor, defense_label(game, strike.versus)
    against = defense(game, target, strike.versus, actor, strike.tags)
    roll, sums, numbers = None, "", []
    # An effect on the target can be for the next attack against it.
    exposed = game.number(strike.against(target)) if any(each.once for each in target.effects) else None
    if strike.outcome:
        outcome = game.system.adjust_outcome(game, target, strike.outcome, strike.tags)
        active_effects.use_up(game, actor, game.number(strike.against(target)))
    else:
        if (own := strike.each.get(target.id)) and (own.natural or own.total is not None):
            call_out(game, own.total, own.natural)
        roll = roll_d20(game, strike.against(target), *strike.bonus)
        against = with_dice_rolled(game, against)
        outcome = _judged(game, roll, judge(game, strike, target, roll.natural, roll.total, against.total), against)
        _credit_the_judge(game, strike.against(target), roll, against.total)
        sums = roll.aside(f": {roll.total} against {label}{target.aside(f' {against.total}')}")
        numbers = [roll.explained("Attack"), against.explained(label, secret=not target.is_open)]
    for number in filter(None, (against, exposed)):
        active_effects.use_up(game, target, number)
    if game.take_reaction_changes(("miss",), target):
        outcome = "miss"
    verb = {"miss": "misses", "hit": "hits", "critical": "critically hits"}[outcome]
    means = f" with {strike.name}" if strike.name else ""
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
    return roll, outcome, roll.total - against.total if roll else None
