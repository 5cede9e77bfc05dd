"""Attacks and saving throws, each with outcomes for its results."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import product
from typing import Annotated, Literal

from pydantic import Field

from rules.block import Part
from rules.core.attacks import attack_rolls
from rules.core.attacks.strikes import AgainstOne, Strike, given_by_hand, known_defense, with_weapon_dice
from rules.core.degrees import Degree
from rules.core.saves import own_saves, saving_throws
from rules.core.saves.saving_throws import TargetsSave
from rules.core.saves.threats import Threat
from rules.errors import Refusal
from rules.fields import Word
from rules.game import Game
from rules.mechanics.formulas import HowMuch
from rules.mechanics.language import DamageTypes, Names, OutcomeBlock, Outcomes, Requirements, Tags, unmet
from rules.mechanics.occasion import Occasion, StoredOccasion
from rules.numbers import Term
from rules.sheet import AttackKind, DamageRoll, Power, Sheet
from rules.state import Creature
from rules.system import AttackOutcome

MAX_ATTACKS = 20
USUAL_DC = 10


class DamagePart(Part):
    sentence = "{amount}[ {persistent}][ {damage_types}] damage"
    choices = {"persistent": {False: "immediate", True: "ongoing"}}

    amount: HowMuch
    damage_types: DamageTypes = []
    persistent: bool = False

    def worked_out(self, game: Game, occasion: Occasion) -> DamageRoll:
        dice = str(occasion.formula(game, self.amount))
        return DamageRoll.model_construct(dice=dice, damage_types=self.damage_types, persistent=self.persistent)


DamageParts = Annotated[list[DamagePart], Field(max_length=8)]


class AddedDamage(DamagePart):
    sentence = "{amount}[ {persistent}][ {damage_types}] damage[ if {only_if}]"

    only_if: Requirements = []


class Roll(OutcomeBlock):
    """A d20 for each recipient, then damage rolled once."""

    damage: DamageParts = []

    def tags(self, power: Power | None) -> frozenset[str]:
        raise NotImplementedError

    def leads(self, occasion: Occasion) -> bool:
        return occasion.play is not None and occasion.play.lead is self


def _power(occasion: Occasion) -> Power | None:
    """An effect or a waiting prompt still knows the power behind it by name."""
    if occasion.play:
        return occasion.play.power
    return occasion.me.sheet.power(occasion.name) if occasion.me else None


def attack_bonus(sheet: Sheet | None, power: Power | None) -> int:
    """The power's own bonus. A spell whose bonus is 0 uses its caster's."""
    if power and power.attack and (power.attack.bonus or not saving_throws.is_spell(power)):
        return power.attack.bonus
    if power and power.caster:
        return power.caster.attack
    return sheet.spell_attack if sheet else 0


def save_dc(sheet: Sheet | None, power: Power | None) -> int:
    """The power's own DC, or else the sheet's spell DC, or else 0."""
    own = power and ((power.save and power.save.dc) or (power.caster and power.caster.dc))
    return own or (sheet.spell_dc if sheet else 0)


class Attack(Roll):
    """What it leaves out is the power's own, and a bonus that the power lacks is the sheet's spell attack."""

    kind = "attack"
    sentence = (
        "[{times} times ][{spread}, ]attack {whom}[ at {bonus}][ against {versus}][, for {damage}][, {half_on_miss}]"
        "[; a hit adds {extra_damage}][; on a hit, {hit}][; on a critical hit, also {critical}][; on a miss, {miss}]"
    )
    choices = {
        "half_on_miss": {False: "with none on a miss", True: "with half on a miss"},
        "spread": {False: "against each target", True: "shared among the targets"},
    }

    bonus: HowMuch | None = None
    versus: Annotated[Word, Names("defenses")] | None = None
    reach: AttackKind | None = None
    keywords: Tags = Field([], title="Keywords of this attack alone")
    critical_dice: HowMuch | None = None
    half_on_miss: bool = False
    extra_damage: Annotated[list[AddedDamage], Field(max_length=8)] = []
    times: HowMuch = 1
    spread: bool = False
    hit: Outcomes = []
    critical: Outcomes = []
    miss: Outcomes = []

    def tags(self, power: Power | None) -> frozenset[str]:
        kind = self.reach or (power.attack.kind if power and power.attack else "melee")
        return frozenset({"attack", kind, *self.keywords})

    def damage_of(self, game: Game, occasion: Occasion) -> list[DamagePart]:
        """With the weapon's number of dice as the rules in force make it."""
        if not self.damage or not occasion.me:
            return self.damage
        first, tags = self.damage[0], self.tags(_power(occasion)).union(occasion.effect_tags)
        dice = occasion.formula(game, first.amount)
        ruled = with_weapon_dice(game, occasion.me, tags, dice)
        return self.damage if ruled == dice else [first.model_copy(update={"amount": str(ruled)}), *self.damage[1:]]

    def strike(self, game: Game, occasion: Occasion, actor: Creature, power: Power | None) -> Strike:
        printed = power.attack if power else None
        bonus = attack_bonus(actor.sheet, power) if self.bonus is None else occasion.number(game, self.bonus)
        critical_dice = None if self.critical_dice is None else str(occasion.formula(game, self.critical_dice))
        situation = game.command.situation if occasion.play else ()
        return Strike(
            actor=actor,
            name=occasion.name,
            bonus=[Term(occasion.name, bonus, "base")],
            versus=known_defense(game, self.versus or (printed.versus if printed else "ac")),
            tags=self.tags(power).union(occasion.effect_tags, situation),
            damage=[part.worked_out(game, occasion) for part in self.damage_of(game, occasion)],
            critical_dice=critical_dice or (power.critical_dice if power else None),
            half_on_miss=self.half_on_miss,
            results={"hit": self.hit, "critical": [*self.hit, *self.critical], "miss": self.miss},
            occasion=occasion,
        )

    def _with_extra_damage(self, game: Game, occasion: Occasion, strike: Strike, targets: list[Creature]) -> Strike:
        """Its own is judged before the roll, which may use up an advantage. The ticked extras follow."""
        due: dict[str, list[tuple[str, DamageRoll]]] = {each.id: [] for each in targets}
        for target, part in product(targets, self.extra_damage):
            against = replace(occasion, attacker=strike.actor).after_roll(target, *strike.aimed_at(target).tags)
            if not unmet(game, against, part.only_if):
                due[target.id].append((occasion.name, part.worked_out(game, against)))

        def added(target: Creature, outcome: AttackOutcome) -> list[tuple[str, DamageRoll]]:
            ticked = occasion.play.extra_damage(game, target, outcome) if occasion.play else []
            return ticked if outcome == "miss" else [*due.get(target.id, ()), *ticked]

        return replace(strike, extra_damage=added)

    def apply_to_all(self, game: Game, occasion: Occasion, recipients: list[Creature]) -> None:
        if not (actor := occasion.me):
            return
        strike, play = self.strike(game, occasion, actor, _power(occasion)), occasion.play
        for place, targets in enumerate(self._volleys(game, occasion, recipients)):
            game.agenda.count_steps(len(targets), occasion.name)
            aimed = self._as_played(game, occasion, strike, targets, first=not place or self.spread)
            noted = set(play.results if play else ())
            with _own_terms(game, keep=play is not None):
                results = attack_rolls.resolve(game, self._with_extra_damage(game, occasion, aimed, targets), targets)
            if play:
                for target in targets:
                    play.note(target, results[target.id], first=target.id not in noted)
                play.finish_extras(game)

    def _volleys(self, game: Game, occasion: Occasion, recipients: list[Creature]) -> Iterator[list[Creature]]:
        """Later attacks pass over whoever has died."""
        if (times := occasion.number(game, self.times)) > MAX_ATTACKS:
            raise Refusal(f"{occasion.name} makes {times} attacks, and a card can make at most {MAX_ATTACKS}.")
        for turn in range(times):
            targets = [recipients[turn % len(recipients)]] if self.spread else recipients
            if living := [each for each in targets if each.alive or not turn]:
                yield living

    def _as_played(
        self, game: Game, occasion: Occasion, strike: Strike, targets: list[Creature], first: bool
    ) -> Strike:
        if not (play := occasion.play):
            return strike
        command, each = play.command, dict[str, AgainstOne]()
        for target in targets:
            corrected = self.leads(occasion) and first and target.id not in play.results
            own: AgainstOne = command.each.get(target.id, AgainstOne()) if corrected else AgainstOne()
            called = play.called_attacks.popleft() if play.called_attacks else None
            natural, total = play.d20s.popleft() if play.d20s else (own.natural, own.total)
            each[target.id] = own.model_copy(
                update={"outcome": own.outcome or called, "natural": natural, "total": total}
            )
        strike = replace(strike, each=each, knock_out=command.knock_out)
        if not self.leads(occasion):
            return strike
        added = given_by_hand(command.effects, command.miss_effects)
        return replace(
            strike,
            outcome=command.outcome,
            damage_total=command.damage_total,
            half_on_miss=strike.half_on_miss or command.half_on_miss,
            results={result: [*then, *added[result]] for result, then in strike.results.items()},
        )


