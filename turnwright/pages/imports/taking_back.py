"""Takes an import back. Whatever was done to its sheets afterwards stays."""

from typing import Any

from django.db import transaction
from django.template.defaultfilters import pluralize

from campaign.characters import roster
from campaign.characters.collecting import collection_of
from campaign.characters.models import Character, Importable, PastImport
from campaign.characters.past_imports import is_as_imported, last_file_of, past_imports, put_back
from campaign.models import Membership
from campaign.play.services import note
from campaign.play.writing import lock_table
from combat.encounters.models import Group
from rules import Refusal, Stale
from rules.state import Document
from turnwright.pages.imports.storing import COLLECTIONS


@transaction.atomic
def take_back(member: Membership, batch: str) -> str:
    """Returns what happened."""
    table = lock_table(member.campaign)
    parcels = past_imports(member).filter(batch=batch)
    if (first := parcels.first()) is None:
        raise Stale("That import has been taken back already, or is too old to be.")
    if first.kind in COLLECTIONS:
        kept = sum(_take_back_collected(member, parcel) for parcel in parcels.iterator(chunk_size=1))
    else:
        kept = 0
        for change in first.rows:
            _take_back_character(member, change, table.document)
    parcels.delete()
    remark = f" {kept:,} that {pluralize(kept, 'is,are')} edited or in an encounter stayed." if kept else ""
    return f"Took back the import of {first.title}.{remark}"


def _check_is_latest(row: Importable, change: dict[str, Any]) -> None:
    if last_file_of(row) != change["file"]:
        raise Refusal(f"{row} has been imported again since. Take that import back first.")


def _take_back_character(member: Membership, change: dict[str, Any], table: Document) -> None:
    character = Character.objects.select_for_update().get(campaign=member.campaign, pk=change["pk"])
    roster.check_may_edit(member, character)
    _check_is_latest(character, change)
    note(member.campaign, member.user, f"{member} takes back the import of {character.name}.")
    if change["before"]:
        put_back(character, change)
        character.save()
    elif character.creature_id in table.get("creatures", {}):
        raise Refusal(f"The table has been played with {character.name} at it. Retire them on the Party page instead.")
    elif not is_as_imported(character, change):
        raise Refusal(f"{character.name}’s sheet has been edited since. Retire them on the Party page instead.")
    else:
        member.campaign.invitations.filter(creature_id=character.creature_id).delete()
        character.delete()


def _take_back_collected(member: Membership, parcel: PastImport) -> int:
    """Returns how many new rows had to stay."""
    changes = {change["pk"]: change for change in parcel.rows}
    rows = collection_of(COLLECTIONS[parcel.kind], member.campaign).filter(pk__in=changes)
    groups = Group.objects.filter(entry__in=changes) if parcel.kind == "creatures" else Group.objects.none()
    in_use, untouched, kept = set(groups.values_list("entry", flat=True)), [], 0
    for row in rows.defer(None).select_for_update(of=["self"]):
        _check_is_latest(row, change := changes[row.pk])
        if change["before"]:
            put_back(row, change)
            row.save()
        elif row.pk in in_use or getattr(row, "rule_settings", None) or not is_as_imported(row, change):
            kept += 1
        else:
            untouched.append(row.pk)
    rows.filter(pk__in=untouched).delete()
    return kept
