"""Changes to a card as it was read: what a table adds to it, leaving its riders to the table, and a choice."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Literal, TypeVar

from pydantic import Field

from rules.block import Mechanic, Part
from rules.core.words import capital
from rules.game import Game
from rules.mechanics.language import OutcomeBlock, Outcomes, Them
from rules.mechanics.occasion import Occasion
from rules.mechanics.outcomes.effects import ChangeCondition, GiveEffect
from rules.mechanics.outcomes.questions import Choose, Option, Remind
from rules.mechanics.outcomes.rolls import Attack, Save
from rules.mechanics.summaries import Summary
from rules.mechanics.targets import ME

if TYPE_CHECKING:
    from rules.mechanics.kinds.cards import Card

P = TypeVar("P", bound=Part)
Moment = Literal["hit", "miss", "failure", "critical_failure", "success", "played"]


class Addition(Mechanic):
    """On a power. The rest of its card stays as it is read, so it keeps up with the power's numbers."""

    kind = "addition"
    sentence = "{when}, also {then}[ (aimed at {aim})]"
    choices = {
        "when": {
            "hit": "on a hit",
            "miss": "on a miss",
            "failure": "on a failed save",
            "critical_failure": "on a critically failed save",
            "success": "on a successful save",
            "played": "when it is played",
        },
        "aim": {"enemies": "enemies", "allies": "allies"},
    }
    uses = ("additions",)
    adds_to_the_rest = True

    when: Moment = "hit"
    then: Outcomes = []
    aim: Literal["enemies", "allies"] | None = Field(None, description="For a card that has had no target.")

    def added_to(self, card: "Card") -> "Card":
        if self.when != "played":
            roll = self._roll_in(card)
            then = _rewritten(card.then, lambda each: self._added_to_roll(each) if each is roll else each)
            return card.model_copy(update={"then": then})
        if self.aim and card.aim == "self":
            own = [each.model_copy(update={"whom": ME}) if isinstance(each.whom, Them) else each for each in card.then]
            card = card.model_copy(update={"aim": self.aim, "then": own})
        return card.model_copy(update={"then": [*card.then, *self.then]})

    def _roll_in(self, card: "Card") -> OutcomeBlock | None:
        wanted = Attack if self.when in ("hit", "miss") else Save
        return next((each for outcome in card.then for each in outcome.at_once() if isinstance(each, wanted)), None)

    def _added_to_roll(self, roll: OutcomeBlock) -> OutcomeBlock:
        changes: dict[str, list[OutcomeBlock]] = {self.when: [*getattr(roll, self.when), *self.then]}
        if isinstance(roll, Save) and (
            self.when == "critical_failure" or (self.when == "failure" and roll.critical_failure)
        ):
            changes["critical_failure"] = [*(roll.critical_failure or roll.failure), *self.then]
        return roll.model_copy(update=changes)


def with_additions(card: "Card", additions: Iterable[Mechanic]) -> "Card":
    for each in additions:
        card = each.added_to(card) if isinstance(each, Addition) else card
    return card


def left_to_the_table(game: Game, occasion: Occasion, card: "Card") -> "Card":
    """Its riders become reminders. A card that makes no roll has none: its effect is the card."""

    def reminder(outcome: OutcomeBlock) -> OutcomeBlock:
        if not isinstance(outcome, GiveEffect | ChangeCondition):
            return outcome
        text = Summary(game, occasion).of(outcome)
        return Remind(whom=outcome.whom, only_if=outcome.only_if, text=f"{capital(text)}.")

    return card.model_copy(update={"then": _rewritten(card.then, reminder)}) if card.lead else card


def narrowed(card: "Card", choice: str | None) -> "Card":
    """With only the chosen option, by default the first, so that its roll is the card's first."""

    def chosen(outcome: OutcomeBlock) -> OutcomeBlock:
        if not isinstance(outcome, Choose):
            return outcome
        named = [each for each in outcome.options if not choice or each.name.casefold() == choice.casefold()]
        return outcome.model_copy(update={"options": named[:1]}) if named else outcome

    chooses = any(isinstance(each, Choose) for outcome in card.then for each in outcome.at_once())
    return card.model_copy(update={"then": _rewritten(card.then, chosen)}) if chooses else card


def _rewritten(outcomes: Sequence[OutcomeBlock], change: Callable[[OutcomeBlock], OutcomeBlock]) -> list[OutcomeBlock]:
    def within(part: P) -> P:
        lists = {name: value for name, value in part if isinstance(value, list) and value}
        inner = {name: _rewritten(each, change) for name, each in lists.items() if isinstance(each[0], OutcomeBlock)}
        options = {name: list(map(within, each)) for name, each in lists.items() if isinstance(each[0], Option)}
        return part.model_copy(update=inner | options)

    return [within(change(each)) for each in outcomes]
