"""The spell slots that class levels give."""

from collections.abc import Sequence
from dataclasses import dataclass

# For each level of spell, the caster levels at which one more slot comes.
_SLOTS_GAINED = ((1, 1, 2, 3), (3, 3, 4), (5, 5, 6), (7, 8, 9), (9, 10, 18), (11, 19), (13, 20), (15,), (17,))
_PACT_SLOTS_GAINED = (1, 2, 11, 17)


@dataclass(frozen=True)
class Caster:
    level: int
    levels_per_caster_level: int
    casts_from_the_start: bool


def caster_level(casters: Sequence[Caster]) -> int:
    total = 0
    for each in casters:
        divisor = each.levels_per_caster_level
        rounds_up = each.casts_from_the_start or (len(casters) == 1 and each.level >= divisor)
        total += -(-each.level // divisor) if rounds_up else each.level // divisor
    return total


def of_caster_level(level: int) -> dict[str, int]:
    by_level = {str(rank): sum(at <= level for at in gained) for rank, gained in enumerate(_SLOTS_GAINED, start=1)}
    return {rank: count for rank, count in by_level.items() if count}


def pact(warlock_level: int) -> int:
    return sum(at <= warlock_level for at in _PACT_SLOTS_GAINED)
