"""Whom a creature goes for and whom it helps, on a table with no map."""

from random import Random

from rules.core.damage import health
from rules.core.space import reach
from rules.dice import Formula
from rules.game import Game
from rules.sheet import Sheet
from rules.simulation.judgement import Judgement, in_need, kind_of
from rules.simulation.moves import Move
from rules.simulation.plan import Assumptions
from rules.state import Creature


def fights_in_melee(sheet: Sheet) -> bool:
    """Whether its best at-will attack is a melee one."""
    attacks = [power for power in sheet.powers if power.damage and not power.limited and not power.slot]
    best = max(attacks, key=lambda power: sum(Formula.parse(part.dice).average for part in power.damage), default=None)
    return bool(best and best.attack and best.attack.kind == "melee")


class Targets:
    def __init__(self, assumptions: Assumptions, judgement: Judgement) -> None:
        self._assumptions, self._judgement = assumptions, judgement
        self._melee: dict[str, bool] = {}

    def in_melee(self, creature: Creature) -> bool:
        if (kind := kind_of(creature)) not in self._melee:
            self._melee[kind] = fights_in_melee(creature.sheet)
        return self._melee[kind]

    def enemies(self, game: Game, actor: Creature, whim: dict[str, float]) -> list[Creature]:
        """First choice first. To focus is to go for whoever deals the most for the hit points that they have left."""
        enemies = [
            each for each in game.combatants if each.state == "up" and each.is_enemy_of(actor) and not each.is_hazard
        ]
        if not actor.with_party and self._assumptions.foes == "spread":
            return sorted(enemies, key=lambda each: whim.get(each.id, 1))
        damage = self._judgement.scales.damage
        return sorted(enemies, key=lambda each: (health.hp(game, each) + each.temp_hp) / damage(each))

    def within_reach(self, enemies: list[Creature]) -> list[Creature]:
        front = [each for each in enemies if self.in_melee(each)] if self._assumptions.reach == "front" else []
        return front or enemies

    def allies(self, game: Game, actor: Creature) -> list[Creature]:
        """The fallen first, then those in need, and then whoever hits hardest."""
        allies = [each for each in game.combatants if each.alive and each.is_ally_of(actor) and not each.is_hazard]
        damage = self._judgement.scales.damage
        return sorted(allies, key=lambda each: (each.state == "up", not in_need(game, each), -damage(each)))

    def count(self, move: Move) -> int:
        return self._assumptions.area if move.most_targets is None else max(1, move.most_targets)

    def flanks(self, game: Game, actor: Creature, random: Random) -> bool:
        others = (each for each in game.combatants if each is not actor and each.state == "up")
        helped = any(each.is_ally_of(actor) and self.in_melee(each) for each in others)
        return random.random() * 100 < self._assumptions.flanking and helped and "flanking" in game.system.situations

    def left_behind(self, game: Game, actor: Creature, random: Random) -> list[Creature]:
        """The creatures whose reach the actor leaves as its turn begins."""
        stays = random.random() * 100 < self._assumptions.cornered or self.in_melee(actor)
        return [] if stays else [each for each in reach.reaching(game, actor) if each.state == "up"]
