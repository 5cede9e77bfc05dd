"""Cards that cost a reaction, as the answer to the last hit."""

import re
from collections.abc import Iterator
from dataclasses import replace

from rules.core.corrections.last_blow import LAST_BLOW, LastBlow, open_to, own_reactions, remedy_offers
from rules.game import Game
from rules.mechanics import carried
from rules.mechanics.hand.offers import main_offer
from rules.mechanics.kinds.cards import Playable, hand
from rules.mechanics.language import OutcomeBlock
from rules.mechanics.outcomes.effects import GiveEffect
from rules.mechanics.outcomes.hit_points import TempHp
from rules.offers import Input, Offer, Panel
from rules.rule import PANELS
from rules.state import Creature

_ANSWERS_A_BLOW = re.compile(r"\b(?:hits?|damaged?|damages)\b", re.IGNORECASE)


def _softens_a_blow(game: Game, outcome: OutcomeBlock) -> bool:
    if not isinstance(outcome, GiveEffect):
        return isinstance(outcome, TempHp)
    guarded = {"defenses", *game.system.defenses}
    return bool(outcome.resistances) or any(each.to in guarded for each in outcome.modifiers)


def comes_first(game: Game, playable: Playable) -> bool:
    """Whether it is played before the hit that it answers. With no keyword to say, one that softens the blow is."""
    keywords, card = playable.power.keywords, playable.card
    if "interrupt" in keywords or "reaction" in keywords:
        return "interrupt" in keywords
    return not card.lead and any(_softens_a_blow(game, each) for outcome in card.then for each in outcome.at_once())


def offer_for(game: Game, actor: Creature, playable: Playable) -> Offer:
    """A card's main button, which is a reaction to the last hit where it can be."""
    last = LAST_BLOW.read(game.table)
    struck = last.attacked + last.damaged if game.sender.is_gm or not last.private else []
    if playable.power.cost != game.system.reaction or not struck:
        return main_offer(game, actor, playable)
    if own := next((each for each in remedy_offers(game, actor, last) if each.label == playable.power.name), None):
        return own
    offer = _aimed(game, main_offer(game, actor, playable), last, playable)
    if not comes_first(game, playable) or (playable.card.aim == "self" and actor.id not in struck):
        return offer
    before = Input("interrupt", "Before the hit lands", "check", default=True, required=False)
    # Whoever the hit has dropped could still act before it.
    return replace(offer, inputs=[*offer.inputs, before], refusal=offer.refusal if actor.state == "up" else None)


def _aimed(game: Game, offer: Offer, last: LastBlow, playable: Playable) -> Offer:
    meant = last.attacked + last.damaged if playable.card.aim == "allies" else last.attackers
    seen = [each for each in meant[:1] if each in game.creatures and game.sender.sees(game.creatures[each])]
    return replace(
        offer, inputs=[replace(each, default=seen) if each.name == "targets" else each for each in offer.inputs]
    )


@carried.rule.supplies(PANELS)
def reaction_cards(game: Game, creature: Creature) -> Iterator[Panel]:
    if not (last := open_to(game, creature)) or creature.id not in last.attacked + last.damaged:
        return
    for playable in hand(game, creature):
        power = playable.power
        if power.cost == game.system.reaction and (
            comes_first(game, playable) or _ANSWERS_A_BLOW.search(power.trigger)
        ):
            offer = offer_for(game, creature, playable)
            if offer.command["type"] == "play_card" and not offer.refusal:
                yield own_reactions(_in_one_tap(replace(offer, label=power.name, note=offer.note or power.trigger)))


def _in_one_tap(offer: Offer) -> Offer:
    """With every choice at its default, unless it rolls or lacks a target. The card itself has the choices."""
    if offer.rolls or offer.grid != "plain" or any(each.required and not each.default for each in offer.inputs):
        return offer
    defaults = {each.name: each.default for each in offer.inputs if each.default and each.name != "slot"}
    return replace(offer, command=offer.command | defaults, inputs=[], grid="")
