"""The power library's list, for its own page and for picking a power for a sheet."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest

from campaign.characters.collecting import values_of
from campaign.characters.library import classes_of, keywords_of, library_of, search_library
from campaign.characters.models import ContentSource, LibraryPower
from campaign.characters.searching import FilterForm, page_of
from campaign.characters.sheets.stat_block import power_card
from campaign.models import Campaign
from rules.engine.catalogue import systems


def filtered_powers(request: HttpRequest, campaign: Campaign) -> tuple[FilterForm, QuerySet[LibraryPower]]:
    library = library_of(campaign)
    labels = {"power_source": "Source", "role": "Role", "usage": "Usage"}
    choices = {column: (label, values_of(library, column)) for column, label in labels.items()}
    choices = {"class_name": ("Class", classes_of(campaign)), **choices, "keyword": ("Keyword", keywords_of(campaign))}
    filters = FilterForm(request.GET, systems()[campaign.system].spell_level_word.capitalize(), choices)
    return filters, search_library(campaign, **filters.wanted())


def found_powers(request: HttpRequest, campaign: Campaign) -> dict[str, Any]:
    filters, powers = filtered_powers(request, campaign)
    page = page_of(request, powers)
    return {
        "filters": filters,
        "page": page,
        "rows": [(row, power_card(row.read_power(), campaign.system, in_library=True)) for row in page],
        "sources": ContentSource.objects.filter(pk__in={row.source_id for row in page}).defer("notice"),
        "empty": not page and not library_of(campaign).exists(),
    }
