"""An export's rules and sheets, put together without storing anything."""

from typing import Any

from campaign.accounts.founding import checked_edition
from campaign.homebrew.transfer import rules_in
from rules import Malformed, OptionalRule, Rulebook, RuleSetting, optional_rules
from rules.engine.catalogue import systems
from turnwright.pages.transfer.checking import damaged
from turnwright.pages.transfer.document import Export


def rulebook_of(export: Export) -> Rulebook:
    system = export.campaign.system
    edition = checked_edition(system, export.campaign.edition)
    try:
        offered = [*optional_rules(system), *rules_in(export.parts.get("homebrew", {}), system)]
    except Malformed as fault:
        raise damaged(fault.message) from None
    return Rulebook(
        system=systems()[system],
        optional_rules=offered,
        settings=_settings(export, {rule.id: rule for rule in offered}),
        characters={each.id: each.sheet for each in export.characters},
        copied_sheets=export.copied_sheets,
        edition=edition,
        **export.campaign.model_dump(include={"units", "approve_players", "open_rolls", "automatic_riders"}),
    )


def _settings(export: Export, offered: dict[str, OptionalRule[Any]]) -> dict[str, RuleSetting]:
    settings = {}
    for rule_id, setting in export.rules.items():
        if rule := offered.get(rule_id):
            try:
                settings[rule_id] = rule.read_setting(setting.model_dump())
            except Malformed as fault:
                raise damaged(fault.message) from None
        elif setting.adopted:
            raise Malformed(f"That campaign uses the rule “{rule_id}”, which this server does not have.")
    return settings
