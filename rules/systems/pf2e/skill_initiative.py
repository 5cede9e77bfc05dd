"""Initiative with a skill in place of Perception."""

from collections.abc import Iterator
from typing import Literal

from rules.command import ActorCommand, Result
from rules.core.rolls import roll_d20
from rules.core.turns import initiative
from rules.errors import Malformed, Refusal
from rules.fields import Word
from rules.game import Game
from rules.numbers import Quantity, Term
from rules.offers import Input, Offer, Panel
from rules.rule import PANELS, Rule
from rules.state import Creature
from rules.systems.pf2e.checks import skill_bonus
from rules.systems.pf2e.vocabulary import SKILL_ABILITIES

rule = Rule()


class SkillInitiative(ActorCommand):
    """Rolls initiative with a skill, such as Stealth, in place of Perception."""

    type: Literal["skill_initiative"] = "skill_initiative"
    skill: Word


@rule.handles(SkillInitiative)
def skill_initiative(game: Game, command: SkillInitiative) -> Result:
    actor, skill = game.creature(command.actor), command.skill
    if skill not in SKILL_ABILITIES and skill not in actor.sheet.skills:
        raise Malformed(f"There is no skill called “{skill}”.")
    if actor not in game.combatants:
        raise Refusal(f"{actor} is not in an encounter.")
    game.forbid(None if actor.initiative is None else f"{actor} has already rolled initiative.")
    roll = roll_d20(game, Quantity("initiative", actor, skill), Term(skill.capitalize(), skill_bonus(actor, skill)))
    text = f"{actor} rolls initiative {roll.total}, with {skill.capitalize()}."
    game.tell("initiative", text, actor, numbers=[roll.explained("Initiative")], value=roll.total)
    initiative.place(game, actor, roll.total)
    return {"total": roll.total}


@rule.supplies(PANELS)
def initiative_offer(game: Game, creature: Creature) -> Iterator[Panel]:
    if creature.initiative is None and creature.alive and creature in game.combatants:
        skills = {skill: f"{skill.capitalize()} {skill_bonus(creature, skill):+}" for skill in SKILL_ABILITIES}
        command, choice = (
            {"type": "skill_initiative", "actor": creature.id},
            Input("skill", "Skill", "choice", skills, "stealth"),
        )
        yield Panel(
            "initiative", "Initiative", [Offer("Roll with a skill", command, [choice], rolls=True)], urgent=True
        )
