"""Reacting to the last hit or roll. The command is resolved again, from the table before it, on the same dice."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Annotated, Any, Literal

from pydantic import Field

from rules.command import Command, Result
from rules.core.cards import powers
from rules.core.corrections.last_blow import LAST_BLOW, REMEDIES, LastBlow, Remedy, Replay
from rules.core.corrections.seen_rolls import SeenRoll, rolls_so_far
from rules.core.effects import active_effects
from rules.core.turns import actions
from rules.effect import Modifier, SimpleEffect, Until
from rules.engine.dispatch import parse, run
from rules.engine.reaction_change import OF_A_ROLL, How, ReactionChange
from rules.engine.seating import load_table
from rules.errors import Malformed, Refusal, Stale
from rules.fields import Amount, AnyCase, Count, Id, Name, Word
from rules.game import Game
from rules.rule import Rule
from rules.state import Creature
from rules.triggers import Activity
from rules.viewer import GM, Viewer

MAX_REACTIONS = 10
MAX_DEFENSE = 100

rule = Rule()


class React(Command):
    """Reacts to the latest command's hit, damage or roll, which is then resolved again on the same dice."""

    can_wait = False

    type: Literal["react"] = "react"
    actor: Id = Field(description="Who reacts, and pays for it.")
    target: Id | None = Field(None, description="Who was hit, or rolled. Default: the actor.")
    how: Annotated[How, AnyCase] | None = None
    remedy: Word | None = Field(None, description="In place of `how`: one that the game offers, at its own price.")
    amount: Amount = Field(0, description="What it adds or takes off. For a remedy with dice, what they came to.")
    roll: Count | None = Field(None, description="Which of the target's d20 rolls, from 0. Default: the first to fit.")
    until: Until | None = Field(None, description="How long a raised defense lasts. Default: this attack.")
    to: Id | None = Field(None, description="For `redirect`: who is hit instead.")
    power: Name | None = Field(None, description="The actor's power that is spent on it.")
    cost: Word | None = Field(None, description="Default: the power's own, or the game's reaction.")

    @property
    def subject(self) -> str:
        return self.actor

    def authorize(self, game: Game) -> None:
        game.controlled(self.actor)
        self.affected(game)

    def affected(self, game: Game) -> list[Creature]:
        return [game.creature(each) for each in (self.target, self.to) if each]


@rule.handles(React)
def react(game: Game, command: React) -> Result:
    last, concerned = LAST_BLOW.read(game.table), command.target or command.actor
    replay = last_replay(game, in_time=concerned in last.involved)
    remedy = _remedy(game, command)
    misplaced = remedy.for_an_ally and not remedy.is_for(game.creature(command.actor), game.creature(concerned))
    if misplaced or not last.allows(concerned, remedy):
        raise Refusal(f"That reaction does not fit what just happened to {game.creature(concerned)}.")
    if remedy.how in ("defense", "reroll") and not last.rolled and not _turns_it_aside(command, remedy):
        raise Refusal("That hit was called with no roll. Say that it misses after all, if it does.")
    return resolve_again(game, replay, _settled(game, command, remedy, last))


def _turns_it_aside(command: React, remedy: Remedy) -> bool:
    """With no roll to compare, the table says that the higher defense is enough."""
    return (remedy.how, command.how) == ("defense", "miss")


def last_replay(game: Game, *, in_time: bool) -> Replay:
    """The latest command, with the reactions that it has had."""
    last, latest = LAST_BLOW.read(game.table), game.past and game.past.latest()
    if not latest or not in_time or (last.private and not game.sender.is_gm):
        raise Stale("It is too late to react: something else has happened since.")
    return last.replay or Replay(
        command={name: value for name, value in latest.command.items() if name not in ("dice", "during")},
        by_gm=latest.sender.is_gm,
        characters=sorted(latest.sender.characters),
        dice=latest.dice,
    )


def resolve_again(game: Game, replay: Replay, reaction: Command | None = None) -> Result:
    """A `reaction` that is not a `react` is any command that is to come first."""
    latest = game.past and game.past.latest()
    assert game.past and latest
    if reaction and len(replay.reactions) >= MAX_REACTIONS:
        raise Refusal(f"One hit takes at most {MAX_REACTIONS} reactions.")
    if reaction:
        fields = reaction.model_dump(mode="json", exclude_defaults=True, exclude={"key", "during"})
        replay.reactions.append(fields if isinstance(reaction, React) else fields | {"type": reaction.type})
    reactor, first_sender = game.sender, Viewer(replay.by_gm, frozenset(replay.characters))
    game.table, game.replaces = load_table(game.past.table_before_latest(), game.rulebook), latest.id
    result = _run_again(game, replay, first_sender)
    game.sender = reactor
    LAST_BLOW.write(game.table, LastBlow(replay=replay))
    return result if reactor.is_gm or reactor == first_sender else None


def _settled(game: Game, command: React, remedy: Remedy, last: LastBlow) -> React:
    """Chooses the reaction's roll and rolls its own dice now, so that every replay comes out the same."""
    actor, settled = game.creature(command.actor), dict[str, int]()
    if remedy.fits:
        places = last.open_to(game, actor, command.target or actor.id, remedy)
        if not places or command.roll not in (None, *places):
            raise Refusal(f"{remedy.label} cannot change that roll.")
        settled["roll"] = places[0] if command.roll is None else command.roll
    elif remedy.how in OF_A_ROLL and remedy.how != "reroll":
        settled["roll"] = command.roll or 0
    if remedy.how == "reroll" and command.total is None and command.natural is None:
        settled["natural"] = game.dice.die(20)
    if remedy.dice:
        if command.amount > remedy.dice.maximum:
            raise Malformed(f"{remedy.dice} cannot come to {command.amount}.")
        settled["amount"] = command.amount or max(0, game.dice.roll(remedy.dice).total)
    return command.model_copy(update=settled)


