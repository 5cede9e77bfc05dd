"""Clauses that the engine cannot apply, but that need not stop the rest of their sentence from being read."""

import re

from rules.mechanics.reader.clauses import Clause, Context, effect, unread
from rules.mechanics.reader.predicates.patterns import says


@says(
    r"can't (?:(?:take|use) (?:reactions|(?:immediate|opportunity) (?:actions|attacks))"
    r"|regain hit points|shift|teleport|speak)",
    r"(?:is|are|becomes?) invisible|(?:gains?|has|have) (?:partial |total )?(?:concealment|phasing)",
)
def shown_only(context: Context, found: re.Match[str]) -> Clause:
    """The engine does not enforce it, but can show it for as long as it lasts."""
    return effect(note=f"{found[0].capitalize()}.", by_hand=True)


@says(r"(?:is |are |be )?(?:pushed|pulled|slid|knocked back)(?: back| away)?(?: up to)? \d{1,3} (?:squares?|feet)")
def moved(context: Context, found: re.Match[str]) -> Clause:
    """There is no map, but what follows is as sure as if this had been read."""
    return unread("")
