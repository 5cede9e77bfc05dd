"""Prepared encounters in a campaign's export, with the bestiary entries that they use and those entries' licences."""

from typing import Annotated, Any, Literal

from django.db import transaction
from pydantic import AwareDatetime, BeforeValidator, Field, StringConstraints

from campaign.characters.bestiary import bestiary_of
from campaign.characters.collecting import owner_of
from campaign.characters.models import BestiaryEntry, ContentSource
from campaign.models import Campaign, Membership
from combat.encounters.models import Group, PreparedEncounter
from combat.encounters.services import MAX_GROUPS, encounters_of
from rules import Malformed, Sheet
from rules.core.foes.waves import MAX_IN_A_GROUP, MAX_WAVES
from rules.engine.catalogue import systems
from rules.errors import validate
from rules.fields import Model, Name, Prose, Word, plain_text
from rules.state import Override

MAX_ENCOUNTERS = 5000


class Licence(Model):
    slug: Annotated[str, StringConstraints(pattern=r"^[-a-z0-9]{1,50}$")]
    title: Name
    licence: Name
    credit: Prose
    notice: Annotated[str, StringConstraints(max_length=200_000), BeforeValidator(plain_text)]


class ExportedCreature(Model):
    sheet: Sheet
    rules: Annotated[dict[Word, Override], Field(max_length=100)] = {}
    licence: str | None = None


class ExportedGroup(Model):
    creature: Annotated[int, Field(ge=0, description="A position in `creatures`.")]
    count: Annotated[int, Field(ge=1, le=MAX_IN_A_GROUP)]
    wave: Annotated[int, Field(ge=1, le=MAX_WAVES)]
    hidden: bool
    adjustment: Literal["", "elite", "weak"]


class ExportedEncounter(Model):
    name: Name
    notes: Prose
    roll_hit_points: bool
    last_started: AwareDatetime | None
    groups: Annotated[list[ExportedGroup], Field(max_length=MAX_GROUPS)]


class Part(Model):
    encounters: Annotated[list[ExportedEncounter], Field(max_length=MAX_ENCOUNTERS)] = []
    creatures: Annotated[list[ExportedCreature], Field(max_length=MAX_ENCOUNTERS)] = []
    licences: Annotated[list[Licence], Field(max_length=50)] = []


def _columns(row: object, model: type[Model], *left_out: str) -> dict[str, Any]:
    return {name: getattr(row, name) for name in model.model_fields if name not in left_out}


def export_part(campaign: Campaign, member: Membership) -> dict[str, Any]:
    encounters = encounters_of(campaign).order_by("pk")
    entries = list(dict.fromkeys(group.entry for encounter in encounters for group in encounter.groups.all()))
    positions = {entry.pk: position for position, entry in enumerate(entries)}
    sources = ContentSource.objects.filter(pk__in={entry.source_id for entry in entries})
    slugs: dict[int | None, str] = {source.pk: source.slug for source in sources}
    part = Part(
        encounters=[
            ExportedEncounter(
                **_columns(encounter, ExportedEncounter, "groups"),
                groups=[
                    ExportedGroup(creature=positions[group.entry_id], **_columns(group, ExportedGroup, "creature"))
                    for group in encounter.groups.all()
                ],
            )
            for encounter in encounters
        ],
        creatures=[
            ExportedCreature(sheet=entry.read_sheet(), rules=entry.rule_settings, licence=slugs.get(entry.source_id))
            for entry in entries
        ],
        licences=[Licence(**_columns(source, Licence)) for source in sources],
    )
    return part.model_dump(mode="json", exclude_defaults=True)


@transaction.atomic
def import_part(campaign: Campaign, member: Membership, data: Any) -> None:
    part, owner = validate(Part, data), owner_of(campaign)
    sources: dict[str | None, ContentSource] = {}
    for licence in part.licences:
        terms = {"system": campaign.system, **licence.model_dump()}
        sources[licence.slug], _ = ContentSource.objects.get_or_create(terms, owner_id=owner, slug=licence.slug)
    entries = [_entry_for(campaign, owner, each, sources.get(each.licence)) for each in part.creatures]
    adjustable = systems()[campaign.system].sheets.foes_have("adjustment")
    for exported in part.encounters:
        if any(group.creature >= len(entries) for group in exported.groups):
            raise Malformed(f"The encounter “{exported.name}” uses a creature that is not in this file.")
        if not adjustable and any(group.adjustment for group in exported.groups):
            raise Malformed(f"The encounter “{exported.name}” has an elite or weak foe, which this game lacks.")
        encounter = PreparedEncounter.objects.create(campaign=campaign, **exported.model_dump(exclude={"groups"}))
        Group.objects.bulk_create(
            Group(encounter=encounter, entry=entries[group.creature], **group.model_dump(exclude={"creature"}))
            for group in exported.groups
        )


def _entry_for(
    campaign: Campaign, owner: int, creature: ExportedCreature, source: ContentSource | None
) -> BestiaryEntry:
    """An entry that is the same in every way is used again. No entry is ever overwritten."""
    rules = {rule: own.model_dump(mode="json", exclude_defaults=True) for rule, own in creature.rules.items()}
    entry = BestiaryEntry(owner_id=owner, system=campaign.system, source=source, rule_settings=rules)
    entry.set_sheet(creature.sheet)
    for known in bestiary_of(campaign).filter(search_name=entry.search_name):
        if (known.sheet, known.rule_settings) == (entry.sheet, entry.rule_settings):
            return known
    entry.save()
    return entry
