"""Focus points, spent by anything with the `focus` keyword."""

from collections.abc import Iterator
from typing import Literal

from rules.command import ActorCommand
from rules.errors import Refusal
from rules.game import Game
from rules.memory import Tally
from rules.offers import Offer, Panel
from rules.resource import Resource
from rules.rule import PANELS, Rule
from rules.state import Creature
from rules.triggers import Activity, ResourceChanged, Rested

MOST = 3

REFOCUSED = Tally("refocused", "day")
"""Before the remaster, Refocus works once for each time that points are spent."""

_TAKES = "Ten minutes, which the GM passes on the clock."

rule = Rule()


def _pool(game: Game, creature: Creature) -> int:
    known = sum(_costs_a_point({*power.keywords}) for power in creature.sheet.powers)
    return min(MOST, creature.sheet.focus_points or (min(known, 1) if game.rulebook.edition == "legacy" else known))


def _costs_a_point(keywords: frozenset[str] | set[str]) -> bool:
    return "focus" in keywords and "cantrip" not in keywords


FOCUS_POINTS = rule.keeps(Resource("focus_points", "Focus points", start=_pool, maximum=_pool))


class Refocus(ActorCommand):
    """Ten minutes, outside an encounter, to regain a focus point."""

    type: Literal["refocus"] = "refocus"


@rule.checks(Activity)
def needs_a_point(game: Game, activity: Activity) -> str | None:
    empty = _costs_a_point(activity.tags) and not FOCUS_POINTS.of(game, activity.creature)
    return f"{activity.creature} has no focus points left." if empty else None


@rule.on(Activity)
def spend_a_point(game: Game, creature: Creature, activity: Activity) -> None:
    if _costs_a_point(activity.tags):
        FOCUS_POINTS.change(game, creature, -1, activity.name)


@rule.on(ResourceChanged)
def may_refocus_again(game: Game, creature: Creature, changed: ResourceChanged) -> None:
    if changed.resource == FOCUS_POINTS.id and changed.change < 0:
        REFOCUSED.add(creature, -REFOCUSED.of(creature))


def _is_full(game: Game, creature: Creature) -> str | None:
    full = FOCUS_POINTS.of(game, creature) >= _pool(game, creature)
    return f"{creature} has no focus points to regain." if full else None


def _cannot_refocus(game: Game, creature: Creature) -> str | None:
    if game.table.encounter:
        return "Refocusing takes 10 minutes, so it cannot be done in an encounter."
    if creature.state != "up":
        return f"{creature} is in no state to refocus."
    if game.rulebook.edition == "legacy" and REFOCUSED.of(creature):
        return f"{creature} must spend a focus point before refocusing again."
    return None


@rule.handles(Refocus)
def refocus(game: Game, command: Refocus) -> None:
    actor = game.creature(command.actor)
    if reason := _is_full(game, actor):
        raise Refusal(reason)
    game.forbid(_cannot_refocus(game, actor))
    REFOCUSED.add(actor)
    FOCUS_POINTS.change(game, actor, 1, "Refocus")
    game.tell("refocused", f"{actor} refocuses and regains a focus point.", actor)


@rule.on(Rested)
def daily_preparations(game: Game, creature: Creature, rest: Rested) -> None:
    FOCUS_POINTS.refill(game, creature, "Daily preparations")


@rule.supplies(PANELS)
def panel(game: Game, creature: Creature) -> Iterator[Panel]:
    if _pool(game, creature):
        command, refusal = {"type": "refocus", "actor": creature.id}, _is_full(game, creature)
        offer = Offer("Refocus", command, note=_TAKES, refusal=refusal or _cannot_refocus(game, creature))
        yield Panel("focus", "Focus", resources=[FOCUS_POINTS.id])
        yield Panel("rest", "Resting", [] if game.table.encounter else [offer])
