"""Opportunity attacks: prompted when the tracker knows who is adjacent, and a button for when it does not."""

from collections.abc import Iterator

from rules.core.attacks.strikes import AttackFields, strike_of
from rules.core.cards.attack_cards import attack_offer
from rules.core.effects.conditions import has
from rules.core.space import reach
from rules.core.space.opportunities import REACTIONS, Reaction, provoke
from rules.core.turns import actions
from rules.core.turns.acts import action_panel
from rules.game import Game
from rules.offers import Panel
from rules.rule import PANELS, Rule
from rules.sheet import Power
from rules.state import Creature
from rules.triggers import Activity

rule = Rule()


@rule.supplies(REACTIONS)
def everyone_has_one(game: Game, creature: Creature) -> Iterator[Reaction]:
    yield Reaction("opportunity-attack", "Opportunity attack", frozenset({"moves", "shoots"}))


@rule.checks(Activity)
def it_needs_sight(game: Game, activity: Activity) -> str | None:
    if activity.cost == "opportunity" and "attack" in activity.tags and has(game, activity.creature, "blinded"):
        return f"{activity.creature} is blinded and makes no opportunity attacks."
    return None


@rule.on(Activity)
def leaving_a_square_provokes(game: Game, mover: Creature, activity: Activity) -> None:
    if "movement" in activity.tags and "shift" not in activity.tags:
        provoke(game, mover, "moves")
        for other in reach.reaching(game, mover):
            reach.part(game, mover, other)


def _melee_basic_attack(creature: Creature) -> Power | None:
    melee = [p for p in creature.sheet.powers if p.attack and p.attack.kind == "melee" and not p.limited]
    return max(melee, key=lambda power: "basic" in (*power.keywords, *power.name.lower().split()), default=None)


@rule.supplies(PANELS)
def opportunity_attack(game: Game, creature: Creature) -> Iterator[Panel]:
    power = _melee_basic_attack(creature)
    waiting = actions.is_counting(game, creature) and not game.is_turn_of(creature)
    if waiting and power and power.attack and power.attack.versus in game.system.defenses:
        refusal = actions.hindrance(game, Activity(creature, power.name, "opportunity", tags=frozenset({"attack"})))
        command: dict[str, object] = {
            "type": "attack",
            "actor": creature.id,
            "power": power.name,
            "cost": "opportunity",
            "keywords": ["provoked"],
        }
        strike = strike_of(game, creature, AttackFields(keywords=["provoked"]), power)
        yield action_panel(attack_offer(game, strike, "Opportunity attack", command, refusal), folded=False)
