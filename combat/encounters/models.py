from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from campaign.characters.models import BestiaryEntry
from campaign.models import Campaign
from rules import Sheet
from rules.core.foes.waves import MAX_IN_A_GROUP, MAX_WAVES
from rules.systems.dnd4e.levels import HIGHEST_LEVEL, at_level
from rules.systems.pf2e.adjustments import adjusted

WAVES = {1: "At the start", **{number: f"Wave {number}" for number in range(2, MAX_WAVES + 1)}}


class PreparedEncounter(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="prepared_encounters")
    name = models.CharField(max_length=120)
    notes = models.TextField(max_length=4000, blank=True)
    roll_hit_points = models.BooleanField(default=False)
    last_started = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = [models.F("last_started").desc(nulls_first=True), "pk"]

    def __str__(self) -> str:
        return self.name


class Group(models.Model):
    """Some creatures of one kind. The bestiary's page keeps an entry that a group uses from being deleted."""

    encounter = models.ForeignKey(PreparedEncounter, models.CASCADE, related_name="groups")
    entry = models.ForeignKey(BestiaryEntry, models.CASCADE, related_name="+")
    count = models.PositiveSmallIntegerField(
        default=1, validators=[MinValueValidator(1), MaxValueValidator(MAX_IN_A_GROUP)]
    )
    wave = models.PositiveSmallIntegerField(default=1, choices=WAVES)
    hidden = models.BooleanField(default=False)
    adjustment = models.CharField(max_length=5, blank=True, choices={"": "Normal", "elite": "Elite", "weak": "Weak"})
    level = models.PositiveSmallIntegerField(
        null=True, blank=True, validators=[MinValueValidator(1), MaxValueValidator(HIGHEST_LEVEL)]
    )
    """4e: if not the creature's own."""

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.count} × {self.name}" + (f" at level {self.level}" if self.level else "")

    @property
    def name(self) -> str:
        return f"{self.adjustment.capitalize()} {self.entry.name}".strip()[:120]

    def read_sheet(self) -> Sheet:
        """The sheet as it will enter the fight."""
        sheet = self.entry.read_sheet()
        if self.level:
            return at_level(sheet, self.level)
        if not self.adjustment or sheet.adjustment:
            return sheet
        return adjusted(sheet, "elite" if self.adjustment == "elite" else "weak").model_copy(update={"name": self.name})
