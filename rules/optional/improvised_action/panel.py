"""Drafts as buttons. The builder is this rule's own panel, in combat/panels."""

from collections.abc import Iterator
from dataclasses import replace

from rules.core.cards.attack_cards import attack_offer
from rules.game import Game
from rules.offers import Input, Offer, Panel
from rules.optional.improvised_action.declaration import rule
from rules.optional.improvised_action.drafts import DRAFTS
from rules.optional.improvised_action.firing import refusal
from rules.optional.improvised_action.history import HISTORY, repeat_warning
from rules.optional.improvised_action.stunt import Stunt, strike_of, work_out_stunt
from rules.rule import PANELS
from rules.state import Creature


def fire_offer(game: Game, stunt: Stunt, label: str) -> Offer:
    power = stunt.power.model_dump(mode="json", exclude_defaults=True)
    command = {"type": "improvise", "actor": stunt.actor.id, "power": power, "weapon_die": stunt.weapon_die}
    if not stunt.power.defense:
        return Offer(label, command, [Input("targets", "Targets", "creatures")], refusal=refusal(game, stunt))
    return attack_offer(game, strike_of(game, stunt), label, command, refusal(game, stunt))


@rule.supplies(PANELS)
def panel(game: Game, creature: Creature) -> Iterator[Panel]:
    barred = HISTORY.read(creature).barred
    offers = []
    for power in DRAFTS.read(creature).powers:
        offer = fire_offer(game, work_out_stunt(game, creature, power), f"Improvise {power.name}")
        offers.append(replace(offer, note=". ".join(filter(None, [offer.note, repeat_warning(game, creature, power)]))))
    if game.sender.is_gm:
        command = {"type": "bar_improvising", "target": creature.id, "barred": not barred}
        offers.append(Offer("Lift the bar" if barred else "Bar from improvising", command))
    note = "Barred by the GM." if barred else "An action point buys any encounter attack power, at a price."
    yield Panel(rule.id, rule.title, offers, [note], folded=game.sender.is_gm)
