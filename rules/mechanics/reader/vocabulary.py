"""What the grammar must know of one game's prose. Each game has its own, in `rules/systems/GAME/prose.py`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

Stat = tuple[str, str | None]
"""What a modifier is `to`, and what it is `only` for."""


@dataclass(frozen=True, eq=False)
class Vocabulary:
    stats: Mapping[str, Sequence[Stat]]
    """The names of what a bonus can be to, in the singular, beside the game's defenses, saves and skills."""
    synonyms: Sequence[tuple[str, str]] = ()
    """Patterns, each with the plain words that replace it before a sentence is read."""
    open_ended: frozenset[str] = frozenset()
    """Conditions that the game's rules end, so that they need no duration and borrow none. It may have `ongoing`."""
    lasts_until_removed: bool = False
    """Any condition may be printed with no duration."""
    lasting_keywords: frozenset[str] = frozenset()
    """What a power with one of these gives its user lasts for the encounter."""
    kinds_of_save: frozenset[str] = frozenset()
    """Keywords that a bonus to saves can be limited to."""
    has_degrees: bool = False
    """Results are lines headed by a degree of success, and a spell's damage is told before its roll."""
    has_effect_lines: bool = False
    """What a power does whether it hits or not has a line of its own."""
    halving_resistance: bool = False
    """A resistance has no number."""
    levels_per_rank: int = 0
    """Cantrips and focus spells rise by a rank every so many levels."""
    beyond_touch: str | None = None
    """The situation of a melee attack from further than 5 feet."""
    ignored_lines: str = ""
    """The pattern of lines that only repeat what the card shows anyway."""
    outcomes: Mapping[str, Mapping[str, object]] = field(default_factory=dict)
    """Predicates that only this game has, by pattern. A group called `amount` fills that field."""
    requirements: Mapping[str, Mapping[str, object]] = field(default_factory=dict)
    """What only this game can have after an “if”, by pattern."""
