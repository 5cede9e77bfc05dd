"""The rows that one change writes. All of this runs in a transaction, on a locked table."""

from collections.abc import Sequence
from dataclasses import asdict

from campaign.characters.models import stored
from campaign.models import Campaign
from campaign.play.live.relay import publish
from campaign.play.models import Audience, CopiedSheet, EntryStatus, GameSession, LedgerLine, LogEntry, TableRow
from campaign.play.patches import reverse_patch
from campaign.play.sheet_changes import add_scrolls, change_sheets
from rules import Outcome, Rulebook
from rules.core.time.calendar import date_in
from rules.events import Event


def lock_table(campaign: Campaign) -> TableRow:
    """Reads the row's `campaign` afresh too."""
    locked = TableRow.objects.select_for_update(of=["self"]).select_related("campaign")
    return locked.get_or_create(campaign_id=campaign.pk)[0]


def append(table: TableRow, entry: LogEntry, events: Sequence[Event]) -> None:
    """Saves the table at its next revision, with this entry. Screens hear of it once it is committed."""
    table.revision += 1
    table.save(update_fields=["revision", "document"])
    entry.campaign_id, entry.revision = table.pk, table.revision
    entry.session = entry.session or table.document.get("session")
    entry.events = [event.model_dump(mode="json", exclude_defaults=True) for event in events]
    entry.audience = Audience.of(events)
    entry.save()
    publish(table.pk)


def append_outcome(table: TableRow, entry: LogEntry, outcome: Outcome, rulebook: Rulebook) -> None:
    before, table.document = table.document, outcome.table
    entry.reverse_patch, entry.dice = reverse_patch(before, outcome.table), outcome.dice
    entry.session = before.get("session")
    if outcome.replaces:
        entry.replaces = int(outcome.replaces)
        LogEntry.objects.filter(campaign_id=table.pk, revision=entry.replaces).update(standing=EntryStatus.REPLACED)
    append(table, entry, outcome.events)
    _write_ledger(entry, outcome)
    change_sheets(table.campaign, outcome.events)
    add_scrolls(table.campaign, outcome.ledger)
    _write_sessions(entry, before.get("session"), outcome.table.get("session"))
    copies = [CopiedSheet(campaign_id=table.pk, key=k, sheet=stored(s)) for k, s in outcome.copied_sheets.items()]
    CopiedSheet.objects.bulk_create(copies, ignore_conflicts=True)


def _write_ledger(entry: LogEntry, outcome: Outcome) -> None:
    lines, game_date = [], str(date_in(outcome.table)) if outcome.ledger else ""
    for change in outcome.ledger:
        hidden = change.secret or outcome.table.get("creatures", {}).get(change.character, {}).get("hidden")
        audience = Audience.GM if hidden else Audience.EVERYONE
        fields = {name: value for name, value in asdict(change).items() if name != "secret"} | {"game_date": game_date}
        lines.append(LedgerLine(campaign_id=entry.campaign_id, entry=entry, audience=audience, **fields))
    LedgerLine.objects.bulk_create(lines)


def _write_sessions(entry: LogEntry, before: int | None, after: int | None) -> None:
    if before and before != after:
        GameSession.objects.filter(campaign_id=entry.campaign_id, number=before).counting().update(closing=entry)
    if after and after != before:
        GameSession.objects.create(campaign_id=entry.campaign_id, number=after, opening=entry)
