"""Dropping, and death saves."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import Any

from rules.command import Result
from rules.core import prompts
from rules.core.damage import health
from rules.core.damage.death_saves import allow_outside_a_fight, death_save_count
from rules.core.damage.vitals import COUNTS, Count
from rules.core.degrees import DEGREES
from rules.core.policies.dying import failures_are_forgotten, is_left_dying
from rules.core.rolls import judged, odds
from rules.game import Game
from rules.offers import Chance, Forecast, Offer
from rules.rule import PromptKind, Rule
from rules.state import Creature, Prompt
from rules.system import Blow
from rules.systems.dnd4e import saves, surges
from rules.triggers import Attacked, Healed, ResourceChanged, Rested

FATAL_FAILURES = 3
WAKING_TOTAL = 20

_RESULTS = ("fails", "holds on", "wakes")
_DEGREES = dict(zip(_RESULTS, DEGREES[1:], strict=True))

rule = Rule()

FAILURES = rule.keeps(death_save_count("death_failures", "Failed death saves", "Failed", FATAL_FAILURES))


def suffer(game: Game, creature: Creature, blow: Blow) -> None:
    points = blow.hp_before - blow.amount
    knocked_out = blow.knock_out and creature.state == "up"
    health.set_hp(game, creature, max(0, points) if knocked_out else points)
    if points > 0 or not blow.amount:
        return
    if knocked_out:
        health.fall(game, creature, "stable")
    elif points <= -health.bloodied_value(game, creature) or not is_left_dying(
        game, creature, usually=creature.is_character
    ):
        health.fall(game, creature, "dead")
    else:
        health.fall(game, creature, "dying")


@rule.watches(Attacked)
def coup_de_grace(game: Game, attack: Attacked) -> None:
    target, is_coup = attack.target, "coup-de-grace" in attack.tags and attack.outcome == "critical"
    if is_coup and target.alive and attack.dealt >= health.bloodied_value(game, target):
        health.fall(game, target, "dead")


def ask_for_death_save(game: Game, creature: Creature) -> None:
    if creature.state == "dying":
        prompts.ask(game, DEATH_SAVE, creature, f"{creature} makes a death save.")


def _result(total: int) -> str:
    return "wakes" if total >= WAKING_TOTAL else "holds on" if total >= saves.SAVE_DC else "fails"


def _death_save(game: Game, prompt: Prompt, answer: prompts.NoChoice) -> Result:
    return _roll(game, game.creatures[prompt.creature])


def _roll(game: Game, creature: Creature) -> Result:
    roll = saves.roll_save(game, creature, "death")
    result = _RESULTS[DEGREES.index(judged(game, roll, _DEGREES[_result(roll.total)], DEGREES[1:])) - 1]
    if result == "wakes" and not surges.SURGES.of(game, creature):
        result = "holds on"
    text = f"{creature} rolls {roll.total} on a death save, and {result}."
    game.tell(
        "death_save", text, creature, numbers=[roll.explained("Death save")], gm_only=roll.secret, total=roll.guarded
    )
    if result == "wakes":
        surges.spend_surge(game, creature, "Death save")
    elif result == "fails":
        FAILURES.change(game, creature, 1, "Failed a death save")
    return {"total": roll.total}


@rule.on(ResourceChanged)
def the_third_failure_kills(game: Game, creature: Creature, changed: ResourceChanged) -> None:
    is_last = changed.resource == FAILURES.id and changed.balance == FAILURES.most(game, creature)
    if is_last and creature.state == "dying":
        health.fall(game, creature, "dead")


def _offers(game: Game, prompt: Prompt) -> Iterator[Offer]:
    creature = game.creatures[prompt.creature]
    offer = _offer(game, creature, prompts.answer_command(prompt))
    if box := next((each for each in game.added_inputs(prompt.kind, creature) if each.adds_to_roll), None):
        by_tick = [*_forecast(game, creature, 0, "false"), *_forecast(game, creature, box.adds_to_roll, "true")]
        offer = replace(offer, odds=by_tick, odds_by=box.name)
    yield offer


def _offer(game: Game, creature: Creature, command: dict[str, Any]) -> Offer:
    bonus = saves.save_modifiers(game, creature, "death").explained("Save bonus")
    return Offer("Roll the death save", command, rolls=True, odds=_forecast(game, creature), numbers=[bonus])


def _forecast(game: Game, creature: Creature, bonus: int = 0, when: str = "") -> list[Forecast]:
    chances = odds(saves.save_modifiers(game, creature, "death"), lambda natural, total: _result(total + bonus))
    shown = [Chance(each.capitalize(), chances.get(each, Fraction(0))) for each in ("wakes", "holds on", "fails")]
    return [Forecast(shown, when)] if chances else []


DEATH_SAVE = rule.asks(PromptKind("death-save", prompts.NoChoice, _death_save, _offers, stands=prompts.still_dying))
allow_outside_a_fight(rule, DEATH_SAVE, _roll, _offer)


def can_rest(game: Game, creature: Creature, long: bool) -> bool:
    """Five minutes would be fifty death saves. A party that makes camp is taken to have tended its fallen."""
    if long or creature.state != "dying":
        return True
    game.tell("no_rest", f"{creature} is dying, and cannot rest until stable or healed.", creature)
    return False


@rule.on(Rested)
def clear_failures(game: Game, creature: Creature, rest: Rested) -> None:
    if failures_are_forgotten(game, creature, "long" if rest.long else "short"):
        FAILURES.refill(game, creature, game.system.rest_name(rest.long))


@rule.on(Healed)
def healing_may_clear_them(game: Game, creature: Creature, healed: Healed) -> None:
    if failures_are_forgotten(game, creature, "recovery"):
        FAILURES.refill(game, creature, "Healed")


@rule.supplies(COUNTS)
def what_a_fall_leaves(game: Game, creature: Creature) -> Iterator[Count]:
    yield Count.kept_in(FAILURES)
