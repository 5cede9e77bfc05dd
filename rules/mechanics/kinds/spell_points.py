"""Paying for spells from a counter, in place of slots."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from rules.block import Mechanic
from rules.core.cards import spells
from rules.game import Game
from rules.mechanics.formulas import HowMuch
from rules.mechanics.house_rule import HouseRule
from rules.mechanics.language import ResourceName
from rules.mechanics.occasion import Occasion
from rules.mechanics.outcomes.resources import change_resource
from rules.memory import Tally
from rules.resource import Resource
from rules.rule import SET_ASIDE
from rules.state import Creature


@dataclass(frozen=True, kw_only=True)
class BoughtSlots(Resource):
    """As many slots of one level as the pool can pay for."""

    occasion: Occasion
    pool: Resource
    cost: int
    once: Tally | None

    def of(self, game: Game, creature: Creature) -> int:
        affordable = (self.pool.of(game, creature) - self.pool.minimum) // self.cost
        return min(affordable, 1 - self.once.of(creature)) if self.once else affordable

    def change(self, game: Game, creature: Creature, by: int, reason: str) -> None:
        if self.once:
            self.once.add(creature, -by)
        balance = self.pool.of(game, creature) + by * self.cost
        with game.running(self.occasion.rule or spells.rule):
            change_resource(game, replace(self.occasion, cause=reason), self.pool, creature, balance)


class SlotsFromPoints(Mechanic):
    """For a house rule. `cost` knows the level as `slot`. One whose highest level comes to 0 keeps any slots."""

    kind = "slots_from_points"
    sentence = (
        "in place of slots, a spell of up to level {highest} costs {cost} {resource}"
        "[, and each level from {once_from} up works once between long rests]"
    )
    uses = ()

    resource: ResourceName
    cost: HowMuch = "slot"
    highest: HowMuch = 9
    once_from: HowMuch | None = None

    def install(self, rule: HouseRule) -> None:
        rule.supplies(spells.SLOTS)(partial(self._slots, rule))
        rule.supplies(SET_ASIDE)(partial(self._replaced, rule))

    def _replaced(self, rule: HouseRule, game: Game, creature: Creature) -> list[str]:
        return spells.PRINTED if rule.occasion(creature).number(game, self.highest) > 0 else []

    def _slots(self, rule: HouseRule, game: Game, creature: Creature) -> Iterator[tuple[int, Resource]]:
        occasion = rule.occasion(creature)
        if not (pool := occasion.resource(game, self.resource, creature)):
            return
        once_from = spells.HIGHEST_SLOT + 1 if self.once_from is None else occasion.number(game, self.once_from)
        for level in range(1, min(occasion.number(game, self.highest), spells.HIGHEST_SLOT) + 1):
            cost = max(1, replace(occasion, values={"slot": level}).number(game, self.cost))
            once = Tally(f"{rule.id}:slot:{level}", "day") if level >= once_from else None
            yield level, BoughtSlots(f"slots_{level}", pool.label, occasion=occasion, pool=pool, cost=cost, once=once)
