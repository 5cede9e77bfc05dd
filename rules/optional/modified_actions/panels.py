"""The rule's buttons: those that most turns use stay in view."""

from collections.abc import Iterator

from rules.core.turns import actions, acts
from rules.game import Game
from rules.offers import Offer, Panel
from rules.optional.modified_actions.declaration import FOLDED, IN_VIEW, rule
from rules.rule import PANELS
from rules.state import Creature


@rule.supplies(PANELS)
def panels(game: Game, creature: Creature) -> Iterator[Panel]:
    named = acts.named_actions(game, creature).values()

    def offers(panel: str) -> list[Offer]:
        return [acts.offer(game, creature, action) for action in named if action.panel == panel]

    notes = ["Two bonus actions, and your action can pay for a third. Stride or Dash to get movement."]
    waiting = not (game.is_turn_of(creature) and actions.is_counting(game, creature))
    yield Panel(IN_VIEW, rule.title, offers(IN_VIEW), notes, folded=waiting, routine=not waiting)
    yield Panel(FOLDED, "More bonus actions", offers(FOLDED), folded=True)
