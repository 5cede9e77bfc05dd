"""Staying on one's feet when a blow should have ended that."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Annotated

from rules.block import Mechanic
from rules.core.damage.dealing import LAST_STANDS, Endures
from rules.core.degrees import succeeded
from rules.core.rolls import call_out
from rules.core.saves.threats import Threat, roll_against
from rules.fields import Word
from rules.game import Game
from rules.mechanics import carried
from rules.mechanics.carried import Carried
from rules.mechanics.formulas import HowMuch
from rules.mechanics.language import Names, Outcomes, Prices, Requirements, run, unmet
from rules.mechanics.occasion import Occasion
from rules.state import Creature
from rules.system import Blow


class LastStand(Mechanic):
    """Its tags are the blow's, with `critical`. Formulas know the blow as `damage`. The save rolls itself."""

    kind = "last_stand"
    sentence = (
        "in place of dropping[, if {only_if}][, spending {prices}][, with a DC {dc} {save} save],"
        " stay at 1 hit point[, and {then}]"
    )
    uses = ("last stands",)

    only_if: Requirements = []
    prices: Prices = []
    save: Annotated[Word, Names("saves")] | None = None
    dc: HowMuch = 10
    then: Outcomes = []

    def saves(self, game: Game, occasion: Occasion, creature: Creature) -> bool:
        if self.save not in game.system.saves:
            return not self.save
        terms, game.roll_terms = game.roll_terms, []
        call_out(game, None, None)
        threat = Threat(name=occasion.name, source=creature.id, ability=self.save, dc=occasion.number(game, self.dc))
        _, degree = roll_against(game, threat, creature)
        game.roll_terms = terms
        return succeeded(degree)


def _endures(game: Game, origin: Carried, creature: Creature, blow: Blow) -> bool:
    stand = origin.mechanic
    assert isinstance(stand, LastStand)
    tags = (*blow.tags, *(["critical"] if blow.critical else []))
    occasion = replace(origin.occasion(game, creature), attacker=blow.source)
    occasion = occasion.after_roll(creature, *tags, damage=blow.amount)
    if unmet(game, occasion, stand.only_if) or any(each.shortfall(game, occasion, creature) for each in stand.prices):
        return False
    for price in stand.prices:
        price.pay(game, occasion, creature)
    if not stand.saves(game, occasion, creature):
        return False
    game.tell("last_stand", f"{creature} stays up{creature.aside(' with 1 hit point')} ({occasion.name}).", creature)
    game.agenda.add(occasion.name, partial(run, game, occasion, stand.then))
    return True


@carried.rule.supplies(LAST_STANDS)
def last_stands(game: Game, creature: Creature) -> Iterator[Endures]:
    return (partial(_endures, game, each, creature) for each in carried.carried(game, creature, "last stands"))
