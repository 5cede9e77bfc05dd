"""What an import changed, kept for a while so that it can be taken back."""

from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

from django.db.models import F, Max, QuerySet, Sum
from django.utils import timezone

from campaign.characters.merging import merge
from campaign.characters.models import Importable, PastImport, stored
from campaign.models import Membership
from campaign.web.old_pages import fingerprint
from rules.state import FORMAT_VERSION

KEPT_FOR = timedelta(days=30)
_MOST_LISTED = 50

State = dict[str, Any]


def state_of(row: Importable) -> State:
    """Its contents, and the columns that say which file they came from."""
    return {"contents": stored(row.read_contents()), **{name: getattr(row, name) for name in row.file_columns}}


def last_file_of(row: Importable) -> str:
    return fingerprint(row.file_said)


@dataclass
class Changes:
    added: int = 0
    updated: int = 0
    rows: list[dict[str, Any]] = field(default_factory=list)

    def record(self, row: Importable, before: State | None) -> bool:
        """`before` is None for a new row. Returns whether anything changed."""
        self.added += 0 if before else 1
        self.updated += 1 if before else 0
        if (after := state_of(row)) != before:
            self.rows.append({"pk": row.pk, "before": before, "after": after["contents"], "file": last_file_of(row)})
        return after != before


def past_imports(member: Membership) -> QuerySet[PastImport]:
    """The imports that this member may take back."""
    recent = PastImport.objects.filter(
        campaign=member.campaign_id, at__gt=timezone.now() - KEPT_FOR, format_version=FORMAT_VERSION
    )
    return recent if member.is_gm else recent.filter(by=member, kind="characters")


def recent_batches(member: Membership) -> QuerySet[PastImport, Any]:
    """Newest first, without those that changed nothing."""
    batches = past_imports(member).exclude(rows=[]).values("batch", "title", who=F("by__display_name"))
    return batches.annotate(when=Max("at"), new=Sum("added")).order_by("-when")[:_MOST_LISTED]


def forget_old_imports() -> None:
    PastImport.objects.filter(at__lte=timezone.now() - KEPT_FOR).delete()


def put_back(row: Importable, change: dict[str, Any]) -> None:
    """In memory. What has been edited since the import stays."""
    present: Any = row.read_contents()
    imported, before = (type(present).model_validate(each) for each in (change["after"], change["before"]["contents"]))
    row.set_contents(merge(imported, present, before, lambda difference: False))
    for name in row.file_columns:
        setattr(row, name, change["before"][name])


def is_as_imported(row: Importable, change: dict[str, Any]) -> bool:
    return bool(stored(row.read_contents()) == change["after"])
