"""What to play out, and what to assume."""

from collections.abc import Mapping
from typing import Any

from django import forms

from campaign.houserules.services import setting_of
from campaign.models import Campaign
from campaign.web.model_forms import PydanticForm, Schema
from campaign.web.old_pages import GuardedForm
from combat.encounters.models import PreparedEncounter
from rules import OptionalRule, RuleSetting
from rules.simulation.plan import MAX_RUNS, Assumptions
from turnwright.pages.gm_admin.forms import options_form

DOUBLES = "doubles"
CHOICES = {
    "reach": {"anyone": "Anyone can reach anyone", "front": "Melee must get through the front line first"},
    "foes": {"spread": "Each picks a target at random", "focus": "All go for the easiest target"},
}


class FightForm(GuardedForm):
    encounter = forms.ChoiceField(label="Against")
    rested = forms.TypedChoiceField(
        label="The party is",
        choices={"no": "As it stands now", "yes": "Rested, as a session begins"},
        coerce="yes".__eq__,
    )
    runs = forms.TypedChoiceField(
        label="Fights", choices={runs: f"{runs:,}" for runs in (100, 500, 2000, MAX_RUNS)}, coerce=int
    )

    def __init__(self, campaign: Campaign, data: Mapping[str, Any] | None, asked: Mapping[str, Any]) -> None:
        encounter = DOUBLES if asked.get("doubles") else asked.get("encounter")
        rested = "yes" if asked.get("rested") else "no"
        super().__init__(data, initial={"encounter": encounter, "rested": rested, "runs": asked.get("runs", 500)})
        prepared = PreparedEncounter.objects.filter(campaign=campaign, groups__isnull=False).distinct()
        choices = {str(each.pk): each.name for each in prepared} | {DOUBLES: "The party’s own doubles"}
        self.fields["encounter"] = forms.ChoiceField(label="Against", choices=choices)

    def request(self) -> dict[str, Any]:
        foes = (
            {"doubles": True}
            if self.cleaned_data["encounter"] == DOUBLES
            else {"encounter": self.cleaned_data["encounter"]}
        )
        return foes | {name: self.cleaned_data[name] for name in ("rested", "runs")}


class AssumptionsForm(PydanticForm[Assumptions]):
    def __init__(self, data: Mapping[str, Any] | None, asked: Mapping[str, Any]) -> None:
        super().__init__(
            Assumptions, data, values=asked.get("assumptions") or Assumptions().model_dump(), prefix="assume"
        )

    def field_for(self, name: str, schema: Schema) -> forms.Field:
        if name in CHOICES:
            return forms.ChoiceField(label=schema["title"], choices=CHOICES[name])
        return super().field_for(name, schema)


class RuleChange:
    """The setting to try, in place of the one that the rule has now."""

    def __init__(
        self, campaign: Campaign, rule: OptionalRule[Any], data: Mapping[str, Any] | None, asked: Mapping[str, Any]
    ) -> None:
        self.rule, self.now = rule, setting_of(campaign, rule)
        tried = RuleSetting.model_validate(asked["compare"][rule.id]) if rule.id in asked.get("compare", {}) else None
        usual = "nobody" if self.now.adopted else rule.suits
        self.whom = GuardedForm(data, initial={"applies_to": tried.applies_to if tried else usual})
        choices = {"nobody": "Without it", "party": "With it, for the party", "everyone": "With it, for foes too"}
        if self.now.adopted and self.now.applies_to not in ("party", "everyone"):
            choices[self.now.applies_to] = "With it, for those who have it now"
        elif not self.now.adopted:
            del choices["nobody"]
        self.whom.fields["applies_to"] = forms.ChoiceField(label="Play the same fights again", choices=choices)
        self.options = options_form(rule, tried or self.now, "", data)

    def is_valid(self) -> bool:
        return all([self.whom.is_valid(), self.options.is_valid()])

    def request(self) -> dict[str, Any]:
        whom = self.whom.cleaned_data["applies_to"]
        kept = self.now.model_dump(mode="json")["characters"] if whom == self.now.applies_to != "nobody" else {}
        return {"compare": {self.rule.id: {"applies_to": whom, "options": self.options.values, "characters": kept}}}