class Save(Roll):
    """With no `dc` it has the power's, or else the sheet's spell DC. Players roll their own, from a prompt."""

    kind = "save"
    sentence = (
        "{whom} makes a[ DC {dc}] {ability} save[ against {damage}][, {half_on_success}][; on a failure, {failure}]"
        "[; on a critical failure, instead {critical_failure}][; on a success, {success}]"
        "[; on a critical success, {critical_success}]"
    )
    choices = {"half_on_success": {False: "with none on a success", True: "with half on a success"}}

    ability: Annotated[Word, Names("saves")]
    dc: HowMuch | None = None
    half_on_success: bool = False
    failure: Outcomes = []
    success: Outcomes = []
    critical_failure: Outcomes = Field([], description="Default: as a failure.")
    critical_success: Outcomes = []
    shares: dict[Degree, Literal["no", "half", "full", "double", "triple"]] = Field(
        {}, description="Of the damage, where a degree differs from the game's usual."
    )

    def tags(self, power: Power | None) -> frozenset[str]:
        return frozenset({"save"})

    def threat(self, game: Game, occasion: Occasion, power: Power | None) -> Threat:
        actor = occasion.doer
        usual = save_dc(actor.sheet if actor else None, power) or USUAL_DC
        dc = usual if self.dc is None else occasion.number(game, self.dc)
        printed = power.save if power and not (self.critical_failure or self.critical_success or self.shares) else None
        own = (
            {"critical_success": printed.critical_success, "critical_failure": printed.critical_failure}
            if printed
            else {}
        )
        tags = {each for each in occasion.effect_tags if not each.startswith("save:")}
        tags |= set(game.command.situation if self.leads(occasion) else ())
        return Threat(
            name="" if actor and actor.hidden else occasion.name,
            source=actor and actor.id,
            ability=own_saves.known_save(game, self.ability),
            dc=saving_throws.dc_of(game, actor, dc, tags),
            tags=sorted(tags),
            half_on_success=self.half_on_success,
            shares=self.shares,
            results={
                "critical_failure": self.critical_failure or self.failure,
                "failure": self.failure,
                "success": self.success,
                "critical_success": self.critical_success,
            },
            own_results={degree: text for degree, text in own.items() if text},
            occasion=StoredOccasion.of(occasion),
            playing=occasion,
        )

    def apply_to_all(self, game: Game, occasion: Occasion, recipients: list[Creature]) -> None:
        play, leads = occasion.play, self.leads(occasion)
        threat = self.threat(game, occasion, _power(occasion))
        damage, each = [part.worked_out(game, occasion) for part in self.damage], dict[Creature, TargetsSave]()
        for target in recipients:
            own: TargetsSave = play.command.each.get(target.id, TargetsSave()) if play and leads else TargetsSave()
            called = play.called_saves.popleft() if play and play.called_saves else None
            for_all = play.command.degree if play and leads and not own.natural and own.total is None else None
            each[target] = own.model_copy(update={"degree": own.degree or called or for_all})
        total = play.command.damage_total if play and leads else None
        if play and leads:
            command = play.command
            added = saving_throws.given_by_hand(command.effects, command.success_effects, command.critical_effects)
            threat.results = {degree: [*then, *added.get(degree, ())] for degree, then in threat.results.items()}
        noted = set(play.results if play else ())
        with _own_terms(game, keep=leads):
            results = saving_throws.force(
                game,
                threat,
                each,
                saving_throws.replaced(damage, total),
                ask=play.command.ask if play else True,
                # A save that follows a hit is no second damage roll of the attacker's.
                bonus_tags=occasion.tags if total is None and not occasion.attacker else None,
            )
        if play:
            for target in recipients:
                play.note(target, results[target.id], first=target.id not in noted)


@contextmanager
def _own_terms(game: Game, *, keep: bool) -> Iterator[None]:
    """The sender's modifier is for the rolls that they meant, and not for others that follow."""
    terms = game.roll_terms
    game.roll_terms = terms if keep else []
    try:
        yield
    finally:
        game.roll_terms = terms
