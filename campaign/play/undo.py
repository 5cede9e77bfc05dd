"""Takes commands back with their stored patches. Nothing is replayed through today's rules."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from campaign.models import Membership
from campaign.play.models import EntryStatus, GameSession, Kind, LogEntries, LogEntry, TableRow
from campaign.play.patches import revert
from campaign.play.reading import is_playable, load_rulebook
from campaign.play.sheet_changes import change_sheets_back
from rules import Malformed, NotYours, Refusal, RulesError, Stale
from rules.command import Command
from rules.core.words import plural
from rules.events import Event
from rules.fields import Id
from rules.secrecy import veil
from rules.state import FORMAT_VERSION


class Undo(Command):
    """Takes back the latest command that still counts. A player may undo their own, if it rolled no dice."""

    type: Literal["undo"] = "undo"
    entry: Annotated[Id, BeforeValidator(str)] | None = Field(None, description="Stale unless it is the latest.")
    through: bool = Field(False, description="From the GM, with `entry`: also undoes all that came after it.")


def undo(table: TableRow, member: Membership, command: Undo) -> tuple[Event, list[str]]:
    """Changes the locked table in memory and strikes the entries out. Gives the log's line, and their ids."""
    if not member.is_gm and (command.through or command.overrule or command.private):
        raise NotYours("Only the GM can undo more than your own latest action.")
    if command.during not in (None, table.document.get("turns_begun", 0)):
        raise Stale("That turn is over, so nothing was undone.")
    commands = LogEntry.objects.filter(campaign_id=table.pk, kind=Kind.COMMAND).order_by("-revision")
    oldest = _oldest_to_undo(commands, command)
    if oldest.begun_at:
        oldest = commands.get(revision=oldest.begun_at)
    if objection := objection_to_undoing(oldest, member):
        raise objection

    doomed = commands.filter(revision__gte=oldest.revision, standing__in=[EntryStatus.COUNTS, EntryStatus.REPLACED])
    undone, revived = [], []
    for revision, patch, replaces in doomed.values_list("revision", "reverse_patch", "replaces").iterator():
        revert(table.document, patch)
        undone.append(str(revision))
        if replaces is not None and replaces < oldest.revision:
            revived.append(replaces)
    # An imported entry has no sender, and its patch could hold anything.
    is_imported = doomed.filter(sender=None).exists()
    if is_imported and not is_playable(table.document, load_rulebook(table.campaign, table.document)):
        raise Refusal("That part of the imported log is damaged, and undo stops there.")
    change_sheets_back(table.campaign, doomed)
    doomed.update(standing=EntryStatus.UNDONE)
    commands.filter(revision__in=revived).update(standing=EntryStatus.COUNTS)
    GameSession.objects.filter(campaign_id=table.pk, closing__revision__gte=oldest.revision).update(closing=None)
    return _announce(oldest, len(undone) - 1, command), undone


def objection_to_undoing(entry: LogEntry, member: Membership) -> RulesError | None:
    if not member.is_gm and entry.sender_id != member.user_id:
        return NotYours("You can undo only your own action, and only while it is the latest. Ask the GM.")
    if not member.is_gm and entry.rolled_dice:
        return NotYours("Dice were rolled, so only the GM can undo that.")
    if entry.format_version != FORMAT_VERSION:
        return Refusal("That was played with an older version of Turnwright, and undo stops there.")
    return None


def _oldest_to_undo(commands: LogEntries, command: Undo) -> LogEntry:
    if command.through:
        if command.entry is None:
            raise Malformed("Say which entry to undo through.")
        if entry := commands.called(command.entry).exclude(standing=EntryStatus.UNDONE).first():
            return entry
        raise Stale("That is already undone, or is not something that can be undone.")
    latest = commands.counting().first()
    if command.entry is not None and (latest is None or command.entry != latest.entry_id):
        raise Stale("That is no longer the latest action, so nothing was undone.")
    if latest is None:
        raise Refusal("There is nothing to undo.")
    return latest


def _announce(oldest: LogEntry, later: int, command: Undo) -> Event:
    """Players are told only of what they could read, so not how many commands came after it."""
    events = [event for event in oldest.parsed_events if event.type != "overruled"]
    for_players = next((event.text for event in events if not event.gm_only), "")
    what = veil(events[0].text if events else "an action.", for_players or "earlier play.")
    more = veil(f", with {plural(later, 'later action')}") if later else ""
    return Event(
        type="undone",
        text=f"Undone{more}: {what}",
        secrets={"entry": oldest.entry_id},
        gm_only=command.private or not (for_players or later),
    )
