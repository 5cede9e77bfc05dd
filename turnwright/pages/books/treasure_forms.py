"""Forms for what one holder has."""

from dataclasses import dataclass

from django import forms
from django.http import HttpRequest

from campaign.models import Membership
from rules.core.party.coins import in_words, value
from rules.engine.catalogue import systems
from rules.sheet import Treasure
from rules.system import System
from rules.view.picture import SeenCreature
from turnwright.pages.books.command_forms import CommandForm, Commands, ReasonField
from turnwright.pages.books.party_forms import characters_field
from turnwright.pages.books.typed_treasure import CoinsField, ItemsField


@dataclass(frozen=True)
class Purse:
    coins: list[str]
    worth: str
    """In gold, when the coins are of several kinds."""
    items: list[tuple[str, int]]


def purse_of(treasure: Treasure, game: System) -> Purse:
    gold, coppers = divmod(value(treasure.coins, game.coins), game.coins["gp"])
    worth = f"{gold:,}{f'.{coppers:02}' if coppers else ''} gp" if len(treasure.coins) > 1 else ""
    items = sorted(treasure.items.items(), key=lambda item: item[0].casefold())
    return Purse(in_words(treasure.coins, game.coins), worth, items)


class TreasureForm(CommandForm):
    command: str

    def __init__(self, request: HttpRequest, member: Membership, holder: str) -> None:
        super().__init__(request, member, f"{self.command}-{holder}")
        self.holder = holder
        self.fields["coins"] = CoinsField(systems()[member.campaign.system].coins)

    def commands(self) -> Commands:
        given = dict(self.cleaned_data)
        item, count = given.pop("item", ""), given.pop("count", None)
        return [
            {"type": self.command, "holder": self.holder, **given, **({"items": {item: count or 1}} if item else {})}
        ]


class GainForm(TreasureForm):
    command, button = "gain_treasure", "Add"

    def __init__(self, request: HttpRequest, member: Membership, holder: str) -> None:
        super().__init__(request, member, holder)
        self.fields |= {"items": ItemsField(), "reason": ReasonField("Where from")}


class SpendForm(TreasureForm):
    command, button = "spend_treasure", "Spend"

    def __init__(self, request: HttpRequest, member: Membership, holder: str, purse: Purse) -> None:
        super().__init__(request, member, holder)
        if purse.items:
            choices = {"": "None"} | {name: name for name, _ in purse.items}
            self.fields["item"] = forms.ChoiceField(choices=choices, required=False)
            self.fields["count"] = forms.IntegerField(label="How many", min_value=1, initial=1, required=False)
        self.fields["reason"] = ReasonField("What for")


class GiveForm(SpendForm):
    command, button = "give_treasure", "Give"

    def __init__(self, request: HttpRequest, member: Membership, holder: str, purse: Purse, to: dict[str, str]) -> None:
        super().__init__(request, member, holder, purse)
        self.fields["to"] = forms.ChoiceField(choices={key: name for key, name in to.items() if key != holder})
        self.order_fields(["to"])


class SplitForm(TreasureForm):
    command, button = "split_coins", "Split"

    def __init__(self, request: HttpRequest, member: Membership, holder: str, party: list[SeenCreature]) -> None:
        super().__init__(request, member, holder)
        self.fields["coins"].help_text = "Leave it empty to split them all."
        self.fields["characters"] = characters_field("Between", party, ticked=True)
