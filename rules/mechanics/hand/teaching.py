"""“Always do this”: a rider that was typed by hand becomes a part of its power."""

from collections.abc import Iterator
from typing import Literal

from rules.block import Mechanics
from rules.command import ActorCommand
from rules.core.creatures import copy_sheet
from rules.core.effects.active_effects import AddEffect
from rules.core.words import capital
from rules.effect import EffectSpec
from rules.errors import Stale, validate
from rules.fields import Model
from rules.game import Game
from rules.mechanics import carried
from rules.mechanics.kinds.additions import Addition, Moment
from rules.mechanics.language import THEM
from rules.mechanics.occasion import Occasion
from rules.mechanics.outcomes.effects import as_outcomes
from rules.mechanics.outcomes.rolls import Attack, Save
from rules.mechanics.play import CardPlayed
from rules.mechanics.summaries import Summary
from rules.mechanics.targets import ME
from rules.memory import Slot
from rules.offers import Offer
from rules.secrecy import Secret
from rules.sheet import Power
from rules.state import Creature
from rules.triggers import CommandEnded, TurnStarted

MOST_RIDERS = 8
_MOMENTS: dict[str, Moment] = {
    "hit": "hit",
    "critical": "hit",
    "miss": "miss",
    "failure": "failure",
    "critical_failure": "critical_failure",
    "success": "success",
}


class Lesson(Model):
    power: str = ""
    riders: Mechanics = []
    listening: bool = False
    """Nothing but effects has followed the card, so the next effect may be its rider too."""
    moments: dict[str, Moment] = {}
    """How it went for each target."""
    has_no_target: bool = False


LESSON = Slot("lesson", Lesson)


class TeachCard(ActorCommand):
    """Makes the riders that were given by hand, with the actor's last card or just after it, a part of its power."""

    repeatable = False

    type: Literal["teach_card"] = "teach_card"


def _learn(lesson: Lesson, rider: Addition) -> None:
    if rider.then and rider not in lesson.riders and len(lesson.riders) < MOST_RIDERS:
        lesson.riders.append(rider)


@carried.rule.on(CardPlayed)
def note_what_was_typed(game: Game, actor: Creature, played: CardPlayed) -> None:
    playable, command, card = played.playable, played.play.command, played.playable.card
    if playable.is_repeat or not playable.origin.power or not game.rulebook.automatic_riders:
        LESSON.clear(actor)
        return
    lesson = Lesson(power=playable.power.name, listening=True, has_no_target=card.aim == "self")
    for target in command.targets or filter(None, [command.target]):
        result = played.play.results.get(target, {})
        if moment := _MOMENTS.get(result.get("degree") or result.get("outcome") or "") if card.lead else "played":
            lesson.moments[target] = moment
    typed: dict[Moment, list[EffectSpec]] = {"played": command.effects}
    if isinstance(card.lead, Attack):
        typed = {"hit": command.effects, "miss": command.miss_effects}
    elif isinstance(card.lead, Save):
        typed = {
            "failure": command.effects,
            "success": command.success_effects,
            "critical_failure": command.critical_effects,
        }
    for moment, specs in typed.items():
        _learn(lesson, Addition(when=moment, then=as_outcomes(filter(_is_general, specs))))
    LESSON.write(actor, lesson)


def _is_general(spec: EffectSpec) -> bool:
    return not any(each.against for each in spec.modifiers)


@carried.rule.watches(CommandEnded)
def note_what_follows(game: Game, trigger: CommandEnded) -> None:
    just_played = {each.creature for each in game.happened if isinstance(each, CardPlayed)}
    for actor in game.creatures.values():
        if actor in just_played or "listening" not in (actor.slot(LESSON.key) or ()):
            continue
        lesson = LESSON.read(actor)
        if not isinstance(command := game.command, AddEffect):
            lesson = Lesson(power=lesson.power, riders=lesson.riders) if lesson.riders else Lesson()
        elif game.sender.controls(actor) and command.source in (None, actor.id) and _is_general(command):
            for target in command.affected(game):
                if rider := _as_rider(lesson, actor, target, command):
                    _learn(lesson, rider)
        LESSON.write(actor, lesson)


def _as_rider(lesson: Lesson, actor: Creature, target: Creature, command: AddEffect) -> Addition | None:
    (effect,) = as_outcomes([EffectSpec(**{name: getattr(command, name) for name in EffectSpec.model_fields})])
    if target.id in lesson.moments and not lesson.has_no_target:
        return Addition(when=lesson.moments[target.id], then=[effect])
    if target is actor:
        mine = effect.model_copy(update={"whom": THEM if lesson.has_no_target else ME})
        return Addition(when="hit" if "hit" in lesson.moments.values() else "played", then=[mine])
    if lesson.has_no_target:
        return Addition(when="played", then=[effect], aim="allies" if target.is_ally_of(actor) else "enemies")
    return None


@carried.rule.on(TurnStarted)
def let_it_go(game: Game, creature: Creature, started: TurnStarted) -> None:
    LESSON.clear(creature)


def _new_riders(actor: Creature) -> tuple[Power | None, list[Addition]]:
    lesson = LESSON.read(actor)
    power = actor.sheet.power(lesson.power) if lesson.riders and not actor.shape else None
    return power, [
        each for each in lesson.riders if isinstance(each, Addition) and power and each not in power.mechanics
    ]


def _in_words(game: Game, actor: Creature, power: Power, riders: list[Addition]) -> str:
    summary = Summary(game, Occasion(power.name, actor))
    return "; ".join(f"{Addition.choices['when'][each.when]}, {summary.all_of(each.then)}" for each in riders)


@carried.rule.handles(TeachCard)
def teach_card(game: Game, command: TeachCard) -> None:
    """The event carries the power's mechanics before and after, for whoever stores sheets to apply and to undo."""
    actor = game.creature(command.actor)
    power, riders = _new_riders(actor)
    if not power or not riders:
        raise Stale("There is nothing to teach. Type the rider with the card, and then try again.")
    taught = validate(Power, dict(power.model_dump(exclude_defaults=True), mechanics=[*power.mechanics, *riders]))
    for each in [] if actor.is_character else game.creatures.values():
        if not each.is_character and each.sheet.name == actor.sheet.name and power in each.sheet.powers:
            each.sheet = each.sheet.model_copy(
                update={"powers": [taught if p == power else p for p in each.sheet.powers]}
            )
            each.sheet_key = copy_sheet(game, each.sheet)
    LESSON.clear(actor)
    game.tell(
        "card_taught",
        f"From now on, {actor}’s {power.name} does this too: {_in_words(game, actor, power, riders)}.",
        actor,
        gm_only=not actor.is_open,
        foe=Secret(None if actor.is_character else actor.sheet.name),
        power=Secret(power.name),
        mechanics=Secret([each.stored() for each in taught.mechanics]),
        mechanics_before=Secret([each.stored() for each in power.mechanics]),
    )


def offers(game: Game, actor: Creature) -> Iterator[tuple[str, Offer]]:
    """The “Always do this” button, with the name of its card."""
    power, riders = _new_riders(actor) if LESSON.is_kept_by(actor) else (None, [])
    if power and riders:
        words = _in_words(game, actor, power, riders)
        command = {"type": "teach_card", "actor": actor.id}
        yield power.name, Offer("Always do this", command, note=f"{capital(words)}.")
