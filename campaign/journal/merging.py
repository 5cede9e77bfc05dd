"""Combining two people's edits of the same text."""

from difflib import SequenceMatcher
from typing import NamedTuple

MAX_LINES = 3000


class Change(NamedTuple):
    start: int
    end: int
    lines: list[str]


class Merged(NamedTuple):
    text: str
    clashed: bool


def _changes(base: list[str], edited: list[str]) -> list[Change]:
    if max(len(base), len(edited)) > MAX_LINES:  # Comparing is quadratic, so call it a rewrite.
        return [Change(0, len(base), edited)]
    steps = SequenceMatcher(None, base, edited).get_opcodes()
    return [Change(start, end, edited[first:last]) for kind, start, end, first, last in steps if kind != "equal"]


def merge(base: str, theirs: str, mine: str) -> Merged:
    """Both edits of `base`, line by line. Where both changed the same lines, both versions are kept, theirs first."""
    if theirs in (base, mine):
        return Merged(mine, clashed=False)
    if mine == base:
        return Merged(theirs, clashed=False)
    original = base.splitlines()
    changes = _changes(original, theirs.splitlines())
    changes += [change for change in _changes(original, mine.splitlines()) if change not in changes]
    lines: list[str] = []
    reached, clashed = 0, False
    for change in sorted(changes, key=lambda change: (change.start, change.end)):
        clashed |= change.start < reached
        lines += original[reached : change.start] + change.lines
        reached = max(reached, change.end)
    return Merged("\n".join(lines + original[reached:]), clashed)
