"""Degrees of success, and how much of an effect each lets through."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

Degree = Literal["critical_failure", "failure", "success", "critical_success"]
DEGREES: tuple[Degree, ...] = ("critical_failure", "failure", "success", "critical_success")
PASS_OR_FAIL = DEGREES[1:3]


def words(degree: Degree) -> str:
    return degree.replace("_", " ")


def succeeded(degree: Degree) -> bool:
    return degree in ("success", "critical_success")


def pass_or_fail(natural: int | None, total: int, dc: int) -> Degree:
    return "success" if total >= dc else "failure"


def four_degrees(natural: int | None, total: int, dc: int) -> Degree:
    """Ten over or under is critical. Then a natural 20 is one degree better, and a natural 1 one worse."""
    rung = (total > dc - 10) + (total >= dc) + (total >= dc + 10) + (natural == 20) - (natural == 1)
    return DEGREES[max(0, min(rung, len(DEGREES) - 1))]


def shifted(degree: Degree, steps: int, ladder: Sequence[Degree]) -> Degree:
    """Improves the degree by that many steps. A negative number worsens it."""
    for _ in range(min(abs(steps), len(DEGREES))):
        beyond = DEGREES[DEGREES.index(degree) + 1 :] if steps > 0 else DEGREES[: DEGREES.index(degree)][::-1]
        degree = next((each for each in beyond if each in ladder), degree)
    return degree


@dataclass(frozen=True)
class Grading:
    """How one creature's saving throws are read."""

    degree: Callable[[int | None, int, int], Degree] = pass_or_fail
    degrees: tuple[Degree, ...] = ("failure", "success")
    """The degrees that a roll can have, worst first."""
    critical_failure_share: Fraction = Fraction(1)
    failure_is_a_critical_hit: bool = False
    """Damage from a critical failure counts as a critical hit for dying."""
    own_results_replace: bool = True
    """An ability's own critical result replaces the usual one, rather than adding to it."""

    def one_better(self, degree: Degree) -> Degree:
        return shifted(degree, 1, self.degrees)
