"""The button that plays a card, with what it asks for and its odds."""

import re
from collections.abc import Iterator
from dataclasses import replace
from textwrap import shorten
from typing import Any, Literal

from rules.core.cards import powers, save_cards, spells
from rules.core.cards.attack_cards import forecast_targets, forecasts
from rules.core.saves import own_saves
from rules.core.turns import actions
from rules.errors import RulesError
from rules.game import Game
from rules.mechanics.hand.extra_inputs import extra_inputs, payment_inputs
from rules.mechanics.kinds.additions import narrowed
from rules.mechanics.kinds.cards import Card, Playable
from rules.mechanics.language import OutcomeBlock
from rules.mechanics.occasion import Occasion
from rules.mechanics.outcomes.deeds import SkillCheck
from rules.mechanics.outcomes.hit_points import Amounted, Heal
from rules.mechanics.outcomes.questions import Choose
from rules.mechanics.outcomes.rolls import Attack, Save
from rules.mechanics.play_card import PlayCard, at_slot, objection, paying_power, roll_tags, shortfall
from rules.mechanics.prices import SpendSlot
from rules.mechanics.requirements.creatures import OnSide
from rules.mechanics.requirements.general import NoneOf
from rules.mechanics.summaries import Summary
from rules.offers import Forecast, Input, Offer
from rules.state import Creature
from rules.triggers import Activity

_NOT_THE_USER = NoneOf(of=[OnSide(side="me")])

LONGEST_LINE = 70
_ONE_TARGET = re.compile(r"(?:one|1|an?|the) (?!or |, )", re.IGNORECASE)


def activity_of(game: Game, actor: Creature, playable: Playable) -> Activity:
    return powers.activity(game, actor, paying_power(playable), None, *roll_tags(playable))


def slot_levels(game: Game, actor: Creature, playable: Playable) -> list[int]:
    """Those that it could be cast at now, lowest first."""
    spell = spells.spell_of(game, activity_of(game, actor, playable)) if paying_power(playable).slot else None
    return sorted({level for level, _ in spells.slots_left(game, actor, spell.slot)}) if spell and spell.slot else []


def occasion_of(game: Game, actor: Creature, playable: Playable, level: int | None = None) -> Occasion:
    """As it would be played, before it has targets. By default it takes the lowest slot that is left."""
    occasion, power = playable.occasion(game, actor), paying_power(playable)
    for price in playable.card.prices:
        if isinstance(price, SpendSlot):
            paid = level or price.values(game, occasion, actor)["slot"]
            occasion = replace(occasion, values={**occasion.values, "slot": paid, "slots_above": paid - price.lowest})
    if power.slot is None:
        return occasion
    return at_slot(occasion, power, level or next(iter(slot_levels(game, actor, playable)), power.slot))


def why_not(game: Game, actor: Creature, playable: Playable, occasion: Occasion) -> str | None:
    """Of its requirements, only those of a card with no target can be known beforehand."""
    return (
        powers.exhausted(actor, paying_power(playable))
        or shortfall(game, playable, occasion, actor)
        or _hindrance(game, activity_of(game, actor, playable), playable)
        or (objection(game, playable, occasion) if playable.card.aim == "self" else None)
    )


def summary_of(game: Game, playable: Playable, occasion: Occasion) -> Summary:
    return Summary(game, occasion, playable.power, has_targets=playable.card.aim != "self")


def _hindrance(game: Game, activity: Activity, playable: Playable) -> str | None:
    """A rule can make a card cost one action for its user, and another for someone else."""
    reason = actions.hindrance(game, activity)
    for_another = replace(activity, tags=activity.tags | {"target:another"})
    return reason if not reason or playable.card.aim != "allies" or actions.hindrance(game, for_another) else None


def line_of(game: Game, playable: Playable, occasion: Occasion) -> str:
    """As in “+7 vs AC, 1d8+4 fire, dazed (save ends)”."""
    summary, card = summary_of(game, playable, occasion), playable.card
    if card.line:
        return card.line
    match card.lead:
        case Attack() as attack:
            parts = [summary.head(attack), summary.damage(attack.damage_of(game, occasion)), summary.all_of(attack.hit)]
        case Save() as save:
            half = "half on a success" if save.damage and save.half_on_success else ""
            parts = [summary.head(save), summary.damage(save.damage), half, summary.all_of(save.failure)]
        case _:
            parts = [summary.all_of(card.then)]
    left = next((text for _, text in summary.leaves), card.text)
    return ", ".join(filter(None, parts)) or shorten(left[: 2 * LONGEST_LINE], LONGEST_LINE, placeholder="…")


def command_of(actor: Creature, playable: Playable) -> dict[str, Any]:
    anew = {"anew": True} if playable.card.again else {}
    return {"type": "play_card", "actor": actor.id, "card": playable.power.name, **anew}


def main_offer(game: Game, actor: Creature, playable: Playable) -> Offer:
    occasion, lead = occasion_of(game, actor, playable), playable.card.lead
    offer = Offer(
        _label(playable),
        command_of(actor, playable),
        note=line_of(game, playable, occasion),
        refusal=why_not(game, actor, playable, occasion),
        rolls=any(isinstance(each, SkillCheck) for each in _outcomes(playable)),
        grid="plain",
    )
    try:
        offer = replace(offer, inputs=list(_inputs(game, actor, playable, occasion)))
        if isinstance(lead, Attack):
            return _attacking(game, actor, playable, occasion, offer, lead)
        return _forcing(game, actor, playable, occasion, offer, lead) if isinstance(lead, Save) else offer
    except RulesError as error:
        # A card can be taught what its game lacks. It says so, and the other cards are still drawn.
        return replace(offer, refusal=error.message)


