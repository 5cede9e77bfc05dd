"""What else is on a creature's sheet."""

from rules.fields import Name
from rules.game import Game
from rules.mechanics import by_name
from rules.mechanics.language import AnyWhom
from rules.mechanics.occasion import Occasion
from rules.mechanics.requirements.creatures import OfCreature
from rules.mechanics.targets import ME
from rules.state import Creature


class HasFeature(OfCreature):
    """A feature, a trait or a power of that name."""

    kind = "feature"
    sentence = "{who} has the feature {name}"

    who: AnyWhom = ME
    name: Name

    def is_known_beforehand(self) -> bool:
        return self.who == ME

    def passes(self, game: Game, occasion: Occasion, creature: Creature) -> bool:
        return by_name.lists(game.system, creature.sheet, [self.name])
