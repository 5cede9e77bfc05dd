from typing import Any

from django import forms
from pydantic import ValidationError

from campaign.journal.drafts import Draft
from campaign.journal.markdown import MAX_TITLE
from campaign.journal.models import MAX_CAPTION, MAX_TEXT, Entry, Kind
from campaign.journal.services import audiences_for
from campaign.models import Membership
from rules.errors import describe
from rules.fields import one_line, plain_text


class TextField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return str(plain_text(value or ""))


class EntryForm(forms.Form):
    title = forms.CharField(max_length=MAX_TITLE)
    kind = forms.ChoiceField(choices=Kind.choices)
    audience = forms.ChoiceField()
    text = TextField(
        max_length=MAX_TEXT,
        required=False,
        widget=forms.Textarea({"rows": 12}),
        help_text="Markdown works: **bold**, *italic*, - lists, ## headings. [[Title]] links to another entry.",
    )
    gm_text = TextField(
        label="GM-only part",
        max_length=MAX_TEXT,
        required=False,
        widget=forms.Textarea({"rows": 6}),
        help_text="Players can neither see nor erase this.",
    )
    # The entry as it was when this form was opened, so that saving can tell this edit from other people's.
    opened = forms.CharField(widget=forms.HiddenInput)

    def __init__(self, member: Membership, entry: Entry | None, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        audiences = audiences_for(member, entry)
        self.fields["audience"] = forms.ChoiceField(
            label="Who can read it",
            choices=[(audience.value, audience.label) for audience in audiences],
            widget=forms.Select if len(audiences) > 1 else forms.HiddenInput,
        )
        if not member.is_gm:
            del self.fields["gm_text"]
        if entry is None:
            del self.fields["opened"]

    @classmethod
    def showing(cls, member: Membership, entry: Entry, draft: Draft, opened: Draft) -> "EntryForm":
        return cls(member, entry, initial={**draft.model_dump(mode="json"), "opened": opened.model_dump_json()})

    def clean_opened(self) -> Draft:
        try:
            return Draft.model_validate_json(self.cleaned_data["opened"])
        except ValidationError:
            raise forms.ValidationError("This page is damaged. Copy your text and open the entry again.") from None

    def clean(self) -> None:
        if self.errors:
            return
        try:
            self.draft = Draft(**{name: value for name, value in self.cleaned_data.items() if name != "opened"})
        except ValidationError as error:
            raise forms.ValidationError(describe(error)) from None


class PictureInput(forms.FileInput):
    def __init__(self) -> None:
        super().__init__({"accept": "image/jpeg,image/png,image/webp,image/gif"})


class PictureForm(forms.Form):
    picture = forms.FileField(widget=PictureInput)
    caption = forms.CharField(max_length=MAX_CAPTION, required=False, help_text="Also read aloud by screen readers.")
    gm_only = forms.BooleanField(label="Only the GM sees it", required=False)

    def __init__(self, member: Membership, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not member.is_gm:
            del self.fields["gm_only"]

    def clean_caption(self) -> str:
        return str(one_line(self.cleaned_data["caption"]))
