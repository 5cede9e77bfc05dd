"""Whom: the creatures that an outcome or a requirement can mean."""

from collections.abc import Iterable

from rules.game import Game
from rules.mechanics.language import Whom
from rules.mechanics.occasion import Occasion
from rules.state import Creature


def _present(game: Game) -> list[Creature]:
    return [each for each in game.creatures.values() if not each.retired and each.id not in game.table.absent]


class Me(Whom):
    kind = "me"
    sentence = "the user"

    def find(self, game: Game, occasion: Occasion) -> Iterable[Creature]:
        return [occasion.me] if occasion.me else occasion.them if occasion.rule else ()


class ThemAndMe(Whom):
    kind = "them_and_me"
    sentence = "the user and the creature"

    def find(self, game: Game, occasion: Occasion) -> Iterable[Creature]:
        return [*filter(None, [occasion.me]), *(each for each in occasion.them if each is not occasion.me)]


class Nobody(Whom):
    """For a zone that starts empty."""

    kind = "nobody"
    sentence = "nobody yet"

    def find(self, game: Game, occasion: Occasion) -> Iterable[Creature]:
        return ()


class Target(Whom):
    kind = "target"
    sentence = "the target"

    def find(self, game: Game, occasion: Occasion) -> Iterable[Creature]:
        return occasion.targets


class Attacker(Whom):
    kind = "attacker"
    sentence = "the attacker"

    def find(self, game: Game, occasion: Occasion) -> Iterable[Creature]:
        return [occasion.attacker] if occasion.attacker else ()


class Allies(Whom):
    kind = "allies"
    sentence = "each of the user’s side"

    def find(self, game: Game, occasion: Occasion) -> Iterable[Creature]:
        return [each for each in _present(game) if occasion.me and each.is_ally_of(occasion.me) and not each.is_hazard]


class OtherAllies(Allies):
    kind = "other_allies"
    sentence = "each ally but the user"

    def find(self, game: Game, occasion: Occasion) -> Iterable[Creature]:
        return [each for each in super().find(game, occasion) if each is not occasion.me]


class Enemies(Whom):
    kind = "enemies"
    sentence = "each enemy"

    def find(self, game: Game, occasion: Occasion) -> Iterable[Creature]:
        return [each for each in _present(game) if occasion.me and each.is_enemy_of(occasion.me) and not each.is_hazard]


class Party(Whom):
    kind = "party"
    sentence = "each party member"

    def find(self, game: Game, occasion: Occasion) -> Iterable[Creature]:
        return game.party


class Foes(Whom):
    kind = "foes"
    sentence = "each foe"

    def find(self, game: Game, occasion: Occasion) -> Iterable[Creature]:
        return [each for each in _present(game) if each.side == "foe"]


class Holders(Whom):
    kind = "holders"
    sentence = "everyone with this rule"

    def find(self, game: Game, occasion: Occasion) -> Iterable[Creature]:
        return [each for each in _present(game) if occasion.rule and occasion.rule.applies(game, each)]


ME = Me()
