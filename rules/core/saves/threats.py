"""What a creature saves against: its roll, and what each degree then does to it."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from pydantic import Field, InstanceOf

from rules.core.damage.dealing import Harm, deal, share_of
from rules.core.degrees import Degree, Grading, shifted, succeeded, words
from rules.core.policies.judging import credit_for_grading, grading_of
from rules.core.rolls import Roll, judged, roll_d20, skip_d20
from rules.dice import Formula
from rules.effect import Effect, EffectSpec, Ongoing
from rules.fields import Model
from rules.game import Game
from rules.mechanics.language import AnyOutcome, run
from rules.mechanics.occasion import Occasion, StoredOccasion
from rules.mechanics.outcomes.effects import as_outcomes
from rules.numbers import HALF, Explained, Number, Quantity, Term
from rules.sheet import DamageRoll
from rules.state import Creature
from rules.triggers import ForOne

SHARES = {"no": Fraction(0), "half": HALF, "full": Fraction(1), "double": Fraction(2), "triple": Fraction(3)}
_SHARE_IN_TEXT = re.compile(rf"\b({'|'.join(SHARES)})(?: the| as much)? damage", re.IGNORECASE)


class RolledDamage(Model):
    amount: int
    damage_types: list[str] = []


class Threat(Model):
    """What a save is against. It can wait in a prompt, so it holds ids, and damage that is already rolled."""

    name: str = ""
    source: str | None = None
    ability: str
    dc: int
    tags: list[str] = []
    damage: list[RolledDamage] = []
    persistent: list[DamageRoll] = []
    numbers: list[Explained] = []
    half_on_success: bool = False
    share: str | None = None
    shares: dict[Degree, str] = {}
    results: dict[Degree, list[AnyOutcome]] = {}
    """What follows each degree, after the damage."""
    own_results: dict[Degree, str] = {}
    occasion: StoredOccasion | None = None
    playing: InstanceOf[Occasion] | None = Field(None, exclude=True)
    """The whole occasion, for as long as the command that forced the save is running."""

    def save_of(self, game: Game, target: Creature) -> Quantity:
        """The save's tags have each condition that a failure brings, as in `against frightened`."""
        brought = (getattr(each, "condition", None) for each in self.results.get("failure", ()))
        tags = frozenset({*self.tags, *(f"against {condition}" for condition in brought if condition)})
        return Quantity("save", target, self.ability, game.creatures.get(self.source or ""), tags)

    def share_at(self, degree: Degree, grading: Grading) -> Fraction:
        if share := self.share or self.shares.get(degree):
            return SHARES[share]
        ordinary = Fraction(1) if not succeeded(degree) else HALF * self.half_on_success
        own = self.own_results.get(degree, "")
        if stated := _SHARE_IN_TEXT.search(own):
            return SHARES[stated[1].lower()]
        if own and grading.own_results_replace:
            return ordinary
        critical = {"critical_success": Fraction(0), "critical_failure": grading.critical_failure_share}
        return critical.get(degree, ordinary)

    def harms_at(self, game: Game, degree: Degree, grading: Grading) -> list[Harm]:
        share = self.share_at(degree, grading)
        return [Harm(share_of(game, part.amount, share), frozenset(part.damage_types)) for part in self.damage if share]


@dataclass(frozen=True)
class Saved(ForOne):
    """After the consequences, whatever the degree."""

    threat: Threat
    degree: Degree


def printed_save(creature: Creature, ability: str) -> Term:
    sheet = creature.sheet
    return Term("Saving throw", sheet.saves.get(ability, sheet.abilities.get(ability, 0)))


def automatic_failure(game: Game, save: Quantity) -> str | None:
    """The label of any term that a rule gives for `automatic_failure`."""
    return next((term.label for term in game.terms(replace(save, name="automatic_failure"))), None)


def exemption(game: Game, save: Quantity) -> str | None:
    """The label of any term that a rule gives for `no_save_needed`."""
    return next((term.label for term in game.terms(replace(save, name="no_save_needed"))), None)


def degrees_spared(game: Game, save: Quantity) -> Number:
    """By how many degrees the rules make its result better."""
    return game.number(replace(save, name="degrees_spared"))


def degrees_raised(game: Game, save: Quantity, degree: Degree) -> Number:
    """By how many degrees the rules raise this one result, as Evasion does a success, even if it was called out."""
    return game.number(replace(save, name="degrees_raised", tags=save.tags | {degree}))


def take_called_out(game: Game, threat: Threat, target: Creature, called: Degree) -> Degree:
    raised = degrees_raised(game, threat.save_of(game, target), called)
    degree = shifted(called, raised.total, grading_of(game, target).degrees)
    report(game, threat, target, degree, why=_spared_words(raised))
    return degree


