"""XP, and corrections to what the tracker has counted."""

from typing import Annotated, Literal

from pydantic import Field

from rules.command import Command, Ids
from rules.core.cards import powers
from rules.core.damage import health
from rules.core.party.sessions import chosen_characters
from rules.core.turns import actions
from rules.core.words import because, names
from rules.dice import MAX_AMOUNT
from rules.errors import Refusal
from rules.fields import Amount, Id, Phrase, Whole
from rules.game import Game
from rules.resource import Resource
from rules.rule import Rule
from rules.state import Creature

rule = Rule()

XP = rule.keeps(Resource("xp", "XP", held_by=lambda creature: creature.is_character, pips=False))


class AwardXp(Command):
    """Adds `amount` to each character's XP."""

    type: Literal["award_xp"] = "award_xp"
    amount: Amount
    characters: Ids | None = Field(None, description="Default: the party that is present.")
    reason: Phrase = ""


class Adjust(Command):
    """A correction, kept in the ledger."""

    type: Literal["adjust"] = "adjust"
    target: Id
    resource: Phrase = Field(description="A resource, a kind of action, `hp`, `temp_hp`, or `power:` and its name.")
    change: Annotated[int, Field(ge=-MAX_AMOUNT, le=MAX_AMOUNT), Whole]
    reason: Phrase = ""

    def authorize(self, game: Game) -> None:
        game.controlled(self.target)


@rule.handles(AwardXp)
def award_xp(game: Game, command: AwardXp) -> None:
    earners = game.party if command.characters is None else chosen_characters(game, command.characters)
    if not earners:
        raise Refusal("There is nobody to give XP to.")
    for character in earners:
        XP.change(game, character, command.amount, command.reason or "Awarded by the GM")
    text = f"{command.amount:,} XP{' each' if len(earners) > 1 else ''} for {names(earners)}{because(command.reason)}."
    game.tell("xp_awarded", text, amount=command.amount, characters=[each.id for each in earners])


@rule.handles(Adjust)
def adjust(game: Game, command: Adjust) -> None:
    target, name, change = game.creature(command.target), command.resource, command.change
    whose = f"{target}’s"
    reason, secret = command.reason or "Correction", not target.is_open
    if name.startswith("power:"):
        power = powers.find_power(target, name.removeprefix("power:"))
        label, value = f"uses of {power.name}", powers.uses_left(target, power) + change
        _within(target, label, value, 0, power.uses)
        powers.set_uses(game, target, power, value, reason)
    elif name == "hp":
        label, value = "hit points", _adjust_hp(game, target, change, reason)
    elif name == "temp_hp":
        label, value = "temporary hit points", target.temp_hp + change
        target.temp_hp = _within(target, label, value, 0, MAX_AMOUNT)
    elif name in game.system.actions:
        label, value = game.system.actions[name].label.lower(), _adjust_actions(game, target, name, change)
    else:
        resource = _adjustable(game, target, name.lower())
        label, value = resource.label if resource is XP else resource.label.lower(), resource.of(game, target) + change
        _within(target, label, value, resource.minimum, resource.within_bounds(game, target, 10**12))
        resource.set(game, target, value, reason)
        secret = secret or resource.is_secret(game, target)
        whose = "The table’s" if resource.shared else whose
    text = f"{whose} {label}: {change:+}, now {value}{because(command.reason)}."
    game.tell("adjusted", text, target, gm_only=secret, resource=name, change=change, balance=value)


def _within(target: Creature, label: str, value: int, least: int, most: int) -> int:
    if not least <= value <= most:
        bound = f"below {least}" if value < least else f"above {most}"
        raise Refusal(f"{target}’s {label} cannot go {bound}.")
    return value


def _adjustable(game: Game, target: Creature, name: str) -> Resource:
    for resource in game.resources(target):
        if resource.id == name and (game.sender.is_gm or not resource.is_secret(game, target)):
            if resource.derived:
                raise Refusal(f"{resource.label} follows from {target}’s effects. Add or remove those instead.")
            return resource
    raise Refusal(f"{target} has no {name.replace('_', ' ')}.")


def _adjust_hp(game: Game, target: Creature, change: int, reason: str) -> int:
    if target.state != "up":
        raise Refusal(f"{target} is down. Use healing or damage, so that the rules for dying follow.")
    value = _within(target, "hit points", health.hp(game, target) + change, 1, health.max_hp(game, target))
    health.set_hp(game, target, value)
    game.record(target, "hp", change, value, reason)
    return value


def _adjust_actions(game: Game, target: Creature, kind: str, change: int) -> int:
    waiting = game.system.actions[kind].usable == "own_turn" and not game.is_turn_of(target)
    if waiting or not actions.is_counting(game, target):
        raise Refusal(f"It is not {target}’s turn.")
    value = _within(target, "actions", actions.left(game, target, kind) + change, 0, 1000)
    if change < 0:
        actions.lose(game, target, kind, -change)
        return value
    if still_spent := max(0, target.actions_spent.pop(kind, 0) - change):
        target.actions_spent[kind] = still_spent
    if missing := value - actions.left(game, target, kind):
        actions.gain(target, kind, missing)
    return value
