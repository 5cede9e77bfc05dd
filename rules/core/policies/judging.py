"""How a d20 roll is judged against its target number."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from fractions import Fraction

from rules.core.degrees import DEGREES, Degree, Grading, four_degrees, pass_or_fail
from rules.game import Game
from rules.numbers import Quantity
from rules.policy import Choice, Policy
from rules.state import Creature
from rules.system import AttackOutcome

AttackJudge = Callable[[int | None, int, int], AttackOutcome]
CheckJudge = Callable[[int | None, int, int], str]


def attack_by_degrees(natural: int | None, total: int, defense: int) -> AttackOutcome:
    degree = four_degrees(natural, total, defense)
    return "critical" if degree == "critical_success" else "hit" if degree == "success" else "miss"


def critical_from(least: int) -> AttackJudge:
    def judge(natural: int | None, total: int, defense: int) -> AttackOutcome:
        if natural and natural >= least:
            return "critical"
        return "hit" if natural != 1 and total >= defense else "miss"

    return judge


def _never_critical(natural: int | None, total: int, defense: int) -> AttackOutcome:
    return "miss" if critical_from(20)(natural, total, defense) == "miss" else "hit"


def _naturals_decide(natural: int | None, total: int, dc: int) -> Degree:
    return "success" if natural == 20 else "failure" if natural == 1 else pass_or_fail(natural, total, dc)


_BY_TEN = "is critical at 10 over or under, with a natural 20 a degree better and a 1 a degree worse"
_BY_TOTAL = "succeeds or fails by its total alone"
_BY_NATURALS = "always succeeds on a natural 20, and always fails on a 1"

_ATTACKS: dict[str, Choice[AttackJudge]] = {
    "critical_on_20": Choice("is a critical hit on a natural 20 only", critical_from(20)),
    "critical_from_19": Choice("is a critical hit on a natural 19 or 20", critical_from(19)),
    "critical_from_18": Choice("is a critical hit on a natural 18 to 20", critical_from(18)),
    "critical_from": Choice("is a critical hit on a natural roll of at least", for_number=critical_from),
    "four_degrees": Choice(_BY_TEN, attack_by_degrees),
    "never_critical": Choice("is never a critical hit", _never_critical),
}
_SAVES = {
    "by_total": Choice(_BY_TOTAL, Grading()),
    "naturals_decide": Choice(_BY_NATURALS, Grading(_naturals_decide)),
    "four_degrees": Choice(_BY_TEN, Grading(four_degrees, DEGREES, Fraction(2))),
}
_CHECKS: dict[str, Choice[CheckJudge]] = {
    "by_total": Choice(_BY_TOTAL, pass_or_fail),
    "naturals_decide": Choice(_BY_NATURALS, _naturals_decide),
    "four_degrees": Choice(_BY_TEN, four_degrees),
}

ATTACKS: Policy[AttackJudge] = Policy(
    "judging_attacks", "An attack roll", lambda system: system.attack_outcome, lambda system: _ATTACKS
)
SAVES = Policy(
    "judging_saves",
    "A saving throw",
    lambda system: _SAVES["by_total"].at(),
    lambda system: _SAVES if not system or system.saves else {},
)
CHECKS: Policy[CheckJudge] = Policy(
    "judging_checks", "A check", lambda system: system.check_degree, lambda system: _CHECKS
)


def grading_of(game: Game, creature: Creature) -> Grading:
    return game.policy(SAVES, Quantity("save", creature))


def credit_for_grading(game: Game, creature: Creature) -> AbstractContextManager[None]:
    return game.crediting(SAVES, Quantity("save", creature))
