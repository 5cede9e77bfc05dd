from django.db import models

import rules
from campaign.models import Campaign


class RuleSetting(models.Model):
    """A rule with no row applies to nobody."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="rule_settings")
    rule = models.CharField(max_length=120)
    applies_to = models.CharField(max_length=10, default="nobody")
    options = models.JSONField(default=dict, blank=True)
    characters = models.JSONField(default=dict, blank=True, help_text="{ID: {enabled, options}}")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "rule"], name="one_setting_per_rule")]

    def __str__(self) -> str:
        return f"{self.rule}: {self.applies_to}"

    def read(self) -> rules.RuleSetting:
        return rules.RuleSetting.model_validate(
            {"applies_to": self.applies_to, "options": self.options, "characters": self.characters}
        )
