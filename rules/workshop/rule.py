"""An optional rule that came from a document."""

from dataclasses import dataclass

from rules.mechanics.house_rule import HouseRule
from rules.workshop.document import RuleDocument


@dataclass(eq=False, kw_only=True)
class WorkshopRule(HouseRule):
    document: RuleDocument
