"""Spotting heroic moments. Each is an effect, so that it shows, adds up and lapses like any other."""

from collections.abc import Iterator
from typing import Literal

from rules.command import Command
from rules.core.effects import active_effects
from rules.core.effects.conditions import tagged
from rules.effect import Effect, SimpleEffect
from rules.fields import Phrase
from rules.game import Game
from rules.offers import Input, Offer
from rules.optional.power_recharge.declaration import STEP, rule
from rules.resource import Resource
from rules.state import Creature
from rules.triggers import Bloodied, Defeated, Died, Dropped

MOMENT = SimpleEffect(name="Heroic moment", until="target_turn_end", note=f"+{STEP} to the next recharge roll")


def moments(game: Game, character: Creature) -> list[Effect]:
    return tagged(game, character, "heroic-moment")


BONUS = rule.keeps(
    Resource(
        "recharge_bonus",
        "Heroic bonus",
        start=lambda game, character: STEP * len(moments(game, character)),
        derived=True,
        pips=False,
        quiet_at_zero=True,
    )
)


class HeroicMoment(Command):
    """The GM declares a heroic moment."""

    type: Literal["heroic_moment"] = "heroic_moment"
    reason: Phrase = ""


def _heroic_moment(game: Game, cause: str) -> None:
    heroes = [character for character in game.party if rule.applies(game, character)]
    for hero in heroes:
        active_effects.give(game, hero, MOMENT, rule=rule, tags=("heroic-moment",), quietly=True)
    if heroes:
        text = f"Heroic moment! {cause.rstrip('.')}. +{STEP} to the next recharge roll."
        game.tell("heroic_moment", text, announce=True, cause=cause)


@rule.watches(Dropped)
def first_to_fall(game: Game, dropped: Dropped) -> None:
    if dropped.first_of_party and game.table.encounter:
        _heroic_moment(game, f"{dropped.creature} is the first to fall")


@rule.watches(Died)
def a_companion_dies(game: Game, died: Died) -> None:
    if died.creature.side == "party":
        _heroic_moment(game, f"{died.creature} is dead")


@rule.watches(Bloodied)
def a_solo_bleeds(game: Game, bloodied: Bloodied) -> None:
    foe = bloodied.creature
    if bloodied.first_in_encounter and foe.side == "foe" and foe.sheet.rank == "solo":
        _heroic_moment(game, f"First blood on {foe}" if foe.hidden else f"{foe} is bloodied")


@rule.watches(Defeated)
def a_great_foe_falls(game: Game, defeated: Defeated) -> None:
    foe = defeated.creature
    if foe.side == "foe" and foe.sheet.rank in ("elite", "solo"):
        _heroic_moment(game, f"Victory over {foe}")


@rule.handles(HeroicMoment)
def the_gm_says_so(game: Game, command: HeroicMoment) -> None:
    _heroic_moment(game, command.reason or "The GM says so")


@rule.gm_offers
def moment_offer(game: Game) -> Iterator[Offer]:
    why = [Input("reason", "Why", "text", required=False)]
    yield Offer("Heroic moment", {"type": "heroic_moment"}, why, note=f"+{STEP} to everyone’s next recharge roll.")
