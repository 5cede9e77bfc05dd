"""Hit points, and being up, down or dead."""

from rules.core.policies import rests
from rules.core.policies.dying import is_dying_by_rule
from rules.core.words import because, hit_points, mid_sentence
from rules.game import Game
from rules.memory import Tally
from rules.numbers import Quantity, Term
from rules.resource import Resource
from rules.rule import Supply
from rules.state import Creature, Defeat, State
from rules.triggers import Bloodied, Defeated, Died, Dropped, Healed, Rested

TIMES_BLOODIED = Tally("bloodied", "encounter")
PARTY_DROPS = Tally("party_drops", "encounter")
HEALED_INSTEAD: Supply[Resource] = Supply("pools that healing goes to in place of hit points")


def max_hp(game: Game, creature: Creature) -> int:
    return max(1, game.number(Quantity("max_hp", creature), Term("Sheet", creature.sheet.max_hp, "base")).total)


def hp(game: Game, creature: Creature) -> int:
    """A changed maximum moves hit points with it, but never drops or wakes anyone."""
    points = max_hp(game, creature) - creature.damage
    if creature.state == "up":
        return max(1, points)
    return min(0, points) if game.system.has_negative_hp else 0


def set_hp(game: Game, creature: Creature, points: int) -> None:
    creature.damage = max(0, max_hp(game, creature) - points)


def bloodied_value(game: Game, creature: Creature) -> int:
    return max_hp(game, creature) // 2


def is_bloodied(game: Game, creature: Creature) -> bool:
    return hp(game, creature) <= bloodied_value(game, creature)


def note_bloodied(game: Game, creature: Creature, hp_before: int) -> bool:
    """Says whether it has only now become bloodied."""
    if not hp_before > bloodied_value(game, creature) >= hp(game, creature):
        return False
    if creature.state == "up":
        game.tell("bloodied", f"{creature} is bloodied.", creature)
    game.trigger(Bloodied(creature, TIMES_BLOODIED.first_time(creature)))
    return True


def fall(game: Game, creature: Creature, state: State) -> None:
    """Makes it dying, stable or dead, from any state."""
    was, creature.state = creature.state, state
    if was == state:
        return
    words = {"dying": "is dying", "dead": "dies", "stable": "is knocked out" if was == "up" else "is stable"}
    game.tell(state, f"{creature} {words[state]}.", creature, name=str(creature), side=creature.side)
    if was == "up":
        game.trigger(Dropped(creature, creature.side == "party" and PARTY_DROPS.first_time(game.table)))
    if state == "dead":
        game.trigger(Died(creature))
    if state != "dying" or is_dying_by_rule(game, creature):
        defeat(game, creature)


def defeat(game: Game, creature: Creature) -> None:
    """A creature is defeated once, however many ways it goes down."""
    encounter, sheet = game.table.encounter, creature.sheet
    if creature.is_character or not encounter or any(each.creature == creature.id for each in encounter.defeats):
        return
    if creature.side == "foe":
        worth = sheet.model_dump(include={"level", "rank", "xp", "unrated"})
        encounter.defeats.append(Defeat(creature=creature.id, name=str(creature), **worth))
    game.trigger(Defeated(creature))


def stand_again(game: Game, creature: Creature) -> None:
    creature.state = "up"
    if encounter := game.table.encounter:
        encounter.defeats = [each for each in encounter.defeats if each.creature != creature.id]


def heal(
    game: Game,
    creature: Creature,
    amount: int,
    reason: str = "Healing",
    *,
    quietly: bool = False,
    by_rest: bool = False,
) -> int:
    """Healing counts up from 0, and wakes. Returns the hit points regained."""
    before = hp(game, creature)
    received = game.number(
        Quantity("healing", creature, tags=frozenset({reason.lower()})), Term(reason, amount, "base")
    )
    if not by_rest and (pools := game.gather(HEALED_INSTEAD, creature)):
        return _heal_pool(game, creature, pools[0], amount, max(0, received.total), reason)
    after = min(max_hp(game, creature), max(0, before) + max(0, amount if by_rest else received.total))
    why = "" if reason == "Healing" else because(mid_sentence(reason))
    if not amount or after <= max(0, before):
        if not quietly:
            game.tell(
                "healed", f"{creature} regains no hit points{why}.", creature, amount=0, rolled=creature.guard(amount)
            )
        return 0
    woke, regained = creature.state != "up", after - max(0, before)
    set_hp(game, creature, after)
    stand_again(game, creature)
    game.record(creature, "hp", after - before, after, reason)
    if not quietly:
        text = f"{creature} regains {hit_points(regained, creature)}{why}{' and wakes' if woke else ''}."
        changed = len(received.counted) > 1 and not by_rest
        numbers = [received.explained("Healing", secret=not creature.is_open)] if changed else []
        game.tell(
            "healed", text, creature, numbers=numbers, amount=creature.guard(regained), rolled=creature.guard(amount)
        )
    game.trigger(Healed(creature, regained, woke))
    return regained


def _heal_pool(game: Game, creature: Creature, pool: Resource, rolled: int, amount: int, reason: str) -> int:
    before = pool.of(game, creature)
    pool.change(game, creature, amount, reason)
    regained = pool.of(game, creature) - before
    text = f"{creature} regains{creature.aside(f' {regained}')} {pool.label.lower()}."
    game.tell("healed", text, creature, amount=creature.guard(regained), rolled=creature.guard(rolled))
    if regained:
        game.trigger(Healed(creature, regained))
    return regained


def heal_by_rest(game: Game, rest: Rested, usual: int, reason: str, *, quietly: bool = False) -> None:
    """`usual` is what the game gives for this rest."""
    if amount := rests.regained(game, rests.HIT_POINTS, rest, max_hp(game, rest.creature), usual):
        heal(game, rest.creature, amount, reason, quietly=quietly, by_rest=True)
