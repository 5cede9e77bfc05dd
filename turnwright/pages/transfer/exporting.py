from typing import Any

from django.db import transaction
from django.db.models import F
from pydantic_core import to_json

from campaign.characters.models import Character
from campaign.houserules.services import rules_on_offer, settings_of
from campaign.models import Membership
from campaign.play.models import CopiedSheet, EntryStatus, GameSession, LedgerLine, LogEntry, TableRow
from campaign.play.writing import lock_table
from rules.state import FORMAT_VERSION
from turnwright.pages.transfer.document import FORMAT, ExportedCampaign, ExportedEntry, ExportedLine
from turnwright.pages.transfer.parts import PARTS


def export_campaign(gm: Membership) -> bytes:
    """Play is held up only while what can change is read. The log's long past is read afterwards."""
    campaign = gm.campaign
    log = LogEntry.objects.filter(campaign=campaign)
    with transaction.atomic():
        table = lock_table(campaign)
        present = _present(table)
        struck = dict(log.exclude(standing=EntryStatus.COUNTS).values_list("revision", "standing"))
    entries = log.filter(revision__lte=table.revision).order_by("revision").values(*ExportedEntry.model_fields)
    lines = LedgerLine.objects.filter(campaign=campaign, entry__revision__lte=table.revision).order_by("id")
    line_values = lines.values(*ExportedLine.model_fields, revision=F("entry__revision"))
    return to_json(
        {
            "format": FORMAT,
            "version": FORMAT_VERSION,
            **present,
            "copied_sheets": dict(CopiedSheet.objects.filter(campaign=campaign).values_list("key", "sheet")),
            "log": ({**row, "standing": struck.get(row["revision"], "counts")} for row in entries.iterator()),
            "ledger": (_by_revision(line) for line in line_values.iterator()),
            "parts": {name: part.export_part(campaign, gm) for name, part in PARTS.items()},
        }
    )


def _present(table: TableRow) -> dict[str, Any]:
    campaign = table.campaign
    characters = Character.objects.filter(campaign=campaign).order_by("pk")
    sessions = GameSession.objects.filter(campaign=campaign).order_by("pk")
    offered = {rule.id for rule in rules_on_offer(campaign)}
    return {
        "campaign": {name: getattr(campaign, name) for name in ExportedCampaign.model_fields},
        "revision": table.revision,
        "table": table.document,
        "characters": [{"id": c.creature_id, "sheet": c.sheet, "imported_as": c.imported_as} for c in characters],
        "rules": {rule_id: setting for rule_id, setting in settings_of(campaign).items() if rule_id in offered},
        "sessions": [
            {"number": number, "opening": opening, "closing": closing}
            for number, opening, closing in sessions.values_list("number", "opening__revision", "closing__revision")
        ],
    }


def _by_revision(line: dict[str, Any]) -> dict[str, Any]:
    line["entry"] = line.pop("revision")
    return line
