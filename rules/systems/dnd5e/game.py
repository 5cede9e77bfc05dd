"""What 5e tells the core."""

from collections.abc import Hashable
from typing import Any

from rules.core.cards import save_cards, spells
from rules.core.effects.conditions import has
from rules.core.policies.judging import critical_from
from rules.core.shared import CORE_RULES
from rules.core.space import movement, opportunities, reach
from rules.game import Game
from rules.numbers import Term
from rules.sheet import ABILITIES, Caster, Power, Shape, Sheet
from rules.state import Creature
from rules.system import AttackOutcome, Blow, System
from rules.systems.dnd5e import (
    basic_actions,
    beast_numbers,
    budget,
    casting,
    concentration,
    conditions,
    contests,
    dying,
    exhaustion,
    grappling,
    hiding,
    inspiration,
    lair,
    legendary_actions,
    legendary_resistance,
    remedies,
    resistances,
    resting,
    surprise,
    turn_steps,
    vocabulary,
    wild_shape,
)
from rules.systems.dnd5e.prose import PROSE
from rules.systems.dnd5e.sheets import SHEETS

_OWN = (
    *(budget, conditions, exhaustion, surprise, resistances, dying, concentration, casting, turn_steps),
    *(basic_actions, hiding, grappling, legendary_actions, lair, resting, inspiration, remedies, wild_shape),
)
_SHARED = (legendary_resistance, reach, movement, spells, opportunities)
_SCROLL_DCS = (13, 13, 13, 15, 15, 17, 17, 18, 18, 19)
"""From a cantrip up."""


class FifthEdition(System):
    id = "dnd5e"
    title = "D&D 5e"
    editions = {"2014": "2014 rules", "2024": "2024 rules"}
    rules = (
        *(module.rule for module in (*_OWN, *_SHARED)),
        spells.slots_rule(System.spell_level_word),
        *save_cards.SAVE_RULES,
        *CORE_RULES,
    )

    defenses = {"ac": "AC"}
    saves = ABILITIES
    skills = tuple(sorted(vocabulary.SKILLS))
    damage_types = vocabulary.DAMAGE_TYPES
    conditions = {condition.id: condition for condition in vocabulary.CONDITIONS}
    situations = vocabulary.SITUATIONS
    rests = {"short": "Short rest", "long": "Long rest"}
    rest_minutes = {"short": 60, "long": 8 * 60}
    foe_level_word = "CR"
    sheets = SHEETS
    prose = PROSE
    coins = {"cp": 1, "sp": 10, "ep": 50, "gp": 100, "pp": 1000}

    actions = {kind.id: kind for kind in vocabulary.ACTIONS}
    house_situations = ("flanking",)
    forgets_death_failures = "recovery"
    critical_damage = "dice_twice"
    main_action = "action"
    reaction = "reaction"
    has_delay = False
    resistance_halves = True

    def stacking_group(self, term: Term) -> Hashable:
        """Numbers add, but only the best cover and the strongest effect of one name count."""
        if term.type == "cover":
            return "cover"
        return (term.label.casefold(), term.amount < 0) if term.effect else id(term)

    def tiebreak(self, creature: Creature) -> int:
        """The table settles ties, by reordering."""
        return 0

    def start_turn(self, game: Game, creature: Creature) -> None:
        turn_steps.start(game, creature)

    def end_turn(self, game: Game, creature: Creature) -> None:
        turn_steps.end(game, creature)

    def attack_outcome(self, natural: int | None, total: int, defense: int) -> AttackOutcome:
        return critical_from(20)(natural, total, defense)

    def attacks_made(self, tags: frozenset[str], targets: int) -> int:
        """A spell or a limited ability can strike several. Any other power is taken for a weapon, which strikes one."""
        weapon = "at-will" in tags if "power" in tags else "weapon" in tags
        return targets if weapon and not tags & {"spell", "area", "close"} else 1

    def adjust_outcome(
        self, game: Game, target: Creature, outcome: AttackOutcome, tags: frozenset[str]
    ) -> AttackOutcome:
        helpless = outcome == "hit" and conditions.is_close(tags) and has(game, target, "paralyzed", "unconscious")
        return "critical" if helpless else outcome

    def check_bonus(self, creature: Creature, skill: str) -> int:
        return int(contests.printed_skill(creature, skill).amount)

    def stabilise(self, game: Game, creature: Creature) -> None:
        dying.stabilise(game, creature)

    def suffer(self, game: Game, creature: Creature, blow: Blow) -> None:
        dying.suffer(game, creature, blow)

    def gained_with_a_level(self, sheet: Sheet, level: int) -> dict[str, Any]:
        """With several kinds of hit die, the player says which one grows."""
        if len(sheet.hit_dice) != 1:
            return {}
        return {"hit_dice": {die: min(count + 1, level) for die, count in sheet.hit_dice.items()}}

    def scroll_caster(self, reader: Sheet, level: int) -> Caster:
        dc = _SCROLL_DCS[min(level, len(_SCROLL_DCS) - 1)]
        return Caster(attack=dc - 8, dc=dc, modifier=reader.spell_modifier)

    def in_shape(self, sheet: Sheet, shape: Shape, edition: str) -> Sheet:
        return beast_numbers.in_shape(sheet, shape, edition)

    def gains_from_rest(self, game: Game, creature: Creature, long: bool) -> bool:
        return resting.begin(game, creature, long)

    def bonus_to_throw(self, creature: Creature, power: Power) -> int | None:
        return 0
