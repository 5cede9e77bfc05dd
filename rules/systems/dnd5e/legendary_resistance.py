"""Legendary Resistance: one degree better, chosen after the roll and before its consequences."""

from collections.abc import Iterator

from rules.command import Result
from rules.core import prompts
from rules.core.degrees import Degree, succeeded, words
from rules.core.policies.judging import grading_of
from rules.core.saves.resisting import WAYS_TO_RESIST, WayToResist, conclude
from rules.core.saves.threats import Threat
from rules.fields import Model
from rules.game import Game
from rules.numbers import Quantity, Term
from rules.offers import Input, Offer
from rules.resource import Resource
from rules.rule import PromptKind, Rule
from rules.state import Creature, Prompt
from rules.triggers import Rested

rule = Rule()


def _uses_a_day(game: Game, creature: Creature) -> int:
    printed = Term("Sheet", creature.sheet.legendary_resistances, "base")
    return game.number(Quantity("legendary_resistances", creature), printed).total


USES = rule.keeps(
    Resource("legendary_resistances", "Legendary Resistance", _uses_a_day, _uses_a_day, short="Legendary")
)


class Choice(Model):
    legendary_resistance: bool = True


def _ask(game: Game, threat: Threat, target: Creature, degree: Degree) -> Prompt | None:
    if not _would_help(game, threat, target, degree, grading_of(game, target).one_better(degree)):
        return None
    text = f"{target}’s save{f' against {threat.name}' if threat.name else ''} is a {words(degree)}. Resist?"
    stored = threat.model_dump(mode="json", exclude_defaults=True)
    return prompts.ask(game, CHOICE, target, text, threat=stored, degree=degree)


def _spend(game: Game, creature: Creature, better: Degree) -> None:
    USES.change(game, creature, -1, "Used")
    game.tell(
        "legendary_resistance", f"{creature} uses Legendary Resistance: {words(better)}.", creature, degree=better
    )


_BOX = Input("legendary_resistance", "Legendary Resistance if it fails", "check", default=False, required=False)


@rule.supplies(WAYS_TO_RESIST)
def while_it_has_uses(game: Game, creature: Creature) -> Iterator[WayToResist]:
    if USES.of(game, creature):
        yield WayToResist(_ask, _spend, _BOX)


def _would_help(game: Game, threat: Threat, target: Creature, degree: Degree, better: Degree) -> bool:
    """A failure always has a price, even one that the tracker was not told of."""
    if better == degree or not target.alive:
        return False
    at_stake = threat.harms_at(game, degree, grading_of(game, target)) or threat.results.get(degree)
    return not succeeded(degree) or bool(at_stake) or better in threat.own_results


def _price(game: Game, threat: Threat, target: Creature, degree: Degree) -> str:
    amount = sum(harm.amount for harm in threat.harms_at(game, degree, grading_of(game, target)))
    parts = [words(degree), *([f"{amount} damage"] if threat.damage else [])]
    parts += [each.briefly() for each in threat.results.get(degree, [])]
    return ", ".join(filter(None, [*parts, threat.own_results.get(degree, "").rstrip(".")]))


def _offers(game: Game, prompt: Prompt) -> Iterator[Offer]:
    target, degree = game.creatures[prompt.creature], prompt.data["degree"]
    threat, better = Threat.model_validate(prompt.data["threat"]), grading_of(game, target).one_better(degree)
    left = USES.of(game, target)
    yield Offer(
        "Use Legendary Resistance",
        prompts.answer_command(prompt),
        note=f"Now: {_price(game, threat, target, degree)}. With it: {_price(game, threat, target, better)}. "
        f"{left} left.",
        refusal=None if left else f"{target} has no Legendary Resistance left.",
    )


def _choose(game: Game, prompt: Prompt, choice: Choice) -> Result:
    threat, target = Threat.model_validate(prompt.data["threat"]), game.creatures[prompt.creature]
    result = conclude(game, threat, target, prompt.data["degree"], choice.legendary_resistance)
    if not choice.legendary_resistance:
        game.tell("not_resisted", f"{target} keeps their Legendary Resistance.", target, gm_only=not target.is_open)
    return result


CHOICE = rule.asks(
    PromptKind(
        "legendary-resistance",
        Choice,
        _choose,
        _offers,
        stands=lambda game, prompt: game.creatures[prompt.creature].alive,
        dismissed=lambda game, prompt: _choose(game, prompt, Choice(legendary_resistance=False)),
        dismiss_label="Let the roll stand",
        pressing=True,
    )
)


@rule.on(Rested)
def regain_each_day(game: Game, creature: Creature, rest: Rested) -> None:
    if rest.long:
        USES.refill(game, creature, game.system.rest_name(long=True))
