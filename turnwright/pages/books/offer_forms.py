"""Any rule's offer as a form, without knowing the rule."""

from typing import Any

from django import forms
from django.http import HttpRequest

from campaign.models import Membership
from campaign.web.old_pages import fingerprint
from rules.offers import Input, Offer
from rules.view.picture import TablePicture
from turnwright.pages.books.command_forms import CommandForm, Commands


class OfferForm(CommandForm):
    def __init__(self, request: HttpRequest, member: Membership, offer: Offer, picture: TablePicture) -> None:
        super().__init__(request, member, f"offer-{fingerprint(offer.command, [each.name for each in offer.inputs])}")
        self.offer, self.button, self.note, self.refusal = offer, offer.label, offer.note, offer.refusal
        creatures = {each.id: each.name for each in picture.creatures.values() if not each.retired}
        self.fields = {each.name: _field(each, creatures) for each in offer.inputs}
        if offer.rolls:
            self.fields["dice"] = forms.IntegerField(label="Your own d20", min_value=1, max_value=20, required=False)

    def commands(self) -> Commands:
        given = {name: value for name, value in self.cleaned_data.items() if value not in (None, "", [])}
        if self.offer.rolls and "dice" in given:
            given["dice"] = [given["dice"]]
        return [self.offer.command | given]


def _field(asked: Input, creatures: dict[str, str]) -> forms.Field:
    common: dict[str, Any] = {"label": asked.label, "initial": asked.default, "required": asked.required}
    match asked.kind:
        case "count":
            return forms.IntegerField(min_value=asked.minimum, max_value=asked.maximum, **common)
        case "number":
            return forms.IntegerField(**common)
        case "check":
            return forms.BooleanField(**common | {"required": False})
        case "choice" | "creature":
            choices = ({} if asked.required else {"": "None"}) | (asked.choices or creatures)
            return forms.ChoiceField(choices=choices, **common)
        case "creatures":
            return forms.MultipleChoiceField(choices=creatures, widget=forms.CheckboxSelectMultiple, **common)
        case _:
            return forms.CharField(**common)
