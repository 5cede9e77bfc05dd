"""The damage of one attack, rolled once for all its targets."""

from dataclasses import replace

from rules.core.attacks.strikes import AgainstOne, Strike
from rules.core.damage.dealing import Harm, deal
from rules.core.effects import active_effects
from rules.core.effects.active_effects import inflict
from rules.core.policies.criticals import CRITICAL_DAMAGE
from rules.core.rolls import dice_term, rolls_openly, with_dice_rolled
from rules.dice import Formula
from rules.effect import EffectSpec, Ongoing
from rules.game import Game
from rules.numbers import HALF, Number, Quantity, Term
from rules.state import Creature
from rules.system import AttackOutcome


class AttackDamage:
    def __init__(self, game: Game, strike: Strike) -> None:
        self._game, self._strike = game, strike
        self._rolled: dict[tuple[int, bool], list[Term]] = {}
        self._drawn_on: list[Number] = []

    def deal_to(self, target: Creature, outcome: AttackOutcome) -> int:
        game, strike = self._game, self._strike.aimed_at(target)
        own = strike.each.get(target.id, AgainstOne()).damage_total
        if outcome == "miss" and not strike.half_on_miss and own is None:
            return 0
        if outcome != "miss":
            self._leave_ongoing_damage(target, outcome)
        quantity = Quantity("damage", strike.actor, "", target, strike.tags | {outcome})
        halved = [Term("Miss", HALF, "scale")] if outcome == "miss" and own is None else []
        called = strike.damage_total if own is None else own
        parts = (
            self._roll(quantity, halved, critical=outcome == "critical")
            if called is None
            else [self._as_called(quantity, halved, called)]
        )
        if not parts:
            return 0
        secret = not rolls_openly(game, strike.actor)
        return deal(
            game,
            target,
            [Harm(max(0, number.total), frozenset(types)) for number, types in parts],
            source=strike.actor,
            critical=outcome == "critical",
            knock_out=strike.knock_out,
            numbers=[number.explained("Damage", secret=secret) for number, _ in parts if called is None],
            tags=strike.tags,
        )

    def use_up_bonuses(self) -> None:
        """A bonus to one damage roll counts for every target, and only then ends."""
        for number in self._drawn_on:
            active_effects.use_up(self._game, self._strike.actor, number)

    def _leave_ongoing_damage(self, target: Creature, outcome: AttackOutcome) -> None:
        system = self._game.system
        for part in (part for part in self._strike.damage if part.persistent):
            dice = Formula.parse(part.dice)
            dice = system.critical_ongoing(dice) if outcome == "critical" else dice
            ongoing = Ongoing(amount=str(dice), damage_types=part.damage_types)
            inflict(self._game, target, EffectSpec(ongoing=ongoing, until=system.ongoing_until), self._strike.actor)

    def _as_called(self, quantity: Quantity, halved: list[Term], total: int) -> tuple[Number, list[str]]:
        ruled_out = [term for term in self._game.terms(quantity) if term.stage == "override"]
        types = self._strike.damage[0].damage_types if self._strike.damage else []
        return self._game.sum([Term("Called out", total, "base"), *halved, *ruled_out]), types

    def _roll(self, quantity: Quantity, halved: list[Term], *, critical: bool) -> list[tuple[Number, list[str]]]:
        game = self._game
        parts: list[tuple[Number, list[str]]] = []
        for index, part in enumerate(self._strike.damage):
            if not part.persistent:
                # Bonuses to a damage roll count once, with its first part. Whatever scales it scales every part.
                added = [term for term in game.terms(quantity) if not parts or term.stage != "add"]
                terms = [*self._dice(index, critical=critical), *halved, *added]
                parts.append((with_dice_rolled(game, game.sum(terms)), part.damage_types))
        self._drawn_on += [number for number, _ in parts]
        return parts

    def _dice(self, index: int, *, critical: bool) -> list[Term]:
        if (index, critical) not in self._rolled:
            dice = Formula.parse(self._strike.damage[index].dice)
            terms = self._critical_dice(index, dice) if critical else [dice_term(self._game, dice)]
            self._rolled[index, critical] = terms
        return self._rolled[index, critical]

    def _critical_dice(self, index: int, dice: Formula) -> list[Term]:
        rule = self._game.policy(CRITICAL_DAMAGE, Quantity("damage", self._strike.actor, tags=self._strike.tags))
        terms = rule(self._game, dice, lambda: self._dice(index, critical=False))
        if not self._strike.critical_dice or index:
            return terms
        extra = dice_term(self._game, Formula.parse(self._strike.critical_dice), "Critical dice")
        # Where a critical hit doubles the total, its own dice come after that.
        return [*terms, replace(extra, stage="extra") if any(term.stage == "scale" for term in terms) else extra]
