"""A prepared encounter: its first wave enters at once, and the others wait at the table for the GM's tap."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from rules.command import Command, Result
from rules.core.creatures import MAX_CREATURES, AddCreature, add_creature, copy_sheet
from rules.core.turns.encounters import StartEncounter, start_encounter
from rules.core.turns.initiative import roll_for
from rules.core.words import capital, plural
from rules.dice import MAX_AMOUNT, Formula
from rules.errors import Stale
from rules.fields import Id, Model, Phrase, Prose, Whole, Word
from rules.game import Game
from rules.memory import Slot
from rules.offers import Offer
from rules.rule import Rule
from rules.sheet import Sheet
from rules.state import Creature, Override
from rules.triggers import EncounterEnded

MAX_WAVES = 9
MAX_IN_A_GROUP = 50

rule = Rule()


class Foes(Model):
    sheet: Sheet
    count: Annotated[int, Field(ge=1, le=MAX_IN_A_GROUP), Whole] = 1
    wave: Annotated[int, Field(ge=1, le=MAX_WAVES), Whole] = Field(1, description="Wave 1 enters at once.")
    hidden: bool = False
    rules: Annotated[dict[Word, Override], Field(max_length=100)] = {}


class StartPrepared(Command):
    """Starts an encounter with its foes, all or nothing. One undo takes it back."""

    type: Literal["start_prepared"] = "start_prepared"
    name: Phrase = ""
    notes: Prose = Field("", description="For the GM's log.")
    foes: Annotated[list[Foes], Field(max_length=MAX_CREATURES)] = []
    roll_hit_points: bool = Field(False, description="For each foe whose sheet has `hp_dice`.")
    join: bool = Field(False, description="Adds the foes to the running encounter instead.")


class BringWave(Command):
    """Brings in a wave that `start_prepared` held back. Once the turns have begun, it also rolls its initiative."""

    type: Literal["bring_wave"] = "bring_wave"
    wave: Id | None = Field(None, description="Default: the next.")


class Waiting(Model):
    sheet_key: str
    count: int
    hidden: bool
    rules: dict[str, Override]


class Wave(Model):
    id: str
    title: str
    roll_call: str
    groups: list[Waiting]
    roll_hit_points: bool


class Reserve(Model):
    waves: list[Wave] = []


RESERVE = Slot("waves", Reserve)


@rule.handles(StartPrepared)
def start_prepared(game: Game, command: StartPrepared) -> Result:
    if not command.join:
        start_encounter(game, StartEncounter(name=command.name))
    ids = _enter(game, [foes for foes in command.foes if foes.wave == 1], roll_hit_points=command.roll_hit_points)
    reserve = RESERVE.read(game.table)
    reserve.waves += [_held_back(game, command, number) for number in sorted({f.wave for f in command.foes} - {1})]
    RESERVE.write(game.table, reserve)
    if command.notes:
        game.tell("encounter_notes", f"Your notes: {command.notes}", gm_only=True)
    return {"ids": ids}


def _held_back(game: Game, command: StartPrepared, number: int) -> Wave:
    members = [foes for foes in command.foes if foes.wave == number]
    return Wave(
        id=game.dice.new_id(),
        title=f"wave {number}{f' of {command.name}' if command.join and command.name else ''}",
        roll_call=", ".join(f"{foes.count} × {foes.sheet.name}" for foes in members),
        groups=[
            Waiting(sheet_key=copy_sheet(game, foes.sheet), count=foes.count, hidden=foes.hidden, rules=foes.rules)
            for foes in members
        ],
        roll_hit_points=command.roll_hit_points,
    )


@rule.handles(BringWave)
def bring_wave(game: Game, command: BringWave) -> Result:
    reserve = RESERVE.read(game.table)
    if not (wave := next((wave for wave in reserve.waves if command.wave in (None, wave.id)), None)):
        raise Stale("That wave is no longer waiting.")
    reserve.waves.remove(wave)
    RESERVE.write(game.table, reserve)
    game.tell("wave_arrived", f"{capital(wave.title)} arrives.", gm_only=True)
    sheets = game.rulebook.copied_sheets
    foes = [Foes(sheet=sheets[g.sheet_key], count=g.count, hidden=g.hidden, rules=g.rules) for g in wave.groups]
    return {"ids": _enter(game, foes, roll_hit_points=wave.roll_hit_points)}


def _enter(game: Game, groups: list[Foes], *, roll_hit_points: bool) -> list[str]:
    under_way, ids = game.encounter.round > 0 or game.acting is not None, []
    for foes in groups:
        arriving = AddCreature(sheet=foes.sheet, count=foes.count, hidden=foes.hidden, rules=foes.rules)
        ids += (add_creature(game, arriving) or {})["ids"]
    for creature in (game.creatures[each] for each in ids):
        if roll_hit_points:
            _roll_hit_points(game, creature)
        if under_way:
            roll_for(game, creature)
    return ids


def _roll_hit_points(game: Game, creature: Creature) -> None:
    if creature.sheet.hp_dice and creature.sheet.rank != "minion":
        rolled = game.dice.roll(Formula.parse(creature.sheet.hp_dice))
        creature.sheet = creature.sheet.model_copy(update={"max_hp": min(max(rolled.total, 1), MAX_AMOUNT)})
        creature.sheet_key = copy_sheet(game, creature.sheet)
        text = f"{creature} rolls {plural(rolled.total, 'hit point')}: {rolled}."
        game.tell("hit_points_rolled", text, creature, gm_only=True)


@rule.watches(EncounterEnded)
def dismiss_the_reserve(game: Game, ended: EncounterEnded) -> None:
    RESERVE.clear(game.table)


@rule.gm_offers
def wave_offers(game: Game) -> Iterator[Offer]:
    for wave in RESERVE.read(game.table).waves:
        yield Offer(f"Bring in {wave.title}", {"type": "bring_wave", "wave": wave.id}, note=wave.roll_call)
