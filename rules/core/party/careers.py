"""A character's life between fights: missing a session, gaining a level, retiring, and coming back from the dead."""

from typing import Any, Literal

from pydantic import Field

from rules.command import Command
from rules.core.corrections.counts import XP
from rules.core.creatures import leave_the_order
from rules.core.damage import health
from rules.core.effects import active_effects
from rules.core.party.experience import experience_of
from rules.core.party.sessions import chosen_characters
from rules.core.words import because
from rules.errors import Refusal
from rules.fields import HitPoints, Id, Phrase
from rules.game import Game
from rules.memory import Tally
from rules.rule import Rule
from rules.state import Creature
from rules.triggers import LevelledUp, SessionStarted

LEFT_EARLY = Tally("left_early", "session")

rule = Rule()


class CharacterCommand(Command):
    character: Id
    reason: Phrase = ""

    def find(self, game: Game) -> Creature:
        return chosen_characters(game, [self.character])[0]


class SetAbsent(CharacterCommand):
    """Someone leaves the session early or arrives late. A latecomer gets what the session's start grants, once."""

    type: Literal["set_absent"] = "set_absent"
    absent: bool = True


class LevelUp(CharacterCommand):
    """Raises the sheet's level by one, and takes the XP that a level costs in this game."""

    type: Literal["level_up"] = "level_up"
    max_hp: HitPoints | None = Field(None, description="The new maximum. Default: unchanged.")
    milestone: bool = Field(False, description="It costs no XP.")

    def authorize(self, game: Game) -> None:
        game.controlled(self.character)


class Retire(CharacterCommand):
    """Takes a character out of the party, or with `retired: false` brings them back. Their books are kept."""

    type: Literal["retire"] = "retire"
    retired: bool = True


class RaiseDead(CharacterCommand):
    """Brings a dead character back to life."""

    type: Literal["raise_dead"] = "raise_dead"
    hp: HitPoints | None = Field(None, description="Default: all their hit points.")


@rule.handles(SetAbsent)
def set_absent(game: Game, command: SetAbsent) -> None:
    character, table = command.find(game), game.table
    if not table.session:
        raise Refusal("No session is running. Choose who is absent when you start one.")
    if command.absent == (character.id in table.absent):
        raise Refusal(f"{character} is already {'absent' if command.absent else 'here'}.")
    words = "leaves" if command.absent else "joins"
    game.tell("attendance", f"{character} {words} the session{because(command.reason)}.", character)
    if command.absent:
        table.absent.append(character.id)
        LEFT_EARLY.add(character)
        _leave_the_fight(game, character)
        return
    table.absent.remove(character.id)
    _join_the_fight(game, character)
    if character in game.party and not LEFT_EARLY.of(character):
        game.trigger(SessionStarted((character,)))


@rule.watches(SessionStarted)
def the_absent_leave_last_sessions_fight(game: Game, started: SessionStarted) -> None:
    for character in game.table.absent:
        _leave_the_fight(game, game.creatures[character])


@rule.handles(LevelUp)
def level_up(game: Game, command: LevelUp) -> None:
    """The event carries the sheet's new and former values, for whoever stores sheets to apply and to undo."""
    character, experience = command.find(game), experience_of(game.system.id, game.rulebook.edition)
    sheet, level = character.sheet, int(character.sheet.level) + 1
    if experience.next_level_at(level - 1) is None:
        raise Refusal(f"{character} is at the highest level.")
    if experience.level_cost and not command.milestone:
        if (xp := XP.of(game, character)) < experience.level_cost:
            game.forbid(f"A level takes {experience.level_cost:,} XP, and {character} has {xp:,}.")
        XP.change(game, character, -experience.level_cost, f"Level {level}")
    now: dict[str, Any] = {"level": level, "max_hp": command.max_hp or sheet.max_hp}
    now |= game.system.gained_with_a_level(sheet, level)
    game.record(character, "level", 1, level, command.reason or ("Milestone" if command.milestone else "Levelled up"))
    if gained := now["max_hp"] - sheet.max_hp:
        game.record(character, "hp", gained, health.hp(game, character) + gained, f"Level {level}")
    game.tell(
        "levelled_up",
        f"{character} reaches level {level}{because(command.reason)}.",
        character,
        recap=f"{character} reached level {level}.",
        sheet=now,
        sheet_before={name: getattr(sheet, name) for name in now},
    )
    game.trigger(LevelledUp(character))


@rule.handles(Retire)
def retire(game: Game, command: Retire) -> None:
    character, why = command.find(game), because(command.reason)
    if character.retired == command.retired:
        raise Refusal(f"{character} is {'already' if command.retired else 'not'} retired.")
    character.retired = command.retired
    if command.retired:
        game.tell("retired", f"{character} retires{why}.", character, recap=f"{character} retired{why}.")
        _leave_the_fight(game, character)
    else:
        game.tell("returned", f"{character} returns{why}.", character, recap=f"{character} rejoined the party{why}.")
        _join_the_fight(game, character)


@rule.handles(RaiseDead)
def raise_dead(game: Game, command: RaiseDead) -> None:
    character, reason = command.find(game), command.reason or "Raised from the dead"
    if character.alive:
        raise Refusal(f"{character} is not dead.")
    for effect in [each for each in character.effects if each.until or each.duration or each.ongoing]:
        active_effects.end(game, character, effect, quietly=True)
    health.heal(game, character, command.hp or health.max_hp(game, character), reason, quietly=True)
    for resource in game.resources(character):
        if resource.id.startswith("death_"):
            resource.refill(game, character, reason)
    why = because(command.reason)
    text = f"{character} is raised from the dead{why}, at {health.hp(game, character)} HP."
    game.tell("raised", text, character, recap=f"{character} was raised from the dead{why}.")
    _join_the_fight(game, character)


def _leave_the_fight(game: Game, character: Creature) -> None:
    if character in game.combatants:
        leave_the_order(game, character)


def _join_the_fight(game: Game, character: Creature) -> None:
    if game.table.encounter and character in game.party and character not in game.combatants:
        game.encounter.order.append(character.id)
