"""Requirements of one creature."""

from typing import Literal

from rules.core.damage import health
from rules.core.effects.conditions import conditions, effects_with
from rules.fields import Count, Name, Word, Words
from rules.game import Game
from rules.mechanics.language import THEM, AnyWhom, ConditionName, Requirement
from rules.mechanics.occasion import Occasion
from rules.state import Creature, State

KINDS = (
    *("aberration", "beast", "celestial", "construct", "dragon", "elemental", "fey", "fiend", "giant"),
    *("monstrosity", "ooze", "plant", "undead"),
)
"""The types of creature other than humanoid."""


class OfCreature(Requirement):
    """It holds if any of those that `who` means passes."""

    who: AnyWhom = THEM

    def holds(self, game: Game, occasion: Occasion) -> bool:
        return any(self.passes(game, occasion, each) for each in self.who.find(game, occasion))

    def passes(self, game: Game, occasion: Occasion, creature: Creature) -> bool:
        raise NotImplementedError


class HasCondition(OfCreature):
    kind = "condition"
    sentence = "{who} is {condition}[ {at_least} or more][ {mine}]"
    choices = {"mine": {False: "by anyone", True: "by the user"}}

    condition: ConditionName
    at_least: Count = 1
    mine: bool = False

    def passes(self, game: Game, occasion: Occasion, creature: Creature) -> bool:
        known = game.system.condition(self.condition)
        if known and self.mine:
            sources = {each.source for each in effects_with(game, creature, known.id)}
            if not occasion.me or occasion.me.id not in sources:
                return False
        return known is not None and conditions(game, creature).get(known.id, 0) >= self.at_least


class HasEffect(OfCreature):
    kind = "effect"
    sentence = "{who} has {name}[ {mine}]"
    choices = {"mine": {False: "from anyone", True: "from the user"}}

    name: Name
    mine: bool = False

    def passes(self, game: Game, occasion: Occasion, creature: Creature) -> bool:
        named = (each for each in game.effects(creature) if each.name.casefold() == self.name.casefold())
        return any(not self.mine or (occasion.me and each.source == occasion.me.id) for each in named)


class IsBloodied(OfCreature):
    kind = "bloodied"
    sentence = "{who} is bloodied"

    def passes(self, game: Game, occasion: Occasion, creature: Creature) -> bool:
        return health.is_bloodied(game, creature)


class InState(OfCreature):
    kind = "state"
    sentence = "{who} is {state}"

    state: State = "up"

    def passes(self, game: Game, occasion: Occasion, creature: Creature) -> bool:
        return creature.state == self.state


class IsActing(OfCreature):
    kind = "own_turn"
    sentence = "it is the turn of {who}"

    def passes(self, game: Game, occasion: Occasion, creature: Creature) -> bool:
        return game.is_turn_of(creature)


class OnSide(OfCreature):
    kind = "side"
    sentence = "{who} is {side}"
    choices = {
        "side": {"me": "the user", "ally": "an ally", "enemy": "an enemy", "party": "of the party", "foe": "a foe"}
    }

    side: Literal["me", "ally", "enemy", "party", "foe"]

    def passes(self, game: Game, occasion: Occasion, creature: Creature) -> bool:
        if self.side in ("party", "foe") or not (me := occasion.me):
            return creature.side == self.side
        ally = creature is not me and creature.is_ally_of(me)
        return {"me": creature is me, "ally": ally, "enemy": creature.is_enemy_of(me)}[self.side]


class OnSheet(OfCreature):
    kind = "sheet"
    sentence = "the {line} of {who} is one of {among}"
    choices = {"line": {"creature_type": "type", "class_name": "class"}}

    line: Literal["rank", "size", "creature_type", "class_name", "ancestry", "role"]
    among: Words

    def passes(self, game: Game, occasion: Occasion, creature: Creature) -> bool:
        printed = getattr(creature.sheet, self.line).lower()
        return any(each in printed for each in self.among)


class IsHumanoid(OfCreature):
    """So is one whose sheet gives no other type, as a character's seldom does."""

    kind = "humanoid"
    sentence = "{who} is a humanoid"

    def passes(self, game: Game, occasion: Occasion, creature: Creature) -> bool:
        printed = creature.sheet.creature_type.lower()
        # In 4e, fey is an origin and not a type.
        others = (each for each in KINDS if each != "fey" or not game.system.prose.has_effect_lines)
        return "humanoid" in printed or not any(each in printed for each in others)


class IsImmune(OfCreature):
    kind = "immune"
    sentence = "{who} is immune to {to}"

    to: Word

    def passes(self, game: Game, occasion: Occasion, creature: Creature) -> bool:
        return any(each.removesuffix(" damage") == self.to for each in creature.sheet.immunities)


class HasThisRule(OfCreature):
    kind = "has_rule"
    sentence = "{who} plays by this rule"

    def passes(self, game: Game, occasion: Occasion, creature: Creature) -> bool:
        return occasion.rule is not None and occasion.rule.applies(game, creature)


class IsTrained(OfCreature):
    """Of the skill that a check uses. It holds for any other roll."""

    kind = "trained"
    sentence = "{who} is trained in it"

    def passes(self, game: Game, occasion: Occasion, creature: Creature) -> bool:
        if "check" not in occasion.tags:
            return True
        return any(game.system.is_trained(creature, each) for each in occasion.tags)
