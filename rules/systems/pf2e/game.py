"""What the core needs to know of Pathfinder."""

from collections.abc import Hashable

from rules.core.cards import save_cards, spells
from rules.core.degrees import four_degrees
from rules.core.effects import durations
from rules.core.policies.judging import attack_by_degrees
from rules.core.shared import CORE_RULES
from rules.core.space import movement, opportunities, reach
from rules.dice import MAX_AMOUNT, MAX_DICE, Formula
from rules.effect import SimpleEffect
from rules.game import Game
from rules.numbers import Term
from rules.sheet import Power, Sheet
from rules.state import Creature
from rules.system import ActionKind, AttackOutcome, Blow, System
from rules.systems.pf2e import (
    adjustments,
    basic_actions,
    budget,
    cooldowns,
    damage,
    dying,
    flat_checks,
    focus,
    hero_points,
    holds,
    multiple_attacks,
    penalties,
    persistent_damage,
    reactions,
    resting,
    saves,
    skill_actions,
    skill_initiative,
    susceptibility,
    traits,
    values,
    vocabulary,
)
from rules.systems.pf2e.checks import initiative_bonus, is_trained, skill_bonus
from rules.systems.pf2e.prose import PROSE
from rules.systems.pf2e.sheets import SHEETS


class Pathfinder(System):
    id = "pf2e"
    sheets = SHEETS
    prose = PROSE
    title = "Pathfinder 2e"
    editions = {"remaster": "Remaster", "legacy": "Before the remaster"}
    spell_level_word = "rank"
    rules = (
        *CORE_RULES,
        *save_cards.SAVE_RULES,
        reach.rule,
        movement.rule,
        spells.rule,
        spells.slots_rule(spell_level_word),
        opportunities.rule,
        saves.rule,
        reactions.rule,
        penalties.rule,
        values.rule,
        multiple_attacks.rule,
        budget.rule,
        basic_actions.rule,
        skill_actions.rule,
        skill_initiative.rule,
        flat_checks.rule,
        holds.rule,
        traits.rule,
        susceptibility.rule,
        damage.rule,
        persistent_damage.rule,
        dying.rule,
        hero_points.rule,
        focus.rule,
        cooldowns.rule,
        resting.rule,
        adjustments.rule,
    )

    defenses = {"ac": "AC"}
    saves = vocabulary.SAVES
    skills = tuple(vocabulary.SKILL_ABILITIES)
    damage_types = vocabulary.DAMAGE_TYPES
    other_type_names = vocabulary.OTHER_TYPE_NAMES
    least_halved_damage = 1
    conditions = vocabulary.CONDITIONS
    situations = vocabulary.SITUATIONS
    rests = {"long": "A night’s rest"}
    rest_minutes = {"long": 8 * 60}

    actions = {
        "action": ActionKind("action", "Action", budget=3),
        "reaction": ActionKind("reaction", "Reaction", usable="any_turn"),
    }
    critical_damage = "doubled"
    main_action = "action"
    reaction = "reaction"
    death_save_name = dying.RECOVERY
    ready_cost = 2
    ongoing_word = "Persistent"

    def stacking_group(self, term: Term) -> Hashable:
        """Of each type, the best bonus and the worst penalty count. What has no type adds up."""
        if term.type in (None, "untyped"):
            return id(term)
        return term.type, term.amount + (term.dice.average if term.dice else 0) < 0

    def tiebreak(self, creature: Creature) -> int:
        return not creature.with_party

    def start_turn(self, game: Game, creature: Creature) -> None:
        durations.tick(game, creature, "start")
        damage.mend(game, creature)
        dying.ask_for_recovery_check(game, creature)
        budget.regain_actions(game, creature)

    def end_turn(self, game: Game, creature: Creature) -> None:
        durations.tick(game, creature, "end")
        persistent_damage.take(game, creature)
        with saves.repeats_asked_before(game, creature):
            values.lower(game, creature, "frightened")

    def delay_turn(self, game: Game, creature: Creature) -> None:
        durations.end_what_helps(game, creature)
        persistent_damage.take(game, creature)

    def attack_outcome(self, natural: int | None, total: int, defense: int) -> AttackOutcome:
        return attack_by_degrees(natural, total, defense)

    def critical_weapon(self, dice: Formula, extra: Formula, tags: frozenset[str]) -> tuple[Formula, Formula]:
        return traits.critical_weapon(dice, extra, tags)

    def critical_ongoing(self, dice: Formula) -> Formula:
        doubled = Formula(dice.with_dice_doubled().groups, 2 * dice.flat)
        fits = sum(abs(count) for count, _ in doubled.groups) <= MAX_DICE and abs(doubled.flat) <= MAX_AMOUNT
        return doubled if fits else dice

    def shrugs_off(self, creature: Creature, spec: SimpleEffect) -> str | None:
        return susceptibility.shrugs_off(creature, spec)

    def initiative_bonus(self, sheet: Sheet) -> int:
        return initiative_bonus(sheet)

    def check_bonus(self, creature: Creature, skill: str) -> int:
        return skill_bonus(creature, skill)

    def check_degree(self, natural: int | None, total: int, dc: int) -> str:
        return four_degrees(natural, total, dc)

    def bonus_to_throw(self, creature: Creature, power: Power) -> int | None:
        return traits.bonus_to_throw(creature, power)

    def stabilise(self, game: Game, creature: Creature) -> None:
        dying.stabilise(game, creature)

    def is_trained(self, creature: Creature, skill: str) -> bool:
        return is_trained(creature, skill)

    def suffer(self, game: Game, creature: Creature, blow: Blow) -> None:
        dying.suffer(game, creature, blow)

    def state_conditions(self, game: Game, creature: Creature) -> dict[str, int]:
        if value := dying.dying_value(creature):
            return {"dying": value}
        return super().state_conditions(game, creature)
