"""What any creature can do: move, stand, defend and escape."""

from collections.abc import Iterator

from rules.command import Result
from rules.core.attacks.defenses import defense
from rules.core.effects import active_effects
from rules.core.effects.conditions import effects_with, has
from rules.core.rolls import roll_check
from rules.core.space import movement
from rules.core.space.prone import drop_prone, if_prone, stand, unless_prone
from rules.core.turns.acts import NAMED_ACTIONS, Act, NamedAction
from rules.effect import Modifier, SimpleEffect
from rules.errors import Refusal
from rules.game import Game
from rules.offers import Input
from rules.rule import Rule
from rules.state import Creature

MOVEMENT = frozenset({"movement"})

rule = Rule()


def _total_defense(game: Game, creature: Creature, command: Act) -> None:
    guard = SimpleEffect(name="Total defense", modifiers=[Modifier(to="defenses", amount=2)], until="target_turn_start")
    active_effects.give(game, creature, guard)


def _run(game: Game, creature: Creature, command: Act) -> None:
    penalty = [Modifier(to="attack", amount=-5)]
    running = SimpleEffect(
        name="Running", condition="granting-combat-advantage", modifiers=penalty, until="target_turn_start"
    )
    active_effects.give(game, creature, running)


def _not_grabbed(game: Game, creature: Creature) -> str | None:
    return None if has(game, creature, "grabbed") else f"{creature} is not grabbed."


def _escape(game: Game, creature: Creature, command: Act) -> Result:
    if not (grabs := effects_with(game, creature, "grabbed")):
        raise Refusal(f"{creature} is not grabbed.")
    skill, roll = roll_check(game, creature, "athletics", "acrobatics")
    dc, grabber = command.dc, game.creatures.get(grabs[0].source or "")
    if dc is None and grabber:
        dc = defense(game, grabber, "fortitude" if skill == "athletics" else "reflex").total
    if dc is None:
        raise Refusal("Nobody is named as the grabber, so give the escape’s DC.")
    success = roll.total >= dc
    text = f"{creature} {'escapes' if success else 'fails to escape'}{roll.aside(f': {roll.total}')}."
    game.tell("acted", text, creature, numbers=[roll.explained(skill.capitalize())], action="escape", success=success)
    if success:
        active_effects.drop_condition(game, creature, grabs[0], "grabbed", quietly=True)
    return {"total": roll.total, "success": success}


@rule.supplies(NAMED_ACTIONS)
def anyone_can(game: Game, creature: Creature) -> Iterator[NamedAction]:
    speed = movement.speed(game, creature) // movement.SQUARE
    standing, escaping = ("actions" if has(game, creature, each) else "more-actions" for each in ("prone", "grabbed"))
    dc = [Input("dc", "DC, if the power gives one", "number", required=False)]
    yield NamedAction("walk", "Walk", "move", f"Up to {speed} squares.", tags=MOVEMENT)
    yield NamedAction("shift", "Shift", "move", "One square, with no opportunity attacks.", tags=MOVEMENT)
    running = f"Up to {speed + 2} squares; −5 to attacks, and grants combat advantage."
    yield NamedAction("run", "Run", "move", running, _run, tags=MOVEMENT)
    yield NamedAction("crawl", "Crawl", "move", f"Up to {speed // 2} squares.", why_not=unless_prone, tags=MOVEMENT)
    yield NamedAction("stand", "Stand up", "move", "Ends prone.", stand, unless_prone, panel=standing)
    yield NamedAction("drop-prone", "Drop prone", "minor", "Lie down.", drop_prone, if_prone)
    contest = "Athletics against Fortitude, or Acrobatics against Reflex."
    yield NamedAction("escape", "Escape", "move", contest, _escape, _not_grabbed, inputs=dc, rolls=True, panel=escaping)
    yield NamedAction("total-defense", "Total defense", "standard", "+2 to all defenses for a round.", _total_defense)
