"""Where the party's treasure is kept, and each character's."""

from collections import Counter

from rules.memory import Slot
from rules.sheet import Treasure
from rules.state import Creature
from rules.system import System

HOARD = Slot("treasure", Treasure)


def bring_starting_treasure(character: Creature, system: System) -> None:
    if brought := character.sheet.starting_treasure:
        known = {coin: count for coin, count in brought.coins.items() if coin in system.coins}
        HOARD.write(character, Treasure(coins=+Counter(known), items=+Counter(brought.items)))
