"""Abilities that come back after some rounds, as a breath weapon does."""

import re

from rules.core.cards import powers
from rules.core.words import plural
from rules.dice import Formula
from rules.game import Game
from rules.memory import Tally
from rules.rule import Rule
from rules.state import Creature
from rules.triggers import TurnEnded

_WAIT = re.compile(r"\b([1-9]d[1-9][0-9]?|[1-9][0-9]?) rounds?\b", re.IGNORECASE)

rule = Rule()


@rule.on(TurnEnded)
def count_down(game: Game, creature: Creature, trigger: TurnEnded) -> None:
    """The wait is rolled as the turn of its use ends, and is that many whole turns without it."""
    for power in powers.spent_powers(creature, lambda power: power.usage == "recharge"):
        if not (wait := _WAIT.search(power.recharge_when)):
            continue
        turns_left = Tally(f"cooldown:{power.name}", "encounter")
        if not turns_left.of(creature):
            rounds = turns_left.add(creature, game.dice.roll(Formula.parse(wait[1])).total)
            text = f"{creature}’s {power.name} is spent for {plural(rounds, 'round')}."
            game.tell("cooldown", text, creature, gm_only=not creature.is_open, power=power.name)
        elif not turns_left.add(creature, -1):
            powers.regain_use(game, creature, power, "Recharged")
