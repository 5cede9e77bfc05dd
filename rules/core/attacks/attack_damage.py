"""The damage of one attack, rolled once for all its targets."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from fractions import Fraction
from functools import partial

from rules.core.attacks.strikes import AgainstOne, Strike
from rules.core.damage.dealing import Harm, deal
from rules.core.effects import active_effects
from rules.core.effects.active_effects import inflict
from rules.core.policies.criticals import critical_terms
from rules.core.rolls import dice_term, rolls_openly, with_dice_rolled
from rules.core.words import damage_label
from rules.dice import Formula
from rules.effect import EffectSpec, Ongoing
from rules.game import Game
from rules.numbers import HALF, Number, Quantity, Term, work_out
from rules.rule import Supply
from rules.sheet import DamageRoll
from rules.state import Creature
from rules.system import AttackOutcome

RiderDamage = Callable[[Strike, Creature, AttackOutcome], list[tuple[str, DamageRoll]]]
RIDERS: Supply[RiderDamage] = Supply("what joins an attack unasked, and gives any damage with its name")


class AttackDamage:
    def __init__(self, game: Game, strike: Strike) -> None:
        self._game, self._strike = game, strike
        self._rolled: dict[Hashable, list[Term]] = {}
        self._about = Quantity("damage", strike.actor, tags=strike.tags)
        self._drawn_on: list[Number] = []

    def deal_to(self, target: Creature, outcome: AttackOutcome, *tags: str) -> int:
        game, strike = self._game, self._strike.aimed_at(target)
        strike = replace(strike, tags=strike.tags.union(tags)) if tags else strike
        own = strike.each.get(target.id, AgainstOne()).damage_total
        extras = strike.extra_damage(target, outcome) if strike.extra_damage else []
        extras += [part for rider in game.gather(RIDERS, strike.actor) for part in rider(strike, target, outcome)]
        if outcome == "miss" and not strike.half_on_miss and own is None:
            return sum(self._deal_alone(target, name, part) for name, part in extras)
        if outcome != "miss":
            self._leave_ongoing_damage(target, outcome, [*strike.damage, *(part for _, part in extras)])
        quantity = Quantity("damage", strike.actor, "", target, strike.tags | {outcome})
        halved = [Term("Miss", HALF, "scale")] if outcome == "miss" and own is None else []
        called = strike.damage_total if own is None else own
        parts = (
            self._roll(quantity, halved, critical=outcome == "critical", multiplied=_is_multiplied(target, outcome))
            if called is None
            else [self._as_called(quantity, halved, called)]
        )
        for name, part in extras if called is None else ():
            if not part.persistent:
                self._add_extra(parts, name, part, critical=_is_multiplied(target, outcome))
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
            numbers=[
                number.explained(damage_label(types, len(parts)), secret=secret)
                for number, types in parts
                if called is None
            ],
            tags=strike.tags | {outcome},
            share=HALF if halved else Fraction(1),
        )

    def _deal_alone(self, target: Creature, name: str, extra: DamageRoll) -> int:
        """What an extra adds to a miss. No bonus counts for it."""
        strike, amount = self._strike, int(dice_term(self._game, Formula.parse(extra.dice)).amount)
        types = extra.damage_types or (strike.damage[0].damage_types if strike.damage else [])
        harm, tags = Harm(amount, frozenset(types)), strike.tags | {"miss"}
        return deal(self._game, target, [harm], source=strike.actor, reason=name, tags=tags) if amount > 0 else 0

    def use_up_bonuses(self) -> None:
        """A bonus to one damage roll counts for every target, and only then ends."""
        for number in self._drawn_on:
            active_effects.use_up(self._game, self._strike.actor, number)

    def _leave_ongoing_damage(self, target: Creature, outcome: AttackOutcome, parts: list[DamageRoll]) -> None:
        system = self._game.system
        for part in (part for part in parts if part.persistent):
            dice = Formula.parse(part.dice)
            dice = system.critical_ongoing(dice) if _is_multiplied(target, outcome) else dice
            ongoing = Ongoing(amount=str(dice), damage_types=part.damage_types)
            inflict(self._game, target, EffectSpec(ongoing=ongoing, until=system.ongoing_until), self._strike.actor)

    def _add_extra(
        self, parts: list[tuple[Number, list[str]]], name: str, extra: DamageRoll, *, critical: bool
    ) -> None:
        """Extra damage joins the part of its type, or the first if it has none, and scales as the attack's does."""
        game, dice = self._game, Formula.parse(extra.dice)

        def ordinary() -> list[Term]:
            return [dice_term(game, dice, name, self._about)]

        terms = self._critical(dice, ordinary) if critical else ordinary()
        terms = [term for term in terms if not parts or term.stage != "scale"]
        for place, (number, types) in enumerate(parts):
            if not extra.damage_types or set(extra.damage_types) == set(types):
                parts[place] = replace(work_out([*number.counted, *terms], id), set_aside=number.set_aside), types
                return
        scaling = [term for term in parts[0][0].counted if term.stage in ("scale", "override")] if parts else []
        parts.append((work_out([*terms, *scaling], id), extra.damage_types))

    def _as_called(self, quantity: Quantity, halved: list[Term], total: int) -> tuple[Number, list[str]]:
        ruled_out = [term for term in self._game.terms(quantity) if term.stage == "override"]
        types = self._strike.damage[0].damage_types if self._strike.damage else []
        return self._game.sum([Term("Called out", total, "base"), *halved, *ruled_out]), types

    def _roll(
        self, quantity: Quantity, halved: list[Term], *, critical: bool, multiplied: bool
    ) -> list[tuple[Number, list[str]]]:
        game = self._game
        parts: list[tuple[Number, list[str]]] = []
        for index, part in enumerate(self._strike.damage):
            if not part.persistent:
                # Bonuses to a damage roll count once, with its first part. Whatever scales it scales every part.
                added = [term for term in game.terms(quantity) if not parts or term.stage != "add"]
                terms = [*self._dice(index, critical=critical, multiplied=multiplied), *halved, *added]
                parts.append((with_dice_rolled(game, game.sum(terms)), part.damage_types))
        self._drawn_on += [number for number, _ in parts]
        return parts

    def _dice(self, index: int, *, critical: bool, multiplied: bool) -> list[Term]:
        game, strike = self._game, self._strike
        dice, extra = Formula.parse(strike.damage[index].dice), Formula()
        if not critical:
            return self._ordinary(index, dice)
        if all(part.persistent for part in strike.damage[:index]):
            dice, extra = game.system.critical_weapon(dice, Formula.parse(strike.critical_dice or 0), strike.tags)
        ordinary = partial(self._ordinary, index, dice)
        terms = self._once((index, "critical"), lambda: self._critical(dice, ordinary)) if multiplied else ordinary()
        if extra == Formula():
            return terms
        added = self._once((index, "extra"), lambda: [dice_term(game, extra, "Critical dice", self._about)])
        # Where a critical hit doubles the total, its own dice come after that.
        doubled = any(term.stage == "scale" for term in terms)
        return [*terms, *(replace(term, stage="extra") if doubled else term for term in added)]

    def _critical(self, dice: Formula, ordinary: Callable[[], list[Term]]) -> list[Term]:
        again = partial(dice_term, self._game, label="Critical", about=self._about)
        return critical_terms(self._game, self._about, dice, ordinary, again)

    def _ordinary(self, index: int, dice: Formula) -> list[Term]:
        return self._once((index, dice), lambda: [dice_term(self._game, dice, about=self._about)])

    def _once(self, key: Hashable, roll: Callable[[], list[Term]]) -> list[Term]:
        if key not in self._rolled:
            self._rolled[key] = roll()
        return self._rolled[key]


def _is_multiplied(target: Creature, outcome: AttackOutcome) -> bool:
    """A creature that is immune to critical hits still takes their extra dice."""
    immune = any(name.replace("-", " ").startswith("critical hit") for name in target.sheet.immunities)
    return outcome == "critical" and not immune
