"""Everything needed to play one creature: the tracker's middle column, and most of a phone."""

from dataclasses import dataclass

from campaign.play.live.sights import Sight
from combat.drawing import table_offers
from combat.drawing.offers import Button, Drawer, as_json, shared_refusal, stable_id
from combat.drawing.pips import Gauge, gauges
from combat.panels import template_for
from rules import Rulebook, Sheet
from rules.offers import Panel
from rules.picture import Card, SeenCreature

FEW_FORMS = 2
USAGES = ("at-will", "recharge", "encounter", "daily")


@dataclass(frozen=True)
class DrawnCard:
    id: str
    card: Card
    buttons: list[Button]
    lines: list[tuple[str, str]]
    give_back: str
    """The command that returns a use, if one is spent."""

    @property
    def spent(self) -> bool:
        return self.card.uses_left == 0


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
        is_a_menu = crowded or self.panel.folded or self.panel.id == "actions"
        is_asked = self.panel.urgent and not self.panel.folded
        return [(each, not is_asked and (is_a_menu or place > 0)) for place, each in enumerate(self.buttons)]


@dataclass(frozen=True)
class DrawnControls:
    creature: SeenCreature
    sheet: Sheet
    facts: list[tuple[str, str]]
    actions: list[Gauge]
    resources: list[Gauge]
    cards: list[DrawnCard]
    why_no_cards: str
    urgent: list[DrawnPanel]
    panels: list[DrawnPanel]
    end_turn: list[Button]


def draw_controls(sight: Sight, creature_id: str) -> DrawnControls:
    scene, viewer, picture = sight.scene, sight.viewer, sight.picture
    controls = scene.controls(viewer, creature_id)
    creature, drawer = controls.creature, Drawer(picture, scene.rulebook, controls.creature)
    own = [*table_offers.for_the_gm(creature, picture)] if viewer.is_gm else []
    own += table_offers.corrections(creature, picture, scene.rulebook)
    panels = [*controls.panels, Panel("corrections", "Manage" if viewer.is_gm else "Corrections", own, folded=True)]
    drawn = [draw_panel(drawer, creature, panel) for panel in panels]
    in_panels = {resource for panel in panels for resource in panel.resources} | {"xp"}
    resources = creature.numbers.resources if creature.numbers else []
    why_no_cards = shared_refusal(card.offers[0] for card in controls.cards if card.offers)
    cards = sorted(controls.cards, key=lambda card: USAGES.index(card.power.usage))
    return DrawnControls(
        creature=creature,
        sheet=controls.sheet,
        facts=_facts(controls.sheet, scene.rulebook),
        actions=gauges(creature, (p for p in creature.actions if picture.encounter and not p.quiet), are_actions=True),
        resources=gauges(creature, (pips for pips in resources if not pips.quiet and pips.id not in in_panels)),
        cards=[_card(drawer, creature, card, why_no_cards) for card in cards],
        why_no_cards=why_no_cards,
        urgent=[each for each in drawn if each.panel.urgent],
        panels=[each for each in drawn if not each.panel.urgent],
        end_turn=drawer.buttons(controls.end_turn, "end turn"),
    )


def draw_reactions(sight: Sight, creature_id: str) -> list[tuple[SeenCreature, list[Button]]]:
    controls = sight.scene.controls(sight.viewer, creature_id)
    drawer = Drawer(sight.picture, sight.scene.rulebook, controls.creature)
    return [(controls.creature, drawer.buttons(each.offers, "react")) for each in controls.panels if each.id == "react"]


def _card(drawer: Drawer, creature: SeenCreature, card: Card, said_once: str) -> DrawnCard:
    power = card.power
    lines = [("Keywords", ", ".join(power.keywords))]
    lines += [(name.capitalize(), getattr(power, name)) for name in ("range", "target", "trigger", "hit", "miss")]
    lines += [("Effect", power.effect), ("Recharge", power.recharge_when), ("", power.text)]
    give_back = {"type": "adjust", "target": creature.id, "resource": f"power:{power.name}", "change": 1}
    return DrawnCard(
        id=stable_id(creature.id, power.name),
        card=card,
        buttons=drawer.buttons(card.offers, creature.id, said_once),
        lines=[(label, text) for label, text in lines if text],
        give_back=as_json(give_back) if card.uses_left is not None and card.uses_left < power.uses else "",
    )


def draw_panel(drawer: Drawer, creature: SeenCreature, panel: Panel) -> DrawnPanel:
    place, why_not = stable_id(creature.id, "panel", panel.id), shared_refusal(panel.offers)
    resources = creature.numbers.resources if creature.numbers else []
    return DrawnPanel(
        id=place,
        panel=panel,
        buttons=drawer.buttons(panel.offers, place, why_not),
        gauges=gauges(creature, (pips for pips in resources if pips.id in panel.resources and not pips.quiet)),
        why_not=why_not,
        template=template_for(panel.id),
    )


def _facts(sheet: Sheet, rulebook: Rulebook) -> list[tuple[str, str]]:
    def signed(numbers: dict[str, int]) -> list[str]:
        return [f"{rulebook.system.saves.get(name, name.capitalize())} {each:+}" for name, each in numbers.items()]

    def amounts(table: dict[str, bool | int]) -> list[str]:
        return [kind if amount is True else f"{amount} {kind}" for kind, amount in table.items() if amount]

    facts = {
        "Speed": [f"{how} {rulebook.distance(feet)}".removeprefix("walk ") for how, feet in sheet.speeds.items()],
        "Resist": amounts(sheet.resistances),
        "Vulnerable": amounts(sheet.vulnerabilities),
        "Immune": sheet.immunities,
        "Saves": signed(sheet.saves),
        "Skills": signed(sheet.skills),
        "Features": sheet.features,
    }
    return [(label, ", ".join(parts)) for label, parts in facts.items() if parts]