def _spared_words(spared: Number) -> str:
    steps = "a degree" if abs(spared.total) == 1 else f"{abs(spared.total)} degrees"
    labels = ", ".join(term.label.lower() for term in spared.counted)
    return f" ({labels}: {steps} {'better' if spared.total > 0 else 'worse'})" if spared.total else ""


def roll_against(game: Game, threat: Threat, target: Creature, *terms: Term) -> tuple[Roll | None, Degree]:
    save = threat.save_of(game, target)
    if reason := automatic_failure(game, save):
        skip_d20(game)
        report(game, threat, target, "failure", why=f" ({reason.lower()})")
        return None, "failure"
    roll = roll_d20(game, save, printed_save(target, threat.ability), *terms)
    grading, spared = grading_of(game, target), degrees_spared(game, save)
    degree = grading.degree(roll.natural, roll.total, threat.dc)
    raised = degrees_raised(game, save, degree)
    degree = judged(game, roll, shifted(degree, spared.total + raised.total, grading.degrees), grading.degrees)
    report(game, threat, target, degree, roll, _spared_words(spared) + _spared_words(raised))
    return roll, degree


def dc_words(game: Game, threat: Threat) -> str:
    """A foe's DC is one of its numbers."""
    source, text = game.creatures.get(threat.source or ""), f" against DC {threat.dc}"
    return source.aside(text) if source else text


def report(
    game: Game, threat: Threat, target: Creature, degree: Degree, roll: Roll | None = None, why: str = ""
) -> None:
    sums = roll.aside(f", {roll.total}{dc_words(game, threat)}") if roll else ""
    with credit_for_grading(game, target):
        game.tell(
            "saving_throw",
            f"{target}’s {game.system.saves[threat.ability]} save{sums}{why}: {words(degree)}.",
            target,
            numbers=[roll.explained("Saving throw")] if roll else [],
            ability=threat.ability,
            degree=degree,
            total=roll and roll.guarded,
        )


def suffer(game: Game, threat: Threat, target: Creature, degree: Degree, roll: Roll | None = None) -> dict[str, Any]:
    source, grading, dealt = game.creatures.get(threat.source or ""), grading_of(game, target), 0
    if own := threat.own_results.get(degree):
        game.tell("critical_result", f"{target}, on a {words(degree)}: {own}", target)
    if harms := threat.harms_at(game, degree, grading):
        share = threat.share_at(degree, grading)
        reason = "" if share == 1 else f"{words(degree)}, {'half' if share == HALF else f'×{float(share):g}'}"

        about = Quantity("damage_after_a_save", target, threat.ability, source, _means(threat, degree))
        amounts = [game.number(about, Term("Damage", harm.amount, "base")) for harm in harms]
        changed = [each.explained("After the save") for each in amounts if len(each.counted) > 1]
        critical = degree == "critical_failure" and grading.failure_is_a_critical_hit
        dealt = deal(
            game,
            target,
            [replace(harm, amount=max(0, each.total)) for harm, each in zip(harms, amounts, strict=True)],
            source=source,
            reason=reason,
            critical=critical,
            numbers=[*threat.numbers, *changed],
            tags=_means(threat, degree),
            share=share,
        )
    doubled = threat.share_at(degree, grading) >= 2
    lingering = [_lingering(game, part, doubled=doubled) for part in threat.persistent if not succeeded(degree)]
    if follows := [*threat.results.get(degree, []), *as_outcomes(lingering)]:
        occasion = threat.playing or (threat.occasion or StoredOccasion(me=threat.source)).restored(game, target)
        occasion = replace(occasion, effect_tags=(save_tag(threat.ability, threat.dc), *threat.tags))
        short = {"failed_by": threat.dc - roll.total} if roll and not succeeded(degree) else {}
        run(game, occasion.after_roll(target, degree, damage=dealt, **short), follows)
    game.trigger(Saved(target, threat, degree))
    return {"degree": degree, "dealt": dealt}


def _lingering(game: Game, part: DamageRoll, *, doubled: bool) -> EffectSpec:
    dice = str(game.system.critical_ongoing(Formula.parse(part.dice))) if doubled else part.dice
    return EffectSpec(ongoing=Ongoing(amount=dice, damage_types=part.damage_types), until=game.system.ongoing_until)


def _means(threat: Threat, degree: Degree) -> frozenset[str]:
    half = ["half on success"] if threat.half_on_success else []
    return frozenset({"save", f"{threat.ability} save", degree, *half, *threat.tags})


def save_tag(ability: str, dc: int) -> str:
    return f"save:{ability}:{dc}"


def save_behind(effect: Effect) -> tuple[str, int] | None:
    """The ability and DC of the save that let this effect in."""
    found = (re.fullmatch(r"save:(\w+):(-?[0-9]+)", tag) for tag in effect.tags)
    return next(((match[1], int(match[2])) for match in found if match), None)
