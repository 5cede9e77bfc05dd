"""Dropping to 0 hit points, and death saves."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from rules.command import Result
from rules.core import prompts
from rules.core.damage import health, regeneration
from rules.core.damage.death_saves import allow_outside_a_fight, death_save_count
from rules.core.damage.vitals import COUNTS, Count
from rules.core.degrees import DEGREES
from rules.core.effects import active_effects
from rules.core.effects.conditions import tagged
from rules.core.policies.dying import failures_are_forgotten, is_left_dying
from rules.core.rolls import judged, odds, roll_d20
from rules.effect import SimpleEffect
from rules.fields import Model
from rules.game import Game
from rules.numbers import Quantity
from rules.offers import Chance, Forecast, Offer
from rules.rule import PromptKind, Rule
from rules.secrecy import Secret, veil
from rules.state import Creature, Prompt
from rules.system import Blow
from rules.systems.dnd5e.vocabulary import is_2024
from rules.triggers import Healed, ResourceChanged, Rested

DC = 10
ENOUGH = 3

_VERDICTS = ("two failures", "a failure", "a success", "wakes")

rule = Rule()

FAILURES = rule.keeps(death_save_count("death_failures", "Failed death saves", "Failed", ENOUGH))
SUCCESSES = rule.keeps(death_save_count("death_successes", "Death saves made", "Saved", ENOUGH))


def is_massive(game: Game, creature: Creature, blow: Blow) -> bool:
    return blow.amount - blow.hp_before >= health.max_hp(game, creature)


def suffer(game: Game, creature: Creature, blow: Blow) -> None:
    if not blow.amount:
        return
    left = blow.hp_before - blow.amount
    health.set_hp(game, creature, max(0, left))
    if left > 0:
        return
    if blow.knock_out and creature.state == "up":
        _knock_out(game, creature)
    elif _dies_only_at_its_turn(creature):
        health.fall(game, creature, "stable")
    elif is_massive(game, creature, blow) or not is_left_dying(game, creature, usually=creature.is_character):
        health.fall(game, creature, "dead")
    else:
        was_down = creature.state != "up"
        health.fall(game, creature, "dying")
        if was_down:
            count = 1 + blow.critical
            text = f"{creature} is hurt while down: {_failures(count)}."
            game.tell("death_failure", text, creature, gm_only=FAILURES.is_secret(game, creature))
            FAILURES.change(game, creature, count, "Damage while down")


def _dies_only_at_its_turn(creature: Creature) -> bool:
    """As a troll does."""
    return not creature.is_character and "dies only if" in regeneration.printed_text(creature.sheet)


def rise_or_die(game: Game, creature: Creature) -> None:
    if creature.state == "stable" and _dies_only_at_its_turn(creature):
        if points := regeneration.amount(game, creature):
            health.heal(game, creature, points, "Regeneration")
        else:
            health.fall(game, creature, "dead")


def _failures(count: int) -> str:
    return "a failure" if count == 1 else "two failures"


def _knock_out(game: Game, creature: Creature) -> None:
    if not is_2024(game):
        health.fall(game, creature, "stable")
        return
    health.set_hp(game, creature, 1)
    out = SimpleEffect(name="Knocked out", condition="unconscious", until="short_rest")
    active_effects.give(game, creature, out, tags=("knocked-out",))
    health.defeat(game, creature)


def stabilise(game: Game, creature: Creature) -> None:
    health.fall(game, creature, "stable")
    _clear(game, creature, "Stable")


def _clear(game: Game, creature: Creature, reason: str) -> None:
    if failures_are_forgotten(game, creature, "recovery"):
        FAILURES.set(game, creature, 0, reason)
    SUCCESSES.set(game, creature, 0, reason)


@rule.on(Rested)
def a_rest_clears_failures(game: Game, creature: Creature, rest: Rested) -> None:
    if creature.state != "dying" and failures_are_forgotten(game, creature, "long" if rest.long else "short"):
        FAILURES.set(game, creature, 0, game.system.rest_name(rest.long))


@rule.on(Healed)
def healing_clears_the_count(game: Game, creature: Creature, healed: Healed) -> None:
    _clear(game, creature, "Healed")
    for effect in tagged(game, creature, "knocked-out"):
        active_effects.end(game, creature, effect)


@rule.on(ResourceChanged)
def the_third_decides(game: Game, creature: Creature, changed: ResourceChanged) -> None:
    if creature.state == "dying":
        if changed.resource == FAILURES.id and changed.balance == FAILURES.most(game, creature):
            health.fall(game, creature, "dead")
        elif changed.resource == SUCCESSES.id and changed.balance == SUCCESSES.most(game, creature):
            stabilise(game, creature)


def _save(game: Game, creature: Creature) -> Quantity:
    return Quantity("save", creature, "death", tags=frozenset({"death", *game.command.situation}))


def _verdict(natural: int | None, total: int) -> str:
    return {20: "wakes", 1: "two failures"}.get(natural or 0, "a success" if total >= DC else "a failure")


def _roll(game: Game, creature: Creature) -> Result:
    roll = roll_d20(game, _save(game, creature))
    degree = DEGREES[_VERDICTS.index(_verdict(roll.natural, roll.total))]
    verdict = _VERDICTS[DEGREES.index(judged(game, roll, degree, DEGREES))]
    text = f"{creature}’s death save, {roll.total}: {'a natural 20' if verdict == 'wakes' else verdict}."
    numbers, natural = [roll.explained("Death save")], Secret(roll.natural)
    game.tell("death_save", text, creature, numbers=numbers, gm_only=roll.secret, total=roll.guarded, natural=natural)
    if verdict == "wakes":
        health.heal(game, creature, 1, "Death save")
    elif verdict == "a success":
        SUCCESSES.change(game, creature, 1, "Death save")
    else:
        FAILURES.change(game, creature, 1 + (verdict == "two failures"), "Death save")
    return {"total": roll.total}


def _offer(game: Game, creature: Creature, command: dict[str, Any]) -> Offer:
    bonus = game.number(_save(game, creature))
    found = odds(bonus, _verdict)
    chances = [Chance(each.removeprefix("a ").capitalize(), found.get(each, Fraction(0))) for each in _VERDICTS[::-1]]
    so_far = f"Made {SUCCESSES.of(game, creature)}, failed {FAILURES.of(game, creature)}."
    return Offer(
        "Roll a death save",
        command,
        note=f"{bonus.total:+} against DC {DC}. {veil(so_far) if FAILURES.is_secret(game, creature) else so_far}",
        rolls=True,
        situations={"advantage": "Advantage", "disadvantage": "Disadvantage"},
        odds=[Forecast(chances)] if found else [],
    )


def _prompt_offers(game: Game, prompt: Prompt) -> Iterator[Offer]:
    yield _offer(game, game.creatures[prompt.creature], prompts.answer_command(prompt))


DEATH_SAVE = rule.asks(
    PromptKind(
        "death-save",
        Model,
        lambda game, prompt, _: _roll(game, game.creatures[prompt.creature]),
        _prompt_offers,
        stands=lambda game, prompt: game.creatures[prompt.creature].state == "dying",
        routine=True,
    )
)


def ask_for_a_death_save(game: Game, creature: Creature) -> None:
    if creature.state == "dying":
        prompts.ask(game, DEATH_SAVE, creature, "Death save.")


allow_outside_a_fight(rule, DEATH_SAVE, _roll, _offer)


@rule.supplies(COUNTS)
def what_a_fall_leaves(game: Game, creature: Creature) -> Iterator[Count]:
    yield from map(Count.kept_in, (FAILURES, SUCCESSES))
