"""Prepared encounters in a campaign's export, with the bestiary entries that they use and those entries' licences."""

from typing import Annotated, Any, Literal

from django.db import transaction
from pydantic import AwareDatetime, Field

from campaign.characters.transfer import (
    ExportedCreature,
    Licences,
    exported_creature,
    import_creatures,
    import_licences,
    licences_of,
)
from campaign.models import Campaign, Membership
from combat.encounters.models import Group, PreparedEncounter
from combat.encounters.services import MAX_GROUPS, encounters_of
from rules import Malformed
from rules.core.foes.waves import MAX_IN_A_GROUP, MAX_WAVES
from rules.engine.catalogue import systems
from rules.errors import validate
from rules.fields import Model, Name, Prose
from rules.systems.dnd4e.levels import HIGHEST_LEVEL

MAX_ENCOUNTERS = 5000


class ExportedGroup(Model):
    creature: Annotated[int, Field(ge=0, description="A position in `creatures`.")]
    count: Annotated[int, Field(ge=1, le=MAX_IN_A_GROUP)]
    wave: Annotated[int, Field(ge=1, le=MAX_WAVES)]
    hidden: bool
    adjustment: Literal["", "elite", "weak"]
    level: Annotated[int, Field(ge=1, le=HIGHEST_LEVEL)] | None = None


class ExportedEncounter(Model):
    name: Name
    notes: Prose
    roll_hit_points: bool
    last_started: AwareDatetime | None
    groups: Annotated[list[ExportedGroup], Field(max_length=MAX_GROUPS)]


class Part(Model):
    encounters: Annotated[list[ExportedEncounter], Field(max_length=MAX_ENCOUNTERS)] = []
    creatures: Annotated[list[ExportedCreature], Field(max_length=MAX_ENCOUNTERS)] = []
    licences: Licences = []


def _columns(row: object, model: type[Model], *left_out: str) -> dict[str, Any]:
    return {name: getattr(row, name) for name in model.model_fields if name not in left_out}


def export_part(campaign: Campaign, member: Membership) -> dict[str, Any]:
    encounters = encounters_of(campaign).order_by("pk")
    entries = list(dict.fromkeys(group.entry for encounter in encounters for group in encounter.groups.all()))
    positions = {entry.pk: position for position, entry in enumerate(entries)}
    licences = licences_of(entries)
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
        creatures=[exported_creature(entry, licences) for entry in entries],
        licences=list(licences.values()),
    )
    return part.model_dump(mode="json", exclude_defaults=True)


@transaction.atomic
def import_part(campaign: Campaign, member: Membership, data: Any) -> None:
    part = validate(Part, data)
    entries = import_creatures(campaign, part.creatures, import_licences(campaign, part.licences))
    adjustable = systems()[campaign.system].sheets.foes_have("adjustment")
    for exported in part.encounters:
        if any(group.creature >= len(entries) for group in exported.groups):
            raise Malformed(f"The encounter “{exported.name}” uses a creature that is not in this file.")
        if not adjustable and any(group.adjustment for group in exported.groups):
            raise Malformed(f"The encounter “{exported.name}” has an elite or weak foe, which this game lacks.")
        if campaign.system != "dnd4e" and any(group.level for group in exported.groups):
            raise Malformed(f"The encounter “{exported.name}” has a foe at another level, which only 4e allows.")
        encounter = PreparedEncounter.objects.create(campaign=campaign, **exported.model_dump(exclude={"groups"}))
        Group.objects.bulk_create(
            Group(encounter=encounter, entry=entries[group.creature], **group.model_dump(exclude={"creature"}))
            for group in exported.groups
        )
