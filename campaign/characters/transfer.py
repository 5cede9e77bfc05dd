"""The bestiary and the power library in a campaign's export, with the licences of their open content."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from django.db import transaction
from pydantic import BeforeValidator, FailFast, Field, StringConstraints

from campaign.characters.adopting import adopt, adopt_source
from campaign.characters.collecting import collection_of
from campaign.characters.models import BestiaryEntry, Collected, ContentSource, LibraryPower
from campaign.models import Campaign, Membership
from rules import Power, Sheet
from rules.errors import validate
from rules.fields import Model, Name, Prose, Word, plain_text
from rules.state import Override

MAX_ROWS = 50_000

ImportKey = Annotated[str, StringConstraints(max_length=64)]
Listing = Annotated[str, StringConstraints(max_length=2000)]
Sources = Mapping[str | None, ContentSource]


class Licence(Model):
    slug: Annotated[str, StringConstraints(pattern=r"^[-a-z0-9]{1,50}$")]
    title: Name
    licence: Name
    credit: Prose
    notice: Annotated[str, StringConstraints(max_length=200_000), BeforeValidator(plain_text)]


Licences = Annotated[list[Licence], Field(max_length=50)]


class ExportedCreature(Model):
    sheet: Sheet
    rules: Annotated[dict[Word, Override], Field(max_length=100)] = {}
    licence: str | None = None
    import_key: ImportKey = ""


class ExportedPower(Model):
    power: Power
    role: Listing = ""
    power_source: Listing = ""
    taken_by: Listing = ""
    licence: str | None = None
    import_key: ImportKey = ""


class Part(Model):
    creatures: Annotated[list[ExportedCreature], Field(max_length=MAX_ROWS), FailFast()] = []
    powers: Annotated[list[ExportedPower], Field(max_length=MAX_ROWS), FailFast()] = []
    licences: Licences = []


_POWER_COLUMNS = {"role", "power_source", "taken_by", "import_key"}


def licences_of(rows: Iterable[Collected]) -> dict[int | None, Licence]:
    """By the id of their source."""
    sources = ContentSource.objects.filter(pk__in={row.source_id for row in rows}).values("pk", *Licence.model_fields)
    return {source.pop("pk"): Licence(**source) for source in sources}


def _slug(row: Collected, licences: Mapping[int | None, Licence]) -> str | None:
    return licences[row.source_id].slug if row.source_id else None


def exported_creature(entry: BestiaryEntry, licences: Mapping[int | None, Licence]) -> ExportedCreature:
    return ExportedCreature(
        sheet=entry.read_sheet(), rules=entry.rule_settings, licence=_slug(entry, licences), import_key=entry.import_key
    )


def export_part(campaign: Campaign, member: Membership) -> dict[str, Any]:
    entries, powers = list(collection_of(BestiaryEntry, campaign)), list(collection_of(LibraryPower, campaign))
    licences = licences_of([*entries, *powers])
    part = Part(
        creatures=[exported_creature(entry, licences) for entry in entries],
        powers=[
            ExportedPower(
                power=row.read_power(),
                licence=_slug(row, licences),
                **{name: getattr(row, name) for name in _POWER_COLUMNS},
            )
            for row in powers
        ],
        licences=list(licences.values()),
    )
    return part.model_dump(mode="json", exclude_defaults=True)


def import_licences(campaign: Campaign, licences: Iterable[Licence]) -> Sources:
    return {each.slug: adopt_source(campaign, each.slug, each.model_dump(exclude={"slug"})) for each in licences}


def import_creatures(
    campaign: Campaign, creatures: Iterable[ExportedCreature], sources: Sources
) -> list[BestiaryEntry]:
    entries = []
    for creature in creatures:
        rules = {rule: own.model_dump(mode="json", exclude_defaults=True) for rule, own in creature.rules.items()}
        entry = BestiaryEntry(source=sources.get(creature.licence), rule_settings=rules, import_key=creature.import_key)
        entry.set_sheet(creature.sheet)
        entries.append(entry)
    return adopt(BestiaryEntry, campaign, entries)


@transaction.atomic
def import_part(campaign: Campaign, member: Membership, data: Any) -> None:
    part = validate(Part, data)
    sources, powers = import_licences(campaign, part.licences), []
    import_creatures(campaign, part.creatures, sources)
    for each in part.powers:
        row = LibraryPower(
            system=campaign.system, source=sources.get(each.licence), **each.model_dump(include=_POWER_COLUMNS)
        )
        row.set_power(each.power)
        powers.append(row)
    adopt(LibraryPower, campaign, powers)
