"""The actions that every creature has."""

from collections.abc import Iterator

from rules.command import Result
from rules.core.damage import health
from rules.core.effects import active_effects
from rules.core.effects.conditions import has, tagged
from rules.core.rolls import dice_term
from rules.core.space.movement import speed
from rules.core.space.opportunities import DISENGAGED
from rules.core.space.prone import drop_prone, if_prone, stand, unless_prone
from rules.core.turns import actions
from rules.core.turns.acts import HEALING, NAMED_ACTIONS, Act, NamedAction
from rules.dice import Formula
from rules.effect import Modifier, SimpleEffect
from rules.errors import Malformed, Refusal
from rules.game import Game
from rules.memory import Tally
from rules.numbers import Quantity, Term
from rules.offers import Input
from rules.rule import Rule
from rules.state import Creature
from rules.systems.dnd5e import contests, dying, hiding
from rules.systems.dnd5e.budget import usual_speed
from rules.systems.dnd5e.conditions import sees
from rules.systems.dnd5e.vocabulary import is_2024

_POTION_TAGS = frozenset({"potion"})

rule = Rule()

MOVING = frozenset({"move"})
INTERACTIONS = Tally("interactions", "turn")
SPEED_SWITCHED = Tally("speed_switched", "turn")
POTIONS = {"2d4+2": "Healing", "4d4+4": "Greater healing", "8d4+8": "Superior healing", "10d4+20": "Supreme healing"}
POTION = Input("choice", "Potion", "choice", {**POTIONS, "other": "Another kind"}, default="2d4+2")
ALLY = Input("target", "Whom", "creature", aimed_at="other allies")


def chosen(command: Act, choices: Input) -> str:
    choice = command.choice or choices.default
    if choice not in choices.choices:
        raise Malformed(f"Choose from {', '.join(choices.choices)}.")
    return str(choice)


def gain_movement(game: Game, creature: Creature, feet: int, label: str) -> None:
    if actions.is_counting(game, creature):
        actions.gain(creature, "movement", feet)
    game.tell("acted", f"{creature}: {label}{creature.aside(f', {game.rulebook.distance(feet)}')}.", creature)


def _dash(game: Game, creature: Creature, command: Act) -> None:
    gain_movement(game, creature, usual_speed(game, creature) + SPEED_SWITCHED.of(creature), "Dash")


def _faster_by(game: Game, creature: Creature) -> int:
    fastest = max((speed(game, creature, mode) for mode in creature.sheet.speeds), default=0)
    return fastest - usual_speed(game, creature) - SPEED_SWITCHED.of(creature)


def _switch_speed(game: Game, creature: Creature, command: Act) -> None:
    gain_movement(game, creature, more := _faster_by(game, creature), "Faster speed")
    SPEED_SWITCHED.add(creature, more)


def _disengage(game: Game, creature: Creature, command: Act) -> None:
    spec = SimpleEffect(name="Disengaged", until="this_turn_end", note="Moving provokes nothing")
    active_effects.give(game, creature, spec, tags=(DISENGAGED,))


def _dodge(game: Game, creature: Creature, command: Act) -> None:
    note = "Is attacked with disadvantage, and has advantage on Dexterity saves"
    active_effects.give(
        game, creature, SimpleEffect(name="Dodging", until="target_turn_start", note=note), tags=("dodging",)
    )


def _is_dodging(game: Game, creature: Creature) -> bool:
    able = tagged(game, creature, "dodging") and not has(game, creature, "incapacitated")
    return bool(able) and usual_speed(game, creature) > 0


@rule.modifies("attack", against=True)
def hard_to_hit(game: Game, attack: Quantity) -> Iterator[Term]:
    if attack.other and _is_dodging(game, attack.other) and sees(game, attack.other, attack.subject):
        yield Term("Target is dodging", stage="disadvantage")


@rule.modifies("save")
def quick_to_duck(game: Game, save: Quantity) -> Iterator[Term]:
    if save.key == "dex" and _is_dodging(game, save.subject):
        yield Term("Dodging", stage="advantage")


_HELP = Input("choice", "With", "choice", {"attack": "An attack", "checks": "A check"}, default="attack")


