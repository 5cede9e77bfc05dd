"""What the bestiary and the power library share: whose they are, searching by name, and storing imports."""

from collections.abc import Sequence
from typing import Any, TypeVar

from django.db import transaction
from django.db.models import Case, QuerySet, Subquery, When

from campaign.characters.models import Collected, ContentSource
from campaign.folding import fold
from campaign.models import Campaign, Membership, Role

Row = TypeVar("Row", bound=Collected)

_MOST_WORDS = 10
_ROWS_AT_ONCE = 500


def _first_gm(campaign: Campaign) -> QuerySet[Membership, Any]:
    return Membership.objects.filter(campaign=campaign, role=Role.GM).order_by("pk").values_list("user", flat=True)[:1]


def owner_of(campaign: Campaign) -> int:
    """The user whose collections a campaign uses: its GM of longest standing. Its other GMs share them."""
    return int(_first_gm(campaign)[0])


def collection_of(model: type[Row], campaign: Campaign) -> QuerySet[Row]:
    return model._default_manager.filter(owner=Subquery(_first_gm(campaign)), system=campaign.system)


def sources_of(campaign: Campaign) -> QuerySet[ContentSource]:
    return ContentSource.objects.filter(owner=Subquery(_first_gm(campaign)))


def named(rows: QuerySet[Row], text: str) -> QuerySet[Row]:
    """Rows whose name has every word, in any order. Those that begin with the text come first."""
    words = fold(text).split()[:_MOST_WORDS]
    for word in words:
        rows = rows.filter(search_name__contains=word)
    if not words:
        return rows
    return rows.order_by(Case(When(search_name__startswith=" ".join(words), then=0), default=1), "search_name", "pk")


def values_of(rows: QuerySet[Row], column: str) -> list[str]:
    """What a filter can offer. A column may list several values, with commas."""
    cells = rows.order_by().values_list(column, flat=True).distinct()
    return sorted({value.strip() for cell in cells for value in cell.split(",")} - {""})


def known_keys(rows: QuerySet[Row]) -> set[str]:
    return set(rows.exclude(import_key="").values_list("import_key", flat=True))


@transaction.atomic
def store_imported(model: type[Row], campaign: Campaign, rows: Sequence[Row], columns: Sequence[str]) -> int:
    """Adds the rows, or updates `columns` of those imported before. Returns how many are new."""
    added, owner = 0, owner_of(campaign)
    for start in range(0, len(rows), _ROWS_AT_ONCE):
        batch = rows[start : start + _ROWS_AT_ONCE]
        before = collection_of(model, campaign).filter(import_key__in=[row.import_key for row in batch])
        known = {row.import_key: row for row in before.exclude(import_key="").order_by()}
        new = []
        for row in batch:
            row.owner_id, row.system = owner, campaign.system
            if (old := known.get(row.import_key)) is None:
                new.append(row)
                continue
            row.pk, row.source_id = old.pk, row.source_id or old.source_id
            if changed := [name for name in (*columns, "source_id") if getattr(row, name) != getattr(old, name)]:
                model._default_manager.filter(pk=old.pk).update(**{name: getattr(row, name) for name in changed})
        added += len(model._default_manager.bulk_create(new))
    return added
