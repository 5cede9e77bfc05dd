"""The only ways to change a table or add to its log."""

from typing import Any

from django.db import transaction

import rules
from campaign.access import membership_of
from campaign.models import Campaign, Membership, User
from campaign.play.bodies import storable
from campaign.play.models import Kind, LogEntry, TableRow
from campaign.play.past import StoredPast
from campaign.play.reading import load_rulebook, viewer_for
from campaign.play.replies import Reply, first_reply, key_of, receipt_for, reply_to
from campaign.play.undo import Undo, undo
from campaign.play.writing import append, append_outcome, lock_table
from rules import Dice, Malformed
from rules.errors import validate
from rules.events import Event


def perform(campaign: Campaign, user: User, command: dict[str, Any], *, dice: Dice | None = None) -> Reply:
    """Carries out one command, or raises a `RulesError` and changes nothing."""
    if not isinstance(command, dict):
        raise Malformed("A command is an object with a type.")
    command = storable(command)
    with transaction.atomic():
        table = lock_table(campaign)
        member = membership_of(user, campaign.pk)
        key = key_of(member, command)
        if key and (reply := first_reply(member, key, command)):
            return reply
        entry = LogEntry(
            key=key,
            sender=user,
            sender_name=member.display_name,
            sender_is_gm=member.is_gm,
            sender_characters=sorted(viewer_for(member).characters),
            command={name: value for name, value in command.items() if name != "key"},
        )
        if command.get("type") == "undo":
            return _take_back(table, member, command, entry)
        return _play(table, command, entry, dice or Dice())


@transaction.atomic
def perform_together(campaign: Campaign, user: User, commands: list[dict[str, Any]]) -> list[Reply]:
    """All or none are carried out, and an undo of any takes them all back."""
    replies = [perform(campaign, user, command) for command in commands]
    if later := [reply.revision for reply in replies[1:]]:
        LogEntry.objects.filter(campaign=campaign, revision__in=later).update(begun_at=replies[0].revision)
    return replies


def note(campaign: Campaign, user: User | None, text: str, *, gm_only: bool = False) -> LogEntry:
    """Logs and pushes a change made beside the table, such as a sheet edit. Undo skips it.

    Call it in the transaction that makes the change. The text may hold secrets marked by `rules.secrecy.veil`.
    """
    with transaction.atomic():
        table = lock_table(campaign)
        member = Membership.objects.filter(campaign=campaign, user=user).first() if user else None
        entry = LogEntry(kind=Kind.NOTE, sender=user)
        if member:
            entry.sender_name, entry.sender_is_gm = member.display_name, member.is_gm
        append(table, entry, [Event(type="note", text=text, gm_only=gm_only)])
        return entry


def _play(table: TableRow, command: dict[str, Any], entry: LogEntry, dice: Dice) -> Reply:
    rulebook = load_rulebook(table.campaign, table.document)
    outcome = rules.apply(table.document, rulebook, command, dice, entry.sent_as, StoredPast(table))
    entry.kind = Kind.COMMAND
    if outcome.copied_sheets:
        # A sheet's copy is stored once, however many such creatures enter.
        entry.command = {name: value for name, value in entry.command.items() if name not in ("sheet", "foes")}
    if entry.key:
        entry.receipt = receipt_for(command, outcome.result, outcome.awaits_approval)
    append_outcome(table, entry, outcome, rulebook)
    return reply_to(entry, outcome.result, outcome.awaits_approval)


def _take_back(table: TableRow, member: Membership, command: dict[str, Any], entry: LogEntry) -> Reply:
    event, undone = undo(table, member, validate(Undo, command))
    entry.kind, result = Kind.UNDO, {"undone": undone}
    if entry.key:
        entry.receipt = receipt_for(command, result, awaits_approval=False)
    append(table, entry, [event])
    return reply_to(entry, result, awaits_approval=False)