def _help(game: Game, creature: Creature, command: Act) -> None:
    edge = Modifier(to=chosen(command, _HELP), edge="advantage")
    helped = SimpleEffect(name="Helped", until="source_turn_start", modifiers=[edge], once=True)
    active_effects.give(game, command.aimed_at(game), helped, creature)


_QUARRY = Input(
    "choice", "With", "choice", {"perception": "Perception", "investigation": "Investigation"}, "perception"
)


def _search(game: Game, creature: Creature, command: Act) -> Result:
    return {"total": contests.check(game, creature, [chosen(command, _QUARRY)], "Search").total}


def _stabilise(game: Game, creature: Creature, command: Act) -> Result:
    if (target := command.aimed_at(game)).state != "dying":
        raise Refusal(f"{target} is not dying.")
    roll = contests.check(game, creature, ["medicine"], f"Stabilise {target}", dying.DC)
    if roll.total >= dying.DC:
        dying.stabilise(game, target)
    return {"total": roll.total, "success": roll.total >= dying.DC}


def drink_potion(game: Game, creature: Creature, command: Act) -> None:
    """With no kind named, it only spends the action."""
    game.tell("acted", f"{creature} drinks a potion.", creature)
    if command.healing is not None:
        health.heal(game, creature, command.healing, "Potion")
    elif command.choice and (dice := chosen(command, POTION)) in POTIONS:
        about = Quantity("healing", creature, tags=_POTION_TAGS)
        health.heal(game, creature, int(dice_term(game, Formula.parse(dice), about=about).amount), "Potion")


def _interact(game: Game, creature: Creature, command: Act) -> None:
    INTERACTIONS.add(creature, actions.is_counting(game, creature))
    game.tell("acted", f"{creature} handles an object.", creature)


def _once_for_free(game: Game, creature: Creature) -> str | None:
    return "A second object in one turn takes an action." if INTERACTIONS.of(creature) else None


@rule.supplies(NAMED_ACTIONS)
def everyones_actions(game: Game, creature: Creature) -> Iterator[NamedAction]:
    half, prone = max(1, usual_speed(game, creature) // 2), has(game, creature, "prone")
    yield NamedAction("dash", "Dash", "action", "Adds your speed to your movement.", _dash, tags=MOVING)
    yield NamedAction("disengage", "Disengage", "action", "Moving provokes nothing this turn.", _disengage)
    yield NamedAction("dodge", "Dodge", "action", "Attacks on you have disadvantage for a round.", _dodge)
    yield NamedAction("help", "Help", "action", "An ally has advantage on one roll.", _help, inputs=[ALLY, _HELP])
    yield hiding.action(game)
    yield NamedAction("search", "Search", "action", "Look for what is hidden.", _search, inputs=[_QUARRY], rolls=True)
    yield NamedAction(
        "stabilise",
        "Stabilise",
        "action",
        "DC 10 Medicine, for someone who is dying.",
        _stabilise,
        inputs=[ALLY],
        rolls=True,
        odds=lambda game, creature: contests.check_odds(game, creature, ["medicine"], dying.DC),
        panel="actions" if any(each.state == "dying" for each in game.characters) else "more-actions",
    )
    potion_cost = "bonus" if is_2024(game) else "action"
    yield NamedAction(
        "drink-potion", "Drink a potion", potion_cost, "", drink_potion, tags=_POTION_TAGS, inputs=[POTION, HEALING]
    )
    yield NamedAction("interact", "Interact", "free", "Handle one object a turn.", _interact, _once_for_free)
    yield NamedAction("use-object", "Use an object", "action", "")
    yield NamedAction("drop-prone", "Drop prone", "free", "", drop_prone, if_prone)
    panel = "actions" if prone else "more-actions"
    yield NamedAction("stand", "Stand up", "movement", "", stand, unless_prone, half, MOVING, panel=panel)
    yield NamedAction("mount", "Mount or dismount", "movement", "", count=half, tags=MOVING)
    if _faster_by(game, creature) > 0 and actions.budget(game, creature, "movement"):
        text = "Move as far as your fastest speed allows."
        yield NamedAction(
            "switch-speed", "Fly, swim or climb", "free", text, _switch_speed, tags=MOVING, panel="actions"
        )
