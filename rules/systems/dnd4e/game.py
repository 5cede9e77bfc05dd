"""What the core needs to know of 4e."""

from collections.abc import Hashable

from rules.core.cards import powers
from rules.core.damage import health, regeneration
from rules.core.effects import durations
from rules.core.effects.conditions import has
from rules.core.shared import CORE_RULES
from rules.core.space import movement, opportunities, reach
from rules.game import Game
from rules.numbers import Term
from rules.state import Creature
from rules.system import ActionKind, AttackOutcome, Blow, System
from rules.systems.dnd4e import (
    action_limits,
    action_points,
    aid,
    attack_modifiers,
    basic_actions,
    dying,
    first_aid,
    holds,
    levels,
    opportunity_attacks,
    resistances,
    saves,
    surges,
    surprise,
    upkeep,
)
from rules.systems.dnd4e.conditions import CONDITIONS
from rules.systems.dnd4e.prose import PROSE
from rules.systems.dnd4e.sheets import SHEETS
from rules.systems.dnd4e.vocabulary import DAMAGE_TYPES, SKILLS

ACTIONS = (
    ActionKind("standard", "Standard"),
    ActionKind("move", "Move", paid_by=("standard",)),
    ActionKind("minor", "Minor", paid_by=("move", "standard")),
    ActionKind("immediate", "Immediate", usable="others_turns"),
    ActionKind("opportunity", "Opportunity", usable="others_turns", every_turn=True),
)


class FourthEdition(System):
    id = "dnd4e"
    sheets = SHEETS
    prose = PROSE
    title = "D&D 4e"
    rules = (
        *CORE_RULES,
        reach.rule,
        movement.rule,
        opportunities.rule,
        surges.rule,
        action_points.rule,
        action_limits.rule,
        aid.rule,
        attack_modifiers.rule,
        basic_actions.rule,
        dying.rule,
        first_aid.rule,
        holds.rule,
        opportunity_attacks.rule,
        resistances.rule,
        saves.rule,
        surprise.rule,
        upkeep.rule,
        levels.rule,
    )

    defenses = {"ac": "AC", "fortitude": "Fortitude", "reflex": "Reflex", "will": "Will"}
    skills = tuple(SKILLS)
    damage_types = DAMAGE_TYPES
    conditions = CONDITIONS
    situations = attack_modifiers.SITUATIONS
    rests = {"short": "Short rest", "long": "Extended rest"}
    rest_minutes = {"short": 5, "long": 6 * 60}
    minutes_between_long_rests = 12 * 60
    speeds_in_squares = True
    powers_title = "Powers"
    usages = {"at-will": "At-will", "recharge": "Recharge", "encounter": "Encounter", "daily": "Daily"}
    groups_by_usage = True

    coins = {"cp": 1, "sp": 10, "gp": 100, "pp": 10_000, "ad": 1_000_000}

    actions = {kind.id: kind for kind in ACTIONS}
    forgets_death_failures = "any_rest"
    critical_damage = "maximum"
    main_action = "standard"
    reaction = "immediate"
    ready_moves_initiative = True
    random_ties = True
    has_negative_hp = True
    attack_kinds = ("melee", "ranged", "close", "area")
    ongoing_until = "save_ends"

    @property
    def provoked_action(self) -> str:
        return "opportunity"

    def stacking_group(self, term: Term) -> Hashable:
        is_bonus = (term.dice.average if term.dice else term.amount) > 0
        if is_bonus and term.type not in (None, "untyped"):
            return term.type
        return term.label.casefold(), is_bonus

    def tiebreak(self, creature: Creature) -> int:
        return creature.sheet.initiative

    def start_turn(self, game: Game, creature: Creature) -> None:
        durations.tick(game, creature, "start")
        regeneration.regenerate(game, creature)
        upkeep.take_ongoing_damage(game, creature)
        if creature.alive:
            powers.roll_recharges(game, creature)

    def end_turn(self, game: Game, creature: Creature) -> None:
        saves.ask_for_saves(game, creature)
        dying.ask_for_death_save(game, creature)
        durations.tick(game, creature, "end")

    def delay_turn(self, game: Game, creature: Creature) -> None:
        durations.end_what_helps(game, creature)

    def attack_outcome(self, natural: int | None, total: int, defense: int) -> AttackOutcome:
        if natural == 20:
            return "critical" if total >= defense else "hit"
        return "hit" if natural != 1 and total >= defense else "miss"

    def adjust_outcome(
        self, game: Game, target: Creature, outcome: AttackOutcome, tags: frozenset[str]
    ) -> AttackOutcome:
        return "critical" if outcome == "hit" and "coup-de-grace" in tags and has(game, target, "helpless") else outcome

    def stabilise(self, game: Game, creature: Creature) -> None:
        health.fall(game, creature, "stable")

    def suffer(self, game: Game, creature: Creature, blow: Blow) -> None:
        dying.suffer(game, creature, blow)

    def state_conditions(self, game: Game, creature: Creature) -> dict[str, int]:
        return {"dying": 1} if creature.state == "dying" else super().state_conditions(game, creature)

    def check_bonus(self, creature: Creature, skill: str) -> int:
        sheet, ability = creature.sheet, SKILLS.get(skill, skill)
        untrained = sheet.abilities[ability] + int(sheet.level) // 2 if ability in sheet.abilities else 0
        return sheet.skills.get(skill, untrained)

    def gains_from_rest(self, game: Game, creature: Creature, long: bool) -> bool:
        return dying.can_rest(game, creature, long)
