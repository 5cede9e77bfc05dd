"""The filters and pages of a bestiary or library search."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import forms
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, QueryDict

from campaign.characters.bestiary import bestiary_of, search_bestiary
from campaign.characters.collecting import values_of
from campaign.characters.models import BestiaryEntry
from campaign.characters.sheets.fields import LevelField
from campaign.characters.sheets.stat_block import numbers_of, subtitle_of
from campaign.models import Campaign
from rules.engine.catalogue import systems

PAGE_SIZE = 40


class FilterForm(forms.Form):
    """Its fields are named after a search service's arguments. A filter with nothing to choose is left out."""

    text = forms.CharField(label="Name", max_length=120, required=False, widget=forms.SearchInput)

    def __init__(self, data: QueryDict, level: str, choices: Mapping[str, tuple[str, Iterable[str]]]) -> None:
        super().__init__(data)
        self.fields["min_level"] = LevelField(label=f"{level} from", whole=False, required=False)
        self.fields["max_level"] = LevelField(label=f"{level} to", whole=False, required=False)
        for name, (label, values) in choices.items():
            if options := [(value, value.capitalize()) for value in values]:
                self.fields[name] = forms.ChoiceField(label=label, choices=[("", "Any"), *options], required=False)

    def wanted(self) -> dict[str, Any]:
        """A box that can't be read filters nothing, and shows its error."""
        self.is_valid()
        return {name: value for name, value in self.cleaned_data.items() if value not in (None, "")}


def page_of(request: HttpRequest, rows: QuerySet[Any]) -> "Page[Any]":
    return Paginator(rows, PAGE_SIZE).get_page(request.GET.get("page"))


def filtered_creatures(request: HttpRequest, campaign: Campaign) -> tuple[FilterForm, QuerySet[BestiaryEntry]]:
    labels = {"role": "Role", "rank": "Rank", "creature_type": "Type"}
    choices = {column: (label, values_of(bestiary_of(campaign), column)) for column, label in labels.items()}
    if choices["rank"][1] == ["standard"]:
        del choices["rank"]
    filters = FilterForm(request.GET, systems()[campaign.system].foe_level_word, choices)
    return filters, search_bestiary(campaign, **filters.wanted())


def found_creatures(request: HttpRequest, campaign: Campaign) -> dict[str, Any]:
    filters, entries = filtered_creatures(request, campaign)
    page, rows = page_of(request, entries), []
    for entry in page:
        sheet = entry.read_sheet()
        subtitle = subtitle_of(sheet, campaign.system, is_character=False)
        # It tells a bare spreadsheet row from the whole stat block of the same name.
        rows.append(
            (entry, subtitle if sheet.powers else f"{subtitle} · numbers only", numbers_of(sheet, campaign.system))
        )
    return {"filters": filters, "page": page, "rows": rows, "empty": not rows and not bestiary_of(campaign).exists()}
