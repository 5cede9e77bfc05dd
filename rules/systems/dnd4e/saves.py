"""Saving throws against effects that a save ends."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Literal

from rules.command import Command
from rules.core import prompts
from rules.core.degrees import pass_or_fail, succeeded
from rules.core.effects import active_effects
from rules.core.prompts import NoChoice
from rules.core.rolls import Roll, judged, odds, roll_d20
from rules.core.turns.acts import action_panel
from rules.effect import Effect
from rules.errors import Refusal
from rules.fields import Bonus, Id
from rules.game import Game
from rules.numbers import Number, Quantity, Term
from rules.offers import Chance, Forecast, Input, Offer, Panel
from rules.rule import PANELS, PromptKind, Rule
from rules.state import Creature, Prompt

SAVE_DC = 10
BONUS_BY_RANK = {"elite": 2, "solo": 5}

rule = Rule()


class GrantSave(Command):
    """Grants a saving throw against one effect now."""

    type: Literal["grant_save"] = "grant_save"
    effect: Id
    bonus: Bonus = 0

    def authorize(self, game: Game) -> None:
        self.affected(game)

    def affected(self, game: Game) -> list[Creature]:
        return [active_effects.find_effect(game, self.effect)[0]]


def _bonuses(creature: Creature, key: str, granted: int) -> list[Term]:
    sheet = creature.sheet
    own = BONUS_BY_RANK.get(sheet.rank, 0) if sheet.save_bonus is None else sheet.save_bonus
    bonuses = {
        "Save bonus": own,
        "Death save bonus": sheet.death_save_bonus if key == "death" else 0,
        "Granted": granted,
    }
    return [Term(label, amount) for label, amount in bonuses.items() if amount]


def _quantity(creature: Creature, key: str) -> Quantity:
    return Quantity("save", creature, key, tags=frozenset({key} if key else ()))


def save_modifiers(game: Game, creature: Creature, key: str = "", granted: int = 0) -> Number:
    return game.number(_quantity(creature, key), *_bonuses(creature, key, granted))


def roll_save(game: Game, creature: Creature, key: str = "", granted: int = 0) -> Roll:
    return roll_d20(game, _quantity(creature, key), *_bonuses(creature, key, granted))


def _alike(one: Effect, other: Effect) -> bool:
    parts = ("name", "conditions", "ongoing", "modifiers", "mechanics")
    return all(getattr(one, part) == getattr(other, part) for part in parts)


def ended_by_a_save(game: Game, creature: Creature) -> list[Effect]:
    """Identical effects take one save, so only the first of them is listed."""
    every = [effect for effect in game.effects(creature) if effect.until == "save_ends"]
    return [effect for index, effect in enumerate(every) if not any(_alike(effect, each) for each in every[:index])]


def ask_for_saves(game: Game, creature: Creature) -> None:
    asked = {prompt.data["effect"] for prompt in prompts.open_prompts(game, SAVE, creature) if prompt.data["regular"]}
    for effect in ended_by_a_save(game, creature):
        if effect.id not in asked:
            ask_for_save(game, creature, effect, regular=True)


def ask_for_save(game: Game, creature: Creature, effect: Effect, *, regular: bool = False, bonus: int = 0) -> None:
    text = f"{creature} saves against {effect.name}."
    prompts.ask(game, SAVE, creature, text, effect=effect.id, name=effect.name, regular=regular, bonus=bonus)


@rule.handles(GrantSave)
def grant_save(game: Game, command: GrantSave) -> None:
    bearer, effect = active_effects.find_effect(game, command.effect)
    if effect.until != "save_ends":
        raise Refusal(f"A save does not end {effect.name}.")
    ask_for_save(game, bearer, effect, bonus=command.bonus)
    game.tell("save_granted", f"{bearer} is granted a save against {effect.name}.", bearer)


def _save(game: Game, prompt: Prompt, answer: NoChoice) -> dict[str, int | bool]:
    creature, effect = game.creatures[prompt.creature], prompts.effect_of(game, prompt)
    if not effect:
        raise Refusal("That effect has already ended.")
    roll = roll_save(game, creature, granted=prompt.data["bonus"])
    saved = succeeded(judged(game, roll, pass_or_fail(roll.natural, roll.total, SAVE_DC)))
    text = f"{creature} {'saves' if saved else 'fails to save'} against {effect.name}{roll.aside(f': {roll.total}')}."
    game.tell("saved", text, creature, numbers=[roll.explained("Save")], total=roll.guarded, success=saved)
    for each in [each for each in game.effects(creature) if each.until == "save_ends" and _alike(each, effect)]:
        sequel = each.aftereffect if saved else each.first_failed_save if prompt.data["regular"] else None
        if saved or sequel:
            active_effects.end(game, creature, each, quietly=saved)
        if sequel:
            active_effects.give(game, creature, sequel, game.creatures.get(each.source or "") or creature)
    return {"total": roll.total, "success": saved}


def _offers(game: Game, prompt: Prompt) -> Iterator[Offer]:
    yield save_offer(game, prompt, prompt.data["bonus"])


def save_offer(game: Game, prompt: Prompt, granted: int) -> Offer:
    modifiers = save_modifiers(game, game.creatures[prompt.creature], granted=granted)
    chances = odds(modifiers, lambda natural, total: total >= SAVE_DC)
    return Offer(
        "Roll the save",
        prompts.answer_command(prompt),
        note=f"{modifiers.total:+}, needs {SAVE_DC}",
        rolls=True,
        odds=[Forecast([Chance("Save", chances.get(True, Fraction(0)))])] if chances else [],
        numbers=[modifiers.explained("Save bonus")],
    )


SAVE = rule.asks(PromptKind("save", NoChoice, _save, _offers, stands=prompts.effect_lasts, routine=True))


@rule.supplies(PANELS)
def granting(game: Game, creature: Creature) -> Iterator[Panel]:
    allies = [each for each in game.creatures.values() if each.is_ally_of(creature) and game.sender.sees(each)]
    choices = {effect.id: f"{each.name}: {effect.name}" for each in allies for effect in ended_by_a_save(game, each)}
    if choices:
        inputs = [Input("effect", "Against", "choice", choices), Input("bonus", "Bonus", "number", default=0)]
        yield action_panel(Offer("Grant a save", {"type": "grant_save"}, inputs, note="When a power allows one."))
