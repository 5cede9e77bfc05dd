"""The form that corrects which field each column of a spreadsheet holds."""

from django import forms
from django.http import QueryDict

from campaign.characters.importers import Reading

_COLUMN = "column:"
KINDS = {"": "Guess from the columns", "character": "Characters", "creature": "Creatures"}


def chosen_columns(data: QueryDict) -> dict[str, str] | None:
    """By header. None until the person has seen the match."""
    return {name.removeprefix(_COLUMN): str(data[name]) for name in data if name.startswith(_COLUMN)} or None


class ColumnsForm(forms.Form):
    """It only shows the match. The importer checks what comes back."""

    def __init__(self, reading: Reading, kind: str | None, card: str, *, is_gm: bool) -> None:
        super().__init__(label_suffix="")
        if is_gm and not reading.powers:
            self.fields["kind"] = forms.ChoiceField(label="The rows are", choices=KINDS, initial=kind)
        choices = {"": "Leave out", **reading.fields}
        for header in reading.headers:
            self.fields[_COLUMN + header] = forms.ChoiceField(
                label=f"Column “{header}”", choices=choices, initial=reading.columns.get(header, "")
            )
        for position, field in enumerate(self.fields.values()):
            field.required = False
            field.widget.attrs["id"] = f"{card}-{position}"
