"""How both editions of 5e word their cards, for `rules.mechanics.reader`."""

from rules.mechanics.reader.vocabulary import Stat, Vocabulary
from rules.sheet import ABILITIES
from rules.systems.dnd5e.vocabulary import SKILLS


def _checks(ability: str) -> list[Stat]:
    return [(ability, "check"), *((skill, None) for skill, its in SKILLS.items() if its == ability)]


_A_ROLL = r"an attack roll or a save"
_ROLLS_A_DIE = r"(?:can|must) roll a (d\d+) and (add|subtract) the number rolled (to|from)"

PROSE = Vocabulary(
    stats={
        "ability check": [("checks", None)],
        "d20 test": [("attack", None), ("saves", None), ("checks", None)],
        **{f"{name} check": _checks(id) for id, label in ABILITIES.items() for name in (id, label.lower())},
        **{f"{ABILITIES[its].lower()} ({skill}) check": [(skill, None)] for skill, its in SKILLS.items()},
    },
    synonyms=(
        (
            rf"^Whenever (a target(?: that fails this save)?) makes {_A_ROLL} before the spell ends, the target "
            rf"{_ROLLS_A_DIE} the attack roll or save",
            r"\1 \3s 1\2 \4 attack rolls and saves for the duration",
        ),
        (
            rf"^Whenever (a target(?: that fails this save)?) makes {_A_ROLL} before the spell ends, the target "
            r"(?:must )?(add|subtract)s? (1d\d+) (to|from) the attack roll or save",
            r"\1 \2s \3 \4 attack rolls and saves for the duration",
        ),
        (
            rf"^Once before the spell ends, the target {_ROLLS_A_DIE} one (ability check|save) of its choice",
            r"The target \2s 1\1 \3 one \4",
        ),
        (r"(grappled \(escape DC \d+\) and restrained)(?=[.,]|$)", r"\1 until this grapple ends"),
        (r"\band target: (DC \d+ \w+ save) or\b", r"and the target must succeed on a \1 or"),
        (r"\bbegins to turn to stone and is\b", "is"),
    ),
    open_ended=frozenset({"prone", "grappled", "exhaustion"}),
    lasts_until_removed=True,
    halving_resistance=True,
    beyond_touch="at-reach",
    requirements={"the attack roll had advantage|{user} had advantage on the attack roll": {"kind": "edge"}},
)
