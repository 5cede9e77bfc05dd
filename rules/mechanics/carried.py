"""The mechanics that a creature has now: from its sheet, its effects, the zones that it is in, and other rules."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING
from weakref import finalize

from rules.block import Mechanic
from rules.effect import Effect
from rules.game import Game
from rules.mechanics import sources
from rules.mechanics.occasion import Occasion, house_rule
from rules.rule import Rule, Supply
from rules.sheet import Power, Sheet
from rules.state import Creature

if TYPE_CHECKING:
    from rules.mechanics.house_rule import HouseRule

rule = Rule()
"""It runs whatever creatures carry. Each kind of mechanic adds its own hooks."""


@dataclass(frozen=True, slots=True)
class Carried:
    mechanic: Mechanic
    name: str
    """Of what carries it."""
    power: Power | None = None
    effect: Effect | None = None
    rule: "HouseRule | None" = None

    def occasion(self, game: Game, bearer: Creature) -> Occasion:
        """An effect's mechanics use its maker's numbers, and remember the slot that it was made with."""
        if not (effect := self.effect):
            return Occasion(self.name, bearer, (bearer,), rule=self.rule)
        return Occasion(
            self.name,
            game.creatures.get(effect.source or "", bearer),
            (bearer,),
            values=effect.values,
            effect_tags=tuple(tag for tag in effect.tags if not tag.startswith(OWN_TAG)),
            effect=effect.id,
            rule=house_rule(game, effect.rule),
        )


OWN_TAG = "own:"
"""Starts a tag that marks one effect, and does not pass to those that it gives."""
CARRIED: Supply[Carried] = Supply("mechanics from zones and the like")


_OfSheet = dict[Hashable, list[Carried]]
_SHEETS: dict[tuple[int, str, str], _OfSheet] = {}


def _of_sheet(game: Game, sheet: Sheet) -> _OfSheet:
    """Found once for each sheet, since every roll asks."""
    key = id(sheet), game.system.id, game.rulebook.edition
    if (found := _SHEETS.get(key)) is None:
        found, seen = _OfSheet(), dict[str, list[Mechanic]]()
        for name, power, mechanics in sources.of_sheet(game.system, game.rulebook.edition, sheet):
            # A feature that is also listed as a power or a trait counts once.
            earlier = seen.setdefault(name.casefold(), [])
            for mechanic in [each for each in mechanics if each not in earlier]:
                earlier.append(mechanic)
                for use in mechanic.uses:
                    found.setdefault(use, []).append(Carried(mechanic, name, power))
        _SHEETS[key] = found
        finalize(sheet, _SHEETS.pop, key, None)
    return found


def on_sheet(game: Game, creature: Creature, use: Hashable) -> Iterable[Carried]:
    return _of_sheet(game, creature.sheet).get(use, ())


@cache
def carried_for(use: Hashable) -> Supply[Carried]:
    """Like `CARRIED`, for a rule that knows beforehand what its mechanics are for, and so need not always be asked."""
    return Supply(f"mechanics for {use}")


def carried(game: Game, creature: Creature, use: Hashable) -> list[Carried]:
    """Those that have this among their `uses`. Every number and every trigger asks, so it must stay quick."""
    found, hooks = list(_of_sheet(game, creature.sheet).get(use, ())), game.rulebook.hooks
    for effect in game.effects(creature) if creature.effects else ():
        if effect.mechanics:
            found += [Carried(each, effect.name, effect=effect) for each in effect.mechanics if use in each.uses]
    for supplier, hook in (*hooks.get(("supplies", CARRIED), ()), *hooks.get(("supplies", carried_for(use)), ())):
        if (given := hook(game, creature)) and supplier.applies(game, creature):
            found += [each for each in given if use in each.mechanic.uses]
    return found
