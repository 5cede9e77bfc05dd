from typing import Any, cast

from django import forms

from campaign.characters.models import Character
from campaign.folding import fold
from campaign.models import Invitation, Membership
from campaign.play.reading import open_scene
from rules import ONLOOKER


def on_offer(invitation: Invitation) -> list[Character]:
    characters = Character.objects.filter(campaign=invitation.campaign).defer("sheet")
    if invitation.creature_id:
        return list(characters.filter(creature_id=invitation.creature_id))
    seen = open_scene(invitation.campaign).picture(ONLOOKER).creatures.values()
    return list(characters.filter(player=None, creature_id__in=[each.id for each in seen if not each.retired]))


class JoinForm(forms.Form):
    character = forms.ChoiceField(
        label="Your character",
        widget=forms.RadioSelect,
        error_messages={"invalid_choice": "Someone has just taken that character. Pick another."},
    )
    name = forms.CharField(
        label="Your own name",
        max_length=60,
        help_text="What the others at the table call you.",
        widget=forms.TextInput({"autocomplete": "given-name"}),
    )

    NONE = "none"

    def __init__(self, invitation: Invitation, member: Membership | None, data: Any = None, name: str = "") -> None:
        super().__init__(data, initial={"name": name})
        self.campaign, self.characters = invitation.campaign, on_offer(invitation)
        choices = [(character.creature_id, character.name) for character in self.characters]
        if not invitation.creature_id:
            choices.append((self.NONE, "None yet"))
        cast(forms.ChoiceField, self.fields["character"]).choices = choices
        if len(choices) == 1:
            self.initial["character"] = choices[0][0]
        if member:
            del self.fields["name"]

    def clean_character(self) -> str:
        return "" if self.cleaned_data["character"] == self.NONE else self.cleaned_data["character"]

    def clean_name(self) -> str:
        name = self.cleaned_data["name"]
        if any(fold(member.display_name) == fold(name) for member in self.campaign.members.all()):
            raise forms.ValidationError(
                f"{name} is already here. If that is you, tap your name below. If not, add an initial."
            )
        return name
