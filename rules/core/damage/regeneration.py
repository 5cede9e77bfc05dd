"""Regeneration, and the damage that stops it until the end of the creature's next turn."""

import re

from rules.core.damage import health
from rules.core.effects import active_effects
from rules.core.effects.conditions import tagged
from rules.effect import SimpleEffect
from rules.game import Game
from rules.sheet import Sheet
from rules.state import Creature

_STOPPED = "regeneration-stopped"
_STOPPED_BY = re.compile(r"\btakes ([\w ,]{1,80}?) damage\b[^.]{0,120}?\b(?:doesn.t|does not) function")


def printed_text(sheet: Sheet) -> str:
    return next((each.text.lower() for each in sheet.traits if each.name.casefold().startswith("regenerat")), "")


def stopped_by(game: Game, sheet: Sheet) -> list[str]:
    """The sheet's own list, or else the damage types that its Regeneration trait names."""
    found = None if sheet.regeneration_stopped_by else _STOPPED_BY.search(printed_text(sheet))
    return [each for each in game.system.damage_types if each in found[1]] if found else sheet.regeneration_stopped_by


def amount(game: Game, creature: Creature) -> int:
    """Only the highest counts."""
    if tagged(game, creature, _STOPPED):
        return 0
    return max([creature.sheet.regeneration, *(effect.regeneration for effect in game.effects(creature))])


def regenerate(game: Game, creature: Creature) -> None:
    if creature.state == "up" and creature.damage and (points := amount(game, creature)):
        health.heal(game, creature, points, "Regeneration")


def note_damage(game: Game, creature: Creature, tags: frozenset[str]) -> None:
    def plain(name: str) -> str:
        name = name.replace("-", " ").removesuffix(" damage").replace("silvered", "silver")
        return game.system.other_type_names.get(name, name)

    if {*map(plain, stopped_by(game, creature.sheet))} & {*map(plain, tags)}:
        for earlier in tagged(game, creature, _STOPPED):
            active_effects.end(game, creature, earlier, quietly=True)
        stopped = SimpleEffect(name="Regeneration stopped", until="target_turn_end")
        active_effects.give(game, creature, stopped, tags=(_STOPPED,))
