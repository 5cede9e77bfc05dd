"""The damage, healing, rests and death saves of one log entry, as steps that a creature can go through again."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from rules.core.corrections.lines import HEALS_BY_ITSELF, Line, facts
from rules.core.damage import health
from rules.core.damage.aftermath import Cause
from rules.core.damage.dealing import Harm, after_resistance, give_temp_hp, land
from rules.core.damage.death_saves import DeathSave
from rules.core.effects import active_effects
from rules.engine.dispatch import run
from rules.engine.past import Record
from rules.events import Event
from rules.game import Game
from rules.state import Creature
from rules.system import Blow
from rules.triggers import Rested


@dataclass(frozen=True)
class Struck:
    dealt: int
    damage_types: frozenset[str]
    causes: Sequence[Cause]


Step = Callable[[Game, Creature], Struck | None]


def steps(game: Game, record: Record, creature: Creature, fixed: list[Line] | None) -> Iterator[tuple[int, Step]]:
    """Each with its event's place in the entry. `fixed` is how the entry's lines now stand."""
    lines = iter(fixed or ())
    heals_by_itself = any(event.type in HEALS_BY_ITSELF for event in record.events)
    for place, event in enumerate(record.events):
        data, line = facts(event), next(lines, None) if fixed and event.type == fixed[0].kind else None
        if event.type == "rested" and _takes_the_rest(record, event, creature):
            yield place, partial(_rest, data["kind"] == "long")
        elif event.type == "encounter_ended":
            yield place, _get_up
        elif (line.creature if line else data.get("creature")) != creature.id:
            continue
        elif event.type == "damaged":
            yield place, partial(_suffer, record, place, line)
        elif event.type == "healed" and (not heals_by_itself or event.rule):
            yield place, partial(_heal, line.amount if line else data["rolled"])
        elif event.type == "temp_hp" and (offered := data.get("offered", data.get("amount"))) is not None:
            yield place, partial(give_temp_hp, amount=offered, replace=record.command.get("replace", False))
        elif event.type == "edited" and record.command.get("hp"):
            yield place, partial(_set_hp, record.command["hp"])
        elif is_death_save(game, event):
            yield place, partial(_roll_again, data["total"], data.get("natural", record.command.get("natural")))


def is_death_save(game: Game, event: Event) -> bool:
    return any(number.label == game.system.death_save_name for number in event.numbers)


def _takes_the_rest(record: Record, rest: Event, creature: Creature) -> bool:
    everyone = record.command["type"] == "rest" and record.command.get("characters") is None
    named = (creature.id if creature.is_character else creature.controller) in facts(rest)["characters"]
    return creature.outlasts_the_fight and (everyone or named)


def _rest(long: bool, game: Game, creature: Creature) -> None:
    if creature.alive and game.system.gains_from_rest(game, creature, long):
        game.trigger(Rested(creature, long))


def _get_up(game: Game, creature: Creature) -> None:
    active_effects.end_condition(game, creature, "prone")


def _suffer(record: Record, place: int, line: Line | None, game: Game, creature: Creature) -> Struck:
    data = _version_1_flags(record, place) | facts(record.events[place])
    dealt, types, tags = data["amount"], frozenset(data.get("damage_types", ())), frozenset(data.get("tags", ()))
    if line and (line.creature, line.amount) != (data["creature"], data["rolled"]):
        source = game.creatures.get(data.get("source", ""))
        dealt, _ = after_resistance(game, creature, [Harm(line.amount, types)], source, tags)
    blow = Blow(dealt, 0, data["critical"], data["knock_out"], tags=tags | types)
    return Struck(dealt, types, list(land(game, creature, dealt, types, blow)))


def _version_1_flags(record: Record, place: int) -> dict[str, bool]:
    """Whether a blow was critical or knocked out, for a version 1 log, which did not store that with the damage."""
    attacks = [facts(event) for event in record.events[:place] if event.type == "attacked"]
    target = facts(record.events[place])["creature"]
    critical = any((each["creature"], each["outcome"]) == (target, "critical") for each in attacks)
    return {"critical": record.command.get("critical", critical), "knock_out": record.command.get("knock_out", False)}


def _heal(amount: int, game: Game, creature: Creature) -> None:
    if creature.alive:
        health.heal(game, creature, amount)


def _set_hp(points: int, game: Game, creature: Creature) -> None:
    if creature.state == "up":
        health.set_hp(game, creature, points)


def _roll_again(total: int, natural: int | None, game: Game, creature: Creature) -> None:
    if creature.state == "dying":
        run(game, DeathSave.model_construct(actor=creature.id, total=total, natural=natural, overrule=True))
