"""The effects that someone gave lately, which are one tap to give again."""

from typing import Any

from django.db.models import QuerySet, Subquery

from campaign.models import Membership
from campaign.play.live.newest import NewestEntries
from campaign.play.models import LogEntry, TableRow
from combat.drawing.offers import as_json
from rules import Viewer
from rules.effect import EffectSpec
from rules.events import Event

MOST = 6
LOOK_BACK = 200
"""In revisions, so that the search costs the same however long the log grows."""

Recent = tuple[str, str, str]
"""An effect's name, its duration, and its fields as JSON."""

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


def _given(campaign_id: str, user_id: int) -> QuerySet[LogEntry, Any]:
    now = Subquery(TableRow.objects.filter(pk=campaign_id).values("revision"))
    entries = LogEntry.objects.filter(campaign=campaign_id, revision__gt=now - LOOK_BACK, command__type="add_effect")
    return entries.filter(sender=user_id).counting().order_by("-revision").values_list("command", "events")[: 3 * MOST]


def recent_effects(log: NewestEntries, member: Membership) -> tuple[Recent, ...]:
    """Only the effects that this member gave, so that they hold no one else's secret."""
    own = (entry for entry in log.entries(member.is_gm) if entry.sender_id == member.user_id)
    newest = next((entry.revision for entry in own if entry.command.get("type") == "add_effect"), None)
    return log.cached(_recent, log.campaign_id, member.user_id, member.is_gm, newest)


def _recent(campaign_id: str, user_id: int, is_gm: bool, newest: int | None) -> tuple[Recent, ...]:
    """`newest` is there only to have them looked up again when it changes."""
    viewer, found = Viewer(is_gm), {}
    for command, events in _given(campaign_id, user_id):
        fields = as_json({name: command[name] for name in command.keys() & EffectSpec.model_fields.keys()})
        if fields in found:
            continue
        added = (Event.model_validate(event) for event in events if event["type"] == "effect_added")
        if seen := viewer.reads(added):
            found[fields] = (seen[0].data["name"], _duration(command), fields)
    return tuple(found.values())[:MOST]


def _duration(command: dict[str, Any]) -> str:
    if rounds := command.get("rounds"):
        return "1 round" if rounds == 1 else f"{rounds} rounds"
    return DURATIONS.get(command.get("until", ""), "").lower()
