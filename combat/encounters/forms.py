from django import forms
from django.http import QueryDict

from campaign.characters.sheets.stat_block import subtitle_of
from campaign.web.old_pages import GuardedForm
from combat.encounters.models import Group, PreparedEncounter
from rules.engine.catalogue import systems


class EncounterForm(GuardedForm, forms.ModelForm):
    class Meta:
        model = PreparedEncounter
        fields = ["name", "notes", "roll_hit_points"]
        labels = {"notes": "Notes, for GMs only", "roll_hit_points": "Roll hit points instead of taking the average"}
        widgets = {"notes": forms.Textarea(attrs={"rows": 3})}


class GroupForm(GuardedForm, forms.ModelForm):
    class Meta:
        model = Group
        fields = ["count", "wave", "adjustment", "level", "hidden"]
        labels = {"count": "How many", "wave": "Enters", "adjustment": "Strength"}

    def __init__(self, data: QueryDict | None, group: Group, system: str) -> None:
        prefix = f"group-{group.pk}"
        # A group that was added in another tab is not in this one's form.
        mine = data if data and f"{prefix}-count" in data else None
        super().__init__(mine, instance=group, prefix=prefix)
        self.fields["count"].widget.attrs["min"] = 1
        self.subtitle = subtitle_of(group.entry.read_sheet(), system, is_character=False)
        if not systems()[system].sheets.foes_have("adjustment") or group.entry.sheet.get("adjustment"):
            del self.fields["adjustment"]
        if system == "dnd4e":
            self.fields["level"].widget.attrs |= {"min": 1, "placeholder": f"{group.entry.level:g}"}
        else:
            del self.fields["level"]


class Builder:
    """The forms of one encounter. The page saves as the GM types, so a fault in one part never holds up the others."""

    def __init__(self, data: QueryDict | None, encounter: PreparedEncounter, system: str) -> None:
        self.details = EncounterForm(data, instance=encounter)
        self.groups = [GroupForm(data, group, system) for group in encounter.groups.all()]
        has_dice = any("hp_dice" in group.entry.sheet for group in encounter.groups.all())
        self.can_roll = has_dice or systems()[system].sheets.foes_have("hp_dice")

    def save(self) -> list[str]:
        """Returns what could not be saved."""
        problems = []
        for form in (self.details, *self.groups):
            if form.is_valid() and form.has_changed():
                form.save()
            about = f"{form.instance.entry.name}: " if isinstance(form, GroupForm) else ""
            problems += [f"{about}{field.label}: {error}" for field in form for error in field.errors]
        return problems
