"""The surprise round: round 1, if anyone is surprised when it begins."""

from collections.abc import Iterator

from rules.core.effects import active_effects
from rules.core.effects.conditions import has
from rules.game import Game
from rules.offers import Input, Offer
from rules.rule import Rule
from rules.triggers import EncounterEnded, ForAll, RoundEnded, RoundStarted

rule = Rule()


@rule.watches(RoundStarted)
def begin(game: Game, started: RoundStarted) -> None:
    if game.encounter.round == 1 and any(has(game, each, "surprised") for each in started.creatures):
        game.encounter.surprise_round = True
        game.tell("surprise_round", "It is a surprise round: one action each, and no action points.")


def end(game: Game, ended: ForAll) -> None:
    game.encounter.surprise_round = False
    for creature in ended.creatures:
        active_effects.end_condition(game, creature, "surprised", quietly=True)


rule.watches(RoundEnded)(end)
rule.watches(EncounterEnded)(end)


@rule.gm_offers
def surprise_offer(game: Game) -> Iterator[Offer]:
    if game.table.encounter and not game.table.encounter.round:
        command = {"type": "add_effect", "condition": "surprised"}
        yield Offer("Surprise round", command, [Input("targets", "Who is surprised", "creatures")])
