"""Sheets as rows. `set_sheet` and `set_power` fill the columns that lists search and sort by."""

from typing import Any, ClassVar

from django.conf import settings
from django.db import models
from django.utils import timezone

from campaign.folding import fold
from campaign.models import Campaign, Membership, random_id
from rules.sheet import Power, Sheet
from rules.systems.dnd4e.classes import CLASSES, find_class

_POWER_SOURCES = {source for each in CLASSES.values() for source in each.sources}


def stored(model: Sheet | Power) -> dict[str, Any]:
    return model.model_dump(mode="json", exclude_defaults=True)


class Importable(models.Model):
    """A sheet or a power that remembers what its file said, so that the next file changes only what is new."""

    file_said = models.JSONField(null=True, blank=True, editable=False)
    file_format = models.TextField(blank=True, default="", editable=False)

    file_columns: ClassVar[tuple[str, ...]] = ("file_said", "file_format")

    class Meta:
        abstract = True

    def read_contents(self) -> Sheet | Power:
        raise NotImplementedError

    def set_contents(self, contents: Any, /) -> None:
        raise NotImplementedError


class Character(Importable):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="characters")
    creature_id = models.CharField(max_length=64, default=random_id)
    name = models.CharField(max_length=120)
    sheet = models.JSONField()
    player = models.ForeignKey(Membership, models.SET_NULL, null=True, blank=True, related_name="characters")
    imported_as = models.CharField(
        max_length=120, blank=True, help_text="Its name in the file, by which a renamed character is found again."
    )
    updated = models.DateTimeField(auto_now=True)

    file_columns = (*Importable.file_columns, "imported_as")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["campaign", "creature_id"], name="one_character_per_creature")]

    def __str__(self) -> str:
        return self.name

    def read_sheet(self) -> Sheet:
        return Sheet.model_validate(self.sheet)

    def set_sheet(self, sheet: Sheet) -> None:
        self.sheet, self.name = stored(sheet), sheet.name

    read_contents, set_contents = read_sheet, set_sheet


class ContentSource(models.Model):
    """Where open content came from, with the credit and licence notice that must stay with it."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="content_sources")
    system = models.CharField(max_length=20)
    slug = models.SlugField()
    title = models.CharField(max_length=120)
    licence = models.CharField(max_length=120)
    credit = models.TextField()
    notice = models.TextField()
    updated = models.DateTimeField(auto_now=True)

    class Meta:
        ordering = ["title"]
        constraints = [models.UniqueConstraint(fields=["owner", "slug"], name="one_copy_of_each_source")]

    def __str__(self) -> str:
        return self.title


class Collected(Importable):
    """Something that a GM keeps for all their campaigns of one game."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    system = models.CharField(max_length=20)
    name = models.CharField(max_length=120)
    search_name = models.TextField(editable=False)
    role = models.TextField(blank=True)
    source = models.ForeignKey(ContentSource, models.RESTRICT, null=True, blank=True, related_name="+")
    import_key = models.CharField(max_length=64, blank=True, help_text="Importing the same key again updates this row.")

    class Meta:
        abstract = True
        ordering = ["search_name", "pk"]
        indexes = [models.Index(fields=["owner", "system", "search_name"], name="%(class)s_by_name")]
        constraints = [
            models.UniqueConstraint(
                fields=["owner", "system", "import_key"],
                condition=~models.Q(import_key=""),
                name="%(class)s_imported_once",
            )
        ]

    def __str__(self) -> str:
        return self.name


class BestiaryEntry(Collected):
    sheet = models.JSONField()
    rule_settings = models.JSONField(default=dict, blank=True, help_text="{RULE: {enabled, options}}")
    level = models.FloatField(default=1)
    rank = models.CharField(max_length=20, default="standard")
    creature_type = models.TextField(blank=True)

    class Meta(Collected.Meta):
        verbose_name_plural = "bestiary entries"

    def read_sheet(self) -> Sheet:
        return Sheet.model_validate(self.sheet)

    def set_sheet(self, sheet: Sheet) -> None:
        self.sheet, self.name, self.search_name = stored(sheet), sheet.name, fold(sheet.name)
        self.level, self.rank, self.role = sheet.level, sheet.rank, sheet.role.lower()
        self.creature_type = sheet.creature_type.partition("(")[0].strip().lower()

    read_contents, set_contents = read_sheet, set_sheet


class LibraryPower(Collected):
    power = models.JSONField()
    level = models.PositiveSmallIntegerField(null=True, blank=True)
    usage = models.CharField(max_length=20, default="at-will")
    class_name = models.TextField(blank=True)
    power_source = models.TextField(blank=True)
    taken_by = models.TextField(blank=True, help_text="As in |bard|mage|: the classes that share its list of powers.")
    keywords = models.TextField(blank=True, help_text="As in |fire|weapon|, for searching.")

    def read_power(self) -> Power:
        return Power.model_validate(self.power)

    def set_power(self, power: Power) -> None:
        self.power, self.name, self.search_name = stored(power), power.name, fold(power.name)
        self.level, self.usage, self.class_name = power.level, power.usage, power.class_name.lower()
        if self.system == "dnd4e" and (known := find_class(power.class_name)):
            self.role, self.power_source = ", ".join(sorted(known.roles)), ", ".join(sorted(known.sources))
        elif not self.taken_by:
            self.role, self.power_source = "", ", ".join(sorted(_POWER_SOURCES.intersection(power.keywords)))
        self.keywords = f"|{'|'.join(power.keywords)}|"

    read_contents, set_contents = read_power, set_power


class Portrait(models.Model):
    """A character's or a bestiary entry's. It never changes: a new picture is a new row, with a new address."""

    id = models.CharField(primary_key=True, max_length=32, default=random_id, editable=False)
    character = models.OneToOneField(Character, models.CASCADE, null=True, related_name="+")
    entry = models.OneToOneField(BestiaryEntry, models.CASCADE, null=True, related_name="+")
    # In the database, because it is small and must be copied and rolled back with its bestiary entry.
    webp = models.BinaryField()
    created = models.DateTimeField(default=timezone.now, editable=False)

    def __str__(self) -> str:
        return f"Portrait of {self.character or self.entry}"


class PastImport(models.Model):
    """One parcel of an import. Those of one `batch` were one line of the preview, and are taken back together."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    by = models.ForeignKey(Membership, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(default=timezone.now)
    batch = models.CharField(max_length=32)
    number = models.PositiveIntegerField()
    kind = models.CharField(max_length=10)
    title = models.TextField()
    added = models.PositiveIntegerField()
    updated = models.PositiveIntegerField()
    rows = models.JSONField(help_text="[{pk, before, after, file}]")
    format_version = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "batch", "number"], name="each_parcel_once")]

    def __str__(self) -> str:
        return self.title
