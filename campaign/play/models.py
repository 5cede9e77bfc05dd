"""Only `campaign.play.services` writes these. Stored text has two readings: show it through a `Viewer`."""

from collections.abc import Iterable
from datetime import datetime
from functools import cached_property
from typing import Self

from django.conf import settings
from django.db import models
from django.utils import timezone

from campaign.models import Campaign
from campaign.web.typed_fields import read_digits
from rules import Viewer, new_table
from rules.events import Event
from rules.state import FORMAT_VERSION


class TableRow(models.Model):
    """Every write locks this row first, so a campaign's changes happen one at a time."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True, related_name="table")
    revision = models.PositiveBigIntegerField(default=0)
    document = models.JSONField(default=new_table)

    def __str__(self) -> str:
        return f"Revision {self.revision}"


class CopiedSheet(models.Model):
    """A creature's sheet as it was on entering play. It never changes, and it stays so that undo can use it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="copied_sheets", db_index=False)
    key = models.CharField(max_length=64)
    sheet = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_copy_per_key")]

    def __str__(self) -> str:
        return str(self.sheet["name"])


class Kind(models.TextChoices):
    COMMAND = "command"
    NOTE = "note"
    UNDO = "undo"


class EntryStatus(models.TextChoices):
    COUNTS = "counts"
    UNDONE = "undone"
    REPLACED = "replaced"


class Audience(models.TextChoices):
    EVERYONE = "all"
    GM = "gm"

    @classmethod
    def of(cls, events: Iterable[Event]) -> "Audience":
        return cls.GM if all(event.gm_only for event in events) else cls.EVERYONE


class LogEntries(models.QuerySet["LogEntry"]):
    def counting(self) -> Self:
        """Commands that were neither undone nor resolved again."""
        return self.filter(kind=Kind.COMMAND, standing=EntryStatus.COUNTS)

    def seen_by(self, viewer: Viewer) -> Self:
        return self if viewer.is_gm else self.filter(audience=Audience.EVERYONE)

    def called(self, entry_id: str) -> Self:
        revision = read_digits(entry_id)
        return self.none() if revision is None else self.filter(revision=revision)


class LogEntry(models.Model):
    """Each revision of a table has one entry, which is known by that number."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="log", db_index=False)
    revision = models.PositiveBigIntegerField()
    kind = models.CharField(max_length=8, choices=Kind)
    standing = models.CharField(max_length=8, choices=EntryStatus, default=EntryStatus.COUNTS)
    audience = models.CharField(max_length=3, choices=Audience)
    at = models.DateTimeField(default=timezone.now)
    session = models.PositiveIntegerField(null=True, blank=True)

    sender = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+")
    sender_name = models.TextField(blank=True)
    sender_is_gm = models.BooleanField(default=True)
    sender_characters = models.JSONField(default=list, blank=True)

    command = models.JSONField(default=dict, blank=True)
    events = models.JSONField(default=list, blank=True)
    dice = models.JSONField(default=list, blank=True, help_text="[[sides, face]]")
    reverse_patch = models.JSONField(default=list, blank=True)
    format_version = models.PositiveSmallIntegerField(default=FORMAT_VERSION)
    replaces = models.PositiveBigIntegerField(null=True, blank=True, help_text="The revision that it resolved again.")
    begun_at = models.PositiveBigIntegerField(
        null=True, blank=True, help_text="The first revision of the form that sent it. They are undone together."
    )

    key = models.UUIDField(null=True, blank=True, help_text="Stands for the sender and the key that they gave.")
    receipt = models.JSONField(default=dict, blank=True, help_text="What a repeat of the key needs for its reply.")

    objects = LogEntries.as_manager()

    class Meta:
        verbose_name_plural = "log entries"
        constraints = [
            models.UniqueConstraint(fields=["campaign", "revision"], name="one_entry_per_revision"),
            models.UniqueConstraint(
                fields=["campaign", "key"], condition=models.Q(key__isnull=False), name="one_entry_per_key"
            ),
        ]
        indexes = [
            models.Index(fields=["campaign", "kind", "standing", "revision"], name="log_by_standing"),
            models.Index(fields=["campaign", "audience", "revision"], name="log_by_audience"),
        ]

    def __str__(self) -> str:
        return f"Entry {self.revision}"

    @property
    def entry_id(self) -> str:
        return str(self.revision)

    @property
    def sent_as(self) -> Viewer:
        return Viewer(self.sender_is_gm, frozenset(self.sender_characters))

    @property
    def rolled_dice(self) -> bool:
        return bool(self.dice) or self.command.get("total") is not None

    @cached_property
    def parsed_events(self) -> list[Event]:
        return [Event.model_validate(event) for event in self.events]


class GameSessions(models.QuerySet["GameSession"]):
    def counting(self) -> Self:
        return self.filter(opening__standing=EntryStatus.COUNTS).select_related("opening", "closing")


class GameSession(models.Model):
    """A session whose start was undone leaves its row behind, so always ask for those that are `counting()`."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="game_sessions")
    number = models.PositiveIntegerField()
    opening = models.OneToOneField(LogEntry, models.CASCADE, related_name="+")
    closing = models.OneToOneField(LogEntry, models.SET_NULL, null=True, blank=True, related_name="+")

    objects = GameSessions.as_manager()

    class Meta:
        ordering = ["number"]

    def __str__(self) -> str:
        return f"Session {self.number}"

    @property
    def started(self) -> datetime:
        return self.opening.at

    @property
    def ended(self) -> datetime | None:
        return self.closing.at if self.closing else None

    @property
    def game_dates(self) -> str:
        """From when to when it ran in the game. A session from before the clock has none."""
        events = (event for entry in (self.opening, self.closing) if entry for event in entry.parsed_events)
        dates = (event.data.get("date") for event in events if event.type in ("session_started", "session_ended"))
        return " to ".join(dict.fromkeys(str(date) for date in dates if date))

    def entries(self) -> LogEntries:
        """Oldest first, from the one that started it to the one that ended it."""
        entries = LogEntry.objects.filter(campaign_id=self.campaign_id, revision__gte=self.opening.revision)
        return (entries.filter(revision__lte=self.closing.revision) if self.closing else entries).order_by("revision")


class LedgerLines(models.QuerySet["LedgerLine"]):
    def counting(self) -> Self:
        return self.filter(entry__standing=EntryStatus.COUNTS)

    def seen_by(self, viewer: Viewer) -> Self:
        return self if viewer.is_gm else self.filter(audience=Audience.EVERYONE)


class LedgerLine(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="ledger", db_index=False)
    entry = models.ForeignKey(LogEntry, models.CASCADE, related_name="ledger_lines")
    audience = models.CharField(max_length=3, choices=Audience, default=Audience.EVERYONE)
    character = models.CharField(max_length=64, help_text="A creature id.")
    resource = models.TextField()
    change = models.BigIntegerField()
    balance = models.BigIntegerField()
    reason = models.TextField()
    session = models.PositiveIntegerField(null=True, blank=True)
    game_date = models.TextField(blank=True, default="", help_text="In the words that the calendar had then.")

    objects = LedgerLines.as_manager()

    class Meta:
        indexes = [models.Index(fields=["campaign", "character", "resource", "id"], name="ledger_by_resource")]

    def __str__(self) -> str:
        return f"{self.change:+} {self.resource}"
