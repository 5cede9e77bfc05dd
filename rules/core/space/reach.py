"""Who is within whose reach. There is no map: reach decides reactions, and never refuses an action."""

from collections.abc import Iterable, Iterator
from typing import Literal

from pydantic import Field

from rules.command import Command, Ids
from rules.core.words import names
from rules.errors import Malformed
from rules.fields import Id, Model
from rules.game import Game
from rules.memory import Slot
from rules.offers import Input, Offer, Panel
from rules.rule import PANELS, Rule
from rules.state import Creature
from rules.triggers import Attacked, EncounterEnded

MAX_BUTTONS = 16

rule = Rule()


class Reach(Model):
    within: list[str] = []


REACH = Slot("reach", Reach)


class SetReach(Command):
    """Says which creatures are now within this one's reach. Players use `engage`."""

    type: Literal["set_reach"] = "set_reach"
    creature: Id
    within: Ids


class Engage(Command):
    """Puts two creatures within each other's reach, or out of it. It provokes nothing."""

    type: Literal["engage"] = "engage"
    actor: Id
    target: Id
    engaged: bool = Field(True, description="False parts them.")

    def authorize(self, game: Game) -> None:
        game.controlled(self.actor)


def within_reach(game: Game, creature: Creature) -> list[Creature]:
    return [game.creatures[each] for each in REACH.read(creature).within if each in game.creatures]


def reaching(game: Game, creature: Creature) -> list[Creature]:
    """The creatures that have this one within their reach."""
    others = filter(REACH.is_kept_by, game.creatures.values())
    return [other for other in others if creature.id in REACH.read(other).within]


def _store(creature: Creature, within: Iterable[Creature]) -> None:
    REACH.write(creature, Reach(within=list(dict.fromkeys(each.id for each in within if each is not creature))))


def extend(game: Game, creature: Creature, to: Creature) -> None:
    _store(creature, [*within_reach(game, creature), to])


def part(game: Game, one: Creature, other: Creature) -> None:
    for creature, gone in ((one, other), (other, one)):
        _store(creature, (each for each in within_reach(game, creature) if each is not gone))


@rule.handles(SetReach)
def set_reach(game: Game, command: SetReach) -> None:
    creature, within = game.creature(command.creature), [game.creature(each) for each in command.within]
    _store(creature, within)
    text = f"Within {creature}’s reach: {names(within)}."
    game.tell("reach_set", text, creature, gm_only=any(each.hidden for each in within))


@rule.handles(Engage)
def engage(game: Game, command: Engage) -> None:
    actor, target = game.creature(command.actor), game.creature(command.target)
    if actor is target:
        raise Malformed("Choose another creature.")
    if command.engaged:
        extend(game, actor, target)
        extend(game, target, actor)
    else:
        part(game, actor, target)
    text = f"{actor} and {target} are {'within' if command.engaged else 'out of'} each other’s reach."
    game.tell("reach_set", text, actor, gm_only=target.hidden)


@rule.on(Attacked)
def melee_sets_reach(game: Game, attacker: Creature, attack: Attacked) -> None:
    # A reaction strikes at one who may be just leaving, so it says nothing about where they stand afterwards.
    if "melee" in attack.tags and "provoked" not in attack.tags and game.table.encounter:
        extend(game, attacker, attack.target)
        if "reach" not in attack.tags:
            extend(game, attack.target, attacker)


@rule.watches(EncounterEnded)
def everyone_parts(game: Game, trigger: EncounterEnded) -> None:
    for creature in game.creatures.values():
        _store(creature, ())


@rule.supplies(PANELS)
def reach_panel(game: Game, creature: Creature) -> Iterator[Panel]:
    if creature not in game.combatants or not creature.alive:
        return
    near = [each for each in within_reach(game, creature) if each.alive and game.sender.sees(each)]
    far = [c for c in game.combatants if c.alive and c.is_enemy_of(creature) and game.sender.sees(c) and c not in near]
    command = {"type": "engage", "actor": creature.id}
    offers = [Offer(f"{each} is out of reach", {**command, "target": each.id, "engaged": False}) for each in near]
    offers += [Offer(f"{each} is in reach", {**command, "target": each.id}) for each in far[:MAX_BUTTONS]]
    within = Input("within", "Within its reach", "creatures", default=[each.id for each in near], required=not near)
    note = "As with a polearm: they may not reach back."
    if offers and game.sender.is_gm:
        offers.append(Offer("Set reach one way", {"type": "set_reach", "creature": creature.id}, [within], note))
    if offers:
        yield Panel("reach", f"In reach: {', '.join(each.name for each in near) or 'nobody'}", offers, folded=True)
