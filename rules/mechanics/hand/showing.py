"""A creature's cards for a screen: closed, which is a name and a line, or open."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import Literal

from rules.core.cards import powers, spells
from rules.core.party import treasure
from rules.core.turns import actions
from rules.errors import RulesError
from rules.game import Game
from rules.mechanics.action_names import action_kind
from rules.mechanics.hand import late_extras, teaching
from rules.mechanics.hand.bonuses import bonuses
from rules.mechanics.hand.habits import first_cards
from rules.mechanics.hand.items import UseItem
from rules.mechanics.hand.offers import (
    activity_of,
    command_of,
    line_of,
    occasion_of,
    summary_of,
    why_not,
)
from rules.mechanics.hand.reactions import offer_for
from rules.mechanics.kinds.additions import narrowed
from rules.mechanics.kinds.cards import Card as PlayedCard
from rules.mechanics.kinds.cards import Playable, hand
from rules.mechanics.occasion import Occasion
from rules.mechanics.outcomes.deeds import SkillCheck
from rules.mechanics.outcomes.questions import Choose
from rules.mechanics.outcomes.rolls import Attack, Roll
from rules.mechanics.play_card import paying_power, shortfall
from rules.mechanics.prices import Spend
from rules.offers import Offer
from rules.state import Creature
from rules.view.picture import Bonuses, Card, Promise


def closed_cards(game: Game, creature: Creature) -> list[Card]:
    return [card for _, card in _listed(game, creature, list(hand(game, creature)))]


def open_cards(game: Game, creature: Creature) -> list[Card]:
    return [_opened(game, creature, *each) for each in _listed(game, creature, list(hand(game, creature)))]


def open_card(game: Game, creature: Creature, name: str, *, again: bool) -> Card | None:
    wanted = [each for each in hand(game, creature) if (each.power.name, each.is_repeat) == (name, again)]
    return next((_opened(game, creature, *each) for each in _listed(game, creature, wanted)), None)


def _listed(game: Game, actor: Creature, playables: list[Playable]) -> Iterator[tuple[Playable, Card]]:
    places = {name: place for place, name in enumerate(first_cards(actor))}
    follow_ups = [*late_extras.offers(game, actor), *teaching.offers(game, actor)]
    repeated = {each.power.name for each in playables if each.is_repeat}
    for playable in playables:
        power, paying, occasion = playable.power, paying_power(playable), occasion_of(game, actor, playable)
        refusal, kind = why_not(game, actor, playable, occasion), _kind(playable)
        is_the_one_played = playable.is_repeat or power.name not in repeated
        in_one_tap = kind == "item" and playable.card.aim in ("self", "allies") and not (refusal or power.uses_up)
        yield (
            playable,
            Card(
                power=power if power.text else power.model_copy(update={"text": playable.card.text}),
                cost=actions.price_label(game, activity_of(game, actor, playable)),
                uses_left=powers.uses_left(actor, power) if paying.limited else None,
                offers=[Offer("Use", command_of(actor, playable))] if in_one_tap else [],
                line=line_of(game, playable, occasion),
                refusal=refusal or "",
                lacks_a_slot=spells.lacks_a_slot(game, actor, paying),
                price=", ".join(_prices(game, actor, playable, occasion)),
                cannot_pay=bool(shortfall(game, playable, occasion, actor)),
                kind=kind,
                place=places.get(power.name),
                is_starred=power.name in actor.sheet.favourites,
                follow_ups=[offer for name, offer in follow_ups if name == power.name and is_the_one_played],
            ),
        )


def _kind(playable: Playable) -> Literal["attack", "ability", "item", "again"]:
    if playable.is_repeat:
        return "again"
    if playable.power.uses_up or any(isinstance(each, UseItem) and not each.name for each in playable.card.prices):
        return "item"
    return "attack" if playable.card.lead else "ability"


def _prices(game: Game, actor: Creature, playable: Playable, occasion: Occasion) -> Iterator[str]:
    if item := paying_power(playable).uses_up:
        yield f"{treasure.count_held(actor, item)} left"
    for price in playable.card.prices:
        if isinstance(price, UseItem) and (left := price.left(occasion, actor)):
            yield f"{left} left"
        elif isinstance(price, Spend) and (pool := occasion.resource(game, price.resource, actor)):
            left, amount = pool.of(game, actor), occasion.number(game, price.amount)
            words = f"{left} left" if amount == 1 else f"{amount} of {left}"
            is_its_own = pool.label.casefold().startswith(playable.power.name.casefold())
            yield words if is_its_own else f"{pool.label}: {words}"


def _opened(game: Game, actor: Creature, playable: Playable, card: Card) -> Card:
    offers = [main := offer_for(game, actor, playable)]
    if playable.card.then and playable.origin.power and not playable.is_repeat:
        command = {"type": "use_power", "actor": actor.id, "power": playable.power.name}
        offers.append(Offer("Only pay for it", command, refusal=card.refusal or None))
    asked = {each.name: list(each.choices) for each in main.inputs if not each.only_with}
    ways = product(asked.get("choice", [""]), asked.get("slot", [""]))
    promises = [_promise(game, actor, playable, *way) for way in ways]
    joining = [each for choice in asked.get("choice", [""]) for each in _bonuses(game, actor, playable, choice)]
    return replace(card, offers=offers, refusal=main.refusal or "", promises=promises, bonuses=joining)


def _bonuses(game: Game, actor: Creature, playable: Playable, choice: str) -> list[Bonuses]:
    if not isinstance(attack := narrowed(playable.card, choice).lead, Attack):
        return []
    try:
        strike = attack.strike(game, occasion_of(game, actor, playable), actor, playable.power)
        return [replace(each, choice=choice) for each in bonuses(game, strike)]
    except RulesError:
        return []  # The card's own button shows the error.


def _promise(game: Game, actor: Creature, playable: Playable, choice: str, slot: str) -> Promise:
    occasion, card = occasion_of(game, actor, playable, int(slot or 0)), narrowed(playable.card, choice)
    summary = summary_of(game, playable, occasion)
    applies = summary.lines(card.then)
    if _uses_its_own_text(playable.card):
        applies = [("Effect", card.text.rstrip("."))]
    if card.weapon:
        applies.insert(0, ("Weapon", card.weapon))
    if card.most_targets not in (None, 1) and card.aim != "self":
        applies.insert(0, ("Targets", f"up to {summary.amount(card.most_targets or 1)}"))
    if card.again:
        cost = actions.cost_label(game, action_kind(game, card.again.cost), card.again.count)
        applies.append(("While it lasts", f"it can be played again ({cost.lower()})"))
    return Promise(choice, slot, applies, list(dict.fromkeys(summary.leaves)))


def _uses_its_own_text(card: PlayedCard) -> bool:
    """Where a summary would read badly, a card has its own line and text. They do not serve for rolls or choices."""
    inner = (each for outcome in card.then for each in outcome.at_once())
    return bool(card.line and card.text) and not any(isinstance(each, Roll | SkillCheck | Choose) for each in inner)
