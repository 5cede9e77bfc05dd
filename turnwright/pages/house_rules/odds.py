"""A roll table's exact odds, laid out for a chart: a row for each result, a column for each way of rolling."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from rules import OptionalRule
from rules.offers import OddsTable


@dataclass(frozen=True)
class Share:
    of_one: Fraction | float

    @property
    def width(self) -> str:
        return f"{float(self.of_one):.1%}"

    @property
    def words(self) -> str:
        """What can happen never reads as 0%, nor what can fail as 100%."""
        text = self.width.replace(".0%", "%")
        return {"0%": "<0.1%", "100%": ">99.9%"}.get(text, text) if 0 < self.of_one < 1 else text


@dataclass(frozen=True)
class Chart:
    title: str
    ways: list[str]
    rows: list[tuple[str, list[Share]]]


def charts_of(rule: OptionalRule[Any], *options: Mapping[str, Any], for_gm: bool = True) -> list[Chart]:
    """Later options override earlier ones."""
    tables = rule.odds(rule.read_options(*options)) if rule.odds else []
    return [_chart(table) for table in tables if for_gm or not table.gm_only]


def _chart(table: OddsTable) -> Chart:
    ways = [{chance.label: chance.probability for chance in chances} for chances in table.ways.values()]
    # A way with a bonus can lack the lowest result, so the fullest gives the order.
    results = dict.fromkeys(result for way in sorted(ways, key=len, reverse=True) for result in way)
    return Chart(table.title, list(table.ways), [(each, [Share(way.get(each, 0)) for way in ways]) for each in results])
