"""The effects that someone gave lately, which are one tap to give again."""

from typing import Any

from campaign.models import Campaign, Membership
from campaign.play.models import LogEntry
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


def recent_effects(campaign: Campaign, member: Membership, revision: int) -> list[tuple[str, str, str]]:
    """Each is (name, duration, its fields as JSON). They are the member's own, so they hold no one else's secret."""
    entries = LogEntry.objects.filter(campaign=campaign, revision__gt=revision - LOOK_BACK, sender=member.user_id)
    given = entries.counting().filter(command__type="add_effect").order_by("-revision")
    viewer, found = Viewer(is_gm=member.is_gm), {}
    for command, events in given.values_list("command", "events")[: 3 * MOST]:
        seen = viewer.reads(Event.model_validate(event) for event in events if event["type"] == "effect_added")
        fields = as_json({name: value for name, value in command.items() if name in EffectSpec.model_fields})
        if seen and fields not in found:
            found[fields] = (seen[0].data["name"], _duration(command), fields)
    return list(found.values())[:MOST]


def _duration(command: dict[str, Any]) -> str:
    if rounds := command.get("rounds"):
        return f"{rounds} round{'s' * (rounds != 1)}"
    return DURATIONS.get(command.get("until", ""), "").lower()
