import secrets

from django.contrib.auth.models import AbstractUser
from django.db import models

import rules


def random_id() -> str:
    return secrets.token_hex(6)


def random_key() -> str:
    return secrets.token_urlsafe(24)


class User(AbstractUser):
    pass


class Campaign(models.Model):
    id = models.CharField(primary_key=True, max_length=12, default=random_id, editable=False)
    name = models.CharField(max_length=120)
    system = models.CharField(max_length=20)
    edition = models.CharField(max_length=10, blank=True)
    units = models.CharField(max_length=6, choices={"feet": "Feet", "metres": "Metres"}, default="feet")
    approve_players = models.BooleanField("what players do to others waits for the GM", default=False)
    open_rolls = models.BooleanField("players see the GM’s rolls", default=False)
    time_zone = models.CharField(max_length=64, default="UTC")
    next_game = models.DateTimeField(null=True, blank=True)
    display_key = models.CharField(max_length=64, default=random_key, unique=True, editable=False)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    @property
    def game_title(self) -> str:
        return rules.systems()[self.system].title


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
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Token of {self.created:%Y-%m-%d}"
