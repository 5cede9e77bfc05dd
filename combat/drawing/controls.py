"""Everything needed to play one creature: the tracker's middle column, and most of a phone.

Each piece is recalled by itself, so a change costs only the pieces that read what it changed.
"""

from typing import NamedTuple

from campaign.characters.sheets.stat_block import level_in_words
from campaign.play.live.parts import Part
from combat.drawing import table_offers
from combat.drawing.cards import ALL_IN_VIEW, card_body, card_groups
from combat.drawing.offers import Button, Drawer, shared_refusal
from combat.drawing.panels import draw_panel
from combat.drawing.parts import Parts, draw
from combat.drawing.pips import gauges
from rules import Rulebook, Scene, Sheet, Viewer
from rules.core.cards.spells import SLOTS_LABEL
from rules.core.space.movement import SQUARE
from rules.offers import Offer, Panel
from rules.view.picture import Pips, SeenCreature

SLOTS_IN_VIEW = 3


class Identity(NamedTuple):
    """For a piece that need not be drawn again when the creature is hurt."""

    id: str
    name: str
    is_character: bool


def draw_controls(scene: Scene, viewer: Viewer, campaign_id: str, creature_id: str, portrait: str) -> Part:
    creature = scene.recall(_identity, viewer, creature_id)
    places = {"urgent": Parts(), "actions": Parts(), "panels": Parts(), "folded": Parts()}
    for panel in scene.recall(_panels, viewer, creature_id).values():
        place = "urgent" if panel.urgent else "folded" if panel.folded else "panels"
        place = "actions" if panel.id == "actions" or panel.routine else place
        places[place].append(scene.recall(_draw_panel, viewer, campaign_id, creature_id, panel.id))
    cards, more_cards = scene.recall(_draw_cards, viewer, creature_id)
    return draw(
        "controls.controls",
        campaign_id=campaign_id,
        creature=creature,
        is_gm=viewer.is_gm,
        vitals=scene.recall(_draw_vitals, viewer, creature_id, portrait),
        cards=cards,
        more_cards=more_cards,
        traits=scene.recall(_draw_traits, viewer, creature_id),
        **places,
    )


def draw_card_body(scene: Scene, viewer: Viewer, campaign_id: str, creature_id: str, name: str, *, again: bool) -> str:
    """Empty if the card has gone."""
    if not (card := scene.card(viewer, creature_id, name, again)):
        return ""
    sheet = scene.sheet(viewer, creature_id) if scene.recall(_identity, viewer, creature_id).is_character else None
    body = card_body(Drawer(scene, viewer, creature_id), creature_id, card, sheet)
    return draw("cards.body", campaign_id=campaign_id, creature_id=creature_id, body=body).text()


def draw_folded_form(scene: Scene, viewer: Viewer, creature_id: str, panel_id: str, button_id: str) -> str:
    """Empty if it is no longer on offer."""
    if not (panel := scene.recall(_panels, viewer, creature_id).get(panel_id)):
        return ""
    buttons = draw_panel(Drawer(scene, viewer, creature_id), creature_id, [], panel).buttons
    return "".join(draw("offers.form", button=each, folds=True).text() for each in buttons if each.id == button_id)


def draw_reactions(scene: Scene, viewer: Viewer, creature_id: str) -> list[tuple[SeenCreature, list[Button]]]:
    creature, drawer = scene.creature(viewer, creature_id), Drawer(scene, viewer, creature_id)
    panels = (each for each in scene.panels(viewer, creature_id) if each.id in ("own-reactions", "after-roll", "react"))
    offers = [offer for panel in panels for offer in panel.offers]
    return [(creature, drawer.buttons(offers, "react"))] if offers else []


def _identity(scene: Scene, viewer: Viewer, creature_id: str) -> Identity:
    creature = scene.creature(viewer, creature_id)
    return Identity(creature.id, creature.name, creature.is_character)


def _draw_vitals(scene: Scene, viewer: Viewer, creature_id: str, portrait: str) -> Part:
    creature, elsewhere = scene.creature(viewer, creature_id), scene.recall(_in_panels, viewer, creature_id) | {"xp"}
    actions = (pips for pips in creature.actions if scene.is_fight and not pips.quiet)
    resources = (pips for pips in _resources(creature) if not pips.quiet and pips.id not in elsewhere)
    return draw(
        "controls.vitals",
        creature=creature,
        is_gm=viewer.is_gm,
        address=portrait,
        headline=_headline(creature, scene.sheet(viewer, creature_id), scene.rulebook),
        saves=scene.saves(viewer, creature_id),
        actions=gauges(creature_id, actions, are_actions=True),
        resources=gauges(creature_id, resources),
    )


