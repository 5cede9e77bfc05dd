"""Forms for the party as a whole."""

from django import forms
from django.http import HttpRequest

from campaign.models import Membership
from rules.engine.catalogue import systems
from rules.view.picture import SeenCreature, TablePicture
from turnwright.pages.books.command_forms import CommandForm, Commands


def party_in(picture: TablePicture) -> list[SeenCreature]:
    return [each for each in picture.creatures.values() if each.is_character and not each.retired]


def living(picture: TablePicture) -> list[SeenCreature]:
    return [each for each in party_in(picture) if each.state != "dead"]


def characters_field(label: str, among: list[SeenCreature], *, ticked: bool = False) -> forms.MultipleChoiceField:
    return forms.MultipleChoiceField(
        label=label,
        choices=[(each.id, f"{each.name} (absent)" if each.absent else each.name) for each in among],
        initial=[each.id for each in among if ticked and not each.absent],
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )


class StartForm(CommandForm):
    def __init__(self, request: HttpRequest, member: Membership, picture: TablePicture, number: int) -> None:
        super().__init__(request, member, f"start-{number}")
        self.button = f"Start session {number}"
        if party := living(picture):
            self.fields["absent"] = characters_field("Who is absent?", party)

    def commands(self) -> Commands:
        return [{"type": "start_session", "absent": self.cleaned_data.get("absent", [])}]


class RestForm(CommandForm):
    button = "Rest"

    def __init__(self, request: HttpRequest, member: Membership, picture: TablePicture) -> None:
        super().__init__(request, member, "rest")
        rests, self.party = systems()[member.campaign.system].rests, living(picture)
        self.fields["kind"] = forms.ChoiceField(
            label="Kind of rest", choices=dict(rests), initial=next(iter(rests)), widget=forms.RadioSelect
        )
        self.fields["characters"] = resting = characters_field("Who rests?", self.party)
        resting.initial, resting.required = [each.id for each in self.party], True
        resting.error_messages["required"] = "Tick at least one character."

    def commands(self) -> Commands:
        resting = self.cleaned_data["characters"]
        some = {"characters": resting} if len(resting) < len(self.party) else {}
        return [{"type": "rest", "kind": self.cleaned_data["kind"], **some}]
