"""Giving back, or taking, the hit points that a fixed line of damage or healing is out by."""

from typing import Literal

from rules.core.damage import health
from rules.core.damage.dealing import Harm, Landed, after_resistance, land
from rules.core.effects import active_effects
from rules.core.words import hit_points
from rules.dice import MAX_AMOUNT
from rules.game import Game
from rules.secrecy import Secret
from rules.state import Creature
from rules.system import Blow
from rules.triggers import Healed

Kind = Literal["damaged", "healed", "effect_added"]
REASON = "Correction"


class Applied(Landed):
    """What an entry did to one creature, as it stands after any earlier fixes."""

    kind: Kind
    creature: str
    asked: int = 0
    cancelled: bool = False
    share: float = 1
    amount: int = 0
    damage_types: list[str] = []
    effect: str = ""

    @property
    def blow(self) -> Blow:
        """Of one that left its target at 0."""
        return Blow(self.amount - self.absorbed, self.lost)


def fix_damage(game: Game, target: Creature, applied: Applied, asked: int) -> None:
    types = frozenset(applied.damage_types)
    dealt, _ = after_resistance(game, target, [Harm(asked, types)], None)
    if dealt > applied.amount:
        _deal_more(game, target, applied, dealt)
    elif dealt < applied.amount:
        _deal_less(game, target, applied, dealt)


def _deal_more(game: Game, target: Creature, applied: Applied, dealt: int) -> None:
    difference, had_landed, applied.amount = dealt - applied.amount, applied.amount > 0, dealt
    if had_landed and target.state != "up" and not game.system.has_negative_hp:
        # It is still one blow, so it is no new wound to the dying.
        game.tell("corrected", f"{target} is already down.", target)
        if (applied.dropped or not applied.lost) and game.system.kills_outright(game, target, applied.blow):
            health.fall(game, target, "dead")
        return
    more = land(game, target, difference, frozenset(applied.damage_types), reason=REASON.lower())
    if more.bloodied_from:
        applied.bloodied_from, applied.bloodied_effects = more.bloodied_from + applied.lost, more.bloodied_effects
    applied.absorbed, applied.lost = applied.absorbed + more.absorbed, applied.lost + more.lost
    applied.dropped = applied.dropped or more.dropped
    applied.fall_effects = applied.fall_effects + more.fall_effects


def _deal_less(game: Game, target: Creature, applied: Applied, dealt: int) -> None:
    was_massive = applied.lost > 0 and game.system.kills_outright(game, target, applied.blow)
    absorbed = min(dealt, applied.absorbed)
    lost = min(dealt - absorbed, applied.lost)
    target.temp_hp = min(MAX_AMOUNT, target.temp_hp + applied.absorbed - absorbed)
    # Where hit points stop at 0, nothing tells how far a later blow overshot, so its victim stays down.
    stays_down = target.state != "up" and not applied.dropped and not game.system.has_negative_hp
    after = _give_back(game, target, 0 if stays_down else applied.lost - lost)
    applied.amount, applied.absorbed, applied.lost = dealt, absorbed, lost

    if min(after, applied.bloodied_from - lost) > health.bloodied_value(game, target):
        _end_effects(game, applied.bloodied_effects)
        health.TIMES_BLOODIED.take_back(target)
        applied.bloodied_from, applied.bloodied_effects = 0, []
    if target.state != "up" and after > 0:
        _take_back_the_fall(game, target, applied)
    elif not target.alive and applied.dropped and target.is_character:
        if game.system.has_negative_hp and after > -health.bloodied_value(game, target):
            health.fall(game, target, "dying")
        elif was_massive and not game.system.kills_outright(game, target, applied.blow):
            health.stand_again(game, target)
            game.system.suffer(game, target, applied.blow)


def _give_back(game: Game, target: Creature, points: int) -> int:
    """Unlike healing, this counts from below 0. Gives the hit points that it then has."""
    before = health.hp(game, target)
    after = min(before + points, health.max_hp(game, target))
    if after != before:
        health.set_hp(game, target, after)
        game.record(target, "hp", after - before, after, REASON)
    text = f"{target} gets back {hit_points(after - before, target)}."
    game.tell("corrected", text, target, change=Secret(after - before))
    return after


def _take_back_the_fall(game: Game, target: Creature, applied: Applied) -> None:
    felled_by_it = applied.dropped
    _end_effects(game, applied.fall_effects)
    applied.dropped, applied.fall_effects = False, []
    if felled_by_it and target.side == "party":
        health.PARTY_DROPS.take_back(game.table)
    health.stand_again(game, target)
    game.trigger(Healed(target, health.hp(game, target), never_fell=felled_by_it))


def _end_effects(game: Game, ids: list[str]) -> None:
    for bearer in game.creatures.values():
        for effect in [each for each in bearer.effects if each.id in ids]:
            active_effects.end(game, bearer, effect, quietly=True)


def fix_healing(game: Game, target: Creature, applied: Applied, asked: int) -> None:
    had = 0 if applied.cancelled else applied.asked
    if asked > had and target.alive:
        applied.amount += health.heal(game, target, asked - had, REASON)
    elif (excess := applied.amount - asked) > 0 and target.alive:
        before, text = health.hp(game, target), f"{target} loses {hit_points(excess, target)}."
        game.tell("corrected", text, target, change=Secret(-excess))
        if target.state == "up" or game.system.has_negative_hp:
            game.system.suffer(game, target, Blow(excess, before))
            game.record(target, "hp", health.hp(game, target) - before, health.hp(game, target), REASON)
        applied.amount = asked
