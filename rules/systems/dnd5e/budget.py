"""A turn's movement, Extra Attack and Multiattack, and the opportunity attack."""

from collections.abc import Iterator

from rules.core.space.movement import speed
from rules.core.space.opportunities import REACTIONS, Reaction
from rules.core.turns.acts import action_panel
from rules.game import Game
from rules.memory import Tally
from rules.numbers import Quantity, Term
from rules.offers import Panel
from rules.rule import PANELS, Rule
from rules.state import Creature
from rules.systems.dnd5e.conditions import sees
from rules.triggers import Activity

rule = Rule()

ATTACKS_LEFT = Tally("attacks_left", "turn")
IN_PLACE_OF_AN_ATTACK = "in-place-of-an-attack"


def usual_speed(game: Game, creature: Creature) -> int:
    """Its walking speed, or its best if it cannot walk."""
    speeds = creature.sheet.speeds
    return speed(
        game,
        creature,
        "walk" if speeds.get("walk") else max(sorted(speeds) or ["walk"], key=lambda mode: speeds.get(mode, 0)),
    )


@rule.modifies("actions")
def movement_is_speed(game: Game, budget: Quantity) -> Iterator[Term]:
    if budget.key == "movement":
        yield Term("Speed", usual_speed(game, budget.subject))


def is_plain_attack(creature: Creature, tags: frozenset[str]) -> bool:
    """A spell or a limited ability is not one, even if it rolls to hit. Multiattack can include spell attacks."""
    may_be_magic = not creature.is_character and creature.sheet.attacks > 1
    return "attack" in tags and (may_be_magic or "spell" not in tags) and ("power" not in tags or "at-will" in tags)


def _is_one_of_the_attacks(creature: Creature, cost: str, tags: frozenset[str]) -> bool:
    return cost == "action" and (is_plain_attack(creature, tags) or IN_PLACE_OF_AN_ATTACK in tags)


@rule.modifies("cost")
def further_attacks_are_paid_for(game: Game, cost: Quantity) -> Iterator[Term]:
    if ATTACKS_LEFT.of(cost.subject) and _is_one_of_the_attacks(cost.subject, cost.key, cost.tags):
        yield Term("Part of the Attack action", 0, "override")


@rule.on(Activity)
def count_attacks(game: Game, creature: Creature, activity: Activity) -> None:
    if not game.is_turn_of(creature):
        return
    if _is_one_of_the_attacks(creature, activity.cost, activity.tags):
        ATTACKS_LEFT.add(creature, -1 if ATTACKS_LEFT.of(creature) else creature.sheet.attacks - 1)
    elif activity.name.casefold().startswith("multiattack"):
        ATTACKS_LEFT.add(creature, creature.sheet.attacks)


@rule.supplies(PANELS)
def attacks_left(game: Game, creature: Creature) -> Iterator[Panel]:
    if left := ATTACKS_LEFT.of(creature):
        panel = action_panel(folded=False)
        panel.notes.append(f"{left} more attack{'s' * (left > 1)} with this action.")
        yield panel


def _sees(game: Game, creature: Creature, mover: Creature) -> bool:
    return not mover.hidden and sees(game, creature, mover)


OPPORTUNITY_ATTACK = Reaction("opportunity-attack", "Opportunity attack", frozenset({"leaves_reach"}), _sees)


@rule.supplies(REACTIONS)
def opportunity_attack(game: Game, creature: Creature) -> Iterator[Reaction]:
    yield OPPORTUNITY_ATTACK
