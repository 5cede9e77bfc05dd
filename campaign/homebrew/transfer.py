"""A campaign's own rules in its export. They keep their ids, which the table, the log and the ledgers refer to."""

from typing import Annotated, Any

from pydantic import Field, StringConstraints

from campaign.homebrew.models import OwnRule
from campaign.homebrew.services import MAX_DELETED, MAX_RULES
from campaign.models import Campaign, Membership
from rules import Malformed
from rules.errors import validate
from rules.fields import Model
from rules.mechanics.house_rule import OWN
from rules.workshop.checking import read_rule
from rules.workshop.interpreter import interpret
from rules.workshop.rule import WorkshopRule


class ExportedRule(Model):
    id: Annotated[str, StringConstraints(pattern=f"^{OWN}[a-z0-9_-]{{1,58}}$")]
    document: dict[str, Any]
    deleted: bool = False


class Part(Model):
    rules: Annotated[list[ExportedRule], Field(max_length=MAX_RULES + MAX_DELETED)] = []


def export_part(campaign: Campaign, member: Membership) -> dict[str, Any]:
    rows = OwnRule.objects.filter(campaign=campaign).order_by("pk")
    return {"rules": [{"id": row.rule_id, "document": row.document, "deleted": row.deleted} for row in rows]}


def rules_in(data: Any, system: str) -> list[WorkshopRule]:
    """Reads the rules that an export has in use, without storing them."""
    in_use = (rule for rule in validate(Part, data).rules if not rule.deleted)
    return [interpret(rule.id, read_rule(rule.document), (system,)) for rule in in_use]


def import_part(campaign: Campaign, member: Membership, data: Any) -> None:
    exported = validate(Part, data).rules
    if len({rule.id for rule in exported}) < len(exported):
        raise Malformed("A home-made rule is listed twice.")
    if sum(not rule.deleted for rule in exported) > MAX_RULES:
        raise Malformed(f"A campaign can have {MAX_RULES} rules of its own, and that one has more.")
    OwnRule.objects.bulk_create(
        OwnRule(campaign=campaign, rule_id=rule.id, document=read_rule(rule.document).stored(), deleted=rule.deleted)
        for rule in exported
    )
