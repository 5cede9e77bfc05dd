"""Sums with coins. `worth` gives each kind of coin in coppers, and comes from the game."""

from collections import Counter
from collections.abc import Mapping

Coins = Mapping[str, int]


def largest_first(worth: Coins) -> list[str]:
    return sorted(worth, key=worth.__getitem__, reverse=True)


def value(coins: Coins, worth: Coins) -> int:
    return sum(count * worth[kind] for kind, count in coins.items())


def in_words(coins: Coins, worth: Coins) -> list[str]:
    return [f"{coins[kind]:,} {kind}" for kind in largest_first(worth) if coins.get(kind)]


def as_change(coppers: int, worth: Coins) -> Counter[str]:
    """In the coins that a shopkeeper hands back."""
    change: Counter[str] = Counter()
    for kind in ("gp", "sp", "cp"):
        change[kind], coppers = divmod(coppers, worth[kind])
    return +change


def after_paying(purse: Coins, price: Coins, worth: Coins) -> Counter[str]:
    """The named coins go first, then small ones, and a large one is broken last. The purse must be worth enough."""
    left = Counter(purse) - Counter(price)
    owed = value(Counter(price) - Counter(purse), worth)
    for kind in reversed(largest_first(worth)):
        if owed > 0:
            paid = min(left[kind], -(-owed // worth[kind]))
            left[kind] -= paid
            owed -= paid * worth[kind]
    return left + as_change(-owed, worth)


def share_of(coins: Coins, ways: int, worth: Coins) -> Counter[str]:
    """One equal share. Coins that do not divide are changed for smaller ones, down to the last copper."""
    share = Counter({kind: count // ways for kind, count in coins.items()})
    odd = value({kind: count % ways for kind, count in coins.items()}, worth)
    return share + as_change(odd // ways, worth)
