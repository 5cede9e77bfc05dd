from typing import Self

from pydantic import Field, model_validator

from rules.fields import Model
from rules.optional_rule import Figure, OptionalRule

STEP = 5
"""What each further point, each heroic moment and a point at death's door adds."""


class Options(Model):
    encounter_dc: int = Field(15, ge=1, le=60, title="Total that regains an encounter power")
    surge_dc: int = Field(20, ge=1, le=60, title="Total that also allows a healing surge")
    daily_dc: int = Field(25, ge=1, le=60, title="Total that regains a daily power")

    @model_validator(mode="after")
    def _rows_rise(self) -> Self:
        if self.encounter_dc > min(self.surge_dc, self.daily_dc):
            raise ValueError("An encounter power cannot need a higher total than a surge or a daily power")
        return self


rule = OptionalRule(
    id="power-recharge",
    title="Acheron Power Recharge",
    is_published=True,
    subject="points",
    games=("dnd4e",),
    summary="Characters earn recharge points, and spend them on a roll that brings spent powers back.",
    description="""\
**Earning.** You gain a point when a session starts, when an encounter ends, and when the GM rewards a heroic deed.
An extended rest sets your points to 1.

**The roll** takes no action, and works even while you are dying. Spend one or more points and roll a d20, with +5 for
each point after the first. At 15 an encounter power returns; at 20 you may also spend a healing surge; at 25 a daily
power returns instead. You choose after rolling, and before your next extended rest. Three points at once also give +1
to your next attack, or to your defenses until the end of your next turn.

**Recharge Action.** Give up your standard, move and minor action to take 10 on the roll.

**Aid Another** can hand one of your points to the ally. **Death's Door:** one point adds +5 to a death save.

**Heroic moments** give everyone +5 on their next recharge roll, until the end of their next turn. They come when the
first party member drops, when one dies, when a solo is first bloodied, when an elite or a solo is defeated, and when
the GM says so.
""",
    credit="Version 1.1, by Stalker0 on EN World.",
    options=Options,
    figures={"heroic_moment": Figure("Heroic moments"), "deaths_door": Figure("Death saves helped")},
    rulings=(
        "Falling to exactly 0 hit points counts as dropping.",
        "Heroic bonuses add up whenever they overlap.",
        "Points carry over between sessions, and have no cap.",
        "An “extra” power is a spent one that you regain.",
        "After a Recharge Action, it is the take 10 that must be used at once.",
        "The healing surge comes at 20. The original gives both 20 and 25.",
        "The attack bonus for three points lasts until it is used or the encounter ends.",
    ),
    characters_only=True,
)
