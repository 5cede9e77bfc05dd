"""Changes a campaign's own rules, for the workshop and the API alike. Each change is logged, and reaches screens."""

from typing import Any

from django.db import transaction

from campaign.homebrew.models import OwnRule
from campaign.homebrew.services import add_own_rule, check_room, find_own_rule
from campaign.houserules.models import RuleSetting
from campaign.models import Membership
from campaign.play.services import note
from campaign.play.writing import lock_table
from rules import Stale
from rules.workshop.document import RuleDocument


@transaction.atomic
def add_rule(gm: Membership, document: RuleDocument) -> OwnRule:
    lock_table(gm.campaign)
    row = add_own_rule(gm.campaign, document)
    _log(gm, row, f"{row} was written in the workshop.")
    return row


@transaction.atomic
def upload_rule(gm: Membership, document: RuleDocument) -> tuple[OwnRule, bool]:
    """Also whether it is new. The same file never makes a second rule."""
    lock_table(gm.campaign)
    rows = OwnRule.objects.filter(campaign=gm.campaign, deleted=False)
    same = next((row for row in rows if row.read() == document), None)
    return (same, False) if same else (add_rule(gm, document), True)


@transaction.atomic
def edit_rule(gm: Membership, rule_id: str, document: RuleDocument, *, opened: str = "") -> OwnRule:
    """`opened` is the fingerprint of the version that the edit began from, if that is known."""
    lock_table(gm.campaign)
    row = find_own_rule(gm.campaign, rule_id)
    if (old := row.read()) != document:
        if opened not in ("", row.fingerprint):
            raise Stale("This rule was changed elsewhere after you opened it. Save again to replace that change.")
        row.document = document.stored()
        row.save()
        _fit_options(row, document)
        renamed = f" It is now called {document.title}." if document.title != old.title else ""
        _log(gm, row, f"{old.title} was changed in the workshop.{renamed}")
    return row


@transaction.atomic
def delete_rule(gm: Membership, rule_id: str) -> OwnRule:
    """Its setting and its counters stay where they are, unused, in case it is brought back."""
    lock_table(gm.campaign)
    row = find_own_rule(gm.campaign, rule_id)
    row.deleted = True
    row.save()
    _log(gm, row, f"{row} was deleted.")
    return row


@transaction.atomic
def restore_rule(gm: Membership, rule_id: str) -> OwnRule:
    lock_table(gm.campaign)
    row = find_own_rule(gm.campaign, rule_id, deleted=True)
    check_room(gm.campaign)
    row.deleted = False
    row.save()
    _log(gm, row, f"{row} was brought back.")
    return row


def _setting(row: OwnRule) -> RuleSetting | None:
    return RuleSetting.objects.filter(campaign_id=row.campaign_id, rule=row.rule_id).first()


def _log(gm: Membership, row: OwnRule, text: str) -> None:
    """Players hear nothing of a rule that the party does not play by."""
    stored = _setting(row)
    setting = stored.read() if stored else None
    party = gm.campaign.characters.values_list("creature_id", flat=True)
    known = setting and (
        setting.applies_to in ("everyone", "party")
        or any(setting.characters[each].enabled for each in party if each in setting.characters)
    )
    note(gm.campaign, gm.user, text, gm_only=not known)


def _fit_options(row: OwnRule, document: RuleDocument) -> None:
    """A value for an option that is gone is dropped, and one outside its new range moves to the nearer end."""

    def fitted(values: dict[str, Any]) -> dict[str, int]:
        kept = (option for option in document.options if option.key in values)
        return {option.key: max(option.minimum, min(values[option.key], option.highest)) for option in kept}

    if setting := _setting(row):
        setting.options = fitted(setting.options)
        for own in setting.characters.values():
            own["options"] = fitted(own.get("options", {}))
        setting.save()
