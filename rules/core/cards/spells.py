"""Casting spells, and the slots that they take."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Literal

from pydantic import Field, field_validator

from rules.command import ActorCommand
from rules.core.attacks.attack_rolls import Attack
from rules.core.cards import powers
from rules.core.cards.powers import UsePower
from rules.core.effects.conditions import tagged
from rules.core.policies import rests
from rules.core.saves.saving_throws import SavingThrow, is_spell
from rules.core.turns import actions
from rules.core.turns.acts import action_panel
from rules.fields import Count, Model, Name, Phrase, Word
from rules.game import Game
from rules.offers import Input, Offer, Panel
from rules.resource import Resource
from rules.rule import PANELS, SET_ASIDE, Extension, Rule, Supply
from rules.sheet import Power
from rules.state import Creature
from rules.triggers import Activity, ForOne, Rested

HIGHEST_SLOT = 10
SLOTS_LABEL = "Slots"

rule = Rule()


class SlotChoice(Model):
    slot: Count | None = Field(None, description="The slot's level, or 0 for none. Default: the lowest that serves.")


class Cast(ActorCommand, SlotChoice):
    """Casts a spell. If the actor's sheet has it, the sheet gives whatever is left out."""

    type: Literal["cast"] = "cast"
    spell: Name
    components: Phrase | None = Field(None, description="Default: `VSM`.")
    cost: Word | None = None
    count: int | None = Field(None, ge=1, le=10, description="How many of those actions.")

    @field_validator("components")
    @classmethod
    def _are_known(cls, typed: str | None) -> str | None:
        if typed and typed.lower() != "none" and not read_components(typed):
            raise ValueError("Write components as V, S and M")
        return typed


for _command in (Attack, SavingThrow, UsePower):
    rule.extends(Extension(_command, SlotChoice))


@dataclass(frozen=True)
class Spell:
    name: str
    level: int
    components: frozenset[str]
    """Of `v`, `s` and `m`."""
    cost: str
    slot: int | None
    """The lowest level of slot that will do, if it takes one."""
    power: Power | None


@dataclass(frozen=True)
class SpellCast(ForOne):
    spell: Spell


SLOTS: Supply[tuple[int, Resource]] = Supply("spell slots, each with its level")


def _slots_of_level(level: int, word: str) -> Resource:
    def most(game: Game, creature: Creature) -> int:
        return creature.sheet.spell_slots.get(str(level), 0)

    def held_by(creature: Creature) -> bool:
        return bool(creature.sheet.spell_slots.get(str(level)))

    return Resource(
        f"slots_{level}", f"{word.capitalize()} {level} slots", most, most, held_by=held_by, short=SLOTS_LABEL
    )


@cache
def _by_level(word: str) -> dict[int, Resource]:
    return {level: _slots_of_level(level, word) for level in range(1, HIGHEST_SLOT + 1)}


def slots_rule(word: str) -> Rule:
    """Keeps the slots, under the game's word for a spell's level."""
    keeper = Rule()
    for slots in _by_level(word).values():
        keeper.keeps(slots)
    return keeper


PRINTED = [slots.id for slots in _by_level("level").values()]


@rule.supplies(SLOTS)
def printed_slots(game: Game, creature: Creature) -> Iterator[tuple[int, Resource]]:
    aside = game.gather(SET_ASIDE, creature) if creature.sheet.spell_slots else ()
    printed = _by_level(game.system.spell_level_word)
    return ((level, slots) for level, slots in printed.items() if slots.held_by(creature) and slots.id not in aside)


def read_components(text: str) -> frozenset[str]:
    """Reads “VSM”, “V, S, M (a feather)” and “verbal, somatic” alike."""
    found = re.findall(r"\b(?:(v)erbal|(s)omatic|(m)aterial|([vsm]{1,3}))\b", text.lower().partition("(")[0])
    return frozenset("".join(map("".join, found)))


def held_tag(spell: str) -> str:
    """An effect with this tag holds a spell whose slot is already spent."""
    return f"holding:{spell.casefold()}"


