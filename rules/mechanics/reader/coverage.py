"""How many of a file's cards do what they say, for the import preview."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from rules.core.words import plural
from rules.mechanics import by_name
from rules.mechanics.reader.reading import Verdict, prose_of, read
from rules.mechanics.sources import Wanted
from rules.sheet import Power, Sheet
from rules.system import System

MOST_PROSE = 50_000
"""In characters. Cards beyond it are read when they are first played."""
_LEAST_PROSE = 100


@dataclass(frozen=True)
class Coverage:
    counts: Counter[Verdict]
    is_whole: bool = True

    def __str__(self) -> str:
        counts, total = self.counts, self.counts.total()
        cards = f"{'Of' if self.is_whole else 'Of the first'} {plural(total, 'card')}"
        told = f"{counts['full']:,} read in full, {counts['part']:,} in part and {counts['none']:,} not at all"
        rest = " What is not read stays on its card, for the table." if total > counts["full"] else ""
        return f"{cards}, {told}.{rest}" if total else ""


def verdict(system: System, edition: str, power: Power, sheet: Sheet | None = None) -> Verdict:
    """What is taught or known by name counts as read."""
    if any(not each.adds_to_the_rest for each in power.mechanics):
        return "full"
    if (found := by_name.match(Wanted(system, edition, power.name, power, sheet))) and found.known.mechanics:
        return "part" if found.known.left else "full"
    return read(system, power, sheet).verdict


def coverage(system: System, edition: str, things: Iterable[Sheet | Power]) -> Coverage:
    counts, spent = Counter[Verdict](), 0
    for thing in things:
        sheet = thing if isinstance(thing, Sheet) else None
        for power in thing.powers if isinstance(thing, Sheet) else [thing]:
            spent += max(len(prose_of(power)), _LEAST_PROSE)
            if spent > MOST_PROSE:
                return Coverage(counts, is_whole=False)
            counts[verdict(system, edition, power, sheet)] += 1
    return Coverage(counts)
