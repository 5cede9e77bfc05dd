"""Attacks as buttons, with their odds."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import islice

from rules.core.attacks.defenses import defense, defense_label
from rules.core.attacks.strikes import Strike, judge
from rules.core.rolls import odds
from rules.core.turns import actions
from rules.core.turns.acts import action_panel
from rules.core.words import damage_in_words
from rules.game import Game
from rules.offers import Chance, Forecast, Input, Offer, Panel
from rules.rule import PANELS, Rule
from rules.state import Creature
from rules.triggers import Activity

MAX_FORECASTS = 12

rule = Rule()


def attack_offer(game: Game, strike: Strike, label: str, command: dict[str, object], refusal: str | None) -> Offer:
    bonus = game.number(strike.against(None), *strike.bonus)
    versus = defense_label(game, strike.versus)
    damage = damage_in_words(strike.damage)
    return Offer(
        label,
        command,
        [Input("targets", "Targets", "creatures", aimed_at="enemies")],
        note=f"{bonus.total:+} vs {versus}{f', {damage}' if damage else ''}",
        refusal=refusal,
        rolls=True,
        situations=game.situations(strike.actor),
        odds=forecasts(game, strike),
        odds_by="targets",
        numbers=[bonus.explained("Attack bonus")],
    )


def forecasts(game: Game, strike: Strike) -> list[Forecast]:
    """The chance to hit each enemy, but only where the viewer may know the defense that it would give away."""
    return [each for target in forecast_targets(game, strike.actor) if (each := _forecast(game, strike, target))]


def forecast_targets(game: Game, actor: Creature) -> list[Creature]:
    """The enemies against whom a card gives its odds."""
    enemies = (c for c in game.combatants if c.alive and c.is_enemy_of(actor) and game.sender.knows_numbers_of(c))
    return list(islice(enemies, MAX_FORECASTS))


def _forecast(game: Game, strike: Strike, target: Creature) -> Forecast | None:
    strike = replace(strike, tags=strike.tags | {f"target:{target.id}"})
    against = defense(game, target, strike.versus, strike.actor, strike.tags).total
    modifiers = game.number(strike.against(target), *strike.bonus)
    chances = odds(modifiers, lambda natural, total: judge(game, strike, target, natural, total, against))
    if not chances:
        return None
    critical = chances.get("critical", Fraction(0))
    return Forecast([Chance("Hit", chances.get("hit", 0) + critical), Chance("Critical", critical)], when=target.id)


@rule.supplies(PANELS)
def any_other_attack(game: Game, creature: Creature) -> Iterator[Panel]:
    system = game.system
    costs = {kind.id: kind.label for kind in system.actions.values() if not kind.is_distance} | {"free": "Free"}
    inputs = [
        Input("targets", "Targets", "creatures", aimed_at="enemies"),
        Input("bonus", "Bonus", "number", default=0, minimum=-100),
        Input("versus", "Against", "choice", dict(system.defenses), default="ac"),
        Input("kind", "Kind", "choice", {kind: kind.capitalize() for kind in system.attack_kinds}, default="melee"),
        Input("damage", "Damage", "dice", required=False),
        Input("cost", "Action", "choice", costs, default=system.main_action),
    ]
    blocked = actions.hindrance(game, Activity(creature, "Attack", "free", tags=frozenset({"attack"})))
    command = {"type": "attack", "actor": creature.id}
    offer = Offer("Other attack", command, inputs, refusal=blocked, rolls=True, situations=game.situations(creature))
    yield action_panel(offer, folded=any(power.attack for power in creature.sheet.powers))
