"""Turns a document's triggers into reactions to the engine's own."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from rules import triggers as engine
from rules.game import Game
from rules.memory import Tally
from rules.secrecy import veil
from rules.state import Creature
from rules.workshop import outcomes, parts
from rules.workshop.agenda import agenda_of
from rules.workshop.rule import Occasion, WorkshopRule
from rules.workshop.wording import occasion

# These come between the engine's steps, so what they set off is done at once.
_ON_THE_CLOCK: dict[str, type[engine.Trigger]] = {
    "session_starts": engine.SessionStarted,
    "session_ends": engine.SessionEnded,
    "encounter_starts": engine.EncounterStarted,
    "encounter_ends": engine.EncounterEnded,
    "round_starts": engine.RoundStarted,
    "round_ends": engine.RoundEnded,
    "turn_starts": engine.TurnStarted,
    "turn_ends": engine.TurnEnded,
}
_SOURCES: dict[str, type[engine.Trigger]] = {
    **_ON_THE_CLOCK,
    **dict.fromkeys(("rest", "short_rest", "long_rest"), engine.Rested),
    "bloodied": engine.Bloodied,
    "drops": engine.Dropped,
    "dies": engine.Died,
    "defeated": engine.Defeated,
    "critical_hit": engine.Attacked,
    **dict.fromkeys(("natural_1", "natural_20"), engine.D20Rolled),
    **dict.fromkeys(("counter_rises", "counter_falls"), engine.ResourceChanged),
}


def install(rule: WorkshopRule) -> None:
    @rule.watches(engine.TurnStarted)
    def turn_starts(game: Game, started: engine.TurnStarted) -> None:
        outcomes.pay_what_is_owed(game, rule, started.creature)

    @rule.watches(engine.TurnEnded)
    def turn_ends(game: Game, ended: engine.TurnEnded) -> None:
        outcomes.TURN_OVER.add(ended.creature)

    for trigger in rule.document.triggers:
        rule.watches(_SOURCES[trigger.event])(partial(_notice, rule, trigger))

    @rule.watches(engine.Settling)
    def catch_up(game: Game, settling: engine.Settling) -> None:
        agenda = agenda_of(game)
        for trigger in rule.document.triggers:
            if rested := agenda.resting.pop(f"{rule.id}:{trigger.key}", None):
                _set_off(game, rule, trigger, rested)
        if agenda.work_through():
            game.trigger(engine.Settling())


def _notice(rule: WorkshopRule, trigger: parts.Trigger, game: Game, happening: Any) -> None:
    if not _fits(game, rule, trigger, happening) or not _in_its_rounds(game, trigger):
        return
    for_all = isinstance(happening, engine.ForAll)
    them = [
        each for each in happening.concerned if _is_meant(game, rule, trigger, each) and (each.alive or not for_all)
    ]
    if isinstance(happening, engine.Rested):
        agenda_of(game).resting.setdefault(f"{rule.id}:{trigger.key}", []).extend(them)
    elif them or for_all:
        _set_off(game, rule, trigger, them, getattr(happening, "target", None))
        if trigger.event in _ON_THE_CLOCK:
            agenda_of(game).work_through()


def _fits(game: Game, rule: WorkshopRule, trigger: parts.Trigger, happening: engine.Trigger) -> bool:
    match happening:
        case engine.Rested():
            return trigger.event in ("rest", "long_rest" if happening.long else "short_rest")
        case engine.Attacked():
            return happening.outcome == "critical"
        case engine.D20Rolled():
            return trigger.event == f"natural_{happening.natural}" and happening.quantity != "initiative"
        case engine.ResourceChanged(creature=creature, balance=now, change=change):
            if not trigger.counter or happening.resource != rule.counters[trigger.counter].id:
                return False
            value = rule.figure(game, trigger.reaches, creature)
            return now - change < value <= now if trigger.event == "counter_rises" else now - change > value >= now
    return True


def _in_its_rounds(game: Game, trigger: parts.Trigger) -> bool:
    if not trigger.from_round and not trigger.to_round:
        return True
    now = game.table.encounter.round if game.table.encounter else 0
    return (trigger.from_round or 1) <= now <= (trigger.to_round or now)


def _is_meant(game: Game, rule: WorkshopRule, trigger: parts.Trigger, creature: Creature) -> bool:
    if trigger.rank and creature.sheet.rank not in trigger.rank.split("_or_"):
        return False
    match "foe" if trigger.event == "defeated" else trigger.who:
        case "holder":
            return rule.applies(game, creature)
        case "party" | "foe" as side:
            return creature.side == side
    return True


def _set_off(
    game: Game, rule: WorkshopRule, trigger: parts.Trigger, them: Iterable[Creature], target: Creature | None = None
) -> None:
    if trigger.first_in:
        times = Tally(f"{rule.id}:trigger:{trigger.key}", trigger.first_in)
        if trigger.counted == "each":
            them = [each for each in them if times.first_time(each)]
        if not (them if trigger.counted == "each" else times.first_time(game.table)):
            return
    cause = occasion(rule.document, trigger)
    if trigger.counter and rule.counters[trigger.counter].gm_only:
        cause = veil(cause, "something behind the screen")
    happened = Occasion(rule, f"{rule.title}: {cause}", tuple(them), target)
    agenda_of(game).add(happened.reason, partial(outcomes.apply_all, game, happened, trigger.outcomes))
