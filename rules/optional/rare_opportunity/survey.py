"""How many of a bestiary's creatures have a reaction, and which would suit one."""

from collections.abc import Sequence

from rules.optional.rare_opportunity.training import Options, given_to_a_foe
from rules.optional_rule import Survey
from rules.sheet import Sheet
from rules.state import Override

FEWEST, MOST = 4, 15
"""Per cent of all creatures."""
MAX_SUGGESTIONS = 10


def survey(bestiary: Sequence[tuple[Sheet, Override]]) -> Survey:
    if not bestiary:
        return Survey(f"About {FEWEST}% to {MOST}% of creatures should have a reaction, more at high CR.")
    having = {
        index
        for index, (sheet, own) in enumerate(bestiary)
        if own.enabled is not False and given_to_a_foe(sheet, Options.model_validate(own.options))
    }
    share = 100 * len(having) / len(bestiary)
    verdict = "fewer than" if share < FEWEST else "more than" if share > MOST else "within"
    suited = [index for index, (sheet, _) in enumerate(bestiary) if index not in having and _is_a_bruiser(sheet)]
    suited.sort(key=lambda index: (bestiary[index][0].level, bestiary[index][0].max_hp), reverse=True)
    room = max(0, max(1, len(bestiary) * MOST // 100) - len(having))
    return Survey(
        f"{len(having)} of {len(bestiary)} ({share:.0f}%) {'has' if len(having) == 1 else 'have'} a reaction: "
        f"{verdict} the {FEWEST}% to {MOST}% that the rule suggests. It suits tough, physical foes, more at high CR.",
        suited[: min(room, MAX_SUGGESTIONS)],
    )


def _is_a_bruiser(sheet: Sheet) -> bool:
    """A sheet that lists no powers gets the benefit of the doubt."""
    fights_up_close = not sheet.powers or any(power.attack and power.attack.kind == "melee" for power in sheet.powers)
    body, mind = (
        max(sheet.abilities.get(name, 0) for name in names) for names in (("str", "con"), ("int", "wis", "cha"))
    )
    return fights_up_close and body >= mind and not sheet.spell_slots