def _label(playable: Playable) -> str:
    card = playable.card
    options = (option for each in _outcomes(playable) if isinstance(each, Choose) for option in each.options)
    if card.lead and _chooses_its_roll(playable) and not all(Card(then=each.then).lead for each in options):
        return "Use"
    if card.lead:
        return "Attack" if isinstance(card.lead, Attack) else "Force the save"
    if card.then and isinstance(card.then[0], Heal) and not playable.power.item:
        return "Heal"
    return "Cast" if paying_power(playable).slot is not None else "Use"


def _attacking(
    game: Game, actor: Creature, playable: Playable, occasion: Occasion, offer: Offer, attack: Attack
) -> Offer:
    strike = attack.strike(game, occasion, actor, playable.power)
    usual = replace(playable, card=narrowed(playable.card, None))
    in_a_row = (each for each in _outcomes(usual) if isinstance(each, Attack))
    alike = not _chooses_its_roll(playable)
    return replace(
        offer,
        rolls=True,
        grid="attack",
        d20s=sum(occasion.number(game, each.times) for each in in_a_row),
        situations=game.situations(actor),
        odds=forecasts(game, strike) if alike else [],
        odds_by="targets",
        numbers=[game.number(strike.against(None), *strike.bonus).explained("Attack bonus")] if alike else [],
    )


def _forcing(game: Game, actor: Creature, playable: Playable, occasion: Occasion, offer: Offer, save: Save) -> Offer:
    threat = save.threat(game, occasion, playable.power)
    known_targets = [] if _chooses_its_roll(playable) else forecast_targets(game, actor)
    chances = {each.id: own_saves.chances(game, threat, each) for each in known_targets}
    return replace(
        offer,
        grid="save",
        situations=own_saves.situations(game, actor),
        odds=[Forecast(known, when=target) for target, known in chances.items() if known],
        odds_by="targets",
    )


def _chooses_its_roll(playable: Playable) -> bool:
    """Whether its roll is inside a choice, in which case its odds would be those of the first option alone."""
    choices = (each for each in _outcomes(playable) if isinstance(each, Choose))
    return any(inner is playable.card.lead for each in choices for inner in each.at_once())


def _outcomes(playable: Playable) -> list[OutcomeBlock]:
    return [each for outcome in playable.card.then for each in outcome.at_once()]


def _inputs(game: Game, actor: Creature, playable: Playable, occasion: Occasion) -> Iterator[Input]:
    card, outcomes = playable.card, _outcomes(playable)
    if card.aim != "self":
        yield _targets(playable)
    if choose := next((each for each in outcomes if isinstance(each, Choose)), None):
        names = {each.name: each.name for each in choose.options}
        yield Input("choice", "Which", "one_of", names, default=choose.options[0].name)
    yield from (asked for each in outcomes for asked in each.inputs(game, actor))
    levels = slot_levels(game, actor, playable)
    if len(levels) > 1:
        slots = {str(level): str(level) for level in levels}
        yield Input("slot", game.system.sheets.words.get("slot", "Slot"), "one_of", slots, default=str(levels[0]))
    yield from payment_inputs(game, actor, occasion, card.prices)
    yield from extra_inputs(game, actor, playable, replace(occasion, tags=occasion.tags | roll_tags(playable)))
    if playable.thrown(game, actor):
        yield Input("thrown", "Thrown", "check", default=False, required=False)
    amounts = (each.amount for each in outcomes if isinstance(each, Amounted))
    if not card.lead and any(occasion.formula(game, each).groups for each in amounts):
        yield Input("amount", "Rolled total", "number", required=False)
    if any(isinstance(each, Save) for each in outcomes):
        yield from save_cards.asking(actor)
    yield from game.added_inputs(PlayCard, actor)


def _targets(playable: Playable) -> Input:
    card = playable.card
    most = 1 if _has_one_target(playable) else None
    if card.aim == "allies" and _NOT_THE_USER in card.only_if:
        return Input("targets", "Whom", "creatures", maximum=most, aimed_at="other allies")
    aims: dict[str, Literal["allies", "anyone"]] = {"allies": "allies", "anyone": "anyone"}
    required = card.aim in ("enemies", "anyone") and bool(card.then)
    return Input(
        "targets",
        "Whom, if not you" if card.aim == "allies" else "Targets",
        "creatures",
        maximum=most,
        required=required or (card.aim == "area" and card.lead is not None and not card.again),
        aimed_at=aims.get(card.aim, "enemies"),
    )


def _has_one_target(playable: Playable) -> bool:
    card, power, lead = playable.card, playable.power, playable.card.lead
    if card.most_targets is not None or card.aim != "enemies":
        return card.most_targets == 1
    if not isinstance(lead, Attack) or lead.times != 1 or not lead.tags(power) & {"melee", "ranged"}:
        return False
    return bool(_ONE_TARGET.match(power.target)) if power.target else not power.limited
