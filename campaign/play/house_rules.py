"""Changes whom an optional rule applies to, for the API and the GM admin alike."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction

from campaign.access import membership_of
from campaign.houserules.services import find_rule, save_setting, setting_of
from campaign.models import Campaign, User
from campaign.play.bodies import storable
from campaign.play.reading import load_rulebook
from campaign.play.services import note
from campaign.play.writing import lock_table
from rules import Malformed, NotYours, OptionalRule, RuleSetting
from rules.seating import load_table
from rules.secrecy import veil
from rules.state import Creature, Override

WHOM = {"everyone": "everyone", "party": "the party", "chosen": "only those chosen", "nobody": "nobody"}


@transaction.atomic
def set_rule(campaign: Campaign, user: User, rule_id: str, body: object) -> RuleSetting:
    """Replaces the rule's whole setting with `{applies_to, options, characters}`, and logs it if it differs."""
    table = lock_table(campaign)
    if not membership_of(user, campaign.pk).is_gm:
        raise NotYours("Only the GM can change the house rules.")
    rule = find_rule(campaign, rule_id)
    old, new = setting_of(campaign, rule), rule.read_setting(storable(body))
    creatures = load_table(table.document, load_rulebook(campaign, table.document)).creatures
    # A foe that has left keeps its override, because undo can bring it back.
    if new.characters.keys() - creatures.keys() - old.characters.keys():
        raise Malformed("Characters: one of those is not at this table.")
    if new != old:
        save_setting(campaign, rule, new)
        is_public = _for_players(old, creatures) != _for_players(new, creatures)
        note(campaign, user, _wording(rule, old, new, creatures), gm_only=not is_public)
    return new


def _for_players(setting: RuleSetting, creatures: Mapping[str, Creature]) -> RuleSetting:
    known = {key: each for key, each in setting.characters.items() if key in creatures and creatures[key].is_open}
    return setting.model_copy(update={"characters": known})


def _wording(rule: OptionalRule[Any], old: RuleSetting, new: RuleSetting, creatures: Mapping[str, Creature]) -> str:
    text = f"{rule.title} applies to {WHOM[new.applies_to]}."
    if new.options != old.options:
        text += " Its options changed."
    for creature in creatures.values():
        was, now = old.characters.get(creature.id, Override()), new.characters.get(creature.id, Override())
        sentences = ""
        if now.enabled is not None:
            sentences += f" It is {'on' if now.enabled else 'off'} for {creature.name}."
        if now.options != was.options:
            sentences += f" Its options changed for {creature.name}."
        text += sentences if creature.is_open else veil(sentences)
    return text
