"""Changing and starting prepared encounters. Only starting one touches the table."""

from django.db import transaction
from django.db.models import F, Prefetch, QuerySet
from django.utils import timezone

from campaign.characters.models import BestiaryEntry, stored
from campaign.models import Campaign, Membership
from campaign.play.services import perform
from combat.encounters.models import Group, PreparedEncounter
from rules import Refusal
from rules.core.foes.waves import MAX_IN_A_GROUP

MAX_GROUPS = 60


def encounters_of(campaign: Campaign) -> QuerySet[PreparedEncounter]:
    groups = Prefetch("groups", Group.objects.select_related("entry"))
    return PreparedEncounter.objects.filter(campaign=campaign).prefetch_related(groups)


def add_foe(encounter: PreparedEncounter, entry: BestiaryEntry) -> None:
    """Adds one to a plain group of this foe. If all are hidden, late or adjusted, starts a new group."""
    plain = encounter.groups.filter(
        entry=entry, wave=1, hidden=False, adjustment="", level=None, count__lt=MAX_IN_A_GROUP
    )
    if Group.objects.filter(pk__in=plain.values("pk")[:1]).update(count=F("count") + 1):
        return
    if Group.objects.filter(encounter=encounter).count() >= MAX_GROUPS:
        raise Refusal(f"An encounter holds at most {MAX_GROUPS} groups of foes.")
    Group.objects.create(encounter=encounter, entry=entry)


@transaction.atomic
def copy_encounter(encounter: PreparedEncounter) -> PreparedEncounter:
    copy = PreparedEncounter.objects.create(
        campaign_id=encounter.campaign_id,
        name=f"{encounter.name[:110]} (copy)",
        notes=encounter.notes,
        roll_hit_points=encounter.roll_hit_points,
    )
    groups = Group.objects.filter(encounter=encounter).values(
        "entry_id", "count", "wave", "hidden", "adjustment", "level"
    )
    Group.objects.bulk_create(Group(encounter=copy, **group) for group in groups)
    return copy


@transaction.atomic
def start(gm: Membership, encounter: PreparedEncounter, *, join: bool = False) -> None:
    """With `join`, its foes enter the running fight."""
    foes = [
        {
            "sheet": stored(group.read_sheet()),
            "count": group.count,
            "wave": group.wave,
            "hidden": group.hidden,
            "rules": group.entry.rule_settings,
        }
        for group in encounter.groups.all()
    ]
    command = {"type": "start_prepared", "name": encounter.name, "notes": encounter.notes, "foes": foes}
    perform(gm.campaign, gm.user, {**command, "roll_hit_points": encounter.roll_hit_points, "join": join})
    encounter.last_started = timezone.now()
    encounter.save(update_fields=["last_started"])
