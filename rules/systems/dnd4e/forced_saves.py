"""A saving throw with outcomes of its own. This game's saves have no ability and no DC."""

from collections.abc import Iterator

from rules.command import Result
from rules.core import prompts
from rules.core.degrees import pass_or_fail, succeeded
from rules.core.rolls import judged
from rules.game import Game
from rules.mechanics.formulas import HowMuch
from rules.mechanics.language import OutcomeBlock, Outcomes, run
from rules.mechanics.occasion import Occasion, StoredOccasion
from rules.offers import Offer
from rules.rule import PromptKind
from rules.state import Creature, Prompt
from rules.systems.dnd4e import saves


class SavingThrow(OutcomeBlock):
    """Players roll their own, from a prompt."""

    kind = "saving_throw"
    sentence = "{whom} makes a saving throw[, adding {bonus}][; on a failure, {failure}][; on a success, {success}]"

    bonus: HowMuch = 0
    failure: Outcomes = []
    success: Outcomes = []

    def apply(self, game: Game, occasion: Occasion, recipient: Creature) -> None:
        if not (recipient.is_character or recipient.controller):
            self.roll(game, occasion, recipient)
            return
        text, stored = f"{recipient} saves against {occasion.title}.", StoredOccasion.of(occasion).model_dump()
        game.tell("save_asked", f"{recipient} must save against {occasion.title}.", recipient)
        prompts.ask(game, ASKED, recipient, text, save=self.model_dump(mode="json", exclude_defaults=True), on=stored)

    def roll(self, game: Game, occasion: Occasion, creature: Creature) -> Result:
        roll = saves.roll_save(game, creature, granted=occasion.number(game, self.bonus, creature))
        degree = judged(game, roll, pass_or_fail(roll.natural, roll.total, saves.SAVE_DC))
        saved = succeeded(degree)
        verb = "saves" if saved else "fails to save"
        text = f"{creature} {verb} against {occasion.title}{roll.aside(f': {roll.total}')}."
        game.tell("saved", text, creature, numbers=[roll.explained("Save")], total=roll.guarded, success=saved)
        run(game, occasion.after_roll(creature, degree), self.success if saved else self.failure)
        return {"total": roll.total, "success": saved}


def _waiting(game: Game, prompt: Prompt) -> tuple[SavingThrow, Occasion, Creature]:
    creature = game.creatures[prompt.creature]
    return SavingThrow(**prompt.data["save"]), StoredOccasion(**prompt.data["on"]).restored(game, creature), creature


def _answer(game: Game, prompt: Prompt, answer: prompts.NoChoice) -> Result:
    save, occasion, creature = _waiting(game, prompt)
    return save.roll(game, occasion, creature)


def _offers(game: Game, prompt: Prompt) -> Iterator[Offer]:
    save, occasion, creature = _waiting(game, prompt)
    yield saves.save_offer(game, prompt, occasion.number(game, save.bonus, creature))


ASKED = saves.rule.asks(
    PromptKind("saving-throw", prompts.NoChoice, _answer, _offers, lambda game, p: game.creatures[p.creature].alive)
)
