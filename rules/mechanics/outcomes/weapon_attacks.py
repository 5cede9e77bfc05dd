"""Attacks with a weapon that is on the sheet, for cards that have no numbers of their own."""

from typing import Annotated

from pydantic import Field

from rules.dice import Formula
from rules.errors import Refusal
from rules.game import Game
from rules.mechanics import weapons
from rules.mechanics.formulas import HowMuch
from rules.mechanics.language import OutcomeBlock, Outcomes, Tags
from rules.mechanics.occasion import Occasion
from rules.mechanics.outcomes.questions import MOST_OPTIONS, Choose, Option
from rules.mechanics.outcomes.rolls import Attack, DamagePart, DamageParts
from rules.sheet import Power
from rules.state import Creature


class WeaponAttack(OutcomeBlock):
    """A card shows it as a plain attack, with a choice of weapon where the sheet has several that fit."""

    kind = "strike"
    sentence = (
        "[{times} times, ]strike {whom} with a[ {using}] weapon[ {hand}][, adding {more_dice} of its dice]"
        "[, adding {damage}][; on a hit, {hit}][; on a critical hit, also {critical}][; on a miss, {miss}]"
    )
    choices = {"hand": {False: "of the user’s choice", True: "in the other hand"}}

    using: Tags = []
    hand: bool = Field(False, description="Another that fits, agile or light if there is one.")
    times: HowMuch = 1
    more_dice: HowMuch = 0
    damage: DamageParts = []
    keywords: Annotated[Tags, Field(title="Keywords that it adds")] = []
    hit: Outcomes = []
    critical: Outcomes = []
    miss: Outcomes = []

    def fitting(self, game: Game, creature: Creature) -> list[Power]:
        return [each for each in weapons.weapons(game, creature) if weapons.traits_of(each).issuperset(self.using)]

    def made_with(self, game: Game, creature: Creature, chosen: Power) -> Attack:
        weapon = _other_hand(self.fitting(game, creature), chosen) if self.hand else chosen
        assert weapon.attack
        _, sides = weapons.dice_of(weapon)
        more = Occasion(me=creature).number(game, self.more_dice) if sides else 0
        damage = [
            DamagePart(amount=p.dice, damage_types=p.damage_types, persistent=p.persistent) for p in weapon.damage
        ]
        if more > 0:
            damage[0] = DamagePart(amount=f"{damage[0].amount} + {more}d{sides}", damage_types=damage[0].damage_types)
        return Attack(
            whom=self.whom,
            only_if=self.only_if,
            bonus=weapon.attack.bonus,
            versus=weapon.attack.versus,
            reach=weapon.attack.kind,
            keywords=sorted({*weapons.traits_of(weapon), *self.keywords, weapons.weapon_tag(weapon)[:120]})[:60],
            damage=[*damage, *self.damage][:8],
            critical_dice=weapon.critical_dice,
            times=self.times,
            spread=self.times != 1,
            hit=self.hit,
            critical=self.critical,
            miss=self.miss,
        )

    def apply_to_all(self, game: Game, occasion: Occasion, recipients: list[Creature]) -> None:
        if not (me := occasion.me) or not (fitting := self.fitting(game, me)):
            raise Refusal(f"{occasion.name} needs {' '.join(['a', *self.using, 'attack'])} on the sheet.")
        self.made_with(game, me, _best(fitting)).apply_to_all(game, occasion, recipients)


def _best(among: list[Power]) -> Power:
    def worth(weapon: Power) -> tuple[int, int]:
        return weapon.attack.bonus if weapon.attack else 0, sum(Formula.parse(p.dice).average for p in weapon.damage)

    return max(among, key=worth)


def _other_hand(among: list[Power], first: Power) -> Power:
    """With no other weapon on the sheet, it is a second of the same kind."""
    others = [each for each in among if each is not first and "unarmed" not in weapons.traits_of(each)]
    return _best([each for each in others if {"agile", "light"} & {*each.keywords}] or others or [first])


def armed(game: Game, creature: Creature, outcomes: list[OutcomeBlock], choice: str | None) -> list[OutcomeBlock]:
    """With plain attacks in place of strikes. The chosen weapon comes first, so that its attack leads the card."""
    first = next((each for each in outcomes if isinstance(each, WeaponAttack)), None)
    if not first or not (fitting := first.fitting(game, creature)):
        return outcomes
    usual = next((each for each in fitting if each.name.casefold() == (choice or "").casefold()), _best(fitting))
    options = [
        Option(
            name=weapon.name,
            then=[
                each.made_with(game, creature, weapon) if isinstance(each, WeaponAttack) else each for each in outcomes
            ],
        )
        for weapon in [usual, *(each for each in fitting if each is not usual)][:MOST_OPTIONS]
    ]
    return [Choose(options=options)] if len(options) > 1 else options[0].then
