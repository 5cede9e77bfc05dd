"""What a preview found, signed and handed to the browser, which sends it back a piece at a time to import it.

So no upload waits on the server, no file is read twice, and the progress bar counts what is really stored.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, Literal

from django.core import signing

from campaign.characters.bestiary import import_creatures
from campaign.characters.library import import_powers
from campaign.models import Membership
from rules import NotYours, Power, Sheet, Stale
from turnwright.pages.characters.services import import_character

Kind = Literal["characters", "creatures", "powers"]

_MOST_ITEMS = 250
_MOST_TEXT = 500_000
_SHELF_LIFE = timedelta(days=1)


@dataclass(frozen=True)
class Parcel:
    token: str
    count: int


def _salt(member: Membership) -> str:
    return f"import parcel for member {member.pk}"


def pack(member: Membership, kind: Kind, items: Mapping[str, Sheet | Power]) -> list[Parcel]:
    return [
        Parcel(signing.dumps([kind, batch], salt=_salt(member), compress=True), len(batch)) for batch in _batches(items)
    ]


def _batches(items: Mapping[str, Sheet | Power]) -> Iterator[dict[str, Any]]:
    batch: dict[str, Any] = {}
    size = 0
    for key, item in items.items():
        batch[key] = item.model_dump(mode="json", exclude_unset=True)
        size += len(str(batch[key]))
        if len(batch) == _MOST_ITEMS or size > _MOST_TEXT:
            yield batch
            batch, size = {}, 0
    if batch:
        yield batch


def store(member: Membership, token: str) -> tuple[Kind, int, int]:
    """Returns what the parcel held, and how many were added and updated. Storing it twice adds nothing more."""
    try:
        kind, items = signing.loads(token, salt=_salt(member), max_age=_SHELF_LIFE)
    except signing.BadSignature:
        raise Stale("This preview is out of date. Choose the file again.") from None
    if kind == "characters":
        added = sum(import_character(member, Sheet.model_validate(sheet))[1] for sheet in items.values())
    elif not member.is_gm:
        raise NotYours("Only the GM can add to the bestiary and the power library.")
    elif kind == "creatures":
        added = import_creatures(member.campaign, {key: Sheet.model_validate(item) for key, item in items.items()})
    else:
        added = import_powers(member.campaign, {key: Power.model_validate(item) for key, item in items.items()})
    return kind, added, len(items) - added
