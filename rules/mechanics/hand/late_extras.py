"""Adding an extra once the hit is known. The card is resolved again with it, on the same dice."""

from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from rules.command import ActorCommand, Result
from rules.core.cards.spells import SlotChoice
from rules.core.corrections.react import last_replay, resolve_again
from rules.errors import Malformed, Stale
from rules.fields import Amount, Count, Model, Name
from rules.game import Game
from rules.mechanics import carried
from rules.mechanics.hand.extra_inputs import label_of, payment_inputs
from rules.mechanics.kinds.extras import extras_for
from rules.mechanics.occasion import Occasion
from rules.mechanics.play import CardPlayed
from rules.memory import Slot
from rules.offers import Input, Offer
from rules.state import Creature
from rules.triggers import CommandEnded


class OpenExtras(Model):
    card: str = ""
    extras: list[str] = []
    has_its_slot: bool = False
    damage_was_called: bool = False


OPEN = Slot("open_extras", OpenExtras)


class AddExtra(ActorCommand, SlotChoice):
    """Adds an extra to the card that the actor has just played, which is resolved again on the same dice."""

    can_wait = False

    type: Literal["add_extra"] = "add_extra"
    extra: Name
    points: Count | None = None
    damage_total: Amount | None = Field(None, description="With the extra's. Needed if the damage was called out.")


@carried.rule.watches(CommandEnded)
def note_open_extras(game: Game, trigger: CommandEnded) -> None:
    """Only the latest command can be resolved again."""
    for creature in game.creatures.values():
        OPEN.clear(creature)
    for played in game.happened:
        # What the GM has approved is logged as that answer, which takes no extra.
        if isinstance(played, CardPlayed) and not (game.rulebook.approve_players and played.creature.is_open):
            OPEN.write(played.creature, _still_open(played))


def _still_open(played: CardPlayed) -> OpenExtras:
    play, power = played.play, played.playable.power
    suited = (
        each.name
        for each, target in played.passed_over
        if each.extra.follows("hit" if target.id in play.struck else "miss")
    )
    if not (extras := list(dict.fromkeys(suited))):
        return OpenExtras()
    called = play.command.damage_total is not None
    return OpenExtras(card=power.name, extras=extras, has_its_slot=power.slot is not None, damage_was_called=called)


@carried.rule.handles(AddExtra)
def add_extra(game: Game, command: AddExtra) -> Result:
    still = OPEN.read(game.creature(command.actor))
    if command.extra.casefold() not in map(str.casefold, still.extras):
        raise Stale(f"{command.extra} can no longer be added.")
    replay = last_replay(game, in_time=True)
    if str(replay.command.get("card")).casefold() != still.card.casefold():
        raise Stale(f"{command.extra} can no longer be added.")
    if still.damage_was_called and command.damage_total is None:
        raise Malformed(f"The damage was called out, so give its new total, with {command.extra}.")
    fields = {"points", "damage_total"} | (set() if still.has_its_slot else {"slot"})
    extras = [*replay.command.get("extras", []), command.extra]
    replay.command = replay.command | command.model_dump(include=fields, exclude_none=True) | {"extras": extras}
    return resolve_again(game, replay)


def offers(game: Game, actor: Creature) -> Iterator[tuple[str, Offer]]:
    """The buttons that add an extra after the hit, each with the name of its card."""
    still = OPEN.read(actor)
    for each in extras_for(game, actor, Occasion(me=actor)) if still.extras else ():
        if each.name in still.extras and not each.shortfall(game):
            paying = payment_inputs(game, actor, each.occasion, each.extra.prices)
            inputs = [field for field in paying if field.name != "slot" or not still.has_its_slot]
            inputs += [Input("damage_total", "Damage, with it", "number")] if still.damage_was_called else []
            command = {"type": "add_extra", "actor": actor.id, "extra": each.name}
            yield still.card, Offer(f"Add {label_of(game, each)}", command, inputs)
