from typing import Any

from django import forms
from pydantic import ValidationError

from campaign.characters.importers.values import listed
from campaign.characters.library import classes_of, keywords_of
from campaign.models import Campaign
from rules.errors import describe
from rules.optional.improvised_action.attack_bonus import SOURCES
from rules.optional.improvised_action.template import LONGEST_LINE, Template
from rules.sheet import ABILITIES

LONGEST_PASTE = 10_000
_ROLES = ("controller", "defender", "leader", "striker")
_DEFENSES = {"": "No attack roll", "ac": "AC", "fortitude": "Fortitude", "reflex": "Reflex", "will": "Will"}
_COSTS = ("standard", "move", "minor", "immediate", "opportunity", "free", "none")


def _titled(words: Any, blank: str | None = None) -> dict[str, str]:
    return ({"": blank} if blank else {}) | {word: word.capitalize() for word in words}


def _line(label: str) -> forms.CharField:
    return forms.CharField(label=label, max_length=LONGEST_LINE, required=False, widget=forms.Textarea({"rows": 3}))


class PowerForm(forms.Form):
    """What was read, for the player to correct."""

    name = forms.CharField(max_length=120)
    level = forms.IntegerField(
        min_value=1, max_value=30, error_messages={"required": "The text does not give it. Type it in below."}
    )
    class_name = forms.CharField(label="Class or prerequisite", max_length=120, required=False)
    path = forms.CharField(label="Paragon path", max_length=120, required=False)
    power_source = forms.CharField(label="Source, if a new class", max_length=120, required=False)
    role = forms.CharField(label="Role, if a new class", max_length=120, required=False)
    usage = forms.ChoiceField(choices=_titled(["encounter", "at-will", "daily"]))
    category = forms.ChoiceField(label="Type", choices=_titled(["attack", "utility"], "Not given"), required=False)
    cost = forms.ChoiceField(label="Action", choices=_titled(_COSTS))
    kind = forms.ChoiceField(label="Range", choices=_titled(["melee", "ranged", "close", "area"]))
    attack_ability = forms.ChoiceField(choices={"": "Not given"} | ABILITIES, required=False)
    versus = forms.ChoiceField(label="Against", choices=_DEFENSES, required=False)
    keywords = forms.CharField(max_length=1000, required=False)
    weapon_die = forms.TypedChoiceField(
        label="Weapon die",
        choices={"": "By its class"} | {str(sides): f"d{sides}" for sides in (4, 6, 8, 10, 12)},
        coerce=int,
        empty_value=None,
        required=False,
    )
    hit, miss, effect, notes = _line("Hit"), _line("Miss"), _line("Effect"), _line("Range, targets and requirements")

    @classmethod
    def holding(cls, fields: dict[str, Any]) -> "PowerForm":
        return cls({"usage": "encounter", **fields, "keywords": ", ".join(fields.get("keywords", []))}, auto_id=False)

    def template(self) -> Template | None:
        if not self.is_valid():
            return None
        fields = {name: value for name, value in self.cleaned_data.items() if name != "weapon_die"}
        try:
            return Template.model_validate(fields | {"keywords": listed(fields["keywords"])})
        except ValidationError as error:
            self.add_error(None, describe(error))
            return None


class SearchForm(forms.Form):
    text = forms.CharField(label="Name", max_length=120, required=False, widget=forms.SearchInput)
    min_level = forms.IntegerField(label="From level", min_value=0, max_value=30, required=False)
    max_level = forms.IntegerField(label="To level", min_value=0, max_value=30, required=False)
    class_name = forms.ChoiceField(label="Class", required=False)
    power_source = forms.ChoiceField(label="Source", choices=_titled(sorted(SOURCES), "Any"), required=False)
    role = forms.ChoiceField(choices=_titled(_ROLES, "Any"), required=False)
    keyword = forms.ChoiceField(required=False)

    def __init__(self, campaign: Campaign, data: Any = None) -> None:
        super().__init__(data, auto_id=False)
        for name, words in (("class_name", classes_of(campaign)), ("keyword", keywords_of(campaign))):
            self.fields[name] = forms.ChoiceField(
                label=self.fields[name].label, choices=_titled(words, "Any"), required=False
            )
