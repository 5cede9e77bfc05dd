"""What joins an attack beyond the numbers on its card, so that someone with real dice can add it up."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

from rules.core.attacks.strikes import Strike
from rules.game import Game
from rules.mechanics import carried
from rules.mechanics.hand.extra_inputs import MOST_TARGETS_TRIED, label_of
from rules.mechanics.kinds.extras import Ticked
from rules.mechanics.kinds.riders import Rider
from rules.numbers import Quantity, Term
from rules.state import Creature
from rules.system import AttackOutcome
from rules.view.picture import Bonuses


def bonuses(game: Game, strike: Strike) -> list[Bonuses]:
    """First what holds against every enemy."""
    foes = (each for each in game.combatants if each.alive and each.is_enemy_of(strike.actor))
    seen = islice(filter(game.sender.sees, foes), MOST_TARGETS_TRIED)
    found = {each: _against(game, strike, each) for each in seen}
    first, *others = found.values() or [_against(game, strike, None)]
    common = [words for words in first if all(words in each for each in others)]
    listed = [Bonuses("", "Also", ", ".join(common))]
    for target, all_words in found.items():
        own = (words for words in all_words if words not in common)
        listed.append(Bonuses(target.id, f"Against {target}", ", ".join(own)))
    return [each for each in listed if each.words]


def _against(game: Game, strike: Strike, target: Creature | None) -> list[str]:
    """The card's attack bonus already has what needs no target."""
    counted = {term.label for term in game.terms(strike.against(None)) if term.stage == "add" and not term.dice}
    if target:
        strike = replace(strike, tags=strike.tags | {f"target:{target.id}"})
    to_hit = (term for term in _known_terms(game, strike.against(target)) if term.label not in counted)
    damage = _known_terms(game, Quantity("damage", strike.actor, "", target, strike.tags | {"hit"}))
    return [
        *_worded(to_hit, "to hit"),
        *_worded(damage if strike.damage else (), "damage"),
        *(_riders(game, strike, target) if target else ()),
    ]


def _known_terms(game: Game, quantity: Quantity) -> list[Term]:
    """Of what a foe does to the roll, a player knows only the conditions and effects that they can see."""
    terms, target = list(game.terms(quantity)), quantity.other
    if target and not game.sender.knows_numbers_of(target):
        own, effects = list(game.terms(quantity, own_only=True)), game.effects(target)
        in_view = {name.casefold() for each in effects for name in (each.name, *each.conditions) if name}
        terms = [each for each in terms if each in own or any(name in each.label.casefold() for name in in_view)]
    return game.sum(terms).counted


def _worded(terms: Iterable[Term], what: str) -> Iterator[str]:
    for term in terms:
        if term.stage in ("advantage", "disadvantage"):
            yield f"{term.stage} ({term.label})"
        elif term.stage == "add" and (amount := term.dice or term.amount):
            yield f"{'' if str(amount).startswith('-') else '+'}{amount} {what} ({term.label})"


def _riders(game: Game, strike: Strike, target: Creature) -> Iterator[str]:
    for origin in carried.carried(game, strike.actor, "riders"):
        if isinstance(rider := origin.mechanic, Rider):
            outcome: AttackOutcome = "miss" if rider.when == "miss" else "hit"
            occasion = rider.occasion(game, origin, strike, target, outcome)
            ticked = Ticked(rider, occasion, strike.actor)
            if not ticked.lacks(game, target) and not ticked.shortfall(game):
                yield label_of(game, ticked) + (" on a miss" if outcome == "miss" else "")
