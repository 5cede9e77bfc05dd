"""Rare Attacks of Opportunity: only the trained react, each in their own way."""

from rules.optional.rare_opportunity import play
from rules.optional.rare_opportunity.declaration import rule

__all__ = ["play", "rule"]
