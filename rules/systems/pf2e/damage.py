"""Fast healing, regeneration, and temporary hit points with a duration."""

from collections.abc import Iterator

from pydantic import Field

from rules.core.damage import dealing, health, hit_point_commands, regeneration
from rules.core.effects import active_effects
from rules.core.effects.conditions import tagged
from rules.core.turns.acts import action_panel
from rules.effect import SimpleEffect
from rules.fields import Rounds
from rules.game import Game
from rules.offers import Input, Offer, Panel
from rules.rule import PANELS, Rule
from rules.state import Creature
from rules.triggers import CommandEnded, EffectEnded

rule = Rule()


def mend(game: Game, creature: Creature) -> None:
    for reason, amount in (
        ("Fast healing", creature.sheet.fast_healing),
        ("Regeneration", regeneration.amount(game, creature)),
    ):
        if amount and creature.alive and health.hp(game, creature) < health.max_hp(game, creature):
            health.heal(game, creature, amount, reason)


class TempHp(hit_point_commands.TempHp):
    """Gives temporary hit points. Only one source counts: the higher, unless `replace` is set."""

    rounds: Rounds | None = Field(None, description="How long they last.")


@rule.handles(TempHp)
def temp_hp(game: Game, command: TempHp) -> None:
    amount = command.rolled(game)
    for target in command.affected(game):
        taken = command.replace or amount > target.temp_hp
        if taken:
            for earlier in tagged(game, target, "temp-hp"):
                active_effects.end(game, target, earlier, quietly=True)
        dealing.give_temp_hp(game, target, amount, replace=command.replace)
        if taken and command.rounds:
            timer = SimpleEffect(name="Temporary hit points", rounds=command.rounds)
            active_effects.give(game, target, timer, tags=("temp-hp",), quietly=True)


@rule.on(EffectEnded)
def temp_hp_run_out(game: Game, creature: Creature, ended: EffectEnded) -> None:
    if "temp-hp" in ended.effect.tags:
        creature.temp_hp = 0


@rule.watches(CommandEnded)
def temp_hp_used_up(game: Game, trigger: CommandEnded) -> None:
    for creature in game.creatures.values():
        if not creature.temp_hp:
            for timer in tagged(game, creature, "temp-hp"):
                active_effects.end(game, creature, timer, quietly=True)


@rule.supplies(PANELS)
def timed_temp_hp(game: Game, creature: Creature) -> Iterator[Panel]:
    inputs = [Input("roll", "Amount", "dice"), Input("rounds", "Rounds", "number", default=10, minimum=1)]
    command = {"type": "temp_hp", "target": creature.id, "replace": True}
    yield action_panel(Offer("Temporary hit points for a time", command, inputs, note="They replace any others."))
