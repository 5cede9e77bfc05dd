"""Requirements of an attack: its weapon, its targets, and who stands by."""

from rules.core.effects.conditions import has
from rules.core.space import reach
from rules.game import Game
from rules.mechanics import weapons
from rules.mechanics.language import Requirement, Tags
from rules.mechanics.occasion import Occasion
from rules.mechanics.requirements.creatures import OfCreature
from rules.sheet import ABILITIES
from rules.state import Creature

_OUT_OF_IT = ("incapacitated", "unconscious")


class WithWeapon(Requirement):
    """The attack is no spell. An ability among its traits is the one that it uses."""

    kind = "weapon"
    sentence = "it is a[ {traits}] weapon attack"

    traits: Tags = []

    def holds(self, game: Game, occasion: Occasion) -> bool:
        attacker = occasion.attacker or occasion.me
        if not attacker or "attack" not in occasion.tags or not occasion.tags.isdisjoint({"spell", "implement"}):
            return False
        weapon = weapons.weapon_behind(attacker, occasion.tags)
        own = weapons.traits_of(weapon) - {"melee", "ranged"} if weapon else set()
        # An attack that is typed in by hand has no weapon to ask.
        by_hand = "str" if "melee" in occasion.tags else "dex"
        ability = weapons.ability_of(attacker.sheet, weapon) if weapon else by_hand
        return all(each == ability if each in ABILITIES else each in own | occasion.tags for each in self.traits)


class IsTargeted(OfCreature):
    kind = "targeted"
    sentence = "{who} is one of its targets"

    def passes(self, game: Game, occasion: Occasion, creature: Creature) -> bool:
        return f"target:{creature.id}" in occasion.tags


class AllyInReach(Requirement):
    """As far as the tracker knows who is within whose reach."""

    kind = "ally_in_reach"
    sentence = "an ally is within the target’s reach"

    def holds(self, game: Game, occasion: Occasion) -> bool:
        attacker = occasion.attacker or occasion.me
        near = (each for target in occasion.targets for each in reach.within_reach(game, target))
        return attacker is not None and any(
            each is not attacker
            and each.is_ally_of(attacker)
            and each.state == "up"
            and not has(game, each, *_OUT_OF_IT)
            for each in near
        )
