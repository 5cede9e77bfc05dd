"""Forms for one character on the party page."""

from typing import Any

from django import forms
from django.http import HttpRequest

from campaign.models import Membership
from rules.dice import MAX_AMOUNT
from rules.engine.catalogue import systems
from rules.view.picture import Numbers, SeenCreature
from turnwright.pages.books.command_forms import CommandForm, Commands, ReasonField
from turnwright.pages.books.status import CharacterStatus


class CharacterForm(CommandForm):
    name: str

    def __init__(self, request: HttpRequest, member: Membership, creature: SeenCreature) -> None:
        super().__init__(request, member, f"{self.name}-{creature.id}")
        self.creature = creature

    def about(self, command: str, **fields: Any) -> Commands:
        return [{"type": command, "character": self.creature.id, **self.cleaned_data, **fields}]


class CorrectionForm(CharacterForm):
    name, button = "correct", "Correct"

    what = forms.ChoiceField()
    how = forms.ChoiceField(choices={"set": "Set to", "add": "Add", "subtract": "Subtract"})
    amount = forms.IntegerField(min_value=0, max_value=MAX_AMOUNT)
    reason = ReasonField(required=True)

    def __init__(self, request: HttpRequest, member: Membership, creature: SeenCreature, numbers: Numbers) -> None:
        super().__init__(request, member, creature)
        self.counts = {
            "hp": ("Hit points", numbers.hp),
            "temp_hp": ("Temporary hit points", numbers.temp_hp),
            **{each.id: (each.label, each.value) for each in numbers.resources if each.adjustable},
            **{f"power:{name}": (f"Uses of {name}", uses) for name, uses in numbers.powers.items()},
        }
        choices = {key: f"{label} (now {value:,})" for key, (label, value) in self.counts.items()}
        self.fields["what"] = forms.ChoiceField(choices=choices)

    def commands(self) -> Commands:
        what, amount, reason = (self.cleaned_data[name] for name in ("what", "amount", "reason"))
        change = {"set": amount - self.counts[what][1], "add": amount, "subtract": -amount}[self.cleaned_data["how"]]
        if not change:
            return []
        return [{"type": "adjust", "target": self.creature.id, "resource": what, "change": change, "reason": reason}]


class ConditionForm(CharacterForm):
    name, button = "condition", "Add the condition"

    def __init__(self, request: HttpRequest, member: Membership, creature: SeenCreature) -> None:
        super().__init__(request, member, creature)
        game = systems()[member.campaign.system]
        choices = {"": "Something else, named by the reason"} | {
            key: each.label for key, each in game.conditions.items()
        }
        self.fields["condition"] = forms.ChoiceField(choices=choices, required=False)
        if any(each.valued for each in game.conditions.values()):
            self.fields["value"] = forms.IntegerField(
                label="Value, if it has one", min_value=1, max_value=99, required=False
            )
        ends = {"": "Until it is removed"} | {
            f"{kind}_rest": f"Until: {name.lower()}" for kind, name in game.rests.items()
        }
        self.fields["until"] = forms.ChoiceField(label="Lasts", choices=ends, required=False)
        self.fields["note"] = forms.CharField(label="Reason", max_length=120)

    def commands(self) -> Commands:
        given = {name: value for name, value in self.cleaned_data.items() if value}
        if "condition" not in given:
            given["name"] = given.pop("note")
        return [{"type": "add_effect", "target": self.creature.id, **given}]


class CureForm(CharacterForm):
    name, button = "cure", "End the condition"

    def __init__(self, request: HttpRequest, member: Membership, creature: SeenCreature) -> None:
        super().__init__(request, member, creature)
        self.fields["effect"] = forms.ChoiceField(
            label="Condition to end", choices={e.id: e.name for e in creature.effects}
        )
        self.fields["reason"] = ReasonField(required=True)

    def commands(self) -> Commands:
        return [{"type": "remove_effect", **self.cleaned_data}]


class LevelForm(CharacterForm):
    name = "level"

    max_hp = forms.IntegerField(label="New maximum hit points", min_value=1, max_value=MAX_AMOUNT)
    milestone = forms.BooleanField(label="A milestone, which costs no XP", required=False)

    def __init__(self, request: HttpRequest, member: Membership, status: CharacterStatus, cost: int) -> None:
        super().__init__(request, member, status.creature)
        sheet = status.sheet
        if not status.has_earned_a_level:
            self.warning = f"{sheet.name} has only {status.xp_text} XP for this level. Go on if it is a milestone."
        self.button, self.initial["max_hp"] = f"Go up to level {int(sheet.level) + 1}", sheet.max_hp
        self.level = sheet.level
        if not cost:
            del self.fields["milestone"]

    def rests_on(self) -> object:
        return self.level

    def commands(self) -> Commands:
        return self.about("level_up")


class RetireForm(CharacterForm):
    name, button = "retire", "Retire"

    reason = ReasonField("Why they retire")

    def commands(self) -> Commands:
        return self.about("retire")


class RaiseForm(CharacterForm):
    name, button = "raise", "Raise from the dead"

    hp = forms.IntegerField(
        label="Hit points", help_text="Leave it empty for all of them.", min_value=1, required=False
    )
    reason = ReasonField("How")

    def commands(self) -> Commands:
        return self.about("raise_dead")
