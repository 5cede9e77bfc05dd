"""Dying, wounded and doomed."""

from collections.abc import Iterator
from typing import Any

from rules.command import Result
from rules.core import prompts
from rules.core.damage import health, regeneration
from rules.core.damage.death_saves import allow_outside_a_fight
from rules.core.damage.vitals import COUNTS, Count
from rules.core.degrees import Degree
from rules.core.effects import active_effects
from rules.core.effects.conditions import effects_with
from rules.core.policies.dying import is_left_dying
from rules.core.prompts import NoChoice
from rules.core.turns import initiative
from rules.fields import Model
from rules.game import Game
from rules.memory import Slot, Tally
from rules.offers import Offer
from rules.resource import Resource
from rules.rule import PromptKind, Rule
from rules.state import Creature, Prompt
from rules.system import Blow
from rules.systems.pf2e.checks import flat_check, flat_odds, judged
from rules.systems.pf2e.values import lower, raise_by_one, value_of
from rules.triggers import Damaged, Dropped, EffectAdded, Healed

LETHAL = 4
RECOVERY = "recovery check"
_CHANGES: dict[Degree, int] = {"critical_success": -2, "success": -1, "failure": 1, "critical_failure": 2}

rule = Rule()


class Dying(Model):
    value: int = 0


DYING = Slot("dying", Dying)
SLIPPED_AWAY = Tally("died_of_dying", "own_turn")
"""It has just died of its dying value, which hero points can still prevent."""


def dying_value(creature: Creature) -> int:
    return DYING.read(creature).value if creature.state == "dying" else 0


_VALUE = rule.keeps(
    Resource(
        "dying",
        "Dying",
        start=lambda game, creature: dying_value(creature),
        maximum=lambda game, creature: LETHAL - value_of(game, creature, "doomed"),
        derived=True,
        quiet_at_zero=True,
        urgent=True,
    )
)


def is_massive(game: Game, creature: Creature, blow: Blow) -> bool:
    return blow.amount >= 2 * health.max_hp(game, creature)


def suffer(game: Game, creature: Creature, blow: Blow) -> None:
    if not blow.amount:
        return
    health.set_hp(game, creature, max(0, blow.hp_before - blow.amount))
    massive = is_massive(game, creature, blow)
    if blow.amount < blow.hp_before and not massive:
        return
    merciful = blow.knock_out or "nonlethal" in blow.tags
    if merciful and creature.state != "dying":
        health.fall(game, creature, "stable")
    elif massive or "death" in blow.tags or not _clings_to_life(game, creature):
        die(game, creature)
    else:
        so_far = dying_value(creature) or value_of(game, creature, "wounded")
        set_dying(game, creature, so_far + 1 + blow.critical)


def _clings_to_life(game: Game, creature: Creature) -> bool:
    of_the_party = creature.is_character or (creature.lasting and creature.with_party)
    return is_left_dying(game, creature, usually=of_the_party or regeneration.amount(game, creature) > 0)


def die(game: Game, creature: Creature) -> None:
    DYING.clear(creature)
    health.set_hp(game, creature, 0)
    health.fall(game, creature, "dead")


def set_dying(game: Game, creature: Creature, value: int) -> None:
    lethal = _VALUE.most(game, creature) or 0
    if regeneration.amount(game, creature):
        value = min(value, max(1, lethal - 1))
    if value <= 0:
        stabilise(game, creature)
    elif value >= lethal:
        SLIPPED_AWAY.add(creature)
        die(game, creature)
    else:
        DYING.write(creature, Dying(value=value))
        health.fall(game, creature, "dying")
        game.tell("condition_changed", f"{creature} is at dying {value}.", creature, condition="dying", value=value)


def stabilise(game: Game, creature: Creature, *, wounded: bool = True) -> None:
    DYING.clear(creature)
    health.fall(game, creature, "stable")
    if wounded:
        raise_by_one(game, creature, "wounded")


@rule.on(Dropped)
def go_before_the_turn_that_felled_it(game: Game, creature: Creature, trigger: Dropped) -> None:
    if creature.alive and (acting := game.acting) and acting is not creature and creature in game.combatants:
        initiative.move_beside(game, creature, acting)
        game.tell("reordered", f"{creature} now goes just before {acting}.", creature)


@rule.on(Healed)
def wake_wounded(game: Game, creature: Creature, trigger: Healed) -> None:
    SLIPPED_AWAY.add(creature, -SLIPPED_AWAY.of(creature))
    if DYING.read(creature).value:
        DYING.clear(creature)
        raise_by_one(game, creature, "wounded")


@rule.on(Damaged)
def pain_wakes_a_sleeper(game: Game, creature: Creature, trigger: Damaged) -> None:
    if creature.state == "up":
        for effect in effects_with(game, creature, "unconscious"):
            if not effect.until and not effect.duration:
                active_effects.drop_condition(game, creature, effect, "unconscious")


@rule.on(EffectAdded)
def given_by_hand(game: Game, creature: Creature, added: EffectAdded) -> None:
    """Dying is a state, not an effect, so giving the condition puts the creature in that state."""
    if value := added.effect.conditions.get("dying"):
        active_effects.drop_condition(game, creature, added.effect, "dying", quietly=True)
        health.set_hp(game, creature, 0)
        set_dying(game, creature, value)
    if "doomed" in added.effect.conditions and dying_value(creature) >= (_VALUE.most(game, creature) or 0):
        die(game, creature)


def ask_for_recovery_check(game: Game, creature: Creature) -> None:
    if creature.state == "dying":
        prompts.ask(game, RECOVERY_CHECK, creature, "Recovery check: a flat check against 10 plus dying.")


def _recover(game: Game, creature: Creature) -> Result:
    value, roll = dying_value(creature), flat_check(game, creature)
    degree = judged(game, creature, RECOVERY, roll, 10 + value)
    set_dying(game, creature, value + _CHANGES[degree])
    return {"total": roll.total, "degree": degree}


def _offer(game: Game, creature: Creature, command: dict[str, Any], label: str = "Recovery check") -> Offer:
    dc = 10 + dying_value(creature)
    odds = flat_odds(dc, {degree: f"Dying {change:+}" for degree, change in _CHANGES.items()})
    return Offer(label, command, note=f"DC {dc}", rolls=True, odds=odds)


def _answer(game: Game, prompt: Prompt, answer: NoChoice) -> Result:
    return _recover(game, game.creatures[prompt.creature])


def _offers(game: Game, prompt: Prompt) -> Iterator[Offer]:
    yield _offer(game, game.creatures[prompt.creature], prompts.answer_command(prompt), "Roll")


RECOVERY_CHECK = rule.asks(PromptKind("death-save", NoChoice, _answer, _offers, prompts.still_dying, routine=True))
allow_outside_a_fight(rule, RECOVERY_CHECK, _recover, _offer)


@rule.supplies(COUNTS)
def what_a_fall_leaves(game: Game, creature: Creature) -> Iterator[Count]:
    yield Count("Dying", lambda game, who: DYING.read(who).value, lambda game, who, n: DYING.write(who, Dying(value=n)))
    yield Count("Wounded", lambda game, who: value_of(game, who, "wounded"), _set_wounded)


def _set_wounded(game: Game, creature: Creature, value: int) -> None:
    lower(game, creature, "wounded", max(0, value_of(game, creature, "wounded") - value))
    for _ in range(value - value_of(game, creature, "wounded")):
        raise_by_one(game, creature, "wounded")
