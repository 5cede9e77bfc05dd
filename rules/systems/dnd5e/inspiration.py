"""Inspiration: advantage by the 2014 rules, and a reroll by those of 2024."""

from collections.abc import Iterator
from typing import Literal

from rules.command import ActorCommand, Command
from rules.core.corrections.last_blow import REMEDIES, Remedy
from rules.core.effects import active_effects
from rules.core.turns.acts import action_panel
from rules.effect import Modifier, SimpleEffect
from rules.errors import Refusal
from rules.fields import Id
from rules.game import Game
from rules.offers import Offer, Panel
from rules.resource import Resource
from rules.rule import PANELS, Rule
from rules.state import Creature
from rules.systems.dnd5e.vocabulary import is_2024

rule = Rule()

INSPIRATION = rule.keeps(
    Resource("inspiration", "Inspiration", maximum=lambda *_: 1, held_by=lambda c: c.is_character, quiet_at_zero=True)
)


class Inspire(Command):
    """Gives a character inspiration."""

    type: Literal["inspire"] = "inspire"
    target: Id


class UseInspiration(ActorCommand):
    """Spends inspiration."""

    type: Literal["use_inspiration"] = "use_inspiration"


def _is_full(game: Game, creature: Creature) -> bool:
    return INSPIRATION.of(game, creature) == INSPIRATION.most(game, creature)


@rule.handles(Inspire)
def inspire(game: Game, command: Inspire) -> None:
    target = game.creature(command.target)
    if not target.is_character or _is_full(game, target):
        raise Refusal(f"{target} {'already has inspiration' if target.is_character else 'is not a character'}.")
    INSPIRATION.change(game, target, 1, "From the GM")
    game.tell("inspired", f"{target} gains inspiration.", target, recap=f"{target} gained inspiration.")


@rule.handles(UseInspiration)
def use_inspiration(game: Game, command: UseInspiration) -> None:
    actor = game.creature(command.actor)
    if not INSPIRATION.of(game, actor):
        raise Refusal(f"{actor} has no inspiration.")
    _spend(game, actor)
    game.tell("inspiration_used", f"{actor} uses inspiration{' to reroll a die' if is_2024(game) else ''}.", actor)
    if not is_2024(game):
        edges = [Modifier(to=roll, edge="advantage") for roll in ("attack", "saves", "checks", "initiative")]
        active_effects.give(game, actor, SimpleEffect(name="Inspired", modifiers=edges, once=True), quietly=True)


def _spend(game: Game, creature: Creature) -> None:
    INSPIRATION.change(game, creature, -1, "Used")


@rule.supplies(REMEDIES)
def reroll_the_last_d20(game: Game, creature: Creature) -> Iterator[Remedy]:
    if is_2024(game) and INSPIRATION.of(game, creature):
        yield Remedy("inspiration", "Inspiration", "reroll", after="rolled", note="Keep the new roll.", pay=_spend)


@rule.supplies(PANELS)
def inspiration_offers(game: Game, creature: Creature) -> Iterator[Panel]:
    if creature.is_character and INSPIRATION.of(game, creature):
        note = (
            "Reroll any die. For a d20, use “After that roll”." if is_2024(game) else "Advantage on your next d20 roll."
        )
        command = {"type": "use_inspiration", "actor": creature.id}
        yield action_panel(Offer("Use inspiration", command, note=note), folded=False)
    if creature.is_character and game.sender.is_gm and not _is_full(game, creature):
        yield action_panel(Offer("Give inspiration", {"type": "inspire", "target": creature.id}, deed=True))
