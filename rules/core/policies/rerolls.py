"""Which die counts after a reroll. It is asked with the roll's tags, and the reaction's id, such as `hero-point`."""

from rules.engine.reaction_change import Keep
from rules.policy import Choice, Policy

_CHOICES: dict[str, Choice[Keep]] = {
    "new": Choice("keeps the new die", "new"),
    "higher": Choice("keeps the higher die", "higher"),
    "lower": Choice("keeps the lower die", "lower"),
}

REROLL: Policy[Keep] = Policy("reroll", "A reroll", lambda system: "new", lambda system: _CHOICES)
