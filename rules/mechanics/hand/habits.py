"""Which cards a character plays most. The order changes only between turns, so that no card moves under a thumb."""

from rules.fields import Model
from rules.game import Game
from rules.mechanics import carried
from rules.mechanics.play import CardPlayed
from rules.memory import Slot
from rules.state import Creature
from rules.triggers import TurnEnded

MOST_USED = 4
TIMES_TO_BE_A_HABIT = 2
CARDS_COUNTED = 40


class Plays(Model):
    by_card: dict[str, int] = {}


class Habits(Model):
    cards: list[str] = []


PLAYS, HABITS = Slot("cards_played", Plays), Slot("usual_cards", Habits)


def _most_first(counts: dict[str, int]) -> list[str]:
    return sorted(counts, key=lambda name: (-counts[name], name))


@carried.rule.on(CardPlayed)
def count_it(game: Game, actor: Creature, played: CardPlayed) -> None:
    if actor.is_character and not played.playable.is_repeat:
        counts, name = PLAYS.read(actor).by_card, played.playable.power.name
        kept = {each: counts[each] for each in _most_first(counts)[: CARDS_COUNTED - 1]}
        PLAYS.write(actor, Plays(by_card=kept | {name: counts.get(name, 0) + 1}))


@carried.rule.on(TurnEnded)
def sort_them(game: Game, creature: Creature, ended: TurnEnded) -> None:
    counts = PLAYS.read(creature).by_card
    usual = [each for each in _most_first(counts)[:MOST_USED] if counts[each] >= TIMES_TO_BE_A_HABIT]
    HABITS.write(creature, Habits(cards=usual))


def first_cards(creature: Creature) -> list[str]:
    """A shape's attacks, the starred, and then the most used."""
    shape = creature.sheet.shape(creature.shape) if creature.shape else None
    natural = [power.name for power in shape.powers if power.attack] if shape else []
    return list(dict.fromkeys([*natural, *creature.sheet.favourites, *HABITS.read(creature).cards]))
