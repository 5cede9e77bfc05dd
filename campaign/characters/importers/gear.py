"""The coins and items that a character's file lists."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from campaign.characters.importers.building import Fields
from campaign.characters.importers.records import at
from campaign.characters.importers.values import number, tidy
from rules.sheet import MAX_KINDS_OF_ITEM

COINS = ("cp", "sp", "ep", "gp", "pp", "ad")


def starting_treasure(coins: Any, gear: Iterable[tuple[Any, Any]]) -> Fields:
    """`coins` is by kind, and `gear` is names with how many of each."""
    items: Counter[str] = Counter()
    for name, count in gear:
        items[" ".join(tidy(name).split())[:120]] += number(count) or 0
    del items[""]
    purse = +Counter({coin: number(at(coins, coin)) or 0 for coin in COINS})
    held = {"coins": purse, "items": dict(list((+items).items())[:MAX_KINDS_OF_ITEM])}
    return {"starting_treasure": held} if any(held.values()) else {}