def _draw_cards(scene: Scene, viewer: Viewer, creature_id: str) -> tuple[Part, Part]:
    """The first group, and the rest. The usual actions stand between them, so a long sheet does not bury those."""
    cards = scene.cards(viewer, creature_id)
    groups = card_groups(scene.rulebook.system, Drawer(scene, viewer, creature_id), creature_id, cards)
    why_not, has_search = shared_refusal(card.refusal for card in cards), len(cards) > ALL_IN_VIEW
    return (
        draw("cards.groups", id=f"cards-{creature_id}", groups=groups[:1], why_not=why_not, has_search=has_search),
        draw("cards.groups", id=f"more-cards-{creature_id}", groups=groups[1:], why_not="", has_search=False),
    )


def _draw_traits(scene: Scene, viewer: Viewer, creature_id: str) -> Part:
    creature, sheet = scene.recall(_identity, viewer, creature_id), scene.sheet(viewer, creature_id)
    return draw(
        "controls.traits", creature=creature, sheet=sheet, facts=_facts(sheet, scene.rulebook), is_gm=viewer.is_gm
    )


def _draw_panel(scene: Scene, viewer: Viewer, campaign_id: str, creature_id: str, panel_id: str) -> Part:
    panel, resources = scene.recall(_panel, viewer, creature_id, panel_id)
    drawn = draw_panel(Drawer(scene, viewer, creature_id), creature_id, resources, panel)
    creature = scene.recall(_identity, viewer, creature_id)
    return draw("controls.panel", campaign_id=campaign_id, drawn=drawn, creature=creature)


def _panel(scene: Scene, viewer: Viewer, creature_id: str, panel_id: str) -> tuple[Panel, list[Pips]]:
    panel = scene.recall(_panels, viewer, creature_id)[panel_id]
    resources = _resources(scene.creature(viewer, creature_id)) if panel.resources else []
    return panel, [pips for pips in resources if pips.id in panel.resources]


def _in_panels(scene: Scene, viewer: Viewer, creature_id: str) -> set[str]:
    return {each for panel in scene.recall(_panels, viewer, creature_id).values() for each in panel.resources}


def _panels(scene: Scene, viewer: Viewer, creature_id: str) -> dict[str, Panel]:
    *first, last = scene.recall(_table_panels, viewer, creature_id)
    return {panel.id: panel for panel in (*first, *scene.panels(viewer, creature_id), last)}


def _table_panels(scene: Scene, viewer: Viewer, creature_id: str) -> list[Panel]:
    """The panels that no rule supplies."""
    creature = scene.creature(viewer, creature_id)
    own: list[Offer] = []
    if viewer.is_gm:
        order = scene.roll_call(viewer) if scene.is_fight else None
        own += table_offers.for_the_gm(creature, scene.characters(viewer), order)
    own += table_offers.corrections(creature, scene.is_fight, scene.rulebook)
    slots = [pips.id for pips in _resources(creature) if pips.short == SLOTS_LABEL]
    return [
        *(table_offers.while_hidden(creature) if viewer.is_gm else ()),
        *([Panel("slots", "Spell slots", resources=slots, folded=True)] if len(slots) > SLOTS_IN_VIEW else ()),
        Panel("corrections", "Manage" if viewer.is_gm else "Corrections", own, folded=True),
    ]


def _resources(creature: SeenCreature) -> list[Pips]:
    return creature.numbers.resources if creature.numbers else []


def _headline(creature: SeenCreature, sheet: Sheet, rulebook: Rulebook) -> str:
    """What it is, and what is looked up too often to wait among the traits."""
    rank = "" if sheet.rank == "standard" else sheet.rank
    level = level_in_words(sheet, rulebook.system.id, is_character=creature.is_character)
    kind = level, rank, (sheet.class_name or sheet.role).lower()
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

    speeds = sheet.speeds if sheet.speeds.keys() - {"walk"} else {}  # The headline shows the walking speed.
    facts = {
        "Speed": [f"{how} {_speed(feet, rulebook)}".removeprefix("walk ") for how, feet in speeds.items()],
        "Resist": amounts(sheet.resistances),
        rulebook.system.sheets.words.get("vulnerabilities", "Vulnerable"): amounts(sheet.vulnerabilities),
        "Immune": sheet.immunities,
        "Skills": signed(sheet.skills),
        "Features": sheet.features,
    }
    return [(label, ", ".join(parts)) for label, parts in facts.items() if parts]
