"""Hit dice, and what the two rests give back."""

import re
from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from rules.command import ActorCommand, Face, Result
from rules.core.damage import health
from rules.core.policies import rests
from rules.core.rolls import dice_term
from rules.core.time.resting import Rest
from rules.dice import Formula
from rules.errors import Refusal
from rules.fields import Model, Word
from rules.game import Game
from rules.numbers import Quantity
from rules.offers import Input, Offer, Panel
from rules.resource import Resource
from rules.rule import PANELS, Extension, Rule
from rules.state import Creature
from rules.systems.dnd5e import exhaustion
from rules.systems.dnd5e.vocabulary import is_2024
from rules.triggers import Rested, TimePassed

rule = Rule()

CLASS_DICE = {"barbarian": 12, "fighter": 10, "paladin": 10, "ranger": 10, "sorcerer": 6, "wizard": 6}
USUAL_DIE = 8


class SpendHitDie(ActorCommand):
    """Spends one hit die during a short rest."""

    type: Literal["spend_hit_die"] = "spend_hit_die"
    die: Word | None = Field(None, description="As in `d10`. Default: the largest that is left.")
    face: Face | None = Field(None, description="What a real die showed.")


class Provisions(Model):
    fed: bool = Field(True, description="Without food and drink, a long rest does not ease exhaustion.")


rule.extends(Extension(Rest, Provisions))


def _owned(creature: Creature, sides: int) -> int:
    sheet = creature.sheet
    if sheet.hit_dice or not creature.is_character:
        return sheet.hit_dice.get(f"d{sides}", 0) if creature.is_character or creature.lasting else 0
    if sheet.class_levels:
        return sum(levels for name, levels in sheet.class_levels.items() if CLASS_DICE.get(name, USUAL_DIE) == sides)
    named = (CLASS_DICE[word] for word in re.findall(r"\w+", sheet.class_name.lower()) if word in CLASS_DICE)
    return max(1, int(sheet.level)) if sides == next(named, USUAL_DIE) else 0


def _hit_dice(sides: int) -> Resource:
    def most(game: Game, creature: Creature) -> int:
        return _owned(creature, sides)

    def held_by(creature: Creature) -> bool:
        return _owned(creature, sides) > 0

    return rule.keeps(Resource(f"hit_dice_d{sides}", f"Hit dice (d{sides})", most, most, held_by=held_by, pips=False))


HIT_DICE = {sides: _hit_dice(sides) for sides in (20, 12, 10, 8, 6, 4)}


def _why_not(game: Game, creature: Creature) -> str | None:
    if creature in game.combatants:
        return "Hit dice are spent during a short rest, not in a fight."
    if creature.state in ("dying", "dead"):
        return f"{creature} is {creature.state}."
    if creature.state == "stable" and is_2024(game):
        return f"{creature} needs at least 1 hit point to start a short rest."
    return f"{creature} is unhurt." if health.hp(game, creature) == health.max_hp(game, creature) else None


@rule.handles(SpendHitDie)
def spend_hit_die(game: Game, command: SpendHitDie) -> Result:
    actor = game.creature(command.actor)
    left = [sides for sides, dice in HIT_DICE.items() if dice.of(game, actor) and command.die in (None, f"d{sides}")]
    if not left:
        raise Refusal(f"{actor} has no {f'{command.die} ' if command.die else ''}hit dice left.")
    game.forbid(_why_not(game, actor))
    HIT_DICE[left[0]].change(game, actor, -1, "Spent")
    if command.face:
        game.dice.give([command.face])
    return {"healed": heal_by_die(game, actor, left[0])}


def dice_left(game: Game, creature: Creature) -> list[int]:
    """The sides of each, largest first."""
    return [sides for sides, dice in HIT_DICE.items() for _ in range(dice.of(game, creature))]


def heal_by_die(game: Game, creature: Creature, sides: int) -> int:
    about = Quantity("healing", creature, tags=frozenset({"hit die"}))
    face = int(dice_term(game, Formula(((1, sides),)), about=about).amount)
    constitution = creature.sheet.abilities.get("con", 0)
    game.tell("hit_die", f"{creature} spends a hit die: d{sides} ({face}){constitution:+}.", creature, face=face)
    return health.heal(game, creature, max(int(is_2024(game)), face + constitution), "Hit die")


def begin(game: Game, creature: Creature, long: bool) -> bool:
    """Whether the rest does it any good. One who is stable comes round after 1d4 hours."""
    if creature.state == "dying":
        game.tell("no_rest", f"{creature} is dying, and cannot rest until stable or healed.", creature)
        return False
    too_weak = creature.state == "stable" and (long or is_2024(game))
    if creature.state == "stable" and (long or game.dice.die(4) == 1):
        health.heal(game, creature, 1, "Coming round")
    if too_weak:
        game.tell("no_rest", f"{creature} began the rest at 0 hit points, and gains nothing else from it.", creature)
    return not too_weak


@rule.on(TimePassed)
def come_round(game: Game, creature: Creature, passed: TimePassed) -> None:
    """A rest has rolled for it already."""
    hours = 0 if isinstance(game.command, Rest) else passed.minutes // 60
    if creature.state == "stable" and hours and game.dice.die(4) <= hours:
        health.heal(game, creature, 1, "Coming round")


@rule.on(Rested)
def recover(game: Game, creature: Creature, rest: Rested) -> None:
    reason = game.system.rest_name(rest.long)
    if rest.long:
        if getattr(game.command, "fed", True):
            exhaustion.recover(game, creature)
        creature.temp_hp = 0
    health.heal_by_rest(game, rest, health.max_hp(game, creature) if rest.long else 0, reason, quietly=rest.long)
    total = sum(_owned(creature, sides) for sides in HIT_DICE)
    after_a_night = total if is_2024(game) else max(1, total // 2)
    due = rests.regained(game, rests.RESERVES, rest, total, after_a_night if rest.long else 0)
    for sides, dice in HIT_DICE.items():
        back = min(due, _owned(creature, sides) - dice.of(game, creature))
        dice.change(game, creature, back, reason)
        due -= back


@rule.supplies(PANELS)
def hit_dice_panel(game: Game, creature: Creature) -> Iterator[Panel]:
    held = {sides: dice for sides, dice in HIT_DICE.items() if dice.held_by(creature)}
    offers = [
        Offer(
            f"Spend a hit die (d{sides})",
            {"type": "spend_hit_die", "actor": creature.id, "die": f"d{sides}"},
            [Input("face", "Your own roll, if any", "number", minimum=1, maximum=sides, required=False)],
            note=f"Regain d{sides}{creature.sheet.abilities.get('con', 0):+}. {dice.of(game, creature)} left.",
            refusal=_why_not(game, creature) if dice.of(game, creature) else "None is left.",
        )
        for sides, dice in held.items()
    ]
    pips, is_wanted = [dice.id for dice in held.values()], any(not offer.refusal for offer in offers)
    yield Panel("rest", "Resting", offers, resources=pips, folded=creature in game.combatants, routine=is_wanted)


@rule.gm_offers
def a_hungry_night(game: Game) -> Iterator[Offer]:
    if not game.table.encounter and any(exhaustion.level(game, each) for each in game.party):
        yield Offer("Long rest without food", {"type": "rest", "kind": "long", "fed": False})
