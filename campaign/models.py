import secrets
from typing import ClassVar, Self

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.contrib.auth.models import AbstractUser, UserManager
from django.core.signing import Signer
from django.db import models
from django.urls import reverse
from django.utils import timezone

from rules.engine.catalogue import systems

GUEST = "guest-"


def random_id() -> str:
    return secrets.token_hex(6)


def random_key() -> str:
    return secrets.token_urlsafe(24)


def display_signer() -> Signer:
    return Signer(salt="display", sep=".")


class Users(UserManager["User"]):
    def named(self, username: str) -> "User | None":
        return self.filter(username=username).first() or self.filter(username__iexact=username).first()

    def create_guest(self, name: str) -> "User":
        """A player who scanned a code. The name that they typed is only ever a display name."""
        return self.create_user(GUEST + random_id(), first_name=name)

    def with_password(self) -> "models.QuerySet[User]":
        return self.exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX)


class User(AbstractUser):
    is_owner = models.BooleanField(default=False, help_text="Of the server. The owner alone opens the Host page.")

    objects: ClassVar[Users] = Users()

    @property
    def display_name(self) -> str:
        return self.first_name or self.username

    @property
    def is_guest(self) -> bool:
        return self.username.startswith(GUEST) and not self.has_usable_password()


class Campaign(models.Model):
    id = models.CharField(primary_key=True, max_length=12, default=random_id, editable=False)
    name = models.CharField(max_length=120)
    system = models.CharField(max_length=20)
    edition = models.CharField(max_length=10, blank=True)
    units = models.CharField(max_length=6, choices={"feet": "Feet", "metres": "Metres"}, default="feet")
    approve_players = models.BooleanField("what players do to others waits for the GM", default=False)
    automatic_riders = models.BooleanField(
        "cards apply their riders",
        default=True,
        help_text="Otherwise the conditions and bonuses that follow an attack or a save are only reminders.",
    )
    open_rolls = models.BooleanField("players see the GM’s rolls", default=False)
    time_zone = models.CharField(max_length=64, default="UTC")
    next_game = models.DateTimeField(null=True, blank=True)
    next_game_uid = models.CharField(max_length=64, blank=True, help_text="Calendars know the game by it.")
    next_game_sequence = models.PositiveIntegerField(default=0, help_text="Of two copies, calendars keep the higher.")
    display_key = models.CharField(max_length=64, default=random_key, unique=True, editable=False)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("books:home", args=[self.pk])

    @property
    def display_code(self) -> str:
        """What the shared display's link holds. The database alone is not enough to make it."""
        return display_signer().sign(self.display_key)

    @property
    def game_title(self) -> str:
        return systems()[self.system].title


class Role(models.TextChoices):
    GM = "gm", "GM"
    PLAYER = "player"


class Membership(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="members")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=6, choices=Role, default=Role.PLAYER)
    display_name = models.CharField(max_length=150)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="one_membership_per_user")]

    def __str__(self) -> str:
        return self.display_name

    @property
    def is_gm(self) -> bool:
        return self.role == Role.GM


class ApiToken(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="api_tokens")
    digest = models.CharField(max_length=64, unique=True)
    label = models.CharField(max_length=60, blank=True)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Token of {self.created:%Y-%m-%d}"


class Lapsing(models.QuerySet):
    def live(self) -> Self:
        return self.filter(expires__gt=timezone.now())

    def lapsed(self) -> Self:
        return self.filter(expires__lte=timezone.now())


class OneTimeLink(models.Model):
    """Signs its user in. With no user, it creates an account."""

    digest = models.CharField(max_length=64, unique=True)
    user = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="links")
    destination = models.CharField(max_length=200, default="/")
    makes_owner = models.BooleanField(default=False)
    expires = models.DateTimeField()

    objects = Lapsing.as_manager()

    def __str__(self) -> str:
        return f"Link for {self.user or 'a new account'}"


class Invitation(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="invitations")
    digest = models.CharField(max_length=64, unique=True)
    creature_id = models.CharField(max_length=64, blank=True, help_text="Empty for the whole table’s invitation.")
    seed = models.CharField(max_length=64, blank=True, help_text="With the secret key, it gives the table’s code.")
    expires = models.DateTimeField()

    objects = Lapsing.as_manager()

    def __str__(self) -> str:
        return f"Invitation to {self.campaign}"


class Readmission(models.Model):
    """A user asks to take over a membership, as after a lost phone."""

    member = models.ForeignKey(Membership, models.CASCADE, related_name="readmissions")
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    number = models.PositiveSmallIntegerField(help_text="Shown on both screens, so that the GM knows who is asking.")
    expires = models.DateTimeField()

    objects = Lapsing.as_manager()

    def __str__(self) -> str:
        return f"Request to come back as {self.member}"


class WrongGuess(models.Model):
    address = models.TextField(db_index=True)
    prefix = models.CharField(max_length=64)
    at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"Wrong guess from {self.address}"


class Submission(models.Model):
    """A form that was sent, and the answer that a repeat of it gets."""

    digest = models.CharField(max_length=64, unique=True)
    at = models.DateTimeField(default=timezone.now, db_index=True)
    led_to = models.TextField(blank=True, help_text="Empty while it is being carried out.")
    messages = models.JSONField(default=list, blank=True, help_text="[[level, text]]")
    user = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="+")

    def __str__(self) -> str:
        return f"Form sent at {self.at:%H:%M:%S}"
