"""A campaign's rules, as one viewer may read them."""

from dataclasses import dataclass, replace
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
    played_with: list[tuple[str, dict[str, Any]]]
    """The options that the odds are shown for: the campaign's, with no name, and creatures' own."""

    @property
    def description(self) -> SafeString:
        return markdown.render(self.reader.read(self.rule.description), breaks=False)

    @property
    def charts(self) -> list[Chart]:
        shown: list[Chart] = []
        for name, options in self.played_with:
            for chart in charts_of(self.rule, options, for_gm=self.reader.is_gm):
                if chart not in shown:
                    shown.append(replace(chart, title=f"{chart.title}, for {name}") if name else chart)
        return shown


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
    own_options, played_with = [], []
    for creature in holders:
        theirs = rule.options_for(game, creature).model_dump()
        if creature.is_open and (differences := [option for option in readable(theirs) if option not in options]):
            own_options.append((creature.name, differences))
            played_with.append((creature.name, theirs))
    if viewer.is_gm or not holders or len(played_with) < len(holders):
        played_with.insert(0, ("", setting.options))
    awaits_a_character = not viewer.characters and setting.applies_to in ("everyone", "party")
    in_use = setting.adopted if viewer.is_gm else bool(holders) or awaits_a_character
    # The GM prints this page for the table, so it names no foe.
    names = [creature.name for creature in holders if creature.is_open]
    if viewer.is_gm and setting.applies_to == "everyone" and not rule.characters_only:
        names.append("other creatures")
    return SeenRule(rule, in_use, names, options, own_options, reader, played_with)
