"""A grab lasts while its holder stays where it is, and is fit to hold on."""

from collections.abc import Iterator

from rules.core.effects import active_effects
from rules.core.effects.conditions import has
from rules.core.space.movement import Moved
from rules.effect import Effect
from rules.game import Game
from rules.rule import Rule
from rules.state import Creature
from rules.triggers import Activity, CommandEnded, Left

GRAPPLE = "grapple"
"""The tag of a hold from the Grapple action, which can restrain as well as grab."""

rule = Rule()


def _grabs(game: Game) -> Iterator[tuple[Creature, Effect]]:
    """What a spell holds does not depend on where its caster stands."""
    for victim in game.creatures.values():
        for effect in list(victim.effects):
            by_hand = GRAPPLE in effect.tags or ("grabbed" in effect.conditions and "spell" not in effect.tags)
            if by_hand and effect.source not in (None, victim.id):
                yield victim, effect


def let_go(game: Game, holder: Creature, of: Creature | None = None, *, quietly: bool = False) -> None:
    for victim, effect in _grabs(game):
        if effect.source == holder.id and of in (None, victim):
            for name in sorted(effect.conditions.keys() & {"grabbed", "restrained"}):
                active_effects.drop_condition(game, victim, effect, name, quietly=quietly)


@rule.on(Activity)
def a_move_action_lets_go(game: Game, creature: Creature, activity: Activity) -> None:
    if "move" in activity.tags:
        let_go(game, creature)


@rule.on(Moved)
def being_moved_apart_breaks_it(game: Game, creature: Creature, move: Moved) -> None:
    let_go(game, creature)
    for other in move.left:
        let_go(game, other, creature)


@rule.on(Left)
def leaving_lets_go(game: Game, creature: Creature, left: Left) -> None:
    let_go(game, creature)


@rule.watches(CommandEnded)
def the_fallen_let_go(game: Game, trigger: CommandEnded) -> None:
    for _, effect in _grabs(game):
        holder = game.creatures.get(effect.source or "")
        if holder and (not holder.alive or has(game, holder, "unconscious")):
            let_go(game, holder)
