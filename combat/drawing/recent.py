"""The effects that someone gave lately, which are one tap to give again."""

import json
from typing import Any

from django.db.models import QuerySet, Subquery, TextField
from django.db.models.functions import Cast

from campaign.models import Membership
from campaign.play.live.sights import Reading
from campaign.play.models import LogEntry, TableRow
from campaign.prepared import Prepared
from combat.drawing.offers import as_json
from rules import Viewer
from rules.effect import EffectSpec
from rules.events import Event

MOST = 6
LOOK_BACK = 200
"""In revisions, so that the search costs the same however long the log grows."""

DURATIONS = {
    "save_ends": "Save ends",
    "source_turn_end": "End of the source’s next turn",
    "source_turn_start": "Start of the source’s next turn",
    "target_turn_end": "End of the target’s next turn",
    "target_turn_start": "Start of the target’s next turn",
    "this_turn_end": "End of this turn",
    "sustained": "While sustained",
    "encounter_end": "End of the encounter",
    "short_rest": "Next rest",
    "long_rest": "Next long rest",
}


@Prepared
def _given(campaign_id: str) -> QuerySet[LogEntry, Any]:
    now = Subquery(TableRow.objects.filter(pk=campaign_id).values("revision"))
    entries = LogEntry.objects.filter(campaign=campaign_id, revision__gt=now - LOOK_BACK, command__type="add_effect")
    columns = "sender", Cast("command", TextField()), Cast("events", TextField())
    return entries.counting().order_by("-revision").values_list(*columns)


def recent_effects(reading: Reading, member: Membership) -> list[tuple[str, str, str]]:
    """Each is (name, duration, its fields as JSON). They are the member's own, so they hold no one else's secret."""
    given = [row for sender, *row in reading.once(_given.rows, reading.campaign.pk) if sender == member.user_id]
    viewer, found = Viewer(is_gm=member.is_gm), {}
    for command_text, events_text in given[: 3 * MOST]:
        command = json.loads(command_text)
        fields = as_json({name: command[name] for name in command.keys() & EffectSpec.model_fields.keys()})
        if fields in found:
            continue
        added = (Event.model_validate(event) for event in json.loads(events_text) if event["type"] == "effect_added")
        if seen := viewer.reads(added):
            found[fields] = (seen[0].data["name"], _duration(command), fields)
    return list(found.values())[:MOST]


def _duration(command: dict[str, Any]) -> str:
    if rounds := command.get("rounds"):
        return f"{rounds} round{'s' * (rounds != 1)}"
    return DURATIONS.get(command.get("until", ""), "").lower()
