"""Game sessions and rests."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from rules.command import Command, Ids
from rules.core.words import names
from rules.errors import Malformed, Refusal
from rules.fields import AnyCase
from rules.game import Game
from rules.memory import Span, forget
from rules.offers import Offer
from rules.rule import Rule
from rules.state import Creature
from rules.triggers import Rested, SessionEnded, SessionStarted

rule = Rule()


class StartSession(Command):
    """Starts the next game session."""

    type: Literal["start_session"] = "start_session"
    absent: Ids = Field([], description="Characters left out of this session's grants, encounters and default XP.")


class EndSession(Command):
    """Ends the game session. A fight that is still running continues next time."""

    type: Literal["end_session"] = "end_session"


class Rest(Command):
    """A short or long rest. `long` is 4e's extended rest and Pathfinder's night."""

    type: Literal["rest"] = "rest"
    kind: Annotated[Literal["short", "long"], AnyCase]
    characters: Ids | None = Field(None, description="Default: the whole party.")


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
    game.tell("session_started", f"Session {table.session} begins{without}.", number=table.session, absent=table.absent)
    game.trigger(SessionStarted(tuple(game.party)))


@rule.handles(EndSession)
def end_session(game: Game, command: EndSession) -> None:
    table = game.table
    if not table.session:
        raise Refusal("No session is running.")
    game.trigger(SessionEnded(tuple(game.characters)))
    game.tell("session_ended", f"Session {table.session} ends.", number=table.session)
    table.session, table.absent = None, []


@rule.handles(Rest)
def rest(game: Game, command: Rest) -> None:
    if game.table.encounter:
        raise Refusal("Nobody can rest during an encounter. End it first.")
    if command.kind not in game.system.rests:
        raise Refusal(f"{game.system.title} has no {command.kind} rest.")
    everyone, long = command.characters is None, command.kind == "long"
    resting = [
        c for c in (game.characters if everyone else chosen_characters(game, command.characters or [])) if c.alive
    ]
    if not resting:
        raise Refusal("There is nobody to rest.")
    ids = [each.id for each in resting]
    text = f"{game.system.rest_name(long)} for {'the party' if everyone else names(resting)}."
    game.tell("rested", text, kind=command.kind, characters=ids)
    spans: tuple[Span, ...] = ("rest", "day") if long else ("rest",)
    companions = [c for c in game.creatures.values() if c.lasting and c.alive and (everyone or c.controller in ids)]
    if everyone:
        forget(game.table, *spans)
    for creature in resting + companions:
        if game.system.gains_from_rest(game, creature, long):
            forget(creature, *spans)
            game.trigger(Rested(creature, long))


@rule.gm_offers
def session_offers(game: Game) -> Iterator[Offer]:
    if not game.table.session:
        yield Offer(f"Start session {game.table.sessions_played + 1}", {"type": "start_session"})
    if not game.table.encounter:
        for kind, label in game.system.rests.items():
            yield Offer(label, {"type": "rest", "kind": kind})
