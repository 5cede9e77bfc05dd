"""Stores a campaign's own rules, and hands them to the engine. `turnwright.pages.workshop` logs each change."""

from functools import lru_cache
from itertools import count

from django.db.models import TextField
from django.db.models.functions import Cast
from django.utils.text import slugify

from campaign.homebrew.models import OwnRule
from campaign.models import Campaign
from rules import Refusal, Unknown
from rules.mechanics.house_rule import OWN
from rules.workshop.document import RuleDocument
from rules.workshop.interpreter import interpret
from rules.workshop.rule import WorkshopRule

MAX_RULES = 50
MAX_DELETED = 200


def own_rules(campaign: Campaign) -> list[WorkshopRule]:
    in_use = OwnRule.objects.filter(campaign=campaign, deleted=False).order_by("pk")
    rows = in_use.values_list("rule_id", Cast("document", TextField()))
    return [interpreted(rule_id, text, campaign.system) for rule_id, text in rows]


@lru_cache(maxsize=256)
def interpreted(rule_id: str, text: str, system: str) -> WorkshopRule:
    """Cached by the stored text itself, so no edit, in any process, can leave it stale."""
    return interpret(rule_id, RuleDocument.model_validate_json(text), (system,))


def find_own_rule(campaign: Campaign, rule_id: str, *, deleted: bool = False) -> OwnRule:
    if not (row := OwnRule.objects.filter(campaign=campaign, rule_id=rule_id, deleted=deleted).first()):
        raise Unknown("This campaign has no such rule of its own.")
    return row


def check_room(campaign: Campaign) -> None:
    if OwnRule.objects.filter(campaign=campaign, deleted=False).count() >= MAX_RULES:
        raise Refusal(f"A campaign can have {MAX_RULES} rules of its own. Delete one first.")


def add_own_rule(campaign: Campaign, document: RuleDocument) -> OwnRule:
    check_room(campaign)
    taken = set(OwnRule.objects.filter(campaign=campaign).values_list("rule_id", flat=True))
    if len(taken) >= MAX_RULES + MAX_DELETED:
        raise Refusal(f"This campaign has had {len(taken)} rules of its own. Bring back a deleted one, and change it.")
    stem = OWN + (slugify(document.title)[:40].strip("-_") or "rule")
    rule_id = next(each for n in count(1) if (each := f"{stem}-{n}" if n > 1 else stem) not in taken)
    return OwnRule.objects.create(campaign=campaign, rule_id=rule_id, document=document.stored())
