"""A creature's cards, in the groups that its game sorts them by."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from combat.drawing.offers import Button, Drawer, as_json, stable_id
from rules.sheet import Power, Sheet
from rules.system import System
from rules.view.picture import Card

ONE_LIST = 8
"""Up to this many cards need no groups."""
ALL_IN_VIEW = 14
"""With more cards than this, only the first groups start open, and there is a search box."""
FEWEST_IN_VIEW = 6
"""A caster's first group may be one unarmed strike, so groups open until this many cards show."""
USAGES = ("at-will", "recharge", "encounter", "daily")
FIRST, LAST = -1, 100


@dataclass(frozen=True)
class ClosedCard:
    """A name and a line, which is all that a board holds of a card."""

    id: str
    card: Card
    usage: str
    in_one_tap: str
    """The command that uses an item without opening its card."""
    follow_ups: list[Button]

    @property
    def spent(self) -> bool:
        return self.card.uses_left == 0 or self.card.lacks_a_slot or self.card.cannot_pay

    @property
    def query(self) -> dict[str, str]:
        return {"card": self.card.power.name} | ({"again": "on"} if self.card.kind == "again" else {})


@dataclass(frozen=True)
class CardBody:
    """What a page asks for when a card is opened."""

    id: str
    card: Card
    buttons: list[Button]
    facts: str
    lines: list[tuple[str, str]]
    """The book's text."""
    give_back: str
    """The command that returns a use, if one is spent."""
    can_be_starred: bool
    can_be_taught: bool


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


def card_groups(system: System, drawer: Drawer, creature_id: str, cards: Sequence[Card]) -> list[CardGroup]:
    def title(drawn: ClosedCard) -> str:
        return system.powers_title if len(cards) <= ONE_LIST else _group(system, drawn.card)[1]

    def order(card: Card) -> tuple[object, ...]:
        return _group(system, card), card.kind != "again", card.place or 0, card.kind != "attack"

    drawn = [_closed(system, drawer, creature_id, card) for card in sorted(cards, key=order)]
    grouped = [(name, list(group)) for name, group in groupby(drawn, title)]
    starting_open = 2 if any(map(_comes_first, cards)) else 1
    groups: list[CardGroup] = []
    for place, (name, group) in enumerate(grouped):
        above = sum(len(each.cards) for each in groups)
        starts_open = place < starting_open or above < FEWEST_IN_VIEW or len(cards) <= ALL_IN_VIEW
        groups.append(CardGroup(stable_id(creature_id, "cards", name), name, group, starts_open))
    return groups


def _id(creature_id: str, card: Card) -> str:
    return stable_id(creature_id, card.power.name, "again" if card.kind == "again" else "")


def _closed(system: System, drawer: Drawer, creature_id: str, card: Card) -> ClosedCard:
    place, in_one_tap = _id(creature_id, card), as_json(card.offers[0].command) if card.offers else ""
    return ClosedCard(place, card, _usage(system, card), in_one_tap, drawer.buttons(card.follow_ups, place))


def _comes_first(card: Card) -> bool:
    return card.kind == "again" or card.place is not None


def _group(system: System, card: Card) -> tuple[int, str]:
    """Its place among the groups, and its title."""
    power = card.power
    if _comes_first(card):
        return FIRST, "At hand"
    if card.kind == "item":
        return LAST, "Items"
    if system.groups_by_usage:
        return USAGES.index(power.usage), system.usages[power.usage]
    if _is_cast_freely(power):
        return 2, "Spells without a slot"
    if power.slot is not None:
        return (
            2 + power.slot,
            f"{system.spell_level_word.capitalize()} {power.slot} spells" if power.slot else "Cantrips",
        )
    return (0, "Attacks") if card.kind == "attack" else (1, "Abilities")


def _is_cast_freely(power: Power) -> bool:
    """A levelled spell that an item or a feature gives takes no slot, but is no cantrip."""
    return power.slot == 0 and bool(power.level) and "cantrip" not in power.keywords


def _usage(system: System, card: Card) -> str:
    power = card.power
    if card.kind == "again":
        return "While it lasts"
    if card.lacks_a_slot:
        return "No slot"
    if card.price:
        return card.price
    if power.slot is not None and not power.limited and not _is_cast_freely(power):
        return f"{system.spell_level_word.capitalize()} {power.slot}" if power.slot else "Cantrip"
    uses = f" {card.uses_left}/{power.uses}" if power.limited and power.uses > 1 else ""
    words = "Spent" if card.uses_left == 0 else system.usages[power.usage] + uses
    return f"{words} ({power.recharge}+)" if power.recharge else words


def card_body(drawer: Drawer, creature_id: str, card: Card, character: Sheet | None) -> CardBody:
    """`character` is its holder's sheet, unless that is a foe's copy."""
    power = card.power
    lines = [(name.capitalize(), getattr(power, name)) for name in ("trigger", "hit", "miss", "effect")]
    lines += [("Recharge", power.recharge_when), ("", power.text)]
    give_back = {"type": "adjust", "target": creature_id, "resource": f"power:{power.name}", "change": 1}
    return CardBody(
        id=_id(creature_id, card),
        card=card,
        buttons=drawer.buttons(card.offers, _id(creature_id, card), card.refusal),
        lines=[(label, text) for label, text in lines if text],
        facts=" · ".join(filter(None, (power.range, power.target, power.duration, ", ".join(power.keywords)))),
        give_back=as_json(give_back) if card.uses_left is not None and card.uses_left < power.uses else "",
        can_be_starred=character is not None,
        can_be_taught=character is not None and character.power(power.name) is not None,
    )
