"""Persistent damage: taken as the turn ends, then a flat check to be rid of it."""

from collections.abc import Callable, Iterator

from rules.command import Result
from rules.core import prompts
from rules.core.damage.dealing import Harm, deal, known_types
from rules.core.degrees import succeeded
from rules.core.effects import active_effects
from rules.core.prompts import NoChoice
from rules.core.rolls import dice_term
from rules.core.turns.acts import NAMED_ACTIONS, Act, NamedAction
from rules.dice import Formula
from rules.effect import Effect
from rules.errors import Refusal
from rules.game import Game
from rules.memory import Tally
from rules.offers import Input, Offer
from rules.rule import PromptKind, Rule
from rules.state import Creature, Prompt
from rules.systems.pf2e.checks import flat_check, flat_odds, judged

DC, HELPED_DC = 15, 10

TAKEN = Tally("persistent_damage_taken", "own_turn")
"""Delaying takes it at once, and the resumed turn is the same turn."""

rule = Rule()


def _by_type(game: Game, creature: Creature) -> dict[frozenset[str], list[tuple[Effect, Formula]]]:
    """The highest of each type comes first."""
    found: dict[frozenset[str], list[tuple[Effect, Formula]]] = {}
    for effect in game.effects(creature):
        if ongoing := effect.ongoing:
            found.setdefault(known_types(game, ongoing.damage_types), []).append(
                (effect, Formula.parse(ongoing.amount))
            )
    for same in found.values():
        same.sort(key=lambda each: (each[1].average, each[1].maximum), reverse=True)
    return found


def take(game: Game, creature: Creature) -> None:
    if not creature.alive or not TAKEN.first_time(creature) or not (kinds := _by_type(game, creature)):
        return
    rolled = {types: game.sum([dice_term(game, same[0][1])]) for types, same in kinds.items()}
    harms = [Harm(max(0, number.total), types) for types, number in rolled.items()]
    numbers = [number.explained("Persistent damage") for number in rolled.values()]
    deal(game, creature, harms, reason="Persistent damage", numbers=numbers)
    _ask_for_checks(game, creature, DC, prompts.ask_once)


def _ask_for_checks(game: Game, creature: Creature, dc: int, ask: Callable[..., object] = prompts.ask) -> None:
    for (effect, _), *_ in _by_type(game, creature).values():
        ask(game, FLAT_CHECK, creature, f"Flat check, DC {dc}, to end {effect.name}.", effect=effect.id, dc=dc)


def _ended_by(game: Game, prompt: Prompt) -> list[Effect]:
    """One check ends all persistent damage of a type."""
    creature = game.creatures[prompt.creature]
    groups = ([effect for effect, _ in same] for same in _by_type(game, creature).values())
    return next((group for group in groups if any(each.id == prompt.data["effect"] for each in group)), [])


def _resolve(game: Game, prompt: Prompt, answer: NoChoice) -> Result:
    creature, roll = game.creatures[prompt.creature], flat_check(game, game.creatures[prompt.creature])
    success = succeeded(judged(game, creature, "flat check", roll, prompt.data["dc"]))
    for effect in _ended_by(game, prompt) if success else ():
        active_effects.end(game, creature, effect)
    return {"total": roll.total, "success": success}


def _offers(game: Game, prompt: Prompt) -> Iterator[Offer]:
    yield Offer("Roll", prompts.answer_command(prompt), rolls=True, odds=flat_odds(prompt.data["dc"]))


def _stands(game: Game, prompt: Prompt) -> bool:
    return game.creatures[prompt.creature].alive and bool(_ended_by(game, prompt))


FLAT_CHECK = rule.asks(PromptKind("save", NoChoice, _resolve, _offers, _stands, routine=True))


def _assist(game: Game, actor: Creature, command: Act) -> Result:
    target = command.aimed_at(game)
    if not _by_type(game, target):
        raise Refusal(f"{target} has no persistent damage.")
    game.tell("acted", f"{actor} helps {target} against persistent damage.", actor, action=command.action)
    _ask_for_checks(game, target, HELPED_DC if command.choice == "apt" else DC)
    return None


_ASSIST = NamedAction(
    "assist-recovery",
    "Assist recovery",
    "action",
    "Gives an extra flat check against persistent damage.",
    _assist,
    count=2,
    tags=frozenset({"manipulate"}),
    inputs=(
        Input("target", "Who", "creature", aimed_at="allies"),
        Input("choice", "Help", "choice", {"plain": f"Ordinary, DC {DC}", "apt": f"Apt, DC {HELPED_DC}"}, "plain"),
    ),
)


@rule.supplies(NAMED_ACTIONS)
def assisted_recovery(game: Game, creature: Creature) -> Iterator[NamedAction]:
    yield _ASSIST
