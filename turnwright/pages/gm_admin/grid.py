"""The rules in use down the side, creatures across the top."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from django.urls import reverse

from campaign.models import Membership
from rules import OptionalRule, RuleSetting
from rules.game import Game
from rules.state import Creature, Override
from turnwright.pages.gm_admin.catalogue import clashes_of


@dataclass(frozen=True)
class Cell:
    creature: Creature
    choice: str
    """`inherit`, `on` or `off`."""
    inherits_on: bool
    applies: bool
    has_own_options: bool
    is_possible: bool

    @property
    def when_tapped(self) -> str:
        """The opposite of what it is now. Where that is what the row says, the cell follows the row again."""
        return "inherit" if self.inherits_on != self.applies else "off" if self.applies else "on"


@dataclass(frozen=True)
class Row:
    rule: OptionalRule[Any]
    setting: RuleSetting
    cells: list[Cell]
    suggested: list[OptionalRule[Any]]
    """Rules that go well with this one and are not in use yet."""
    clashes: list[str]

    @property
    def applies_to(self) -> str:
        return applies_to(self.setting)

    @property
    def has_options(self) -> bool:
        return bool(self.rule.options.model_fields)


@dataclass(frozen=True)
class Grid:
    creatures: list[Creature]
    rows: list[Row]
    has_others: bool
    """There are creatures at the table besides the characters."""


def applies_to(setting: RuleSetting) -> str:
    """A rule for nobody, with someone switched on, is for those chosen."""
    return "chosen" if setting.applies_to == "nobody" and setting.adopted else setting.applies_to


def row_of(gm: Membership, rule_id: str) -> str:
    """The address of the grid, with that rule in it even if it is not in use yet."""
    return f"{reverse('gm_admin:grid', args=[gm.campaign_id])}?show={rule_id}#rule-{rule_id}"


def grid_of(game: Game, *, with_others: bool, also: Collection[str]) -> Grid:
    """The rules in use, and those whose ids are in `also`."""
    rulebook = game.rulebook
    present = [creature for creature in game.creatures.values() if not creature.retired]
    creatures = [creature for creature in present if creature.is_character or with_others]
    offered = sorted(rulebook.optional_rules, key=lambda rule: rule.title.casefold())
    rows = []
    for rule in (each for each in offered if each in rulebook.in_force or each.id in also):
        setting = rulebook.settings.get(rule.id, RuleSetting())
        suggested = [each for each in offered if each.id in rule.suggests and each not in rulebook.in_force]
        cells = [cell_of(game, rule, creature) for creature in creatures]
        clashes = list(clashes_of(rule, rulebook, rulebook))
        rows.append(Row(rule, setting, cells, suggested if setting.adopted else [], clashes))
    return Grid(creatures, rows, has_others=not all(creature.is_character for creature in present))


def cell_of(game: Game, rule: OptionalRule[Any], creature: Creature) -> Cell:
    setting = game.rulebook.settings.get(rule.id, RuleSetting())
    own = setting.characters.get(creature.id, Override())
    inherits_on = creature.rules.get(rule.id, Override()).enabled if setting.adopted else False
    if inherits_on is None:
        inherits_on = setting.covers(creature)
    return Cell(
        creature=creature,
        choice={None: "inherit", True: "on", False: "off"}[own.enabled],
        inherits_on=inherits_on,
        applies=rule.applies(game, creature),
        has_own_options=bool(own.options),
        is_possible=creature.is_character or not rule.characters_only,
    )
