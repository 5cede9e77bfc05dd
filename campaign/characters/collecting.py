"""What the bestiary and the power library share: whose they are, searching by name, and storing imports."""

from collections.abc import Iterator, Mapping
from typing import Any, TypeVar

from django.db import transaction
from django.db.models import Case, QuerySet, Subquery, When

from campaign.characters.models import Collected, ContentSource
from campaign.characters.past_imports import Changes, state_of
from campaign.characters.reimporting import Choices, read_again, remember
from campaign.folding import fold
from campaign.models import Campaign, Membership, Role
from rules import Power, Sheet

Row = TypeVar("Row", bound=Collected)
Items = Mapping[str, Sheet | Power]
"""By import key."""

_MOST_WORDS = 10
ROWS_AT_ONCE = 500


def _first_gm(campaign: Campaign) -> QuerySet[Membership, Any]:
    return Membership.objects.filter(campaign=campaign, role=Role.GM).order_by("pk").values_list("user", flat=True)[:1]


def owner_of(campaign: Campaign) -> int:
    """The user whose collections a campaign uses: its GM of longest standing. Its other GMs share them."""
    return int(_first_gm(campaign)[0])


def collection_of(model: type[Row], campaign: Campaign) -> QuerySet[Row]:
    return model._default_manager.filter(owner=Subquery(_first_gm(campaign)), system=campaign.system).defer("file_said")


def sources_of(campaign: Campaign) -> QuerySet[ContentSource]:
    return ContentSource.objects.filter(owner=Subquery(_first_gm(campaign)))


def filtered(rows: QuerySet[Row], wanted: Mapping[str, object]) -> QuerySet[Row]:
    """`wanted` has a value for each lookup. Those that were left empty do not count."""
    return rows.filter(**{lookup: value for lookup, value in wanted.items() if value not in (None, "")})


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


def with_earlier_rows(rows: QuerySet[Row], items: Items) -> Iterator[tuple[str, Sheet | Power, Row | None]]:
    """Each item with its import key, and the row that was imported under that key before."""
    keys, rows = list(items), rows.defer(None)
    for start in range(0, len(keys), ROWS_AT_ONCE):
        batch = keys[start : start + ROWS_AT_ONCE]
        known = {row.import_key: row for row in rows.filter(import_key__in=batch).exclude(import_key="").order_by()}
        yield from ((key, items[key], known.get(key)) for key in batch)


@transaction.atomic
def store_imported(
    model: type[Row],
    campaign: Campaign,
    items: Items,
    file_format: str,
    *,
    choices: Choices | None = None,
    source: ContentSource | None = None,
) -> Changes:
    """Adds the items, or merges them into those imported before, which keep their licence and rule settings."""
    changes, owner, new = Changes(), owner_of(campaign), []
    for key, item, row in with_earlier_rows(collection_of(model, campaign).select_for_update(of=["self"]), items):
        if row is None:
            new.append(row := model(owner_id=owner, system=campaign.system, import_key=key, source=source))
            row.set_contents(item)
            remember(row, item, file_format)
            continue
        before = state_of(row)
        read_again(row, item, file_format, choices or Choices())
        if changes.record(row, before) or (source and row.source_id != source.pk):
            row.source_id = source.pk if source else row.source_id
            row.save()
    for row in model._default_manager.bulk_create(new, ROWS_AT_ONCE):
        changes.record(row, None)
    return changes
