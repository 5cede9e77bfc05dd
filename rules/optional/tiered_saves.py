"""Tiered Saving Throws: four degrees of success for the creature that rolls the save."""

from collections.abc import Iterator
from fractions import Fraction

from pydantic import Field

from rules.core.degrees import DEGREES, Grading, four_degrees
from rules.core.policies import judging
from rules.core.saves.own_saves import any_save_offer
from rules.fields import Model
from rules.game import Game
from rules.numbers import Quantity, Term
from rules.offers import Panel
from rules.optional_rule import OptionalRule
from rules.rule import PANELS
from rules.state import Creature
from rules.systems.dnd5e.vocabulary import proficiency

HALF_PROFICIENCY_FROM = 5


class Options(Model):
    half_proficiency: bool = Field(
        True,
        title="Half proficiency",
        description="From level or CR 5, add half the proficiency bonus to every save that lacks proficiency.",
    )


rule = OptionalRule(
    id="tiered-saves",
    title="Tiered Saving Throws",
    is_published=True,
    subject="rolls",
    games=("dnd5e",),
    summary="Saves against spells and abilities can succeed or fail critically.",
    description="""\
The rule follows the creature that rolls the save.

| Total | Degree | Effect | 27 damage, save for half |
|---|---|---|---|
| DC + 10 or more | Critical success | None at all | 0 |
| The DC or more | Success | As printed | 13 |
| Below the DC | Failure | As printed | 27 |
| DC − 10 or less | Critical failure | 1.5 × damage, before resistance and vulnerability | 40 |

1. Read the degree from the total.
2. A natural 20 is one degree better, and a natural 1 one degree worse.
3. Legendary Resistance is one degree better again. It is offered after the roll and before the damage, with what it
   would buy, and can be spent on a success.

A spell or ability may list its own critical results, which replace these. An area effect rolls damage once and gives
each target its own degree.

From level or CR 5, a save that lacks proficiency adds half the proficiency bonus: +1 at 5 to 8, +2 at 9 to 16, +3 at
17 to 24, and +4 above.
""",
    rulings=(
        "A critical failure is a total of DC − 10 or lower. The original's introduction has a sign error here.",
        "The total comes first, then the natural 20 or 1, then Legendary Resistance.",
        "Damage is multiplied for the degree and rounded down, and only then resisted or doubled.",
        "Death saves and concentration saves get half proficiency, but have no tiers.",
        "An automatic failure is a plain failure.",
    ),
    credit="dnd-ff.com",
    options=Options,
)

TIERS = Grading(four_degrees, DEGREES, critical_failure_share=Fraction(3, 2))


@rule.sets(judging.SAVES)
def tiers(game: Game, save: Quantity) -> Grading:
    return TIERS


def _untrained_bonus(game: Game, creature: Creature) -> int:
    earned = creature.sheet.level >= HALF_PROFICIENCY_FROM and rule.options_for(game, creature).half_proficiency
    return proficiency(creature) // 2 if earned else 0


@rule.modifies("save")
def half_proficiency(game: Game, save: Quantity) -> Iterator[Term]:
    trained = {name[:3] for name in save.subject.sheet.proficient_saves}
    if save.key not in trained and (bonus := _untrained_bonus(game, save.subject)):
        yield Term("Half proficiency", bonus)


@rule.supplies(PANELS)
def panel(game: Game, creature: Creature) -> Iterator[Panel]:
    notes = ["Beat the DC by 10: no effect at all. Miss it by 10: 1.5 × damage. A natural 20 or 1 shifts one degree."]
    if bonus := _untrained_bonus(game, creature):
        notes.append(f"Saves without proficiency include {bonus:+}.")
    yield Panel(rule.id, rule.title, [any_save_offer(game, creature)], notes, folded=True)
