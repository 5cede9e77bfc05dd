"""The commands that change a stored sheet: gaining a scroll, and those whose events hold before and after."""

from collections.abc import Callable, Iterable
from typing import Any

from campaign.characters.bestiary import bestiary_of, update_entry
from campaign.characters.models import Character, stored
from campaign.characters.roster import update_character
from campaign.characters.scrolls import scrolls_among, with_scrolls
from campaign.models import Campaign
from campaign.play.models import LogEntries
from rules import Sheet
from rules.events import PARTY, Event, LedgerChange


def change_sheets(campaign: Campaign, events: Iterable[Event], *, back: bool = False) -> None:
    """A value that someone has edited since is left alone."""
    for event in events:
        if event.type in _CHANGES:
            name, change = _CHANGES[event.type]
            data = event.data | event.secrets
            before, after = data[f"{name}_before"], data[name]
            change(campaign, data, *((after, before) if back else (before, after)))


def change_sheets_back(campaign: Campaign, entries: LogEntries) -> None:
    """`entries` are being undone, newest first."""
    for entry in entries.filter(command__type__in=["level_up", "teach_card"]):
        change_sheets(campaign, entry.parsed_events, back=True)


def add_scrolls(campaign: Campaign, ledger: Iterable[LedgerChange]) -> None:
    """An undo leaves their powers, which have no card without the scroll."""
    for line in ledger:
        family, _, item = line.resource.partition(":")
        if family == "item" and line.change > 0 and line.character != PARTY and scrolls_among([item]):
            sheet = (character := _character(campaign, {"creature": line.character})).read_sheet()
            if (changed := with_scrolls(campaign, sheet, [item])) is not sheet:
                update_character(character, changed)


def _character(campaign: Campaign, data: dict[str, Any]) -> Character:
    return Character.objects.select_for_update().get(campaign=campaign, creature_id=data["creature"])


def _level(campaign: Campaign, data: dict[str, Any], old: dict[str, Any], new: dict[str, Any]) -> None:
    sheet = (character := _character(campaign, data)).read_sheet()
    changes = {name: value for name, value in new.items() if getattr(sheet, name) == old[name]}
    update_character(character, Sheet.model_validate(character.sheet | changes))


def _teach(campaign: Campaign, data: dict[str, Any], old: list[Any], new: list[Any]) -> None:
    """A foe's own copy is on the table. Its namesakes in the bestiary learn it too."""

    def taught(sheet: Sheet) -> Sheet | None:
        written = stored(sheet)
        for power in written.get("powers", []):
            if power["name"] == data["power"] and power.get("mechanics", []) == old:
                power["mechanics"] = new
                return Sheet.model_validate(written)
        return None

    if not data["foe"]:
        if sheet := taught((character := _character(campaign, data)).read_sheet()):
            update_character(character, sheet)
        return
    for entry in bestiary_of(campaign).filter(name=data["foe"]):
        if sheet := taught(entry.read_sheet()):
            update_entry(entry, sheet)


_CHANGES: dict[str, tuple[str, Callable[..., None]]] = {
    "levelled_up": ("sheet", _level),
    "card_taught": ("mechanics", _teach),
}
