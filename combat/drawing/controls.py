"""Everything needed to play one creature: the tracker's middle column, and most of a phone."""

from dataclasses import dataclass

from campaign.play.live.sights import Sight
from campaign.typed_fields import write_number
from combat.drawing import table_offers
from combat.drawing.cards import CardGroup, draw_cards
from combat.drawing.offers import Button, Drawer, shared_refusal, stable_id
from combat.drawing.pips import Gauge, gauges
from combat.panels import template_for
from rules import Rulebook, Sheet
from rules.core.movement import SQUARE
from rules.core.spells import SLOTS_LABEL
from rules.numbers import Explained
from rules.offers import Panel
from rules.picture import SeenCreature

FEW_FORMS = 2
SLOTS_IN_VIEW = 3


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
        return [(each, is_a_menu or place > 0) for place, each in enumerate(self.buttons)]


@dataclass(frozen=True)
class DrawnControls:
    creature: SeenCreature
    sheet: Sheet
    headline: str
    facts: list[tuple[str, str]]
    actions: list[Gauge]
    resources: list[Gauge]
    saves: list[Explained]
    cards: list[CardGroup]
    why_no_cards: str
    urgent: list[DrawnPanel]
    panels: list[DrawnPanel]
    folded: list[DrawnPanel]
    end_turn: list[Button]


def draw_controls(sight: Sight, creature_id: str) -> DrawnControls:
    scene, viewer, picture = sight.scene, sight.viewer, sight.outline
    controls = scene.controls(viewer, creature_id)
    creature, drawer = controls.creature, Drawer(picture, scene.rulebook, controls.creature)
    own = [*table_offers.for_the_gm(creature, picture)] if viewer.is_gm else []
    own += table_offers.corrections(creature, picture, scene.rulebook)
    resources = creature.numbers.resources if creature.numbers else []
    slots = [pips.id for pips in resources if pips.short == SLOTS_LABEL]
    many_slots = [Panel("slots", "Spell slots", resources=slots, folded=True)] if len(slots) > SLOTS_IN_VIEW else []
    panels = [
        *(table_offers.while_hidden(creature) if viewer.is_gm else ()),
        *many_slots,
        *controls.panels,
        Panel("corrections", "Manage" if viewer.is_gm else "Corrections", own, folded=True),
    ]
    drawn = [draw_panel(drawer, creature, panel) for panel in panels]
    in_panels = {resource for panel in panels for resource in panel.resources} | {"xp"}
    why_no_cards = shared_refusal(card.offers[0] for card in controls.cards if card.offers)
    return DrawnControls(
        creature=creature,
        sheet=controls.sheet,
        headline=_headline(creature, controls.sheet, scene.rulebook),
        facts=_facts(controls.sheet, scene.rulebook),
        actions=gauges(creature, (p for p in creature.actions if picture.encounter and not p.quiet), are_actions=True),
        resources=gauges(creature, (pips for pips in resources if not pips.quiet and pips.id not in in_panels)),
        saves=controls.saves,
        cards=draw_cards(drawer, scene.rulebook.system, creature, controls.cards, why_no_cards),
        why_no_cards=why_no_cards,
        urgent=[each for each in drawn if each.panel.urgent],
        panels=[each for each in drawn if not each.panel.urgent and not each.panel.folded],
        folded=[each for each in drawn if not each.panel.urgent and each.panel.folded],
        end_turn=drawer.buttons(controls.end_turn, "end turn"),
    )


def draw_reactions(sight: Sight, creature_id: str) -> list[tuple[SeenCreature, list[Button]]]:
    controls = sight.scene.controls(sight.viewer, creature_id)
    drawer = Drawer(sight.picture, sight.scene.rulebook, controls.creature)
    return [(controls.creature, drawer.buttons(each.offers, "react")) for each in controls.panels if each.id == "react"]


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


def _headline(creature: SeenCreature, sheet: Sheet, rulebook: Rulebook) -> str:
    """What it is, and what is looked up too often to wait among the traits."""
    word = "Level" if creature.is_character else rulebook.system.foe_level_word
    rank = "" if sheet.rank == "standard" else sheet.rank
    kind = word, write_number(sheet.level), rank, (sheet.class_name or sheet.role).lower()
    parts = [" ".join(filter(None, kind))]
    parts += [f"Speed {_speed(sheet.speeds['walk'], rulebook)}"] if "walk" in sheet.speeds else []
    parts += [f"Perception {sheet.skills['perception']:+}"] if "perception" in sheet.skills else []
    return " · ".join(parts)


def _speed(feet: int, rulebook: Rulebook) -> str:
    return str(feet // SQUARE) if rulebook.system.speeds_in_squares else rulebook.distance(feet)


def _facts(sheet: Sheet, rulebook: Rulebook) -> list[tuple[str, str]]:
    def signed(numbers: dict[str, int]) -> list[str]:
        return [f"{name.capitalize()} {each:+}" for name, each in numbers.items()]

    def amounts(table: dict[str, bool | int]) -> list[str]:
        return [kind if amount is True else f"{amount} {kind}" for kind, amount in table.items() if amount]

    speeds = sheet.speeds if sheet.speeds.keys() - {"walk"} else {}  # The headline has a walk.
    facts = {
        "Speed": [f"{how} {_speed(feet, rulebook)}".removeprefix("walk ") for how, feet in speeds.items()],
        "Resist": amounts(sheet.resistances),
        "Vulnerable": amounts(sheet.vulnerabilities),
        "Immune": sheet.immunities,
        "Skills": signed(sheet.skills),
        "Features": sheet.features,
    }
    return [(label, ", ".join(parts)) for label, parts in facts.items() if parts]
