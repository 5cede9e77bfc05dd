from itertools import islice

from django.db import transaction
from pydantic import ValidationError

from campaign.accounts.founding import create_campaign
from campaign.characters.models import Character, stored
from campaign.houserules.services import save_setting
from campaign.models import Campaign, Membership, User
from campaign.play.models import Audience, CopiedSheet, GameSession, LedgerLine, LogEntry, TableRow
from campaign.play.reading import is_playable
from rules import Malformed, RulesError
from rules.errors import describe
from turnwright.pages.transfer.checking import damaged, read_export
from turnwright.pages.transfer.document import Export, ExportedEntry
from turnwright.pages.transfer.parts import PARTS
from turnwright.pages.transfer.rulebook import rulebook_of

ROWS_AT_ONCE = 500


def import_campaign(user: User, data: bytes) -> Campaign:
    """Makes a new campaign whose only member is the user, or raises `Malformed` and stores nothing."""
    export = read_export(data)
    if export.parts.keys() - PARTS.keys():
        raise damaged("It has a part that this server does not know.")
    # Before the transaction, because on SQLite every other table waits for that.
    rulebook = rulebook_of(export)
    if not is_playable(export.table, rulebook):
        raise damaged("Its table cannot be opened.")
    with transaction.atomic():
        campaign = create_campaign(user, export.campaign.name, export.campaign.system, export.campaign.edition)
        Campaign.objects.filter(pk=campaign.pk).update(**export.campaign.model_dump(exclude={"system", "edition"}))
        campaign.refresh_from_db()
        gm = Membership.objects.get(campaign=campaign)
        _store_table(campaign, export)
        _store_history(campaign, export)
        for rule in rulebook.optional_rules:
            if rule.id in rulebook.settings:
                save_setting(campaign, rule, rulebook.settings[rule.id])
        _store_parts(gm, export)
    return campaign


def _store_table(campaign: Campaign, export: Export) -> None:
    TableRow.objects.create(campaign=campaign, revision=export.revision, document=export.table)
    for exported in export.characters:
        character = Character(campaign=campaign, creature_id=exported.id, imported_as=exported.imported_as)
        character.set_sheet(exported.sheet)
        character.save()
    copies = [CopiedSheet(campaign=campaign, key=key, sheet=stored(each)) for key, each in export.copied_sheets.items()]
    CopiedSheet.objects.bulk_create(copies, ROWS_AT_ONCE)


def _store_history(campaign: Campaign, export: Export) -> None:
    rows = (_entry(campaign, entry) for entry in export.log)
    ids: dict[int | None, int] = {}
    while batch := list(islice(rows, ROWS_AT_ONCE)):
        ids |= {row.revision: row.pk for row in LogEntry.objects.bulk_create(batch)}
    LedgerLine.objects.bulk_create(
        (
            LedgerLine(campaign_id=campaign.pk, entry_id=ids[line.entry], **line.model_dump(exclude={"entry"}))
            for line in export.ledger
        ),
        ROWS_AT_ONCE,
    )
    GameSession.objects.bulk_create(
        GameSession(campaign=campaign, number=s.number, opening_id=ids[s.opening], closing_id=ids.get(s.closing))
        for s in export.sessions
    )


def _entry(campaign: Campaign, entry: ExportedEntry) -> LogEntry:
    values = entry.model_dump(mode="json", exclude_unset=True) | {"at": entry.at}
    return LogEntry(campaign_id=campaign.pk, audience=Audience.of(entry.events), **values)


def _store_parts(gm: Membership, export: Export) -> None:
    for name in (name for name in PARTS if name in export.parts):
        try:
            PARTS[name].import_part(gm.campaign, gm, export.parts[name])
        except ValidationError as error:
            raise damaged(describe(error)) from None
        except RulesError as fault:
            raise Malformed(f"Nothing was imported. {fault.message}") from None
