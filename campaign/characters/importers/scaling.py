"""A spell's dice at each higher level, in the form of `Power.scaling`."""

from collections import Counter
from collections.abc import Mapping, Sequence

from rules.dice import Formula


def raised(base: str, step: str | None, times: int) -> str:
    """“2d6” and three steps of “1d6” are “5d6”."""
    start, more = Formula.parse(base), Formula.parse(step or 0)
    counts: Counter[int] = Counter()
    for formula, repeats in ((start, 1), (more, times)):
        for count, sides in formula.groups:
            counts[sides] += count * repeats
    groups = tuple((count, sides) for sides, count in counts.items() if count)
    return str(Formula(groups, start.flat + more.flat * times))


def in_steps(
    base: Sequence[str], steps: Sequence[str | None], level: int, every: int, highest: int
) -> dict[str, list[str]]:
    """Each part of `base` grows by its step, `every` so many levels above `level`."""
    if not any(steps):
        return {}
    return {
        str(at): [raised(dice, step, times) for dice, step in zip(base, steps, strict=True)]
        for times, at in enumerate(range(level + every, highest + 1, every), start=1)
    }


def dice_at(level: int, scaling: Mapping[str, list[str]]) -> list[str] | None:
    reached = [int(at) for at in scaling if at.isdecimal() and int(at) <= level]
    return scaling[str(max(reached))] if reached else None
