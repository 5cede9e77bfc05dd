"""Turns a card's prose into mechanics. `docs/cards.md` says what is read, and what is left to the table."""

from rules.mechanics.reader.reading import Reading, Verdict, read

__all__ = ["Reading", "Verdict", "read"]
