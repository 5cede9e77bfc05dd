"""A creature's powers as cards, in the groups that its game sorts them by."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from combat.drawing.offers import Button, Drawer, as_json, stable_id
from rules.sheet import Power
from rules.system import System
from rules.view.picture import Card

ONE_LIST = 8
"""Up to this many cards need no groups."""
ALL_IN_VIEW = 14
"""With more cards than this, only the first group starts open."""
SHORT_TEXT = 120
USAGES = ("at-will", "recharge", "encounter", "daily")


@dataclass(frozen=True)
class ClosedCard:
    """A name and a line, which is all that a board holds of a card."""

    id: str
    card: Card
    usage: str

    @property
    def spent(self) -> bool:
        return self.card.uses_left == 0 or self.card.lacks_a_slot


@dataclass(frozen=True)
class CardBody:
    """What a page asks for when a card is opened."""

    id: str
    why_not: str
    buttons: list[Button]
    facts: str
    lines: list[tuple[str, str]]
    long_text: str
    """It goes under the buttons, so that they stay in reach."""
    give_back: str
    """The command that returns a use, if one is spent."""


@dataclass(frozen=True)
class CardGroup:
    id: str
    title: str
    cards: list[ClosedCard]
    starts_open: bool

    @property
    def tally(self) -> str:
        left = sum(not each.spent for each in self.cards)
        return str(left) if left == len(self.cards) else f"{left} of {len(self.cards)} left"


def card_groups(system: System, creature_id: str, cards: Sequence[Card]) -> list[CardGroup]:
    def title(drawn: ClosedCard) -> str:
        return system.powers_title if len(cards) <= ONE_LIST else _group(system, drawn.card.power)[1]

    ordered = sorted(cards, key=lambda card: (_group(system, card.power), not (card.power.attack or card.power.save)))
    drawn = [ClosedCard(stable_id(creature_id, card.power.name), card, _usage(system, card)) for card in ordered]
    return [
        CardGroup(stable_id(creature_id, "cards", name), name, list(group), not place or len(cards) <= ALL_IN_VIEW)
        for place, (name, group) in enumerate(groupby(drawn, title))
    ]


def _group(system: System, power: Power) -> tuple[int, str]:
    """Its place among the groups, and its title."""
    if system.groups_by_usage:
        return USAGES.index(power.usage), system.usages[power.usage]
    if power.slot is not None:
        return 2 + power.slot, f"Level {power.slot} spells" if power.slot else "Cantrips"
    return (0, "Attacks") if power.attack or power.save else (1, "Abilities")


def _usage(system: System, card: Card) -> str:
    power = card.power
    if card.lacks_a_slot:
        return "No slot"
    if power.slot is not None and not power.limited:
        return f"Level {power.slot}" if power.slot else "Cantrip"
    uses = f" {card.uses_left}/{power.uses}" if power.limited and power.uses > 1 else ""
    words = "Spent" if card.uses_left == 0 else system.usages[power.usage] + uses
    return f"{words} ({power.recharge}+)" if power.recharge else words


def card_body(drawer: Drawer, creature_id: str, card: Card) -> CardBody:
    power = card.power
    why_not = (card.offers[0].refusal or "") if card.offers else ""
    is_long = len(power.text) > SHORT_TEXT
    lines = [(name.capitalize(), getattr(power, name)) for name in ("trigger", "hit", "miss", "effect")]
    lines += [("Recharge", power.recharge_when), ("", "" if is_long else power.text)]
    give_back = {"type": "adjust", "target": creature_id, "resource": f"power:{power.name}", "change": 1}
    return CardBody(
        id=stable_id(creature_id, power.name),
        why_not=why_not,
        buttons=drawer.buttons(card.offers, creature_id, why_not),
        lines=[(label, text) for label, text in lines if text],
        facts=" · ".join(filter(None, (power.range, power.target, ", ".join(power.keywords)))),
        long_text=power.text if is_long else "",
        give_back=as_json(give_back) if card.uses_left is not None and card.uses_left < power.uses else "",
    )
