"""The actions that move you. Each adds to the turn's movement, which can then be spent in parts."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial

from pydantic import Field

from rules.command import Result
from rules.core import prompts
from rules.core.damage.dealing import Harm, deal
from rules.core.effects import active_effects
from rules.core.effects.active_effects import inflict
from rules.core.effects.conditions import has, tagged
from rules.core.rolls import dice_term
from rules.core.space.movement import SQUARE, speed
from rules.core.space.prone import drop_prone, if_prone, stand, unless_prone
from rules.core.turns.acts import NAMED_ACTIONS, Act, NamedAction
from rules.dice import Formula
from rules.effect import EffectSpec, SimpleEffect
from rules.fields import Count, Model
from rules.game import Game
from rules.memory import Tally
from rules.numbers import HALF, Quantity, Term
from rules.offers import Input, Offer
from rules.optional.modified_actions.declaration import IN_VIEW, bonus_action, rule
from rules.rule import PromptKind
from rules.state import Creature, Prompt
from rules.systems.dnd5e import contests
from rules.systems.dnd5e.basic_actions import MOVING, chosen, gain_movement
from rules.systems.dnd5e.budget import usual_speed
from rules.triggers import TurnEnded

FLOWN = Tally("flown", "own_turn")
AIRBORNE, MOUNTED = "airborne", "mounted"
MAX_FALLING_DICE = 20

_COURSES = {"level": "Level", "up": "Upward", "down": "Straight down", "hover": "Hover", "land": "Fly and land"}
_COURSE = Input("choice", "Course", "choice", _COURSES, default="level")
_SHARE_OF_SPEED = {"up": HALF, "down": Fraction(2), "hover": Fraction(0)}
_HARD = Input("dc", "Athletics DC, if it is hard", "number", required=False)


def _dash_distance(game: Game, creature: Creature) -> int:
    pace = speed(game, creature, "fly") if tagged(game, creature, AIRBORNE) else usual_speed(game, creature)
    return (pace // 2 if has(game, creature, "prone") else pace) * 3 // 2 // SQUARE * SQUARE


def _pace(game: Game, creature: Creature, mode: str) -> int:
    return speed(game, creature, mode) if creature.sheet.speeds.get(mode) else speed(game, creature) // 2


def _go(label: str, feet: int) -> Callable[[Game, Creature, Act], Result]:
    def perform(game: Game, creature: Creature, command: Act) -> Result:
        made = (
            command.dc is None or contests.check(game, creature, ["athletics"], label, command.dc).total >= command.dc
        )
        if made:
            gain_movement(game, creature, feet, label)
        return None if command.dc is None else {"success": made}

    return perform


def _needs(mode: str, game: Game, creature: Creature) -> str | None:
    return if_prone(game, creature) if creature.sheet.speeds.get(mode) else f"{creature} has no {mode} speed."


@rule.modifies("crawling")
def crawl_has_already_halved_it(game: Game, cost: Quantity) -> Iterator[Term]:
    yield Term(rule.title, 1, "override")


def _land(game: Game, creature: Creature) -> None:
    for effect in tagged(game, creature, AIRBORNE):
        active_effects.end(game, creature, effect, quietly=True)


def _fly(game: Game, creature: Creature, command: Act) -> None:
    course = chosen(command, _COURSE)
    feet = int(speed(game, creature, "fly") * _SHARE_OF_SPEED.get(course, 1))
    gain_movement(game, creature, feet, f"Fly ({_COURSES[course].lower()})")
    FLOWN.add(creature)
    _land(game, creature)
    if course != "land":
        in_the_air = SimpleEffect(name="In the air", until="encounter_end", note="Falls after a turn without flying")
        active_effects.give(game, creature, in_the_air, rule=rule, tags=(AIRBORNE,), quietly=True)


def _hovers(creature: Creature) -> bool:
    sheet = creature.sheet
    return (
        "hover" in sheet.speeds or sheet.has_feature("hover") or any(t.name.casefold() == "hover" for t in sheet.traits)
    )


@rule.on(TurnEnded)
def stay_aloft_or_fall(game: Game, creature: Creature, ended: TurnEnded) -> None:
    if tagged(game, creature, AIRBORNE) and not FLOWN.of(creature) and not _hovers(creature):
        prompts.ask_once(game, FALL, creature, f"{creature} did not fly this turn, and falls.")


class Height(Model):
    height: Count = Field(0, description="In feet.")


def _fall(game: Game, prompt: Prompt, answer: Height) -> Result:
    creature, dealt = game.creatures[prompt.creature], 0
    _land(game, creature)
    game.tell(
        "fell", f"{creature} falls{f' {game.rulebook.distance(answer.height)}' if answer.height else ''}.", creature
    )
    if dice := min(answer.height // 10, MAX_FALLING_DICE):
        harm = Harm(int(dice_term(game, Formula(((dice, 6),))).amount), frozenset({"bludgeoning"}))
        dealt = deal(game, creature, [harm], reason="falling")
    if dealt and not has(game, creature, "prone"):
        inflict(game, creature, EffectSpec(condition="prone"), None)
    return {"dealt": dealt}


def _fall_offers(game: Game, prompt: Prompt) -> Iterator[Offer]:
    heights = {str(feet): game.rulebook.distance(feet) for feet in (SQUARE, *range(10, 10 * MAX_FALLING_DICE + 1, 10))}
    note = f"1d6 for each {game.rulebook.distance(10)}."
    yield Offer("Fall", prompts.answer_command(prompt), [Input("height", "From", "choice", heights, "10")], note)


def _still_aloft(game: Game, prompt: Prompt) -> bool:
    return any(AIRBORNE in effect.tags for effect in game.creatures[prompt.creature].effects)


FALL = rule.asks(PromptKind("fall", Height, _fall, _fall_offers, _still_aloft, dismiss_label="Magic holds it up"))


def _mount(game: Game, creature: Creature, command: Act) -> None:
    if not (riding := tagged(game, creature, MOUNTED)):
        active_effects.give(game, creature, SimpleEffect(name="Mounted"), rule=rule, tags=(MOUNTED,))
    for effect in riding:
        active_effects.end(game, creature, effect)


@rule.supplies(NAMED_ACTIONS)
def moves(game: Game, creature: Creature) -> Iterator[NamedAction]:
    far, prone = game.rulebook.distance, bool(has(game, creature, "prone"))
    walk, dash, move = speed(game, creature), _dash_distance(game, creature), partial(bonus_action, tags=MOVING)
    text = f"Walk up to {far(walk)}, in as many parts as you like."
    yield move("stride", "Stride", text, _go("Stride", walk), why_not=partial(_needs, "walk"), in_view=not prone)
    yield NamedAction(
        "dash", "Dash", "action", f"Move up to {far(dash)}.", _go("Dash", dash), tags=MOVING, panel=IN_VIEW
    )
    yield move("stand", "Stand up", "You are no longer prone.", stand, why_not=unless_prone, in_view=prone)
    text = f"Move up to {far(walk // 2)} and stay prone."
    yield move("crawl", "Crawl", text, _go("Crawl", walk // 2), why_not=unless_prone, in_view=prone)
    yield bonus_action("drop-prone", "Drop prone", "You are prone.", drop_prone, why_not=if_prone)
    for mode in ("climb", "swim"):
        feet, label = _pace(game, creature, mode), mode.capitalize()
        text = f"Up to {far(feet)}. Athletics if it is hard, usually at a lower DC with a {mode} speed."
        yield move(mode, label, text, _go(label, feet), inputs=[_HARD], rolls=True)
    feet = speed(game, creature, "burrow")
    text = f"Up to {far(feet)} through loose ground, or through rock if an ability allows it."
    yield move("burrow", "Burrow", text, _go("Burrow", feet), why_not=partial(_needs, "burrow"))
    feet = speed(game, creature, "fly")
    text = f"Up to {far(feet)}. Upward is difficult terrain, straight down costs half, and landing does no harm."
    yield move("fly", "Fly", text, _fly, why_not=partial(_needs, "fly"), inputs=[_COURSE], in_view=feet > 0)
    yield move("mount", "Mount or dismount", "Get on or off an adjacent creature.", _mount)
