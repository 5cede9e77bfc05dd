"""What a preview found, signed and handed to the browser, which sends it back a piece at a time to import it.

So no upload waits on the server, no file is read twice, and the progress bar counts what is really stored.
"""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass
from datetime import timedelta
from typing import Any, Literal

from django.core import signing
from pydantic import BaseModel

from campaign.characters.importers.encounters import FoundEncounter
from campaign.models import Membership
from rules import Power, Sheet, Stale

Kind = Literal["characters", "creatures", "powers", "encounters"]

_MODELS: dict[str, type[BaseModel]] = {"powers": Power, "encounters": FoundEncounter}
_MOST_ITEMS = 250
_MOST_TEXT = 500_000
_SHELF_LIFE = timedelta(days=1)


@dataclass(frozen=True)
class Label:
    """What the parcels of one line of the preview share."""

    batch: str
    kind: Kind
    title: str
    file_format: str
    character: str = ""
    """The id of the character to update."""
    last_file: str = ""
    """A fingerprint of the file that this character was last updated from."""


@dataclass(frozen=True)
class Parcel:
    token: str
    count: int


def _salt(member: Membership) -> str:
    return f"labelled import parcel for member {member.pk}"


def pack(member: Membership, label: Label, items: Mapping[str, BaseModel]) -> list[Parcel]:
    return [
        Parcel(signing.dumps([asdict(label), number, some], salt=_salt(member), compress=True), len(some))
        for number, some in enumerate(_divided(items))
    ]


def _divided(items: Mapping[str, BaseModel]) -> Iterator[dict[str, Any]]:
    some: dict[str, Any] = {}
    size = 0
    for key, item in items.items():
        some[key] = item.model_dump(mode="json", exclude_unset=True)
        size += len(str(some[key]))
        if len(some) == _MOST_ITEMS or size > _MOST_TEXT:
            yield some
            some, size = {}, 0
    if some:
        yield some


def unpack(member: Membership, token: str) -> tuple[Label, int, dict[str, Any]]:
    """Its label, its number in the batch, and its sheets or powers."""
    try:
        label, number, items = signing.loads(token, salt=_salt(member), max_age=_SHELF_LIFE)
    except signing.BadSignature:
        raise Stale("This preview is out of date. Choose the file again.") from None
    model = _MODELS.get(label["kind"], Sheet)
    return Label(**label), number, {key: model.model_validate(item) for key, item in items.items()}
