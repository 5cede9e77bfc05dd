"""Takes creatures and powers from elsewhere into a campaign's collections. No row is ever overwritten."""

import json
from collections.abc import Sequence
from copy import copy
from typing import Any

from django.forms.models import model_to_dict

from campaign.characters.collecting import ROWS_AT_ONCE, Row, collection_of, owner_of
from campaign.characters.models import BestiaryEntry, Collected, ContentSource, LibraryPower
from campaign.characters.portraits import copy_portraits
from campaign.models import Campaign


def adopt_source(campaign: Campaign, slug: str, terms: dict[str, Any]) -> ContentSource:
    defaults = terms | {"system": campaign.system}
    return ContentSource.objects.get_or_create(defaults, owner_id=owner_of(campaign), slug=slug)[0]


def adopt(model: type[Row], campaign: Campaign, rows: Sequence[Row]) -> list[Row]:
    """Gives the stored row for each unsaved one. A row that says the same as one that is there is not added."""
    owner, present = owner_of(campaign), list(collection_of(model, campaign))
    by_contents, keys = {_contents(row): row for row in present}, {row.import_key for row in present}
    adopted = []
    for row in rows:
        adopted.append(by_contents.setdefault(_contents(row), row))
        if adopted[-1] is row:
            row.owner_id, row.system = owner, campaign.system
            row.import_key = "" if row.import_key in keys else row.import_key
            keys.add(row.import_key)
    model._default_manager.bulk_create([row for row in by_contents.values() if not row.pk], ROWS_AT_ONCE)
    return adopted


def _contents(row: Collected) -> str:
    return json.dumps(model_to_dict(row, ["sheet", "rule_settings", "power"]), sort_keys=True)


def inherit_collections(campaign: Campaign, former_owner: int) -> dict[int, int]:
    """Copies that user's to the campaign's present owner. Gives each bestiary entry's new id, by its old one."""
    sources = {
        each.pk: adopt_source(campaign, each.slug, model_to_dict(each, ["title", "licence", "credit", "notice"]))
        for each in ContentSource.objects.filter(owner=former_owner, system=campaign.system)
    }

    def inherit(model: type[Row]) -> dict[int, int]:
        originals = list(model._default_manager.filter(owner=former_owner, system=campaign.system))
        copies = list(map(copy, originals))
        for row in copies:
            row.pk, row.source = None, sources.get(row.source_id or 0)
        return {old.pk: new.pk for old, new in zip(originals, adopt(model, campaign, copies), strict=True)}

    inherit(LibraryPower)
    copy_portraits(entries := inherit(BestiaryEntry))
    return entries
