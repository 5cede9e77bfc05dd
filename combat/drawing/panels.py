"""A rule's panel, ready to draw."""

from dataclasses import dataclass

from combat.drawing.offers import Button, Drawer, shared_refusal, stable_id
from combat.drawing.pips import Gauge, gauges
from combat.panels import template_for
from rules.offers import Panel
from rules.view.picture import Pips

FEW_FORMS = 2


@dataclass(frozen=True)
class DrawnPanel:
    id: str
    panel: Panel
    buttons: list[Button]
    gauges: list[Gauge]
    why_not: str
    template: str | None

    @property
    def folding(self) -> list[tuple[Button, bool]]:
        """Each button, and whether its form waits behind its label. A rule's small panel keeps its first in view."""
        crowded = sum(not button.is_plain for button in self.buttons) > FEW_FORMS
        is_a_menu = crowded or self.panel.folded or self.panel.id in ("actions", "own-reactions")
        return [(each, is_a_menu or place > 0) for place, each in enumerate(self.buttons)]


def draw_panel(drawer: Drawer, creature_id: str, resources: list[Pips], panel: Panel) -> DrawnPanel:
    place, why_not = stable_id(creature_id, "panel", panel.id), shared_refusal(each.refusal for each in panel.offers)
    return DrawnPanel(
        id=place,
        panel=panel,
        buttons=drawer.buttons(panel.offers, place, why_not),
        gauges=gauges(creature_id, (pips for pips in resources if pips.id in panel.resources and not pips.quiet)),
        why_not=why_not,
        template=template_for(panel.id),
    )
