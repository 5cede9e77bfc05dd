"""The one way in which a table changes: `apply`."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from rules.command import Command
from rules.core.turns.approval import ask_for_approval, needs_approval
from rules.core.words import capital
from rules.dice import Dice
from rules.engine.catalogue import every_command
from rules.engine.dispatch import parse, run
from rules.engine.past import Past
from rules.errors import Malformed, NotYours, Refusal, RulesError, Stale
from rules.events import Event, LedgerChange
from rules.game import Game
from rules.rulebook import Rulebook
from rules.sheet import Sheet
from rules.state import Document
from rules.triggers import CommandEnded
from rules.viewer import GM, Viewer


@dataclass(frozen=True)
class Outcome:
    table: Document
    events: list[Event]
    result: dict[str, Any]
    ledger: list[LedgerChange]
    copied_sheets: dict[str, Sheet]
    """New sheets that the table now refers to. They never change, so the caller stores each once."""
    dice: list[tuple[int, int]]
    awaits_approval: bool = False
    replaces: str | None = None
    """The log entry that was resolved again, and whose rows stop counting."""


def apply(
    table: Document,
    rulebook: Rulebook,
    command: Mapping[str, Any],
    dice: Dice,
    sender: Viewer = GM,
    past: Past | None = None,
) -> Outcome:
    """Returns the next table and what happened, or raises a `RulesError`. The given table is never changed."""
    try:
        return apply_to(Game(table, rulebook, sender, dice, past), command)
    except RulesError as error:
        message = sender.read(error.message)
        raise type(error)(capital(message)) from None


def _read(rulebook: Rulebook, body: Mapping[str, Any]) -> Command:
    name = body.get("type") if isinstance(body, Mapping) else None
    if not isinstance(name, str):
        raise Malformed("A command is an object with a type.")
    if name not in rulebook.commands and name in every_command():
        raise Refusal(f"That is not part of {rulebook.system.title}.")
    return parse(rulebook, body)


def apply_to(game: Game, body: Mapping[str, Any]) -> Outcome:
    """Works on the game's own table, which a refusal can leave half changed."""
    command = _read(game.rulebook, body)
    if (command.overrule or command.private) and not game.sender.is_gm:
        raise NotYours("Only the GM can overrule the rules or act in private.")
    command.authorize(game)
    if command.during not in (None, game.table.turns_begun):
        raise Stale(f"That turn is over, so this was not done: {command.summary(game)}.")
    waits = needs_approval(game, command)
    result = ask_for_approval(game, command) if waits else run(game, command)
    game.trigger(CommandEnded())
    if game.events:
        game.keep_credits(game.events[-1])
    if game.rolled_in_secret and not game.sender.is_gm:
        result = None
    return Outcome(
        table=game.table.document(),
        events=game.events,
        result=result or {},
        ledger=game.ledger,
        copied_sheets=game.copied_sheets,
        dice=game.dice.used,
        awaits_approval=waits,
        replaces=game.replaces,
    )
