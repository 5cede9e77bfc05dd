"""The journal's part of a campaign export."""

from typing import Annotated, Any

from django.db import transaction
from pydantic import AwareDatetime, Base64Bytes, BeforeValidator, Field, StringConstraints

from campaign.journal import pictures
from campaign.journal.drafts import Draft, Text
from campaign.journal.models import MAX_CAPTION, Audience, Entry, Picture, Recap
from campaign.journal.services import store
from campaign.models import Campaign, Membership
from campaign.play.models import GameSession
from rules.errors import Malformed, NotYours
from rules.fields import Model, one_line
from rules.sheet import Sheet

MAX_ENTRIES = 20_000


class ExportedPicture(Model):
    data: Base64Bytes
    caption: Annotated[str, StringConstraints(max_length=MAX_CAPTION), BeforeValidator(one_line)] = ""
    gm_only: bool = False


class ExportedEntry(Draft):
    created: AwareDatetime
    author: Annotated[str, StringConstraints(max_length=150), BeforeValidator(one_line)] = ""
    sheet: Sheet | None = None
    pictures: list[ExportedPicture] = []


class ExportedRecap(Model):
    session: int
    text: Text
    published: bool


class ExportedJournal(Model):
    entries: Annotated[list[ExportedEntry], Field(max_length=MAX_ENTRIES)] = []
    recaps: Annotated[list[ExportedRecap], Field(max_length=MAX_ENTRIES)] = []


def export_part(campaign: Campaign, gm: Membership) -> dict[str, Any]:
    """Everything that this GM can read, which leaves out other people's private entries."""
    if not gm.is_gm:
        raise NotYours("Only a GM can export the journal.")
    entries = Entry.objects.seen_by(gm).order_by("created").select_related("author").prefetch_related("pictures")
    recaps = Recap.objects.filter(session__in=GameSession.objects.filter(campaign=campaign).counting())
    journal = ExportedJournal(
        entries=[_exported(entry) for entry in entries],
        recaps=[
            ExportedRecap.model_construct(session=number, text=text, published=published)
            for number, text, published in recaps.order_by("session").values_list(
                "session__number", "text", "published"
            )
        ],
    )
    return journal.model_dump(mode="json")


def _exported(entry: Entry) -> ExportedEntry:
    # Constructed, not validated: validation would take the pictures' bytes for Base64.
    return ExportedEntry.model_construct(
        **dict(Draft.of(entry, with_gm_part=True)),
        created=entry.created,
        author=entry.begun_by,
        sheet=Sheet.model_validate(entry.sheet) if entry.sheet else None,
        pictures=[
            ExportedPicture.model_construct(
                data=pictures.read(picture), caption=picture.caption, gm_only=picture.gm_only
            )
            for picture in entry.pictures.all()
        ],
    )


@transaction.atomic
def import_part(campaign: Campaign, gm: Membership, data: object) -> None:
    """Call it last: picture files are written only once all of them have passed, but they cannot roll back."""
    journal = ExportedJournal.model_validate(data)
    _import_recaps(campaign, journal.recaps)
    pictures.check_room(campaign, sum(len(picture.data) for entry in journal.entries for picture in entry.pictures))
    checked = []
    for exported in journal.entries:
        entry = Entry(
            campaign_id=gm.campaign_id,
            author=gm if exported.audience == Audience.PRIVATE else None,
            sheet=exported.sheet.model_dump(mode="json", exclude_defaults=True) if exported.sheet else None,
            created=exported.created,
            author_name=exported.author,
            **exported.model_dump(mode="json", include=set(Draft.model_fields)),
        )
        store(entry)
        for picture in exported.pictures:
            row = Picture(entry=entry, caption=picture.caption, gm_only=picture.gm_only)
            checked.append((row, pictures.imported(picture.data, f"A picture in the journal entry “{entry.title}”")))
    for row, webp in checked:
        pictures.store_picture(row, webp)


def _import_recaps(campaign: Campaign, recaps: list[ExportedRecap]) -> None:
    sessions = dict(GameSession.objects.filter(campaign=campaign).counting().values_list("number", "pk"))
    for recap in recaps:
        if recap.session not in sessions:
            raise Malformed("A recap has no session of its own.")
        Recap.objects.create(session_id=sessions.pop(recap.session), text=recap.text, published=recap.published)
