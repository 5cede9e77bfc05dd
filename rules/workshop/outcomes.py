"""Does what an outcome says, through the same core functions that the built-in rules use."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from rules.command import Result
from rules.core.damage import dealing, health
from rules.core.effects import active_effects
from rules.core.effects.conditions import tagged
from rules.core.rolls import Roll, dice_term, roll_d20, rolls_openly
from rules.core.space import movement
from rules.core.turns import actions
from rules.dice import MAX_AMOUNT, Formula
from rules.effect import Modifier, SimpleEffect
from rules.game import Game
from rules.memory import Tally
from rules.numbers import Quantity, Term
from rules.offers import odds_record
from rules.state import Creature
from rules.workshop import parts, questions, tables
from rules.workshop.agenda import agenda_of
from rules.workshop.rule import STATS, Occasion, WorkshopRule, action_kind
from rules.workshop.values import LARGEST


def apply_all(game: Game, occasion: Occasion, outcomes: Sequence[parts.Outcome]) -> None:
    with game.running(occasion.rule):
        for outcome in outcomes:
            for recipient in _recipients(game, occasion, outcome):
                agenda_of(game).count_step()
                _apply(game, occasion, outcome, recipient)


def _recipients(game: Game, occasion: Occasion, outcome: parts.Outcome) -> list[Creature]:
    rule = occasion.rule
    present = [c for c in game.creatures.values() if not c.retired and c.id not in game.table.absent]
    aimed = {
        "them": occasion.them,
        "holders": [each for each in present if rule.applies(game, each)],
        "party": game.party,
        "foes": [each for each in present if each.side == "foe"],
        "target": [occasion.target] if occasion.target else [],
    }[outcome.whom]
    found = [each for each in aimed if each.id in game.creatures]
    if not isinstance(outcome, parts.Change):
        return [each for each in found if each.alive or (outcome.whom == "them" and outcome.kind in ("roll", "prompt"))]
    if rule.counters[outcome.counter].shared:
        return [each for each in (*found, *game.creatures.values()) if rule.applies(game, each)][:1]
    return [each for each in found if rule.applies(game, each) and (each.alive or outcome.whom == "them")]


def _apply(game: Game, occasion: Occasion, outcome: parts.Outcome, recipient: Creature) -> None:
    rule = occasion.rule
    amount = min(occasion.amount(game, getattr(outcome, "amount", 0), recipient), MAX_AMOUNT)
    match outcome:
        case parts.Change():
            value = amount if outcome.kind == "set" else max(0, amount) * (1 if outcome.kind == "gain" else -1)
            change_counter(game, occasion, outcome.counter, recipient, value, is_total=outcome.kind == "set")
        case parts.GiveEffect():
            _give_effect(game, occasion, outcome, recipient, amount)
        case parts.Damage() if amount > 0:
            harm = dealing.Harm(amount, frozenset(filter(None, [outcome.damage_type])))
            dealing.deal(game, recipient, [harm], reason=rule.title)
        case parts.Heal(kind="heal") if amount > 0:
            health.heal(game, recipient, amount, rule.title)
        case parts.Heal(kind="temp_hp") if amount > 0:
            dealing.give_temp_hp(game, recipient, amount)
        case parts.GrantAction():
            _grant(game, rule, recipient, action_kind(game, outcome.action))
        case parts.RegainPower():
            questions.offer_a_power(game, rule, recipient, outcome.usage)
        case parts.Ask():
            questions.ask(game, rule, recipient, outcome)
        case parts.RollOn():
            table, bonus = rule.document.table(outcome.table), occasion.amount(game, outcome.bonus, recipient)
            work = partial(roll_on, game, replace(occasion, them=(recipient,)), table, [Term("Bonus", bonus)])
            agenda_of(game).add(f"{rule.title}: a roll on {table.label}", work)


def change_counter(
    game: Game, occasion: Occasion, key: str, creature: Creature, value: int, *, is_total: bool = False
) -> None:
    counter = occasion.rule.counters[key]
    before = counter.of(game, creature)
    counter.set(game, creature, value if is_total else before + value, occasion.reason)
    if change := (after := counter.of(game, creature)) - before:
        game.tell(
            "counter_changed",
            f"{'' if counter.shared else f'{creature}’s '}{counter.label}: {change:+}, now {after}.",
            None if counter.shared else creature,
            gm_only=counter.gm_only or not (counter.shared or creature.is_open),
            resource=counter.id,
            change=change,
            balance=after,
            reason=occasion.reason,
        )


def effect_tag(rule: WorkshopRule, outcome: parts.GiveEffect) -> str:
    return f"{rule.id}:{outcome.name}"


def _give_effect(game: Game, occasion: Occasion, outcome: parts.GiveEffect, bearer: Creature, amount: int) -> None:
    """It replaces an earlier one of its name. A condition that this game lacks leaves the effect as a reminder."""
    rule, condition = occasion.rule, game.system.condition(outcome.condition or "")
    stats = STATS.get(outcome.stat, (outcome.stat,)) if outcome.stat else ()
    spec = SimpleEffect(
        name=outcome.name,
        condition=condition.id if condition else None,
        value=outcome.value,
        modifiers=[Modifier(to=stat, amount=max(-LARGEST, min(amount, LARGEST))) for stat in stats],
        once=outcome.until == "used",
        until=None if outcome.until in ("used", "rounds", "removed") else outcome.until,
        rounds=outcome.rounds if outcome.until == "rounds" else None,
        note="" if condition else (outcome.condition or "").capitalize(),
    )
    for earlier in tagged(game, bearer, effect_tag(rule, outcome)):
        active_effects.end(game, bearer, earlier, quietly=True)
    full = len(bearer.effects) >= active_effects.MAX_EFFECTS
    if (
        reason := f"{bearer} has too many effects to get {spec.name}."
        if full
        else active_effects.immunity(game, bearer, spec)
    ):
        game.tell("immune", reason, bearer)
        return
    maker = occasion.them[0] if len(occasion.them) == 1 and occasion.them[0].id in game.creatures else bearer
    belongs = any(rule.applies(game, each) for each in (bearer, maker))
    active_effects.give(game, bearer, spec, maker, rule=rule if belongs else None, tags=(effect_tag(rule, outcome),))


def _owed(rule: WorkshopRule, kind: str) -> Tally:
    return Tally(f"{rule.id}:owed:{kind}", "encounter")


def _grant(game: Game, rule: WorkshopRule, creature: Creature, kind: str) -> None:
    """An action that only its own turn can use waits for that turn."""
    if creature not in game.combatants:
        return
    action = game.system.actions[kind]
    waits = action.usable == "own_turn" and (not game.is_turn_of(creature) or TURN_OVER.of(creature))
    count = movement.speed(game, creature) if action.is_distance else 1
    if waits:
        _owed(rule, kind).add(creature, count)
    else:
        actions.gain(creature, kind, count)
    what = f"{game.rulebook.distance(count)} of movement" if action.is_distance else f"one more {action.label.lower()}"
    game.tell("action_granted", f"{creature} gets {what}{' on their next turn' if waits else ''}.", creature)


TURN_OVER = Tally("workshop:turn_over", "turn")


def pay_what_is_owed(game: Game, rule: WorkshopRule, creature: Creature) -> None:
    for kind in game.system.actions:
        if count := _owed(rule, kind).of(creature):
            _owed(rule, kind).add(creature, -count)
            actions.gain(creature, kind, count)


def roll_on(
    game: Game, occasion: Occasion, table: parts.RollTable, bonuses: list[Term], *, by_hand: bool = False
) -> Result:
    """`by_hand` is a roll that the command itself asks for, so that a total called out is this roll's."""
    rule, (roller,) = occasion.rule, occasion.them
    terms = [term for term in bonuses if term.amount]
    if by_hand and table.dice == "1d20":
        roll = roll_d20(game, Quantity("table", roller), *terms)
    else:
        roll = Roll(None, game.sum([dice_term(game, Formula.parse(table.dice)), *terms]), rolls_openly(game, roller))
    threshold = partial(rule.figure, game, creature=roller)
    row = tables.row_for(table, roll.total, threshold)
    result = row.text if row else tables.NOTHING
    expected = tables.chances(table, sum(int(term.amount) for term in terms), threshold)
    with game.running(rule):
        game.tell(
            "table_rolled",
            f"{roller} rolls{roll.aside(f' {roll.total}')} on {table.label}: {result.rstrip('.')}.",
            roller,
            numbers=[roll.explained(table.label)],
            total=roll.guarded,
            **odds_record(table.label, result, expected),
        )
    apply_all(game, occasion, row.outcomes if row else ())
    return {"total": roll.total, "result": result}
