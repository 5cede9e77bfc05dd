from functools import partial
from typing import Any

from django.db import models, transaction
from django.db.models import Q
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.urls import reverse
from django.utils import timezone
from django.utils.text import Truncator

from campaign.journal.markdown import MAX_TITLE
from campaign.models import Campaign, Membership, random_id
from campaign.play.models import GameSession

MAX_TEXT = 50_000
MAX_CAPTION = 200


class Kind(models.TextChoices):
    NOTE = "note", "Session note"
    NPC = "npc", "NPC"
    PLACE = "place", "Place"
    QUEST = "quest", "Quest"


class Audience(models.TextChoices):
    EVERYONE = "everyone", "Everyone"
    GM = "gm", "GM only"
    PRIVATE = "private", "Only me"


class Entries(models.QuerySet["Entry"]):
    def seen_by(self, member: Membership) -> "Entries":
        shared = [Audience.EVERYONE, Audience.GM] if member.is_gm else [Audience.EVERYONE]
        visible = Q(audience__in=shared) | Q(audience=Audience.PRIVATE, author=member)
        return self.filter(visible, campaign_id=member.campaign_id)


class Entry(models.Model):
    id = models.CharField(primary_key=True, max_length=32, default=random_id, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="journal_entries")
    # A membership, not a user, so that private entries follow a player who is readmitted on a new phone.
    author = models.ForeignKey(Membership, models.SET_NULL, null=True, related_name="journal_entries")
    author_name = models.CharField(max_length=150, blank=True, help_text="For an author who is not a member here.")
    kind = models.CharField(max_length=8, choices=Kind, default=Kind.NOTE)
    audience = models.CharField(max_length=8, choices=Audience, default=Audience.EVERYONE)
    # Not unique: refusing a title would tell a player that a hidden entry has it.
    title = models.CharField(max_length=MAX_TITLE)
    text = models.TextField(blank=True)
    gm_text = models.TextField(blank=True)
    sheet = models.JSONField(null=True, blank=True)
    created = models.DateTimeField(default=timezone.now, editable=False)
    # Folded copies, because SQLite ignores letter case only in ASCII.
    folded_title = models.TextField(editable=False)
    folded_text = models.TextField(editable=False)
    folded_gm_text = models.TextField(editable=False)

    objects = Entries.as_manager()

    class Meta:
        verbose_name_plural = "entries"

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("journal:entry", args=[self.campaign_id, self.pk])

    @property
    def begun_by(self) -> str:
        return str(self.author) if self.author else self.author_name

    def is_managed_by(self, member: Membership) -> bool:
        """Whoever sees an entry may edit its text. Deleting it or changing who sees it takes more."""
        return member.is_gm or self.author_id == member.pk


class Link(models.Model):
    """A `[[link]]` in an entry. It names a title, so it may be written before its page is."""

    source = models.ForeignKey(Entry, models.CASCADE, related_name="links")
    folded_title = models.TextField(db_index=True)
    gm_only = models.BooleanField()

    def __str__(self) -> str:
        return self.folded_title


class Picture(models.Model):
    id = models.CharField(primary_key=True, max_length=32, default=random_id, editable=False)
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="pictures")
    file = models.FileField(upload_to="journal/")
    size = models.PositiveIntegerField()
    caption = models.CharField(max_length=MAX_CAPTION, blank=True)
    gm_only = models.BooleanField(default=False)
    added_by = models.ForeignKey(Membership, models.SET_NULL, null=True, related_name="+")
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["created"]

    def __str__(self) -> str:
        return self.caption or "Picture"


class Handout(models.Model):
    """Something that the GM is showing. Its words are a copy, so a later edit of the entry gives nothing away."""

    id = models.CharField(primary_key=True, max_length=32, default=random_id, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="handouts")
    to = models.ForeignKey(Membership, models.CASCADE, null=True, related_name="+", help_text="Null for the table.")
    entry = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="handouts")
    picture = models.ForeignKey(Picture, models.CASCADE, null=True, related_name="handouts")
    title = models.TextField(blank=True)
    text = models.TextField(blank=True)
    label = models.TextField(help_text="What the GM knows it by, which may be a secret.")
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return Truncator(self.label).chars(MAX_TITLE)

    def is_seen_by(self, member: Membership | None) -> bool:
        """The shared display has no member."""
        return self.to_id is None or (member is not None and (member.is_gm or member.pk == self.to_id))


class Recap(models.Model):
    """The GM's own words for a game session. Until they are published, everyone reads a draft made from the log."""

    session = models.OneToOneField(GameSession, models.CASCADE, related_name="recap")
    text = models.TextField()
    published = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Recap of {self.session}"


@receiver(post_delete, sender=Picture)
def _delete_file(instance: Picture, **_: Any) -> None:
    # A signal, because pictures also go with their entry and their campaign.
    transaction.on_commit(partial(instance.file.delete, save=False))
