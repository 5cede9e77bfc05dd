"""An optional rule that came from a document."""

from dataclasses import dataclass

from rules.mechanics.house_rule import HouseRule
from rules.mechanics.kinds.roll_tables import RollTable
from rules.workshop.document import RuleDocument


@dataclass(eq=False, kw_only=True)
class WorkshopRule(HouseRule):
    document: RuleDocument

    def table(self, key: str) -> RollTable:
        return next(each for each in self.mechanics if isinstance(each, RollTable) and each.key == key)
