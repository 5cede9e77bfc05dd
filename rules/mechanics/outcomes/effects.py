"""Giving, changing and ending effects."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import Field

from rules.block import Mechanics, Part
from rules.core.effects import active_effects
from rules.core.effects.conditions import effects_with, escape_tag, tagged
from rules.dice import Formula
from rules.effect import Effect, EffectSpec, Modifier, Ongoing, SimpleEffect, Until
from rules.fields import AnyCase, Id, Name, Phrase, Word
from rules.game import Game
from rules.mechanics.carried import OWN_TAG
from rules.mechanics.formulas import HowMuch
from rules.mechanics.language import ConditionName, DamageTypes, Names, OutcomeBlock
from rules.mechanics.occasion import Occasion
from rules.mechanics.outcomes.hit_points import roll_amount
from rules.state import Creature

UNTIL = {
    "this_turn_end": "until the end of this turn",
    "target_turn_start": "until their next turn starts",
    "target_turn_end": "until their next turn ends",
    "source_turn_start": "until its maker’s next turn starts",
    "source_turn_end": "until its maker’s next turn ends",
    "sustained": "while it is sustained",
    "save_ends": "until they save",
    "encounter_end": "until the encounter ends",
    "short_rest": "until any rest",
    "long_rest": "until a long rest",
}
LARGEST = 1000
_FOLLOW_THE_MAKER = ("source_turn_start", "source_turn_end", "sustained")

Amounts = Annotated[dict[Word, HowMuch], Field(max_length=20)]


def _clamped(value: int, least: int = -LARGEST, most: int = LARGEST) -> int:
    return max(least, min(value, most))


class Bonus(Part):
    """A modifier whose amount is worked out, and any dice in it rolled, as the effect is given."""

    sentence = "[{amount} ][{dice} ][{edge} ]to {to}[ ({type})][, only {only}][, against {against}]"
    choices = {"against": {"target": "the target", "me": "the user"}}

    to: Annotated[Word, Names("stats")]
    amount: HowMuch = 0
    dice: HowMuch | None = Field(None, description="Rolled each time that it counts.")
    edge: Literal["advantage", "disadvantage"] | None = None
    type: Word | None = None
    against: Id | None = Field(None, description="`target`, `me` or a creature's id.")
    only: Word | None = None

    def worked_out(self, game: Game, occasion: Occasion, bearer: Creature, amount: int) -> Modifier:
        named = {"target": next(iter(occasion.targets), bearer).id, "me": (occasion.me or bearer).id}
        dice = None if self.dice is None else str(occasion.formula(game, self.dice, bearer))
        against = named.get(self.against or "", self.against)
        return Modifier(
            to=self.to,
            amount=_clamped(amount),
            dice=dice,
            edge=self.edge,
            type=self.type,
            against=against,
            only=self.only,
        )


class OngoingDamage(Part):
    sentence = "{amount}[ {damage_types}] damage each turn"

    amount: HowMuch
    damage_types: DamageTypes = []

    def worked_out(self, game: Game, occasion: Occasion, bearer: Creature) -> Ongoing:
        amount = occasion.formula(game, self.amount, bearer)
        return Ongoing(amount=str(amount) if amount.groups else max(0, amount.flat), damage_types=self.damage_types)


class GiveEffect(OutcomeBlock):
    """An `EffectSpec` with formulas. One with a name or mechanics replaces the one that the same thing gave before.

    A condition that the campaign's game lacks becomes a note on it.
    """

    kind = "effect"
    sentence = (
        "{whom} gets[ {name}][ {condition}][ {value}][ and {also}][, {modifiers}][, {ongoing}]"
        "[, regeneration {regeneration}][, resistance to {resistances}][, vulnerability to {vulnerabilities}]"
        "[ ({mechanics})][ {until}][ for {rounds} rounds][ {once}][, and after the save {aftereffect}]"
        "[, or after a failed save {first_failed_save}][, escape DC {escape_dc}][ ({note})]"
    )
    choices = {"until": UNTIL, "once": {False: "however often it is used", True: "until it is used"}}

    name: Name | None = None
    condition: ConditionName | None = None
    also: Annotated[list[Word], Field(max_length=60), Names("conditions")] = []
    value: HowMuch = 1
    modifiers: Annotated[list[Bonus], Field(max_length=20)] = []
    ongoing: OngoingDamage | None = None
    regeneration: HowMuch = 0
    resistances: Amounts = {}
    vulnerabilities: Amounts = {}
    mechanics: Mechanics = []
    until: Annotated[Until, AnyCase] | None = None
    rounds: HowMuch | None = None
    once: bool = False
    escape_dc: HowMuch | None = None
    note: Phrase = ""
    aftereffect: SimpleEffect | None = None
    first_failed_save: SimpleEffect | None = None
    independent: bool = Field(False, description="It takes none of the card's keywords, and so outlasts its spell.")

    def briefly(self) -> str:
        return self.name or self.condition or "an effect"

    def tag(self, occasion: Occasion) -> str | None:
        named = occasion.name and (self.name or self.mechanics)
        return f"{OWN_TAG}{occasion.key}:{self.name or ''}" if named else None

    def apply(self, game: Game, occasion: Occasion, recipient: Creature) -> None:
        spec, tag, rule = self.spec(game, occasion, recipient), self.tag(occasion), occasion.rule
        for earlier in self.given_before(game, occasion, recipient):
            active_effects.end(game, recipient, earlier, quietly=True)
        full = len(recipient.effects) >= active_effects.MAX_EFFECTS
        reason = f"{recipient} has too many effects to get {spec.name or 'another'}." if full else None
        if reason := reason or active_effects.immunity(game, recipient, spec):
            game.tell("immune", reason, recipient)
            return
        maker = occasion.me if occasion.me and occasion.me.id in game.creatures else None
        maker = maker or (recipient if rule or self.until in _FOLLOW_THE_MAKER else None)
        belongs = rule and any(each and rule.applies(game, each) for each in (recipient, maker))
        kept = [each for each in occasion.effect_tags if not self.independent or each.startswith("save:")]
        kept += [] if self.escape_dc is None else [escape_tag(occasion.number(game, self.escape_dc))]
        active_effects.give(
            game,
            recipient,
            spec,
            maker,
            rule=rule if belongs else None,
            tags=(*kept, *filter(None, [tag])),
            values=occasion.values if self.mechanics else None,
        )

    def given_before(self, game: Game, occasion: Occasion, bearer: Creature) -> list[Effect]:
        if not (tag := self.tag(occasion)):
            return []
        # Tables saved by the first release have a house rule's tag without its prefix.
        found = [*tagged(game, bearer, tag), *tagged(game, bearer, tag.removeprefix(OWN_TAG))]
        return [each for each in found if occasion.rule or not occasion.me or each.source == occasion.me.id]

    def spec(self, game: Game, occasion: Occasion, bearer: Creature) -> EffectSpec:
        rolled: dict[Formula, int] = {}

        def number(how_much: int | str) -> int:
            formula = occasion.formula(game, how_much, bearer)
            if formula not in rolled:
                rolled[formula] = roll_amount(game, formula, bearer)
            return rolled[formula]

        named = list(filter(None, [self.condition, *self.also]))
        known = [each for each in named if game.system.condition(each)]
        lacking = [each.capitalize() for each in named if each not in known]
        by_its_maker = self.mechanics or not (known or self.ongoing)
        hidden = occasion.me is not None and occasion.me.hidden and not self.mechanics
        usual = occasion.name if by_its_maker and not hidden else ""
        has_numbers = self.modifiers or self.ongoing or self.regeneration or self.resistances or self.vulnerabilities
        return EffectSpec(
            name=self.name or usual or (None if known or has_numbers else next(iter(lacking), "Effect")),
            condition=next(iter(known), None),
            also=[
                each for each in known[1:] if not active_effects.immunity(game, bearer, SimpleEffect(condition=each))
            ],
            value=_clamped(number(self.value), 1),
            modifiers=[each.worked_out(game, occasion, bearer, number(each.amount)) for each in self.modifiers],
            ongoing=self.ongoing and self.ongoing.worked_out(game, occasion, bearer),
            regeneration=_clamped(number(self.regeneration), 0),
            resistances={kind: _clamped(number(amount), 0) for kind, amount in sorted(self.resistances.items())},
            vulnerabilities={
                kind: _clamped(number(amount), 0) for kind, amount in sorted(self.vulnerabilities.items())
            },
            mechanics=self.mechanics,
            until=self.until,
            rounds=None if self.rounds is None else _clamped(number(self.rounds), 1, 100_000),
            once=self.once,
            note=" ".join([*lacking, self.note])[:300],
            aftereffect=self.aftereffect,
            first_failed_save=self.first_failed_save,
        )


def as_outcomes(specs: Iterable[EffectSpec]) -> list[OutcomeBlock]:
    """For commands that describe their effects themselves."""
    return [GiveEffect.model_validate(spec.model_dump(exclude_defaults=True)) for spec in specs]


class EndEffect(OutcomeBlock):
    """With neither a name nor a condition, it ends the effect or the zone that carries it."""

    kind = "end_effect"
    sentence = "{whom} loses the effect[ {name}][ {condition}][ {mine}]"
    choices = {"mine": {False: "from anyone", True: "from the user"}}
    reaches_the_dead = True

    name: Name | None = None
    condition: ConditionName | None = None
    mine: bool = Field(False, description="With `name`.")

    def apply(self, game: Game, occasion: Occasion, recipient: Creature) -> None:
        if self.condition and (known := game.system.condition(self.condition)):
            active_effects.end_condition(game, recipient, known.id)
        if self.name:
            for effect in [each for each in game.effects(recipient) if each.name.casefold() == self.name.casefold()]:
                if not self.mine or (occasion.me and effect.source == occasion.me.id):
                    active_effects.end(game, recipient, effect)
        elif not self.condition:
            for bearer in game.creatures.values():
                for effect in [each for each in bearer.effects if each.id == occasion.effect]:
                    active_effects.end(game, bearer, effect)


class ChangeCondition(OutcomeBlock):
    kind = "change_condition"
    sentence = "{whom} changes {condition} by {by}"

    condition: ConditionName
    by: HowMuch = 1

    def apply(self, game: Game, occasion: Occasion, recipient: Creature) -> None:
        known, by = game.system.condition(self.condition), occasion.number(game, self.by, recipient)
        held = effects_with(game, recipient, known.id) if known else []
        if known and held and (known.valued or by < 0):
            highest = max(held, key=lambda each: each.conditions[known.id])
            active_effects.set_value(game, recipient, highest, known.id, _clamped(highest.conditions[known.id] + by))
        elif not held and by > 0:
            GiveEffect(condition=self.condition, value=by, independent=True).apply(game, occasion, recipient)