def _remedy(game: Game, command: React) -> Remedy:
    actor = game.creature(command.actor)
    if command.remedy:
        if not (remedy := next((each for each in game.gather(REMEDIES, actor) if each.id == command.remedy), None)):
            raise Refusal(f"{actor} has no such reaction.")
        return remedy
    if not command.how:
        raise Malformed("Say how to react.")
    if command.how in ("defense", "reduce", "add", "subtract", "replace") and not command.amount:
        raise Malformed("Say by how much.")
    if command.how == "defense" and command.amount > MAX_DEFENSE:
        raise Malformed(f"A defense can rise by at most {MAX_DEFENSE}.")
    cost = actions.known_cost(game, command.cost or game.system.reaction)
    return Remedy("", command.power or "Reaction", command.how, amount=command.amount, cost=cost, until=command.until)


def _run_again(game: Game, replay: Replay, sender: Viewer) -> Result:
    body = replay.command
    game.sender = GM
    for fields in replay.reactions:
        if "type" in fields:
            _come_first(game, fields)
        else:
            game.command = reaction = React.model_validate(fields)
            body = _take_effect(game, reaction, body)
    game.sender, already_used = sender, len(game.dice.used)
    game.dice.repeat(replay.dice)
    result = run(game, parse(game.rulebook, body))
    replay.dice = game.dice.used[already_used:]
    return result


def _come_first(game: Game, fields: dict[str, Any]) -> None:
    """Runs a card that interrupts. Its dice are kept, so that a further reaction does not roll them again."""
    already_used = len(game.dice.used)
    run(game, parse(game.rulebook, fields))
    fields["dice"] = [face for _, face in game.dice.used[already_used:]]


def _take_effect(game: Game, reaction: React, body: dict[str, Any]) -> dict[str, Any]:
    """Pays for one reaction and readies it. Gives the command as it now stands."""
    actor, target = game.creature(reaction.actor), game.creature(reaction.target or reaction.actor)
    remedy = _remedy(game, reaction)
    remedy = replace(remedy, amount=reaction.amount) if remedy.dice else remedy
    game.forbid(remedy.why_not(game, actor) if remedy.why_not else None)
    if reaction.power and not reaction.remedy:
        powers.spend_power(game, actor, powers.find_power(actor, reaction.power), reaction.cost)
    elif remedy.cost != "none":
        actions.spend(game, Activity(actor, remedy.label, remedy.cost, tags=frozenset({"react"})))
    if remedy.pay:
        remedy.pay(game, actor)
    means = f" with {remedy.label}" if remedy.label != "Reaction" else ""
    what = _WORDS[remedy.how].format(amount=remedy.amount) + (f", for {target}" if target is not actor else "")
    with game.running(remedy.rule or rule):
        game.tell("reacted", f"{actor} reacts{means}: {what}.", actor, how=remedy.how)
    if remedy.afterwards:
        game.agenda.add(remedy.label, partial(_follow_up, game, remedy.afterwards, target, reaction.roll or 0))
    if remedy.how == "redirect":
        return _redirected(game, body, target, reaction.to)
    if remedy.how == "defense":
        bonus = [Modifier(to="defenses", amount=remedy.amount)]
        guard = SimpleEffect(
            name=remedy.label, modifiers=bonus, once=not remedy.until, until=remedy.until or "this_turn_end"
        )
        active_effects.give(game, target, guard, actor, quietly=True)
        if _turns_it_aside(reaction, remedy):
            game.reaction_changes.append(ReactionChange("miss", target.id, remedy.label))
    else:
        change = ReactionChange(remedy.how, target.id, remedy.label, remedy.amount, reaction.natural, reaction.total)
        credited = remedy.rule.id if remedy.rule else None
        game.reaction_changes.append(
            replace(change, roll=reaction.roll, keep=remedy.keep, remedy=remedy.id, rule=credited)
        )
    return body


def _follow_up(game: Game, afterwards: Callable[[Game, SeenRoll], None], roller: Creature, place: int) -> None:
    for roll in [each for each in rolls_so_far(game) if each.creature == roller.id][place : place + 1]:
        afterwards(game, roll)


def _redirected(game: Game, body: dict[str, Any], old: Creature, new: str | None) -> dict[str, Any]:
    aimed_at = body.get("targets") or [body.get("target")]
    if not new or new in aimed_at:
        raise Malformed("Choose someone who is not already a target.")
    if old.id not in aimed_at:
        raise Refusal("That one cannot be redirected. Undo it instead.")
    changed: dict[str, Any] = {"target": new}
    if body.get("targets"):
        changed = {"targets": [new if each == old.id else each for each in aimed_at]}
    for part in {"each", "shares"} & body.keys():
        changed[part] = {new if each == old.id else each: value for each, value in body[part].items()}
    return body | changed


_WORDS = {
    "defense": "+{amount} to defenses",
    "miss": "the attack misses",
    "reroll": "the d20 is rolled again",
    "add": "+{amount} to the roll",
    "subtract": "-{amount} to the roll",
    "replace": "the die becomes {amount}",
    "better": "the result is a degree better",
    "worse": "the result is a degree worse",
    "halve": "half damage",
    "reduce": "{amount} less damage",
    "redirect": "someone else is the target",
}
