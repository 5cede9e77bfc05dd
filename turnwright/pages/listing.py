"""Deleting what a list shows."""

from typing import Any

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.defaultfilters import pluralize

from campaign.web.posting import posted_number


def delete_shown(request: HttpRequest, rows: QuerySet[Any], in_use: QuerySet[Any] | None = None) -> None:
    """Deletes the rows, if they are as many as the page showed. Those that `in_use` lists by key stay."""
    count = rows.count()
    if count != posted_number(request, "count"):
        messages.error(request, "The list has changed since that page was drawn, so nothing was deleted.")
        return
    spare = rows if in_use is None else rows.exclude(pk__in=in_use)
    deleted = spare.count()
    if deleted:
        messages.success(request, f"Deleted {spare[0] if deleted == 1 else f'{deleted:,} entries'}.")
        spare.delete()
    if kept := count - deleted:
        what = f"{rows.first()}{f' and {kept - 1:,} more' if kept > 1 else ''}"
        messages.error(request, f"Kept {what}, since a prepared encounter uses {pluralize(kept, 'it,them')}.")
