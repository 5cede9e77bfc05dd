"""The d20 roll, real or rolled, and its exact odds."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TypeVar

from rules.core.effects.active_effects import use_up
from rules.core.policies.secret_rolls import AUDIENCE
from rules.dice import Formula
from rules.game import Game
from rules.numbers import Explained, Number, Quantity, Term, work_out
from rules.secrecy import Secret, veil
from rules.state import Creature
from rules.triggers import D20Rolled

T = TypeVar("T")

MAX_DICE_IN_ODDS = 60


@dataclass(frozen=True)
class Roll:
    natural: int | None
    """None when only the total was called out, or no die was rolled."""
    number: Number
    is_open: bool
    secret: bool = False
    """Not even its own player sees it."""

    @property
    def total(self) -> int:
        return self.number.total

    @property
    def guarded(self) -> int | Secret:
        """The total, for an event's data."""
        return self.total if self.is_open else Secret(self.total)

    def aside(self, text: str) -> str:
        """Text that gives away the roll."""
        return text if self.is_open else veil(text)

    def explained(self, label: str) -> Explained:
        return self.number.explained(label, secret=not self.is_open)


def rolls_openly(game: Game, creature: Creature) -> bool:
    return creature.is_open or (game.rulebook.open_rolls and not creature.hidden)


def roll_d20(game: Game, quantity: Quantity, *terms: Term, take: int | None = None) -> Roll:
    """A called-out total or face stands for the command's first roll only. `take` stands in for the die."""
    modifiers = game.number(quantity, *terms, *game.roll_terms)
    natural, total, label = game.command.natural, game.command.total, "d20"
    if take is not None:
        natural, total, label = None, None, f"Take {take}"
    elif natural or total is not None:
        call_out(game, None, None)
    else:
        faces = [game.dice.die(20) for _ in range(1 + abs(modifiers.edge))]
        natural = max(faces) if modifiers.edge > 0 else min(faces)
        label = f"d20 ({faces[0]} and {faces[1]})" if modifiers.edge else "d20"
    for reroll in game.take_reaction_changes(("reroll",), quantity.subject, quantity.other):
        natural, total, label = reroll.natural, reroll.total, f"d20, rolled again ({reroll.label})"
    if total is None:
        number = with_dice_rolled(game, modifiers, Term(label, natural or take or 0, "base"))
    else:
        number = Number(total, [Term("Called out", total, "base")])
    use_up(game, quantity.subject, modifiers)
    game.trigger(D20Rolled(quantity.subject, quantity.name, natural, number.total))
    audience = game.policy(AUDIENCE, quantity)
    if audience == "gm":
        game.rolled_in_secret = True
        return Roll(natural, number, is_open=False, secret=True)
    shown = audience == "everyone" and not quantity.subject.hidden
    return Roll(natural, number, shown or rolls_openly(game, quantity.subject))


def skip_d20(game: Game) -> None:
    """For a roll that cannot matter. Its die or total is still its own, and must not pass to the next roll."""
    if game.command.natural or game.command.total is not None:
        call_out(game, None, None)
    else:
        game.dice.die(20)


def call_out(game: Game, total: int | None, natural: int | None) -> None:
    """What the next d20 roll is said to be."""
    game.command = game.command.model_copy(update={"total": total, "natural": natural})


def roll_check(game: Game, creature: Creature, *skills: str) -> tuple[str, Roll]:
    """A check of the best of these skills."""
    skill = max(skills, key=lambda each: game.system.check_bonus(creature, each))
    bonus = Term(skill.capitalize(), game.system.check_bonus(creature, skill), "base")
    return skill, roll_d20(game, Quantity("check", creature, skill), bonus)


def with_dice_rolled(game: Game, number: Number, *base: Term) -> Number:
    """Rolls the terms that are dice, such as a blessing's 1d4."""
    terms = [_rolled(game, term) for term in number.counted]
    result = work_out([*base, *terms], id)
    return replace(result, set_aside=number.set_aside)


def _rolled(game: Game, term: Term) -> Term:
    if not term.dice:
        return term
    rolled = game.dice.roll(term.dice)
    return replace(term, label=f"{term.label}, {rolled}", amount=term.amount + rolled.total, dice=None)


def dice_term(game: Game, dice: Formula, label: str = "") -> Term:
    """The base of an amount of damage or healing."""
    rolled = game.dice.roll(dice)
    return Term(f"{label} {rolled}".strip() if dice.groups else label or "Amount", rolled.total, "base")


def odds(modifiers: Number, judge: Callable[[int, int], T]) -> dict[T, Fraction]:
    """The chance of each thing that `judge(natural, total)` can say. It is empty if the dice are too many to count."""
    dice = _sum(term.dice for term in modifiers.counted if term.dice)
    if sum(abs(count) * sides for count, sides in dice.groups) > MAX_DICE_IN_ODDS:
        return {}
    chances: dict[T, Fraction] = defaultdict(Fraction)
    edge = modifiers.edge
    for extra, chance in dice.chances().items():
        ways: dict[T, int] = defaultdict(int)
        for natural in range(1, 21):
            ways[judge(natural, natural + modifiers.total + extra)] += 20 + edge * (2 * natural - 21)
        for result, count in ways.items():
            chances[result] += Fraction(count, 400) * chance
    return chances


def _sum(formulas: Iterable[Formula]) -> Formula:
    total = Formula()
    for formula in formulas:
        total = Formula(total.groups + formula.groups, total.flat + formula.flat)
    return total
