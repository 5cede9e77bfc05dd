"""Hero points: one a session, at most three."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from rules.command import ActorCommand, Command
from rules.core.corrections.last_blow import REMEDIES, Remedy
from rules.core.policies import rerolls
from rules.errors import Refusal
from rules.fields import Id
from rules.game import Game
from rules.numbers import Quantity
from rules.offers import Offer, Panel
from rules.resource import Resource
from rules.rule import PANELS, Rule
from rules.state import Creature
from rules.systems.pf2e import dying
from rules.triggers import SessionEnded, SessionStarted

MOST = 3

rule = Rule()

HERO_POINTS = rule.keeps(
    Resource("hero_points", "Hero points", maximum=lambda game, creature: MOST, held_by=lambda c: c.is_character)
)


class AwardHeroPoint(Command):
    """Gives a character a hero point."""

    type: Literal["award_hero_point"] = "award_hero_point"
    target: Id


class HeroicRecovery(ActorCommand):
    """Spends all hero points to stop dying: stable at 0 hit points, and no more wounded than before."""

    type: Literal["heroic_recovery"] = "heroic_recovery"


@rule.on(SessionStarted)
def start_with_one(game: Game, character: Creature, trigger: SessionStarted) -> None:
    HERO_POINTS.set(game, character, 1, "Start of the session")


@rule.on(SessionEnded)
def lose_the_rest(game: Game, character: Creature, trigger: SessionEnded) -> None:
    HERO_POINTS.set(game, character, 0, "End of the session")


def _cannot_gain(game: Game, creature: Creature) -> str | None:
    if not creature.is_character:
        return "Only characters have hero points."
    most = HERO_POINTS.most(game, creature)
    return f"{creature} already has {most} hero points." if HERO_POINTS.of(game, creature) == most else None


@rule.handles(AwardHeroPoint)
def award(game: Game, command: AwardHeroPoint) -> None:
    target = game.creature(command.target)
    if reason := _cannot_gain(game, target):
        raise Refusal(reason)
    HERO_POINTS.change(game, target, 1, "Awarded by the GM")
    game.tell("hero_point", f"{target} earns a hero point.", target, announce=True)


def _cannot_reroll(game: Game, creature: Creature) -> str | None:
    if any(change.how == "reroll" and change.label == REROLL.label for change in game.reaction_changes):
        return "A check can be rerolled with a hero point only once."
    return None if HERO_POINTS.of(game, creature) else f"{creature} has no hero points."


REROLL = Remedy(
    "hero-point",
    "Hero point reroll",
    "reroll",
    after="rolled",
    note="Spends a hero point. You must keep the new roll.",
    pay=lambda game, creature: HERO_POINTS.change(game, creature, -1, "Reroll"),
    why_not=_cannot_reroll,
)


@rule.supplies(REMEDIES)
def reroll(game: Game, creature: Creature) -> Iterator[Remedy]:
    if creature.is_character:
        ruler, _ = game.ruling(rerolls.REROLL, Quantity("check", creature, tags=frozenset({REROLL.id})))
        yield replace(REROLL, note="Spends a hero point. A house rule says what counts.") if ruler else REROLL


def _at_deaths_door(creature: Creature) -> bool:
    return creature.state == "dying" or (not creature.alive and dying.SLIPPED_AWAY.of(creature) > 0)


@rule.handles(HeroicRecovery)
def heroic_recovery(game: Game, command: HeroicRecovery) -> None:
    actor = game.creature(command.actor)
    if not _at_deaths_door(actor):
        raise Refusal(f"{actor} is not dying.")
    game.forbid(None if HERO_POINTS.of(game, actor) else f"{actor} has no hero points.")
    HERO_POINTS.set(game, actor, 0, "Heroic recovery")
    dying.SLIPPED_AWAY.add(actor, -dying.SLIPPED_AWAY.of(actor))
    game.tell("heroic_recovery", f"{actor} spends every hero point to cheat death.", actor, announce=True)
    dying.stabilise(game, actor, wounded=False)


@rule.supplies(PANELS)
def panel(game: Game, creature: Creature) -> Iterator[Panel]:
    if not creature.is_character:
        return
    offers, can_recover = [], _at_deaths_door(creature) and HERO_POINTS.of(game, creature) > 0
    if can_recover:
        note = "Spends all your hero points. You are stable at 0 hit points, and wounded does not rise."
        offers.append(Offer("Cheat death", {"type": "heroic_recovery", "actor": creature.id}, note=note))
    if game.sender.is_gm:
        command = {"type": "award_hero_point", "target": creature.id}
        offers.append(Offer("Award a hero point", command, refusal=_cannot_gain(game, creature)))
    yield Panel("hero-points", "Hero points", offers, resources=[HERO_POINTS.id], urgent=can_recover)
