"""The d20 roll, real or rolled, and its exact odds."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import islice
from typing import TypeVar

from rules.core.degrees import PASS_OR_FAIL, Degree, shifted
from rules.core.effects.active_effects import use_up
from rules.core.policies.amounts import DAMAGE_DICE, HEALING_DICE
from rules.core.policies.rerolls import REROLL, Rerolling
from rules.core.policies.secret_rolls import AUDIENCE
from rules.dice import Formula, Rolled
from rules.engine.reaction_change import OF_A_ROLL, ReactionChange
from rules.game import Game
from rules.numbers import Explained, Number, Quantity, Term, work_out
from rules.secrecy import Secret, veil
from rules.state import Creature
from rules.triggers import Activity, D20Rolled, Judged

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
    happening: D20Rolled | None = None
    shift: int = 0
    """The degrees by which reactions have made its result better."""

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
    changes, tags = _changes_to(game, quantity), quantity.tags | {quantity.name, quantity.key or quantity.name}
    added: list[Term] = []
    for change in (each for each in changes if each.how in ("reroll", "replace")):
        old = total if total is not None else (natural or take or 0) + modifiers.total
        first = natural, total
        natural, total, label, added = _with_another_die(game, quantity, change, first, old, modifiers.total)
        tags |= {"rerolled"}
    added += [
        Term(each.label, each.amount if each.how == "add" else -each.amount, "extra", rule=each.rule)
        for each in changes
        if each.how in ("add", "subtract")
    ]
    if total is None:
        number = with_dice_rolled(game, modifiers, Term(label, natural or take or 0, "base"), *added)
    else:
        number = work_out([Term("Called out", total, "base"), *added], id)
    use_up(game, quantity.subject, modifiers)
    hider, audience = game.ruling(AUDIENCE, quantity)
    game.credit(hider if audience == "gm" else None, "open roll")
    secret, shown = audience == "gm", audience == "everyone" and not quantity.subject.hidden
    game.rolled_in_secret |= secret
    game.trigger(
        rolled := D20Rolled(quantity.subject, quantity.name, natural, number.total, tags, quantity.other, secret)
    )
    shift = sum((each.how == "better") - (each.how == "worse") for each in changes)
    return Roll(natural, number, not secret and (shown or rolls_openly(game, quantity.subject)), secret, rolled, shift)


def _changes_to(game: Game, quantity: Quantity) -> list[ReactionChange]:
    if not game.reaction_changes:
        return []
    roller = quantity.subject
    place = sum(isinstance(each, D20Rolled) and each.creature is roller for each in game.happened)
    own = [each for each in game.reaction_changes if (each.creature, each.roll) == (roller.id, place)]
    return [*game.take_reaction_changes(OF_A_ROLL, roller, quantity.other), *own]


def _with_another_die(
    game: Game, quantity: Quantity, change: ReactionChange, first: tuple[int | None, int | None], old: int, bonus: int
) -> tuple[int | None, int | None, str, list[Term]]:
    """The face and the called-out total that count, what to call the die, and what a rule adds to it."""
    if change.how == "replace":
        return max(1, min(change.amount, 20)), None, f"d20, changed ({change.label})", []
    about = replace(quantity, tags=quantity.tags | {change.remedy})
    rule, ruled = (None, Rerolling(change.keep)) if change.keep else game.ruling(REROLL, about)
    new = change.total if change.total is not None else (change.natural or 0) + bonus
    if ruled.keep == "new" or (new > old if ruled.keep == "higher" else new < old):
        more = ruled.added(change.natural or max(1, new - bonus)) if ruled.added else 0
        game.credit(rule, "reroll", "points", more)
        added = [Term("For a low reroll", more, "extra", rule=rule.id or None)] if rule and more else []
        return change.natural, change.total, f"d20, rolled again ({change.label})", added
    game.credit(rule, "reroll", "points", old - new)
    return *first, f"d20, kept over a reroll of {change.natural or change.total} ({change.label})", []


def judged(game: Game, roll: Roll, degree: Degree, ladder: Sequence[Degree] = PASS_OR_FAIL) -> Degree:
    """The result that stands, once reactions have changed it. `ladder` has those that such a roll can give."""
    degree = shifted(degree, roll.shift, ladder)
    if roll.happening:
        game.trigger(Judged(roll.happening.creature, roll.happening, degree, degree == ladder[-1]))
    return degree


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


def _roll_as_ruled(game: Game, dice: Formula, about: Quantity) -> Rolled:
    """The rules are told which action paid for it, as in `paid with bonus`."""
    spent = (each for each in reversed(game.happened) if isinstance(each, Activity) and each.creature is about.subject)
    about = replace(about, tags=about.tags.union(f"paid with {each.cost}" for each in islice(spent, 1)))
    rule, roller = game.ruling(HEALING_DICE if about.name == "healing" else DAMAGE_DICE, about)
    rolled = roller(game.dice, dice)
    game.credit(rule, f"{about.name} roll", about.name, rolled.total - dice.average)
    return rolled


def dice_term(game: Game, dice: Formula, label: str = "", about: Quantity | None = None) -> Term:
    """The base of an amount. `about` is the `damage` or `healing` that it is, so that a rule can change its dice."""
    rolled = _roll_as_ruled(game, dice, about) if about and dice.groups else game.dice.roll(dice)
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
