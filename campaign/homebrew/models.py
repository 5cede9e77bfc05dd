import json
from hashlib import sha256

from django.db import models

from campaign.models import Campaign
from rules.workshop.document import RuleDocument


class OwnRule(models.Model):
    """A deleted rule keeps its row, so that it can come back and no other rule inherits its counters or its history."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="own_rules", db_index=False)
    rule_id = models.CharField(max_length=60, help_text="It starts with x-, and outlasts any change of name.")
    document = models.JSONField()
    deleted = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "rule_id"], name="one_own_rule_per_id")]

    def __str__(self) -> str:
        return str(self.document["title"])

    @property
    def fingerprint(self) -> str:
        return sha256(json.dumps(self.document, sort_keys=True).encode()).hexdigest()[:16]

    def read(self) -> RuleDocument:
        return RuleDocument.model_validate(self.document)
