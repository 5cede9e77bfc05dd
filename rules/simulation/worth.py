"""How much better off a side is after something has happened, counted in hit points.

It asks the engine for numbers, and so knows no condition or rule by name. The weights are rules of thumb: they decide
what the players try, never what comes of it.
"""

from collections.abc import Callable
from dataclasses import dataclass

from rules.core.attacks.defenses import defense
from rules.core.damage import health
from rules.core.damage.dealing import SOAKS
from rules.core.effects import durations
from rules.core.turns import actions
from rules.dice import Formula
from rules.effect import Effect
from rules.game import Game
from rules.numbers import Quantity, Term
from rules.sheet import Sheet
from rules.state import Creature
from rules.triggers import Activity

USUAL_CHANCE_TO_HIT = 0.6
POINT_ON_A_D20 = 0.08
EDGE_ON_A_D20 = 0.3
TURNS_SAVED_BY_A_KILL = 2
HEALED_POINT, TEMPORARY_POINT = 0.9, 0.5
ROUNDS_TO_SAVE, ROUNDS_THAT_MATTER = 1.8, 3
EFFECTS, DEFENSE = 0.7, 0.5
"""Damage now counts for more than an advantage later, and much more than being harder to hit."""
UNKNOWN_MECHANICS = 0.3
"""The share of a turn's damage that an effect is worth each round, if all it carries is triggers or cards."""

_MELEE = frozenset({"attack", "melee", "weapon"})


def usual_damage(game: Game, sheet: Sheet) -> float:
    """A rough figure for one turn, from the sheet alone."""
    at_will = [power for power in sheet.powers if not power.limited and not power.slot]
    best = max((sum(Formula.parse(part.dice).average for part in power.damage) for power in at_will), default=0)
    blows = sheet.attacks * game.system.actions[game.system.main_action].budget ** 0.5
    return float(max(best * blows * USUAL_CHANCE_TO_HIT, sheet.max_hp / 12))


@dataclass
class Scales:
    damage: Callable[[Creature], float]
    """What a creature usually deals in a turn."""

    def gain(self, before: Game, after: Game, actor: Creature) -> float:
        """For the actor's side."""
        total = 0.0
        for creature in before.combatants:
            if (now := after.creatures.get(creature.id)) and creature.side != "neutral":
                friend = creature.is_ally_of(actor)
                change = self._life(after, now, friend) - self._life(before, creature, friend)
                if now.state == creature.state == "up":
                    change += self._effects(before, creature, after, now)
                total += change if friend else -change
        return total

    def life_gained(self, before: Game, after: Game, creature_id: str) -> float:
        return self._life(after, after.creatures[creature_id], True) - self._life(
            before, before.creatures[creature_id], True
        )

    def at_stake(self, game: Game, enemy: Creature) -> float:
        """The most that can be gained from it."""
        return self._life(game, enemy, friend=False)

    def _life(self, game: Game, creature: Creature, friend: bool) -> float:
        if creature.state != "up":
            return -self.damage(creature) if friend and creature.state == "dying" else 0
        points = health.hp(game, creature)
        buffer = creature.temp_hp + sum(pool.of(game, creature) for pool in game.gather(SOAKS, creature))
        counted = points * HEALED_POINT + buffer * TEMPORARY_POINT if friend else points + buffer
        return counted + TURNS_SAVED_BY_A_KILL * self.damage(creature)

    def _effects(self, before: Game, then: Creature, after: Game, now: Creature) -> float:
        had, has = {each.id for each in then.effects}, {each.id for each in now.effects}
        gained = [each for each in now.effects if each.id not in had]
        lost = [each for each in then.effects if each.id not in has]
        if not gained and not lost:
            return 0
        rounds = max(_rounds(after, each) for each in gained) if gained else max(_rounds(before, e) for e in lost)
        change = self._each_round(after, now) - self._each_round(before, then)
        if not change and not lost and (unknown := [each for each in gained if each.mechanics]):
            maker = after.creatures.get(unknown[0].source or "", now)
            change = UNKNOWN_MECHANICS * self.damage(maker) * (1 if maker.is_ally_of(now) else -1)
        return change * rounds * EFFECTS

    def _each_round(self, game: Game, creature: Creature) -> float:
        """What it deals, less what it takes."""
        enemies = [each for each in game.combatants if each.state == "up" and each.is_enemy_of(creature)]
        if not enemies:
            return 0
        incoming = DEFENSE * sum(map(self.damage, enemies)) / sum(c.is_ally_of(creature) for c in game.combatants)
        ongoing = sum(Formula.parse(each.ongoing.amount).average for each in game.effects(creature) if each.ongoing)
        dealt = self._dealt(game, creature, enemies[0])
        regained = max((each.regeneration for each in game.effects(creature)), default=0)
        return dealt - incoming * _exposure(game, creature, enemies[0]) - ongoing + regained / 2

    def _dealt(self, game: Game, creature: Creature, enemy: Creature) -> float:
        if game.objection(Activity(creature, "Attack", "free", tags=_MELEE)):
            return 0
        kinds = [kind for kind in actions.turn_actions(game) if kind.budget]
        share = sum(actions.budget(game, creature, kind.id) for kind in kinds) / sum(kind.budget for kind in kinds)
        attack = game.number(Quantity("attack", creature, "ac", enemy, _MELEE))
        dice = sum(term.dice.average for term in attack.counted if term.dice)
        accuracy = max(0.0, 1 + POINT_ON_A_D20 * (attack.total + dice) + EDGE_ON_A_D20 * attack.edge)
        usual = round(self.damage(creature) / USUAL_CHANCE_TO_HIT)
        blow = game.number(Quantity("damage", creature, "", enemy, _MELEE), Term("Blow", usual, "base"))
        added = blow.total - usual + sum(term.dice.average for term in blow.counted if term.dice)
        return (self.damage(creature) + added * USUAL_CHANCE_TO_HIT) * accuracy * share


def _exposure(game: Game, creature: Creature, enemy: Creature) -> float:
    against = game.number(Quantity("attack", enemy, "ac", creature, _MELEE))
    armour = defense(game, creature, "ac", enemy, _MELEE).total - creature.sheet.defenses.get("ac", 10)
    blow = Quantity("damage_taken", creature, "", enemy, frozenset({"slashing"}), _MELEE)
    taken = game.number(blow, Term("Blow", 20, "base")).total / 20
    return max(0.0, 1 + POINT_ON_A_D20 * (against.total - armour) + EDGE_ON_A_D20 * against.edge) * max(0.0, taken)


def _rounds(game: Game, effect: Effect) -> float:
    if effect.once:
        return 0.7
    if effect.until == "save_ends":
        return ROUNDS_TO_SAVE
    if effect.duration:
        return min(max(durations.rounds_left(game, effect) or 0, 0.3), ROUNDS_THAT_MATTER)
    # A condition with no duration, such as being knocked down, is soon shaken off.
    return ROUNDS_THAT_MATTER if effect.until else 1
