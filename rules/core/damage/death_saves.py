"""What the games share of death saves: counting them, and rolling one outside a fight, where no turn asks for it."""

from collections.abc import Callable, Iterator
from typing import Any, Literal

from rules.command import ActorCommand, Result
from rules.core import prompts
from rules.core.policies.secret_rolls import death_saves_are_secret
from rules.errors import Refusal
from rules.game import Game
from rules.offers import Offer, Panel
from rules.resource import Resource
from rules.rule import PANELS, PromptKind, Rule
from rules.state import Creature


class DeathSave(ActorCommand):
    """Rolls a death save or a recovery check where no turn asks for one, as after a fight."""

    type: Literal["death_save"] = "death_save"


def death_save_count(id: str, label: str, short: str, most: int) -> Resource:
    """A count of failures or of successes, which shows only once it has begun."""
    return Resource(
        id,
        label,
        short=short,
        urgent=True,
        maximum=lambda game, creature: most,
        quiet_at_zero=True,
        gm_only=death_saves_are_secret,
    )


def allow_outside_a_fight(
    rule: Rule,
    asked: PromptKind[Any],
    roll: Callable[[Game, Creature], Result],
    offer: Callable[[Game, Creature, dict[str, Any]], Offer],
) -> None:
    """`asked` is the game's prompt for the same roll in a fight."""

    @rule.handles(DeathSave)
    def death_save(game: Game, command: DeathSave) -> Result:
        actor = game.creature(command.actor)
        if actor.state != "dying":
            raise Refusal(f"{actor} is not dying.")
        game.forbid("In a fight, that roll comes with the turn." if actor in game.combatants else None)
        return roll(game, actor)

    @rule.supplies(PANELS)
    def panel(game: Game, creature: Creature) -> Iterator[Panel]:
        if creature.state != "dying" or creature in game.combatants or prompts.open_prompts(game, asked, creature):
            return
        button = offer(game, creature, {"type": "death_save", "actor": creature.id})
        yield Panel("dying", "Dying", [button], urgent=True)
