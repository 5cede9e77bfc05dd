"""A creature's powers and attacks as buttons, with their odds."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import islice

from rules.core.attacks.defenses import defense, defense_label
from rules.core.attacks.strikes import AttackFields, Strike, judge, strike_of
from rules.core.cards import healing_powers, powers, spells
from rules.core.rolls import odds
from rules.core.turns import actions
from rules.core.turns.acts import action_panel
from rules.core.words import damage_in_words
from rules.game import Game
from rules.offers import Chance, Forecast, Input, Offer, Panel
from rules.rule import PANELS, Rule
from rules.sheet import Power
from rules.state import Creature
from rules.triggers import Activity
from rules.view.picture import Card

MAX_FORECASTS = 12

rule = Rule()


def cards(game: Game, creature: Creature) -> list[Card]:
    return [card_of(game, creature, power) for power in creature.sheet.powers]


def card_of(game: Game, creature: Creature, power: Power) -> Card:
    return Card(
        power=power,
        cost=actions.price_label(game, powers.activity(game, creature, power)),
        uses_left=powers.uses_left(creature, power) if power.limited else None,
        offers=list(_offers(game, creature, power)),
        lacks_a_slot=spells.lacks_a_slot(game, creature, power),
    )


def _offers(game: Game, creature: Creature, power: Power) -> Iterator[Offer]:
    refusal = powers.exhausted(creature, power) or actions.hindrance(game, powers.activity(game, creature, power))
    command = {"actor": creature.id, "power": power.name}
    if power.attack and power.attack.versus in {*game.system.defenses, *game.system.saves}:
        strike = strike_of(game, creature, AttackFields(), power)
        yield attack_offer(game, strike, "Attack", {"type": "attack", **command}, refusal)
    yield from healing_powers.offers(game, creature, power, refusal)
    for offer in game.system.power_offers(game, creature, power):
        yield replace(offer, refusal=offer.refusal or refusal)
    yield Offer(
        "Use without a roll" if power.attack or power.save or power.healing else "Use",
        {"type": "use_power", **command},
        refusal=refusal,
    )


def throw_offers(game: Game, creature: Creature, power: Power, change: int = 0) -> Iterator[Offer]:
    """A melee weapon's ranged attack, whose bonus differs by `change`."""
    attack, thrown = power.attack, any(keyword.startswith("thrown") for keyword in power.keywords)
    if attack and thrown and attack.kind == "melee" and attack.versus in game.system.defenses:
        fields = AttackFields(power=power.name, kind="ranged", bonus=max(-1000, min(attack.bonus + change, 1000)))
        command = {"type": "attack", "actor": creature.id, **fields.model_dump(exclude_defaults=True)}
        yield attack_offer(game, strike_of(game, creature, fields, power), "Throw", command, None)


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
        situations=dict(game.system.situations),
        odds=forecasts(game, strike),
        odds_by="targets",
        numbers=[bonus.explained("Attack bonus")],
    )


def forecasts(game: Game, strike: Strike) -> list[Forecast]:
    """The chance to hit each enemy, but only where the viewer may know the defense that it would give away."""
    return [each for target in forecast_targets(game, strike.actor) if (each := _forecast(game, strike, target))]


def forecast_targets(game: Game, actor: Creature) -> list[Creature]:
    """The enemies against whom a card gives its odds."""
    if not game.with_odds:
        return []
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
    offer = Offer("Other attack", command, inputs, refusal=blocked, rolls=True, situations=dict(system.situations))
    yield action_panel(offer, folded=any(power.attack for power in creature.sheet.powers))
