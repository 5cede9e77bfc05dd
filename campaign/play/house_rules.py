"""Changes whom an optional rule applies to, for the API and the GM admin alike."""

from collections.abc import Callable, Mapping
from typing import Any

from django.db import transaction

from campaign.access import membership_of
from campaign.houserules.options import Option, options_in_words
from campaign.houserules.services import find_rule, save_setting, setting_of
from campaign.models import Campaign, User
from campaign.play.bodies import storable
from campaign.play.reading import load_rulebook
from campaign.play.services import note
from campaign.play.writing import lock_table
from rules import Malformed, NotYours, OptionalRule, RuleSetting
from rules.engine.seating import load_table
from rules.secrecy import veil
from rules.state import Creature, Override

WHOM = {"everyone": "everyone", "party": "the party", "chosen": "only those chosen", "nobody": "nobody"}
SWITCHED = {True: "is on", False: "is off", None: "follows the campaign’s setting"}


def set_rule(campaign: Campaign, user: User, rule_id: str, body: object) -> RuleSetting:
    """Replaces the rule's whole setting with `{applies_to, options, characters}`, and logs it if it differs."""
    return change_rule(campaign, user, rule_id, lambda setting: body)


@transaction.atomic
def change_rule(campaign: Campaign, user: User, rule_id: str, change: Callable[[RuleSetting], object]) -> RuleSetting:
    """`change` makes the new body from the setting as it is under the lock, so two GMs' edits both last."""
    table = lock_table(campaign)
    if not membership_of(user, campaign.pk).is_gm:
        raise NotYours("Only the GM can change the house rules.")
    rule = find_rule(campaign, rule_id)
    old = setting_of(campaign, rule)
    new = rule.read_setting(storable(change(old)))
    creatures = load_table(table.document, load_rulebook(campaign, table.document)).creatures
    # A foe that has left keeps its override, because undo can bring it back.
    if new.characters.keys() - creatures.keys() - old.characters.keys():
        raise Malformed("Characters: one of those is not at this table.")
    new.characters = {key: override for key, override in new.characters.items() if override != Override()}
    if new != old:
        save_setting(campaign, rule, new)
        public = _campaign_changes(rule, old, new) + _own_changes(rule, old, new, creatures, is_open=True)
        secret = _own_changes(rule, old, new, creatures, is_open=False)
        text = public + veil(secret) if public and secret else public or secret or f" {rule.title} was saved."
        note(campaign, user, text.lstrip(" "), gm_only=not public)
    return new


def _campaign_changes(rule: OptionalRule[Any], old: RuleSetting, new: RuleSetting) -> str:
    text = f" {rule.title} applies to {WHOM[new.applies_to]}." if new.applies_to != old.applies_to else ""
    if changed := _differences(options_in_words(rule, old.options), options_in_words(rule, new.options)):
        text += f" {rule.title} changed. {changed}"
    return text


def _own_changes(
    rule: OptionalRule[Any], old: RuleSetting, new: RuleSetting, creatures: Mapping[str, Creature], *, is_open: bool
) -> str:
    text = ""
    for creature in (creature for creature in creatures.values() if creature.is_open == is_open):
        was, now = old.characters.get(creature.id, Override()), new.characters.get(creature.id, Override())
        if now.enabled != was.enabled:
            text += f" {rule.title} {SWITCHED[now.enabled]} for {creature.name}."
        if now.options != was.options:
            before, after = (options_in_words(rule, s.options, o.options) for s, o in ((old, was), (new, now)))
            text += f" {rule.title} changed for {creature.name}. {_differences(before, after)}".rstrip()
    return text


def _differences(before: list[Option], after: list[Option]) -> str:
    changed = [(f"{option.label}: {option.value}.", option.gm_only) for option in after if option not in before]
    return " ".join(veil(text) if gm_only else text for text, gm_only in changed)
