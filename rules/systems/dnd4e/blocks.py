"""The blocks that only this game has."""

from rules.game import Game
from rules.mechanics.events import When
from rules.mechanics.formulas import NUMBERS, HowMuch, NamedNumber
from rules.mechanics.language import Requirement
from rules.mechanics.occasion import Occasion
from rules.mechanics.outcomes.hit_points import Amounted
from rules.mechanics.weapons import enhancement_of
from rules.numbers import Quantity
from rules.sheet import Power
from rules.state import Creature
from rules.systems.dnd4e import action_points, attack_modifiers, surges

NUMBERS["surge_value"] = NamedNumber("surge value", surges.surge_value)


class ReachesMilestone(When):
    kind, sentence, follows = "milestone", "someone reaches a milestone", action_points.ReachedMilestone


class HasCombatAdvantage(Requirement):
    kind = "combat_advantage"
    sentence = "the attack has combat advantage"

    def holds(self, game: Game, occasion: Occasion) -> bool:
        if not (attacker := occasion.attacker or occasion.me):
            return False
        attack = Quantity("attack", attacker, "ac", next(iter(occasion.targets), None), occasion.tags)
        return any(attack_modifiers.combat_advantage(game, attack))


class SpendSurge(Amounted):
    kind = "surge"
    sentence = "{whom} spends a healing surge[, and regains {amount} more]"

    amount: HowMuch = 0

    def apply_amount(self, game: Game, occasion: Occasion, recipient: Creature, amount: int) -> None:
        if surges.SURGES not in game.resources(recipient):
            return
        # A card that does nothing else is refused, so that its use is not wasted.
        alone = occasion.play is not None and occasion.play.lead is None and len(occasion.them) == 1
        if (reason := surges.cannot_surge(game, recipient)) and not alone:
            game.tell("not_healed", reason, recipient, gm_only=not recipient.is_open)
        else:
            surges.spend_surge(game, recipient, occasion.title, max(0, amount))


def _expertise(creature: Creature, weapon: Power) -> int:
    """Where a power does not say, a sheet with such a feat is taken to count it in every attack."""
    has_the_feat = any(feat.casefold().partition(" (")[0].endswith(" expertise") for feat in creature.sheet.features)
    return weapon.included.get("expertise", 1 + (int(creature.sheet.level) - 1) // 10 if has_the_feat else 0)


NUMBERS["expertise"] = NamedNumber("the attack’s bonus from expertise feats", of_weapon=_expertise)


def _implement_enhancement(game: Game, creature: Creature) -> int:
    """A power with no attack roll does not say, so it is the best that any implement power includes."""
    powers = (power for power in creature.sheet.powers if "implement" in power.keywords)
    return max(map(enhancement_of, powers), default=0)


NUMBERS["implement_enhancement"] = NamedNumber("implement’s enhancement bonus", _implement_enhancement)
