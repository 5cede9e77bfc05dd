"""The conditions, bonuses and healing in a stunt's lines, as the reader finds them."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from rules.game import Game
from rules.mechanics.kinds.cards import Card
from rules.mechanics.language import OutcomeBlock
from rules.mechanics.outcomes.effects import GiveEffect
from rules.mechanics.outcomes.hit_points import Amounted, Damage
from rules.mechanics.outcomes.rolls import Attack
from rules.mechanics.reader import read
from rules.optional.improvised_action.stunt import Stunt
from rules.sheet import AttackRoll, Power, Sheet

_NO_ABILITIES = Sheet(name="Improviser", max_hp=1, class_name="improviser")
"""A stunt never uses its user's own modifiers, so any that is still in its text is left unread."""


@dataclass(frozen=True)
class Applied:
    hit: list[OutcomeBlock] = field(default_factory=list)
    critical: list[OutcomeBlock] = field(default_factory=list)
    miss: list[OutcomeBlock] = field(default_factory=list)
    effect: list[OutcomeBlock] = field(default_factory=list)


def applied_by(game: Game, stunt: Stunt) -> Applied:
    if not game.rulebook.automatic_riders:
        return Applied()
    template, lines = stunt.power, stunt.lines
    power = Power(
        name=template.name,
        attack=AttackRoll(versus=template.defense) if template.defense else None,
        keywords=template.keywords,
        hit=lines["hit"].text,
        miss=lines["miss"].text,
        effect=lines["effect"].text,
    )
    then = [
        each
        for card in read(game.system, power, _NO_ABILITIES).mechanics
        if isinstance(card, Card)
        for each in card.then
    ]
    attack = next((each for each in then if isinstance(each, Attack)), Attack())
    return Applied(_riders(attack.hit), _riders(attack.critical), _riders(attack.miss), _riders(then))


def _riders(outcomes: Iterable[OutcomeBlock]) -> list[OutcomeBlock]:
    """The stunt's own rules give its damage and its attacks, and the log has its lines whole."""
    return [each for each in outcomes if isinstance(each, GiveEffect | Amounted) and not isinstance(each, Damage)]
