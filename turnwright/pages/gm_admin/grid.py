"""Optional rules down the side, creatures across the top."""

from dataclasses import dataclass
from typing import Any

from campaign.models import Campaign
from campaign.play.reading import open_game
from rules import OptionalRule, RuleSetting
from rules.game import Game
from rules.state import Creature, Override


@dataclass(frozen=True)
class Cell:
    creature: Creature
    choice: str
    """`inherit`, `on` or `off`."""
    inherits_on: bool
    applies: bool
    has_own_options: bool
    is_possible: bool


@dataclass(frozen=True)
class Row:
    rule: OptionalRule[Any]
    setting: RuleSetting
    cells: list[Cell]
    suggested: list[OptionalRule[Any]]
    """Rules that go well with this one and are not in use yet."""

    @property
    def has_options(self) -> bool:
        return bool(self.rule.options.model_fields)


@dataclass(frozen=True)
class Grid:
    creatures: list[Creature]
    rows: list[Row]
    has_others: bool
    """There are creatures at the table besides the characters."""


def grid_of(campaign: Campaign, *, with_others: bool) -> Grid:
    game = open_game(campaign)
    present = [creature for creature in game.creatures.values() if not creature.retired]
    creatures = [creature for creature in present if creature.is_character or with_others]
    offered = sorted(game.rulebook.optional_rules, key=lambda rule: (not rule.is_own, rule.title.casefold()))
    rows = []
    for rule in offered:
        setting = game.rulebook.settings.get(rule.id, RuleSetting())
        suggested = [each for each in offered if each.id in rule.suggests and each not in game.rulebook.in_force]
        cells = [cell_of(game, rule, creature) for creature in creatures]
        rows.append(Row(rule, setting, cells, suggested if setting.adopted else []))
    return Grid(creatures, rows, has_others=not all(creature.is_character for creature in present))


def cell_of(game: Game, rule: OptionalRule[Any], creature: Creature) -> Cell:
    setting = game.rulebook.settings.get(rule.id, RuleSetting())
    own = setting.characters.get(creature.id, Override())
    inherits_on = creature.rules.get(rule.id, Override()).enabled if setting.adopted else False
    if inherits_on is None:
        inherits_on = setting.applies_to == "everyone" or (setting.applies_to == "party" and creature.is_character)
    return Cell(
        creature=creature,
        choice={None: "inherit", True: "on", False: "off"}[own.enabled],
        inherits_on=inherits_on,
        applies=rule.applies(game, creature),
        has_own_options=bool(own.options),
        is_possible=creature.is_character or not rule.characters_only,
    )
