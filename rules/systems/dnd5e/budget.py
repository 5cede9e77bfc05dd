"""A turn's movement, Extra Attack and Multiattack, and the opportunity attack."""

from collections.abc import Iterator

from rules.core.space.movement import speed
from rules.core.space.opportunities import REACTIONS, Reaction
from rules.core.turns import actions
from rules.core.turns.acts import action_panel
from rules.core.words import names, plural
from rules.game import Game
from rules.memory import Tally
from rules.numbers import Quantity, Term
from rules.offers import Panel
from rules.rule import PANELS, Rule
from rules.state import Creature
from rules.systems.dnd5e.conditions import sees
from rules.systems.dnd5e.multiattack import ANY_NUMBER, routine_of, stem
from rules.triggers import Activity

rule = Rule()

ATTACKS_LEFT = Tally("attacks_left", "turn")
ATTACKING = Tally("attack_actions", "turn")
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


def attacks_in_an_action(game: Game, creature: Creature) -> int:
    return game.number(Quantity("attacks_in_an_action", creature), Term("Sheet", creature.sheet.attacks, "base")).total


def _made(name: str) -> Tally:
    return Tally(f"multiattack:{name}", "turn")


def _allowed(creature: Creature, name: str, tags: frozenset[str]) -> int:
    """How often this can be a part of one Attack or Multiattack action."""
    routine = routine_of(creature.sheet)
    if name in routine.besides:
        return 1
    if name in routine.attacks:
        return routine.attacks[name]
    if IN_PLACE_OF_AN_ATTACK in tags:
        return ANY_NUMBER
    if not routine.other_attacks or not is_plain_attack(creature, tags):
        return 0
    return routine.most_ranged if "ranged" in tags else ANY_NUMBER


def _has_begun(creature: Creature) -> bool:
    return bool(ATTACKING.of(creature) or ATTACKS_LEFT.of(creature))


def _is_paid_for(creature: Creature, name: str, tags: frozenset[str]) -> bool:
    if not _has_begun(creature) or _made(name).of(creature) >= _allowed(creature, name, tags):
        return False
    routine = routine_of(creature.sheet)
    made = {each: _made(each).of(creature) + (each == name) for each in routine.attacks}
    return name in routine.besides or (ATTACKS_LEFT.of(creature) > 0 and routine.keeps_to_one(made))


@rule.modifies("cost")
def further_attacks_are_paid_for(game: Game, cost: Quantity) -> Iterator[Term]:
    name = next((stem(tag.removeprefix("power:")) for tag in cost.tags if tag.startswith("power:")), "")
    if cost.key == "action" and _is_paid_for(cost.subject, name, cost.tags):
        yield Term("Part of the Attack action", 0, "override")


@rule.checks(Activity)
def keeps_to_its_multiattack(game: Game, activity: Activity) -> str | None:
    """It only says better why the action is lacking."""
    creature, name = activity.creature, stem(activity.name)
    if activity.cost != "action" or not ATTACKS_LEFT.of(creature) or not is_plain_attack(creature, activity.tags):
        return None
    if _is_paid_for(creature, name, activity.tags) or actions.left(game, creature, "action"):
        return None
    return f"{creature}’s Multiattack has no {'further ' if _made(name).of(creature) else ''}{activity.name} in it."


@rule.on(Activity)
def count_attacks(game: Game, creature: Creature, activity: Activity) -> None:
    name, whole = stem(activity.name) if "power" in activity.tags else "", activity.name.casefold()
    is_a_part = activity.cost == "action" and _allowed(creature, name, activity.tags)
    if not game.is_turn_of(creature) or not (is_a_part or whole.startswith("multiattack")):
        return
    if not (is_a_part and _is_paid_for(creature, name, activity.tags)):
        for each in [ATTACKS_LEFT, *(_made(stem(power.name)) for power in creature.sheet.powers)]:
            if count := each.of(creature):
                each.add(creature, -count)
        ATTACKING.add(creature)
        ATTACKS_LEFT.add(creature, attacks_in_an_action(game, creature))
    if is_a_part:
        _made(name).add(creature)
        if name not in routine_of(creature.sheet).besides:
            ATTACKS_LEFT.take_back(creature)


@rule.supplies(PANELS)
def attacks_left(game: Game, creature: Creature) -> Iterator[Panel]:
    if not _has_begun(creature):
        return
    routine, left = routine_of(creature.sheet), ATTACKS_LEFT.of(creature)
    named = {stem(power.name): power.name for power in reversed(creature.sheet.powers)}
    paid = [name for name in sorted({*routine.attacks, *routine.besides}) if _is_paid_for(creature, name, frozenset())]
    panel = action_panel(folded=False)
    if left and (routine.attacks.keys() & {*paid} or (routine.other_attacks and not routine.besides)):
        panel.notes.append(f"{plural(left, 'more attack')} with this action.")
    if paid and (routine.besides or not routine.other_attacks):
        panel.notes.append(f"Still in this Multiattack: {names(named[name] for name in paid)}.")
    if panel.notes:
        yield panel


def _sees(game: Game, creature: Creature, mover: Creature) -> bool:
    return not mover.hidden and sees(game, creature, mover)


OPPORTUNITY_ATTACK = Reaction("opportunity-attack", "Opportunity attack", frozenset({"leaves_reach"}), _sees)


@rule.supplies(REACTIONS)
def opportunity_attack(game: Game, creature: Creature) -> Iterator[Reaction]:
    yield OPPORTUNITY_ATTACK
