"""Outcomes that each recipient gets only once."""

import json
from dataclasses import replace
from zlib import crc32

from rules.game import Game
from rules.mechanics.language import OutcomeBlock, Outcomes, run
from rules.mechanics.occasion import Occasion
from rules.mechanics.prices import SPANS
from rules.memory import Span, Tally
from rules.state import Creature


class FirstTime(OutcomeBlock):
    """A trigger's own `first_in` counts for whom the event happened to. This counts for whom it reaches."""

    kind = "first_time"
    sentence = "for {whom}, once {span}: {then}"
    choices = {"span": SPANS}

    span: Span = "encounter"
    then: Outcomes = []

    def apply_to_all(self, game: Game, occasion: Occasion, recipients: list[Creature]) -> None:
        times = Tally(f"{occasion.key}:first:{crc32(json.dumps(self.stored(), sort_keys=True).encode())}", self.span)
        if first := tuple(each for each in recipients if times.first_time(each)):
            run(game, replace(occasion, them=first), self.then)