def spell_of(game: Game, activity: Activity) -> Spell | None:
    power = activity.creature.sheet.power(activity.name) if "power" in activity.tags else None
    if "spell" not in activity.tags and not is_spell(power):
        return None
    typed, chosen = getattr(game.command, "components", None), getattr(game.command, "slot", None)
    # A monster's “spell attack” has no level, and is not cast.
    usual = "" if power and power.attack and power.slot is None else "VSM"
    components = read_components(typed if typed is not None else (power and power.components) or usual)
    level = (power.slot if power else chosen) or 0
    has_own_uses = power is not None and power.has_own_uses
    if tagged(game, activity.creature, held_tag(activity.name)):
        chosen = 0
    slot = (None if has_own_uses else level) if chosen is None else chosen and max(chosen, level)
    return Spell(activity.name, level, components, activity.cost, slot or None, power)


def slots_left(game: Game, creature: Creature, at_least: int) -> list[tuple[int, Resource]]:
    held = sorted(game.gather(SLOTS, creature), key=lambda each: each[0])
    return [(level, slots) for level, slots in held if level >= at_least and slots.of(game, creature)]


def lacks_a_slot(game: Game, creature: Creature, power: Power) -> bool:
    if not power.slot or power.has_own_uses:
        return False
    return bool(game.gather(SLOTS, creature)) and not slots_left(game, creature, power.slot)


def payable(game: Game, creature: Creature, lowest: int) -> list[tuple[int, Resource]]:
    exact = getattr(game.command, "slot", None)
    return [each for each in slots_left(game, creature, lowest) if exact in (None, each[0])]


def level_paid(game: Game, creature: Creature, lowest: int) -> int:
    """The level of the slot that this command would spend."""
    chosen = getattr(game.command, "slot", None) or 0
    return next((level for level, _ in payable(game, creature, lowest)), max(lowest, chosen))


@rule.checks(Activity)
def needs_a_slot(game: Game, activity: Activity) -> str | None:
    """A sheet with no slots at all is one whose slots the table does not count."""
    creature, spell = activity.creature, spell_of(game, activity)
    if not spell or not spell.slot or not game.gather(SLOTS, creature) or payable(game, creature, spell.slot):
        return None
    chosen, word = getattr(game.command, "slot", None), game.system.spell_level_word
    if chosen and chosen < spell.level:
        return f"{spell.name} needs a slot of {word} {spell.level} or higher."
    return f"{creature} has no slot of {word} {spell.slot}{'' if chosen else ' or higher'} left."


@rule.on(Activity)
def spend_the_slot(game: Game, creature: Creature, activity: Activity) -> None:
    if spell := spell_of(game, activity):
        for _, slots in payable(game, creature, spell.slot)[:1] if spell.slot else ():
            slots.change(game, creature, -1, spell.name)
        game.trigger(SpellCast(creature, spell))


@rule.handles(Cast)
def cast(game: Game, command: Cast) -> None:
    actor = game.creature(command.actor)
    if power := actor.sheet.power(command.spell):
        powers.spend_power(
            game, actor, power.model_copy(update={"count": command.count or power.count}), command.cost, "spell"
        )
    else:
        cost = actions.known_cost(game, command.cost)
        actions.spend(game, Activity(actor, command.spell, cost, command.count or 1, frozenset({"spell"})))
    name = power.name if power else command.spell
    raised = f" at {game.system.spell_level_word} {command.slot}" if command.slot else ""
    game.tell("cast", f"{actor} casts {name}{raised}.", actor, spell=name)


@rule.on(Rested)
def regain_slots(game: Game, creature: Creature, rest: Rested) -> None:
    for slots in _by_level(game.system.spell_level_word).values():
        rests.restore(game, rests.SPELL_SLOTS, rest, slots, usually=rest.long)


@rule.supplies(PANELS)
def any_other_spell(game: Game, creature: Creature) -> Iterator[Panel]:
    system, word = game.system, game.system.spell_level_word.capitalize()
    slots = {"0": "None"} | {str(level): f"{word} {level}" for level, _ in slots_left(game, creature, 1)}
    costs = {kind.id: kind.label for kind in (*actions.turn_actions(game), system.actions[system.reaction])}
    inputs = [
        Input("spell", "Spell", "text"),
        Input("slot", "Slot", "choice", slots, default="0"),
        Input("components", "Components", "text", default="VS"),
        Input("cost", "Action", "choice", costs, default=system.main_action),
    ]
    if (most := system.actions[system.main_action].budget) > 1:
        inputs.append(Input("count", "How many", "count", default=2, minimum=1, maximum=most))
    inputs += game.added_inputs(Cast, creature)
    refusal = actions.hindrance(game, Activity(creature, "Cast a spell", "free"))
    yield action_panel(Offer("Cast another spell", {"type": "cast", "actor": creature.id}, inputs, refusal=refusal))
