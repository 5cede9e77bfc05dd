"""A campaign's rules, as one viewer may read them."""

from dataclasses import dataclass
from typing import Any

from django.utils.safestring import SafeString

from campaign.houserules.options import Option, options_in_words
from campaign.journal import markdown
from campaign.models import Campaign
from campaign.play.reading import open_game
from rules import ONLOOKER, OptionalRule, RuleSetting, Unknown, Viewer, optional_rules
from rules.game import Game
from turnwright.pages.house_rules.odds import Chart, charts_of


@dataclass(frozen=True)
class SeenRule:
    rule: OptionalRule[Any]
    in_use: bool
    """For the GM, by anyone. For a player, by a creature of theirs."""
    applies_to: list[str]
    options: list[Option]
    own_options: list[tuple[str, list[Option]]]
    """Each creature whose options differ, by name."""
    reader: Viewer
    """Whose reading of the rule's secrets it shows."""
    setting: RuleSetting

    @property
    def description(self) -> SafeString:
        return markdown.render(self.reader.read(self.rule.description), breaks=False)

    @property
    def charts(self) -> list[Chart]:
        return charts_of(self.rule, self.setting.options, for_gm=self.reader.is_gm)


def rules_seen_by(campaign: Campaign, viewer: Viewer, *, to_hand_out: bool = False) -> list[SeenRule]:
    """A home-made rule is the GM's secret from those that it does not apply to. A handout has no secret parts."""
    game = open_game(campaign)
    offered = sorted(game.rulebook.optional_rules, key=lambda rule: rule.title.casefold())
    seen = (_read(game, rule, viewer, ONLOOKER if to_hand_out else viewer) for rule in offered)
    return [each for each in seen if viewer.is_gm or each.in_use or each.rule in optional_rules()]


def rule_seen_by(campaign: Campaign, viewer: Viewer, rule_id: str) -> SeenRule:
    for seen in rules_seen_by(campaign, viewer):
        if seen.rule.id == rule_id:
            return seen
    raise Unknown("There is no such rule.")


def _read(game: Game, rule: OptionalRule[Any], viewer: Viewer, reader: Viewer) -> SeenRule:
    def readable(options: dict[str, Any]) -> list[Option]:
        return [each for each in options_in_words(rule, options) if reader.is_gm or not each.gm_only]

    setting = game.rulebook.settings.get(rule.id, RuleSetting())
    holders = [creature for creature in rule.holders(game) if viewer.controls(creature) and not creature.retired]
    options = readable(setting.options)
    own_options = []
    for creature in holders:
        theirs = readable(rule.options_for(game, creature).model_dump())
        if differences := [option for option in theirs if option not in options]:
            own_options.append((creature.name, differences))
    awaits_a_character = not viewer.characters and setting.applies_to in ("everyone", "party")
    in_use = setting.adopted if viewer.is_gm else bool(holders) or awaits_a_character
    # The GM prints this page for the table, so it names no foe.
    names = [creature.name for creature in holders if creature.is_open]
    if viewer.is_gm and setting.applies_to == "everyone" and not rule.characters_only:
        names.append("other creatures")
    return SeenRule(rule, in_use, names, options, [each for each in own_options if each[0] in names], reader, setting)
