"""Ability checks and contests, as named actions make them."""

from collections.abc import Sequence
from fractions import Fraction

from rules.core.cards.attack_cards import forecast_targets
from rules.core.rolls import Roll, odds, roll_d20
from rules.game import Game
from rules.numbers import Number, Quantity, Term
from rules.offers import Chance, Forecast
from rules.sheet import ABILITIES
from rules.state import Creature
from rules.systems.dnd5e.vocabulary import SKILLS


def printed_skill(creature: Creature, skill: str) -> Term:
    """A skill that the sheet leaves out uses its ability."""
    sheet, skill = creature.sheet, skill.replace("_", " ").replace("-", " ")
    skills = {name.replace("_", " ").replace("-", " "): bonus for name, bonus in sheet.skills.items()}
    return Term(
        ABILITIES.get(skill, skill.title()), skills.get(skill, sheet.abilities.get(SKILLS.get(skill, skill), 0))
    )


def _check(creature: Creature, skill: str, other: Creature | None, tags: Sequence[str] = ()) -> Quantity:
    return Quantity("check", creature, skill, other, frozenset(tags))


def bonus(game: Game, creature: Creature, skill: str, other: Creature | None = None) -> Number:
    return game.number(_check(creature, skill, other), printed_skill(creature, skill))


def best(game: Game, creature: Creature, skills: Sequence[str]) -> str:
    return max(skills, key=lambda skill: bonus(game, creature, skill).total)


def check(game: Game, creature: Creature, skills: Sequence[str], label: str, dc: int | None = None) -> Roll:
    """Rolls the best of those skills, and tells of it."""
    skill = best(game, creature, skills)
    roll = roll_d20(game, _check(creature, skill, None, game.command.situation), printed_skill(creature, skill))
    verdict = "" if dc is None else f": {'success' if roll.total >= dc else 'failure'}"
    text = f"{creature}, {label} ({ABILITIES.get(skill, skill.title())}{roll.aside(f' {roll.total}')}){verdict}."
    game.tell("check", text, creature, numbers=[roll.explained(skill.title())], skill=skill, total=roll.guarded)
    return roll


def contest(
    game: Game,
    actor: Creature,
    skills: Sequence[str],
    target: Creature,
    against: Sequence[str],
    label: str,
    *terms: Term,
) -> bool:
    """The actor rolls first, and must beat the target: a tie changes nothing."""
    skill, defense = best(game, actor, skills), best(game, target, against)
    ours = roll_d20(game, _check(actor, skill, target, game.command.situation), printed_skill(actor, skill), *terms)
    game.roll_terms = []
    theirs = roll_d20(game, _check(target, defense, actor), printed_skill(target, defense))
    won = ours.total > theirs.total
    sums = f"{skill.title()}{ours.aside(f' {ours.total}')} against {defense.title()}{theirs.aside(f' {theirs.total}')}"
    game.tell(
        "contest",
        f"{actor}, {label} on {target} ({sums}): {'success' if won else 'failure'}.",
        target,
        numbers=[ours.explained(skill.title()), theirs.explained(defense.title())],
        actor=actor,
        success=won,
    )
    return won


def _totals(modifiers: Number) -> dict[int, Fraction]:
    return odds(modifiers, lambda natural, total: total)


def contest_odds(game: Game, actor: Creature, skills: Sequence[str], against: Sequence[str]) -> list[Forecast]:
    """For each enemy whose numbers the viewer may know."""
    forecasts, skill = [], best(game, actor, skills)
    for target in forecast_targets(game, actor):
        ours = _totals(bonus(game, actor, skill, target))
        theirs = _totals(bonus(game, target, best(game, target, against), actor))
        if ours and theirs:
            beaten = won = Fraction(0)
            for total in sorted(ours.keys() | theirs.keys()):
                won += ours.get(total, 0) * beaten
                beaten += theirs.get(total, 0)
            forecasts.append(Forecast([Chance("Success", won)], when=target.id))
    return forecasts


def check_odds(game: Game, creature: Creature, skills: Sequence[str], dc: int) -> list[Forecast]:
    found = odds(bonus(game, creature, best(game, creature, skills)), lambda natural, total: total >= dc)
    return [Forecast([Chance("Success", found[True])])] if found else []
