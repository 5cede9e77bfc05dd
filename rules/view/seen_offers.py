"""Rules' buttons and panels, as one viewer may read them."""

from collections.abc import Iterable
from dataclasses import replace

from rules.offers import Input, Offer, Panel
from rules.view.picture import Card
from rules.viewer import Viewer


def merged(panels: Iterable[Panel]) -> list[Panel]:
    """Several rules can add to one panel by giving the same id. Folded panels come last."""
    merged: dict[str, Panel] = {}
    for panel in panels:
        if first := merged.get(panel.id):
            panel = replace(first, offers=first.offers + panel.offers, notes=first.notes + panel.notes)
        merged[panel.id] = panel
    filled = (panel for panel in merged.values() if panel.offers or panel.notes or panel.resources)
    return sorted(filled, key=lambda panel: panel.folded)


def read_card(viewer: Viewer, card: Card) -> Card:
    return replace(
        card,
        refusal=viewer.read(card.refusal),
        offers=[read_offer(viewer, offer) for offer in card.offers],
        bonuses=[replace(each, title=viewer.read(each.title), words=viewer.read(each.words)) for each in card.bonuses],
        follow_ups=[read_offer(viewer, offer) for offer in card.follow_ups],
    )


def read_panel(viewer: Viewer, panel: Panel) -> Panel:
    notes = [viewer.read(note) for note in panel.notes]
    return replace(panel, notes=notes, offers=[read_offer(viewer, offer) for offer in panel.offers])


def read_offer(viewer: Viewer, offer: Offer) -> Offer:
    return replace(
        offer,
        label=viewer.read(offer.label),
        note=viewer.read(offer.note),
        inputs=[_read_input(viewer, each) for each in offer.inputs],
        refusal=offer.refusal and viewer.read(offer.refusal),
        numbers=[viewer.read_number(number) for number in offer.numbers if viewer.is_gm or not number.secret],
    )


def _read_input(viewer: Viewer, asked: Input) -> Input:
    choices = {value: viewer.read(label) for value, label in asked.choices.items()}
    return asked if choices == asked.choices else replace(asked, choices=choices)
