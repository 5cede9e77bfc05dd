"""Game sessions."""

from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from rules.command import Command, Ids
from rules.core.time.calendar import today
from rules.core.words import names
from rules.errors import Malformed, Refusal
from rules.game import Game
from rules.memory import forget
from rules.offers import Offer
from rules.rule import Rule
from rules.state import Creature
from rules.triggers import SessionEnded, SessionStarted

rule = Rule()


class StartSession(Command):
    """Starts the next game session."""

    type: Literal["start_session"] = "start_session"
    absent: Ids = Field([], description="Characters left out of this session's grants, encounters and default XP.")


class EndSession(Command):
    """Ends the game session. A fight that is still running continues next time."""

    type: Literal["end_session"] = "end_session"


def chosen_characters(game: Game, ids: list[str]) -> list[Creature]:
    chosen = [game.creature(each) for each in dict.fromkeys(ids)]
    if stranger := next((each for each in chosen if not each.is_character), None):
        raise Malformed(f"{stranger} is not a character.")
    return chosen


@rule.handles(StartSession)
def start_session(game: Game, command: StartSession) -> None:
    table = game.table
    if table.session:
        raise Refusal(f"Session {table.session} is already running.")
    absent = chosen_characters(game, command.absent)
    table.session = table.sessions_played = table.sessions_played + 1
    table.absent = [each.id for each in absent]
    for keeper in (table, *game.creatures.values()):
        forget(keeper, "session")
    without = f", without {names(absent)}" if absent else ""
    text = f"Session {table.session} begins{without}."
    game.tell("session_started", text, number=table.session, absent=table.absent, date=str(today(table)))
    game.trigger(SessionStarted(tuple(game.party)))


@rule.handles(EndSession)
def end_session(game: Game, command: EndSession) -> None:
    table = game.table
    if not table.session:
        raise Refusal("No session is running.")
    game.trigger(SessionEnded(tuple(game.characters)))
    game.tell("session_ended", f"Session {table.session} ends.", number=table.session, date=str(today(table)))
    table.session, table.absent = None, []


@rule.gm_offers
def session_offers(game: Game) -> Iterator[Offer]:
    if not game.table.session:
        yield Offer(f"Start session {game.table.sessions_played + 1}", {"type": "start_session"})
