"""Levelling up is the one command that changes a sheet. Its event holds the sheet's values before and after."""

from collections.abc import Iterable
from typing import Any

from campaign.characters.models import Character
from campaign.characters.roster import update_character
from campaign.play.models import LogEntries
from rules import Sheet
from rules.events import Event


def gain_levels(campaign_id: str, events: Iterable[Event]) -> None:
    for data in _levellings(events):
        _change(campaign_id, data["creature"], data["sheet_before"], data["sheet"])


def take_back_levels(entries: LogEntries) -> None:
    """`entries` are being undone, newest first."""
    for entry in entries.filter(command__type="level_up"):
        for data in _levellings(entry.parsed_events):
            _change(entry.campaign_id, data["creature"], data["sheet"], data["sheet_before"])


def _levellings(events: Iterable[Event]) -> list[dict[str, Any]]:
    return [event.data | event.secrets for event in events if event.type == "levelled_up"]


def _change(campaign_id: str, creature_id: str, old: dict[str, Any], new: dict[str, Any]) -> None:
    """A value that someone has edited since is left alone."""
    character = Character.objects.select_for_update().get(campaign_id=campaign_id, creature_id=creature_id)
    sheet = character.read_sheet()
    changes = {name: value for name, value in new.items() if getattr(sheet, name) == old[name]}
    update_character(character, Sheet.model_validate(character.sheet | changes))
