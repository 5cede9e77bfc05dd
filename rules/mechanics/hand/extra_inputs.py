"""The ticks for a card's extras, and the choice of how much to pay for a card or an extra."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

from rules.core.cards import spells
from rules.game import Game
from rules.mechanics.kinds.cards import Playable
from rules.mechanics.kinds.extras import Ticked, extras_for
from rules.mechanics.language import Price, unmet
from rules.mechanics.occasion import Occasion
from rules.mechanics.outcomes.rolls import Attack
from rules.mechanics.prices import Spend, SpendSlot
from rules.mechanics.summaries import Summary
from rules.offers import Input
from rules.state import Creature

MOST_TARGETS_TRIED = 20


def extra_inputs(game: Game, actor: Creature, playable: Playable, occasion: Occasion) -> Iterator[Input]:
    """Only those that could count for this card, against some target or in some situation."""
    attacks = isinstance(playable.card.lead, Attack)
    fitting = (each for each in extras_for(game, actor, occasion) if attacks or each.extra.when == "played")
    tried = [(each, _holding(game, playable, each)) for each in fitting if not each.shortfall(game)]
    if not (offered := {each.name: (each, holds) for each, holds in tried if any(holds.values())}):
        return
    automatic = game.rulebook.automatic_riders
    usual = {name: holds for name, (each, holds) in offered.items() if automatic and each.extra.is_always_wanted}
    yield Input(
        "extras",
        "Extras",
        "any_of",
        {name: label_of(game, each) for name, (each, _) in offered.items()},
        default=[name for name, holds in usual.items() if all("" in each for each in holds.values())],
        required=False,
        ticked_when=usual,
    )
    asked: dict[str, Input] = {}
    for name, (each, _) in offered.items():
        for field in payment_inputs(game, actor, each.occasion, each.extra.prices):
            # A spell has one slot, and naming one for a card that still lasts would cast it anew.
            if field.name != "slot" or playable.power.slot is None:
                asked.setdefault(field.name, field).only_with.append(name)
    yield from asked.values()


def label_of(game: Game, ticked: Ticked) -> str:
    occasion, extra = ticked.occasion, ticked.extra
    for price in extra.prices:
        occasion = replace(occasion, values={**occasion.values, **price.values(game, occasion, ticked.actor)})
    damage = Summary(game, occasion).damage(part for part in extra.damage if not unmet(game, occasion, part.only_if))
    return f"{ticked.name} {'' if damage.startswith('-') else '+'}{damage}" if damage else ticked.name


def payment_inputs(game: Game, payer: Creature, occasion: Occasion, prices: Iterable[Price]) -> Iterator[Input]:
    for price in prices:
        if isinstance(price, SpendSlot):
            levels = {str(level): str(level) for level, _ in spells.slots_left(game, payer, price.lowest)}
            if len(levels) > 1:
                yield Input("slot", "Slot", "one_of", levels, default=next(iter(levels)))
        elif isinstance(price, Spend) and price.or_more and (pool := occasion.resource(game, price.resource, payer)):
            least = occasion.number(game, price.amount)
            most = max(least, pool.of(game, payer) - pool.minimum)
            yield Input("points", pool.label, "count", default=least, minimum=least, maximum=most)


def _holding(game: Game, playable: Playable, ticked: Ticked) -> dict[str, list[str]]:
    """For each target, the situations in which the extra counts, in the shape of `Input.ticked_when`."""
    actor, aim = ticked.actor, playable.card.aim
    if not ticked.extra.only_if:
        return {"*": [""]}
    if aim == "self":
        return {"*": _situations(game, ticked, actor)}
    seen = (each for each in game.combatants or game.creatures.values() if each.alive and game.sender.sees(each))
    usual = (each for each in seen if each.is_ally_of(actor) == (aim == "allies"))
    return {each.id: _situations(game, ticked, each) for each in islice(usual, MOST_TARGETS_TRIED)}


def _situations(game: Game, ticked: Ticked, target: Creature) -> list[str]:
    def holds(*situation: str) -> bool:
        occasion = replace(ticked.occasion, targets=(target,), tags=ticked.occasion.tags.union(situation))
        return not replace(ticked, occasion=occasion).lacks(game, target)

    if holds():
        return ["", *(f"-{each}" for each in game.situations(ticked.actor) if not holds(each))]
    return [each for each in game.situations(ticked.actor) if holds(each)]
