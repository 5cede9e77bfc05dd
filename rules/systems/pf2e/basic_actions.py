"""The actions that anyone can take without a roll."""

from collections.abc import Iterator
from dataclasses import replace

from rules.core.effects import active_effects
from rules.core.effects.conditions import has, tagged
from rules.core.space import movement
from rules.core.space.prone import drop_prone, if_prone, stand, unless_prone
from rules.core.turns import acts
from rules.core.turns.acts import NAMED_ACTIONS, Act, NamedAction
from rules.effect import Modifier, SimpleEffect, Until
from rules.game import Game
from rules.offers import Panel
from rules.rule import PANELS, Rule
from rules.state import Creature
from rules.triggers import Activity, Dropped

_MOVE, _MANIPULATE = frozenset({"move"}), frozenset({"manipulate"})

rule = Rule()


def _guard(game: Game, actor: Creature, name: str, until: Until, bonus: int, *defenses: str) -> None:
    for earlier in tagged(game, actor, name.lower()):
        active_effects.end(game, actor, earlier, quietly=True)
    modifiers = [Modifier(to=defense, amount=bonus, type="circumstance") for defense in defenses]
    active_effects.give(game, actor, SimpleEffect(name=name, modifiers=modifiers, until=until), tags=(name.lower(),))


def _raise_a_shield(game: Game, actor: Creature, command: Act) -> None:
    _guard(game, actor, "Shield raised", "target_turn_start", actor.sheet.shield_bonus, "ac")


def _take_cover(game: Game, actor: Creature, command: Act) -> None:
    _guard(game, actor, "Taking cover", "encounter_end", 2, "ac", "reflex")


_STAND = NamedAction("stand", "Stand", "action", "Ends prone.", stand, unless_prone, tags=_MOVE)
_STRIDE = NamedAction("stride", "Stride", "action", "Move up to your Speed.", tags=_MOVE, panel="stride")
_OTHERS = (
    _STRIDE,
    NamedAction("step", "Step", "action", "Move one square without setting off reactions.", tags=_MOVE),
    NamedAction("crawl", "Crawl", "action", "Move one square while prone.", why_not=unless_prone, tags=_MOVE),
    NamedAction("drop-prone", "Drop Prone", "action", "Fall prone.", drop_prone, if_prone, tags=_MOVE),
    NamedAction(
        "take-cover",
        "Take Cover",
        "action",
        "+2 AC and Reflex, or +4 in cover, until you move or attack.",
        _take_cover,
        needs_a_ruling=True,
    ),
    NamedAction("interact", "Interact", "action", "Draw, stow or handle something.", tags=_MANIPULATE),
    NamedAction("drink", "Drink", "action", "Drink a potion in hand.", tags=_MANIPULATE | {"ingest", "potion"}),
    NamedAction("seek", "Seek", "action", "Look for what is hidden."),
    NamedAction("recall-knowledge", "Recall Knowledge", "action", "Ask what you know.", tags=frozenset({"mental"})),
)


@rule.supplies(NAMED_ACTIONS)
def basic_actions(game: Game, creature: Creature) -> Iterator[NamedAction]:
    yield from _OTHERS
    yield replace(_STAND, panel="actions") if has(game, creature, "prone") else _STAND
    text = f"{creature.sheet.shield_bonus:+} AC until your next turn."
    shield = NamedAction("raise-a-shield", "Raise a Shield", "action", text, _raise_a_shield)
    yield replace(shield, panel="actions") if creature.sheet.shield_hardness else replace(shield, needs_a_ruling=True)


@rule.supplies(PANELS)
def stride(game: Game, creature: Creature) -> Iterator[Panel]:
    """The button sends `move`, which can also say whose reach it leaves."""
    if game.table.encounter:
        speed = movement.speed(game, creature)
        button = replace(
            acts.offer(game, creature, _STRIDE),
            command={"type": "move", "actor": creature.id, "cost": "action", "distance": min(speed, 1000)},
            inputs=movement.whom_you_leave(game, creature),
            note=f"Action. Up to {game.rulebook.distance(speed)}.",
        )
        yield acts.action_panel(button, folded=False)


@rule.on(Activity)
def moving_or_attacking_leaves_cover(game: Game, creature: Creature, activity: Activity) -> None:
    if activity.tags & {"move", "attack"}:
        for effect in tagged(game, creature, "taking cover"):
            active_effects.end(game, creature, effect)


@rule.on(Dropped)
def the_fallen_lose_their_cover(game: Game, creature: Creature, trigger: Dropped) -> None:
    """A raised shield stays, since Shield Block may yet answer the blow."""
    for effect in tagged(game, creature, "taking cover"):
        active_effects.end(game, creature, effect, quietly=True)
