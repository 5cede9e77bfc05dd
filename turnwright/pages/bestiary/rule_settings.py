"""Optional rules on a bestiary entry, and what each rule has to say about the bestiary."""

from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import QueryDict

from campaign.characters.bestiary import bestiary_of
from campaign.characters.models import BestiaryEntry
from campaign.houserules.services import rules_on_offer, settings_of
from campaign.models import Campaign
from campaign.web.model_forms import PydanticForm
from campaign.web.old_pages import GuardedForm
from rules import OptionalRule, RuleSetting
from rules.state import Override

_MOST_CANDIDATES = 12


def creature_rules(campaign: Campaign) -> list[OptionalRule[Any]]:
    return [rule for rule in rules_on_offer(campaign) if not rule.characters_only]


class SwitchForm(GuardedForm):
    enabled = forms.NullBooleanField(
        label="For this creature",
        widget=forms.Select(choices=[("", "As the campaign has it"), ("true", "On"), ("false", "Off")]),
    )


class RuleForms:
    """One rule's switch and options, for one entry."""

    def __init__(
        self, rule: OptionalRule[Any], data: QueryDict | None, entry: BestiaryEntry, campaigns: RuleSetting
    ) -> None:
        self.rule, self.adopted = rule, campaigns.adopted
        override = Override.model_validate(entry.rule_settings.get(rule.id, {}))
        initial = {"enabled": "" if override.enabled is None else str(override.enabled).lower()}
        self.switch = SwitchForm(data, initial=initial, prefix=f"{rule.id}-switch")
        # A home-made rule may have lost an option since.
        values = {name: value for name, value in override.options.items() if name in rule.options.model_fields}
        self.options = PydanticForm(rule.options, data, values=values, inherited=campaigns.options, prefix=rule.id)

    def is_valid(self) -> bool:
        return self.switch.is_valid() and self.options.is_valid()

    def setting(self) -> dict[str, Any]:
        override = Override(enabled=self.switch.cleaned_data["enabled"], options=self.options.values)
        return override.model_dump(mode="json", exclude_defaults=True)


def rule_forms(campaign: Campaign, data: QueryDict | None, entry: BestiaryEntry) -> list[RuleForms]:
    settings = settings_of(campaign)
    return [RuleForms(rule, data, entry, settings.get(rule.id, RuleSetting())) for rule in creature_rules(campaign)]


def save_rule_settings(entry: BestiaryEntry, rules: list[RuleForms]) -> None:
    settings = entry.rule_settings | {each.rule.id: each.setting() for each in rules}
    entry.rule_settings = {rule: setting for rule, setting in settings.items() if setting}
    entry.save(update_fields=["rule_settings"])


def switch_on(entry: BestiaryEntry, rule: OptionalRule[Any]) -> None:
    entry.rule_settings[rule.id] = {**entry.rule_settings.get(rule.id, {}), "enabled": True}
    entry.save(update_fields=["rule_settings"])


@dataclass(frozen=True)
class Suggestion:
    rule: OptionalRule[Any]
    sentence: str
    candidates: list[BestiaryEntry]


def survey_bestiary(campaign: Campaign) -> list[Suggestion]:
    surveys = [(rule, rule.survey) for rule in creature_rules(campaign) if rule.survey]
    entries = list(bestiary_of(campaign)) if surveys else []
    sheets = [entry.read_sheet() for entry in entries]
    suggestions = []
    for rule, survey in surveys if entries else []:
        overrides = [Override.model_validate(entry.rule_settings.get(rule.id, {})) for entry in entries]
        found = survey(list(zip(sheets, overrides, strict=True)))
        suggestions.append(
            Suggestion(rule, found.sentence, [entries[at] for at in found.candidates[:_MOST_CANDIDATES]])
        )
    return suggestions
