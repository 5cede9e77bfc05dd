"""Coins and items, held by the party and by each character."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from pydantic import Field

from rules.command import Command, Ids
from rules.core.party import coins
from rules.core.party.sessions import chosen_characters
from rules.core.words import because, names
from rules.dice import MAX_AMOUNT
from rules.engine.hoard import HOARD
from rules.errors import Malformed, NotYours, Refusal
from rules.events import PARTY, LedgerChange
from rules.fields import MAX_BALANCE, Id, Phrase
from rules.game import Game
from rules.rule import Rule
from rules.secrecy import veil
from rules.sheet import MAX_KINDS_OF_ITEM, Treasure
from rules.state import Creature, Keeper

rule = Rule()


class TreasureCommand(Command, Treasure):
    """A player may use their own characters' treasure, and the party's."""

    holder: Id = Field(PARTY, description="A character, or `party`.")
    reason: Phrase = ""

    def authorize(self, game: Game) -> None:
        if self.holder != PARTY:
            game.controlled(self.holder)
        elif not (game.sender.is_gm or game.sender.characters):
            raise NotYours("You need a character to use the party’s treasure.")


class GainTreasure(TreasureCommand):
    """Adds `coins` (as in `{"gp": 50}`) and `items` (a count by name). Only the GM adds to the party's."""

    type: Literal["gain_treasure"] = "gain_treasure"

    def authorize(self, game: Game) -> None:
        if self.holder == PARTY and not game.sender.is_gm:
            raise NotYours("Only the GM adds to the party’s treasure. Add it to your character’s, then give it.")
        super().authorize(game)


class SpendTreasure(TreasureCommand):
    """Spends coins, making change if it must, and uses up items."""

    type: Literal["spend_treasure"] = "spend_treasure"


class GiveTreasure(TreasureCommand):
    """Hands coins and items over."""

    type: Literal["give_treasure"] = "give_treasure"
    to: Id = Field(description="A character, or `party`.")


class SplitCoins(TreasureCommand):
    """Shares coins equally: by default, all that the holder has. Odd coppers stay with the holder."""

    type: Literal["split_coins"] = "split_coins"
    characters: Ids | None = Field(None, description="Default: the party that is present.")


@dataclass(frozen=True)
class Holder:
    id: str
    name: str
    keeper: Keeper

    @property
    def subject(self) -> str:
        return "The party" if self.id == PARTY else self.name


def hoards(game: Game) -> dict[str, Treasure]:
    """Everyone at the table may know these."""
    characters = {each.id: HOARD.read(each) for each in game.creatures.values() if each.is_character}
    return {PARTY: HOARD.read(game.table)} | characters


def items_held(creature: Creature) -> Mapping[str, int]:
    """Reads the slot without building its model, since every roll asks."""
    held: Mapping[str, int] = (creature.slot(HOARD.key) or {}).get("items", {})
    return held


def count_held(creature: Creature, name: str) -> int:
    return sum(count for held, count in items_held(creature).items() if held.casefold() == name.casefold())


def use_up(game: Game, creature: Creature, name: str) -> None:
    _take(game, Holder(creature.id, creature.name, creature), Treasure(items={name: 1}), "Used")


@rule.handles(GainTreasure)
def gain(game: Game, command: GainTreasure) -> None:
    holder, found = _holder(game, command.holder), _named(game, command)
    _add(game, holder, found, command.reason or "Gained")
    what = f"{_words(game, found)}{because(command.reason)}"
    game.tell(
        "treasure_gained", f"{holder.subject} gains {what}.", holder=holder.id, recap=f"{holder.subject} gained {what}."
    )


@rule.handles(SpendTreasure)
def spend(game: Game, command: SpendTreasure) -> None:
    holder = _holder(game, command.holder)
    spent = _take(game, holder, _named(game, command), command.reason or "Spent")
    verb = "parts with" if spent.items else "spends"
    game.tell(
        "treasure_spent", f"{holder.subject} {verb} {_words(game, spent)}{because(command.reason)}.", holder=holder.id
    )


@rule.handles(GiveTreasure)
def give(game: Game, command: GiveTreasure) -> None:
    giver, taker = _holder(game, command.holder), _holder(game, command.to)
    if giver.id == taker.id:
        raise Refusal("Choose someone else to give it to.")
    given = _take(game, giver, _named(game, command), f"Given to {taker.name}{because(command.reason)}")
    _add(game, taker, given, f"From {giver.name}{because(command.reason)}")
    text = f"{giver.subject} gives {_words(game, given)} to {taker.name}{because(command.reason)}."
    game.tell("treasure_given", text, holder=giver.id, to=taker.id)


