"""The rules that a campaign can adopt, and its settings for them. `campaign.play` logs and pushes each change."""

import json
from collections.abc import Sequence
from typing import Any

from django.db.models import TextField
from django.db.models.functions import Cast

import rules
from campaign.homebrew.services import own_rules
from campaign.houserules.models import RuleSetting
from campaign.models import Campaign
from rules import Malformed, OptionalRule, Unknown
from rules.engine.catalogue import systems

StoredSettings = tuple[tuple[str, str, str, str], ...]

_COLUMNS = "rule", "applies_to", Cast("options", TextField()), Cast("characters", TextField())


def rules_on_offer(campaign: Campaign) -> Sequence[OptionalRule[Any]]:
    return [*rules.optional_rules(campaign.system), *own_rules(campaign)]


def find_rule(campaign: Campaign, rule_id: str) -> OptionalRule[Any]:
    for rule in rules_on_offer(campaign):
        if rule.id == rule_id:
            return rule
    for rule in rules.optional_rules():
        if rule.id == rule_id:
            raise Malformed(f"{rule.title} is not a rule for {systems()[campaign.system].title}.")
    raise Unknown("There is no such rule.")


def settings_of(campaign: Campaign) -> dict[str, rules.RuleSetting]:
    """By rule id."""
    return read_settings(tuple(RuleSetting.objects.filter(campaign=campaign).order_by("pk").values_list(*_COLUMNS)))


def read_settings(stored: StoredSettings) -> dict[str, rules.RuleSetting]:
    return {
        rule: RuleSetting(applies_to=whom, options=json.loads(options), characters=json.loads(characters)).read()
        for rule, whom, options, characters in stored
    }


def setting_of(campaign: Campaign, rule: OptionalRule[Any]) -> rules.RuleSetting:
    row = RuleSetting.objects.filter(campaign=campaign, rule=rule.id).first()
    return row.read() if row else rules.RuleSetting()


def save_setting(campaign: Campaign, rule: OptionalRule[Any], setting: rules.RuleSetting) -> None:
    RuleSetting.objects.update_or_create(campaign=campaign, rule=rule.id, defaults=setting.model_dump(mode="json"))
