"""Riders: extras that nobody has to tick."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from rules.core.attacks.attack_damage import RIDERS, RiderDamage
from rules.core.attacks.strikes import Strike
from rules.game import Game
from rules.mechanics import carried
from rules.mechanics.carried import Carried
from rules.mechanics.kinds.extras import Extra
from rules.mechanics.language import run, unmet
from rules.mechanics.occasion import Occasion
from rules.sheet import DamageRoll
from rules.state import Creature
from rules.system import AttackOutcome


class Rider(Extra):
    """It joins every attack that meets its requirements, whatever command makes it, while its prices can be paid."""

    kind = "rider"
    sentence = (
        "[{name}: ]always {when}[, if {only_if}][, spending {prices}][, add {damage}][, {then}]"
        "[; it does nothing if {wasted_if}]"
    )
    uses = ("riders",)

    def occasion(
        self, game: Game, origin: Carried, strike: Strike, target: Creature, outcome: AttackOutcome
    ) -> Occasion:
        own = replace(origin.occasion(game, strike.actor), name=self.name or origin.name, attacker=strike.actor)
        return own.after_roll(target, outcome, *strike.tags)


def _ride(
    game: Game, origin: Carried, strike: Strike, target: Creature, outcome: AttackOutcome
) -> list[tuple[str, DamageRoll]]:
    rider, actor = origin.mechanic, strike.actor
    assert isinstance(rider, Rider)
    occasion = rider.occasion(game, origin, strike, target, outcome)
    if not rider.follows(outcome) or unmet(game, occasion, rider.only_if) or rider.is_wasted(game, occasion):
        return []
    if any(price.shortfall(game, occasion, actor) for price in rider.prices):
        return []
    for price in rider.prices:
        price.pay(game, occasion, actor)
    if rider.then:
        game.agenda.add(occasion.name, partial(run, game, occasion, rider.then))
    return rider.added_damage(game, occasion, outcome)


@carried.rule.supplies(RIDERS)
def riders(game: Game, creature: Creature) -> Iterator[RiderDamage]:
    return (partial(_ride, game, each) for each in carried.carried(game, creature, "riders"))