@rule.handles(SplitCoins)
def split(game: Game, command: SplitCoins) -> None:
    holder, worth = _holder(game, command.holder), game.system.coins
    takers = game.party if command.characters is None else chosen_characters(game, command.characters)
    if command.items:
        raise Malformed("Only coins can be split. Give the items one by one.")
    if not takers:
        raise Refusal("There is nobody to split it between.")
    pot = _named(game, command) if command.coins else Treasure(coins=HOARD.read(holder.keeper).coins)
    share = Treasure(coins=coins.share_of(pot.coins, len(takers), worth))
    if not share.coins:
        raise Refusal("There are too few coins for everyone to get one.")
    odd = coins.as_change(coins.value(pot.coins, worth) % len(takers), worth)
    _take(game, holder, pot, f"Split between {names(takers)}{because(command.reason)}")
    _add(game, holder, Treasure(coins=odd), "Left over from the split")
    for taker in takers:
        _add(game, _holder(game, taker.id), share, f"A share from {holder.name}{because(command.reason)}")
    text = f"{holder.subject} splits {_words(game, pot)}: {_words(game, share)} each for {names(takers)}."
    game.tell("treasure_split", text, holder=holder.id, characters=[each.id for each in takers])


def _holder(game: Game, holder_id: str) -> Holder:
    if holder_id == PARTY:
        return Holder(PARTY, "the party", game.table)
    [character] = chosen_characters(game, [holder_id])
    return Holder(character.id, character.name, character)


def _named(game: Game, command: TreasureCommand) -> Treasure:
    if unknown := command.coins.keys() - game.system.coins.keys():
        kinds = ", ".join(coins.largest_first(game.system.coins))
        raise Malformed(f"{game.system.title} has no coin called “{min(unknown)}”. It has {kinds}.")
    named = Treasure(coins=+Counter(command.coins), items=+Counter(command.items))
    if not (named.coins or named.items):
        raise Malformed("Name some coins or an item.")
    return named


def _add(game: Game, holder: Holder, more: Treasure, reason: str) -> None:
    held = HOARD.read(holder.keeper)
    items = Counter(held.items)
    for name, count in more.items.items():
        items[_spelling(items, name)] += count
    _hold(game, holder, Counter(held.coins) + Counter(more.coins), items, reason)


def _take(game: Game, holder: Holder, wanted: Treasure, reason: str) -> Treasure:
    held, worth = HOARD.read(holder.keeper), game.system.coins
    if coins.value(wanted.coins, worth) > coins.value(held.coins, worth):
        has = f"only {_words(game, Treasure(coins=held.coins))}" if held.coins else "no coins"
        raise Refusal(f"{holder.subject} has {has}.")
    taken: Counter[str] = Counter()
    for typed, count in wanted.items.items():
        name = _spelling(Counter(held.items), typed)
        taken[name] += count
        if taken[name] > (has_now := held.items.get(name, 0)):
            raise Refusal(f"{holder.subject} has {f'only {has_now} ×' if has_now else 'no'} {name}.")
    _hold(game, holder, coins.after_paying(held.coins, wanted.coins, worth), Counter(held.items) - taken, reason)
    return Treasure(coins=wanted.coins, items=taken)


def _hold(game: Game, holder: Holder, purse: Counter[str], items: Counter[str], reason: str) -> None:
    if len(items) > MAX_KINDS_OF_ITEM:
        raise Refusal(f"{holder.subject} can hold at most {MAX_KINDS_OF_ITEM} kinds of item.")
    if max(purse.values(), default=0) > MAX_BALANCE or max(items.values(), default=0) > MAX_AMOUNT:
        raise Refusal(f"That is more than {holder.name} can hold.")
    held = HOARD.read(holder.keeper)
    reason = veil(reason, "The GM") if game.command.private else reason
    for prefix, before, after in (("coins", held.coins, purse), ("item", held.items, items)):
        for name in sorted(before.keys() | after.keys()):
            if change := after[name] - before.get(name, 0):
                # Not `game.record`, because the party has a ledger here too.
                line = LedgerChange(holder.id, f"{prefix}:{name}", change, after[name], reason, game.table.session)
                game.ledger.append(line)
    HOARD.write(holder.keeper, Treasure(coins=purse, items=items))


def _spelling(items: Counter[str], name: str) -> str:
    return next((held for held in items if held.casefold() == name.casefold()), name)


def _words(game: Game, treasure: Treasure) -> str:
    items = [name if count == 1 else f"{count:,} × {name}" for name, count in sorted(treasure.items.items())]
    return names(coins.in_words(treasure.coins, game.system.coins) + items)
