"""What a creature carries, as cards."""

import re
from collections.abc import Iterator
from functools import lru_cache

from rules.core.party import treasure
from rules.fields import Name
from rules.game import Game
from rules.mechanics import carried, sources
from rules.mechanics.carried import Carried
from rules.mechanics.language import Price
from rules.mechanics.occasion import Occasion
from rules.state import Creature
from rules.system import System

_FAMILY = re.compile(r"(\w+) of .+|[^,:(]+ (\w+)(?: \(.*|: .*)?")


class UseItem(Price):
    """By default, the item that has the card's name. A power that counts its own uses can do without."""

    kind = "item"
    sentence = "one of the item[ {name}]"

    name: Name | None = None

    def left(self, occasion: Occasion, payer: Creature) -> int:
        return treasure.count_held(payer, self.name or occasion.name)

    def shortfall(self, game: Game, occasion: Occasion, payer: Creature) -> str | None:
        name = self.name or occasion.name
        counted = (power := payer.sheet.power(name)) and power.limited
        return None if counted or self.left(occasion, payer) else f"{payer} has no {name}."

    def pay(self, game: Game, occasion: Occasion, payer: Creature) -> None:
        if self.left(occasion, payer):
            treasure.use_up(game, payer, self.name or occasion.name)


@lru_cache(maxsize=512)
def _known(system: System, edition: str, names: tuple[str, ...]) -> list[Carried]:
    """An unknown potion or scroll is still one of its family, which the game may know."""
    found = []
    for name in names:
        family = next(filter(None, match.groups())) if (match := _FAMILY.fullmatch(name)) else name
        tries = (sources.find(sources.Wanted(system, edition, each))[1] for each in (name, f"any {family}"))
        found += [Carried(each, name) for each in next(filter(None, tries), [])]
    return found


@carried.rule.supplies(carried.carried_for("cards"))
def in_the_pack(game: Game, creature: Creature) -> Iterator[Carried]:
    if held := treasure.items_held(creature):
        with_a_power = {power.uses_up.casefold() for power in creature.sheet.powers if power.uses_up}
        others = sorted(name for name in held if name.casefold() not in with_a_power)
        yield from _known(game.system, game.rulebook.edition, tuple(others))
