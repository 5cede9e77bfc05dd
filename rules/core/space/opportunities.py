"""Reactions that are one melee attack on whoever set them off. Games and optional rules say who has which."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import Field

from rules.command import Command, Result
from rules.core import prompts
from rules.core.attacks.attack_rolls import make_attack
from rules.core.attacks.strikes import AttackFields
from rules.core.cards.spells import SlotChoice, SpellCast
from rules.core.effects.conditions import tagged
from rules.core.saves.saving_throws import is_spell
from rules.core.space import reach
from rules.core.space.movement import Moved
from rules.core.turns import actions
from rules.errors import validate
from rules.fields import Count, Name
from rules.game import Game
from rules.mechanics.hand.offers import main_offer
from rules.mechanics.kinds.cards import Playable, hand
from rules.mechanics.outcomes.rolls import Attack
from rules.mechanics.play_card import PlayCard, play_card
from rules.offers import Input, Offer
from rules.rule import PromptKind, Rule, Supply
from rules.state import Creature, Prompt
from rules.triggers import Activity, Attacked

DISENGAGED = "disengaged"
"""An effect with this tag keeps its bearer's movement from provoking."""

Opening = Literal["leaves_reach", "moves", "shoots", "gestures", "manipulates", "hit_by_ally"]

_WORDS: dict[Opening, str] = {
    "leaves_reach": "is leaving your reach",
    "moves": "moves within your reach",
    "shoots": "makes a ranged attack within your reach",
    "gestures": "casts a spell within your reach",
    "manipulates": "is busy within your reach",
    "hit_by_ally": "was hit by your ally",
}

rule = Rule()


@dataclass(frozen=True)
class Reaction:
    id: str
    label: str
    openings: frozenset[Opening]
    only_if: Callable[[Game, Creature, Creature], bool] | None = None
    """Asked of the one who reacts, and the one who set it off."""


REACTIONS: Supply[Reaction] = Supply("reactions")


def reactions(game: Game, creature: Creature) -> dict[str, Reaction]:
    """An optional rule's replaces the game's own of the same id. With no openings, it takes that one away."""
    by_id = {reaction.id: reaction for reaction in game.gather(REACTIONS, creature)}
    return {name: reaction for name, reaction in by_id.items() if reaction.openings}


def provoke(game: Game, provoker: Creature, opening: Opening, onlookers: Iterable[Creature] | None = None) -> None:
    """Asks each enemy that has it within reach, or each of `onlookers`, if it has a reaction that fits."""
    for creature in reach.reaching(game, provoker) if onlookers is None else onlookers:
        if not creature.is_enemy_of(provoker) or not _can_strike(game, creature, provoker):
            continue
        fitting = [
            each
            for each in reactions(game, creature).values()
            if opening in each.openings and (not each.only_if or each.only_if(game, creature, provoker))
        ]
        asked = {p.data["name"] for p in prompts.open_prompts(game, REACTION, creature) if p.data["at"] == provoker.id}
        if fitting and not any(each.id in asked for each in fitting):
            text = f"{fitting[0].label}: {provoker} {_WORDS[opening]}."
            prompts.ask(game, REACTION, creature, text, name=fitting[0].id, at=provoker.id)


def offer_attack(game: Game, creature: Creature, target: Creature, label: str, cost: str) -> None:
    """Prompts as for an opportunity attack, where a card or a feature allows one at its own cost."""
    asked = any(p.data["name"] == label for p in prompts.open_prompts(game, REACTION, creature))
    if not asked and _can_strike(game, creature, target, cost):
        text = f"{label}: you can attack {target}."
        prompts.ask(game, REACTION, creature, text, name=label, at=target.id, cost=cost)


def _can_strike(game: Game, creature: Creature, target: Creature, cost: str | None = None) -> bool:
    tags = frozenset({"attack", "melee", "provoked"})
    reacting = Activity(creature, "Reaction", cost or game.system.provoked_action, tags=tags)
    unseen = target.hidden and creature.is_open
    in_the_fight = actions.is_counting(game, creature)
    return in_the_fight and target.state == "up" and not unseen and not actions.hindrance(game, reacting)


def _stands(game: Game, prompt: Prompt) -> bool:
    creature, target = game.creatures[prompt.creature], game.creatures.get(prompt.data["at"])
    if not target or not prompts.is_same_turn(game, prompt):
        return False
    offered = "cost" in prompt.data or prompt.data["name"] in reactions(game, creature)
    return offered and _can_strike(game, creature, target, prompt.data.get("cost"))


class Riposte(AttackFields, SlotChoice):
    card: Name | None = Field(None, description="In place of `power`: the card is played, with its riders.")
    extras: Annotated[list[Name], Field(max_length=20)] = []
    points: Count | None = None


def _keywords(prompt: Prompt) -> list[str]:
    return ["provoked", "offered"] if "cost" in prompt.data else ["provoked"]


def _strike(game: Game, prompt: Prompt, fields: Riposte) -> Result:
    creature, target = game.creatures[prompt.creature], game.creature(prompt.data["at"])
    reaction = reactions(game, creature).get(prompt.data["name"])
    label = prompt.data["name"] if "cost" in prompt.data else reaction and reaction.label
    game.forbid(None if label else f"{creature} no longer has that reaction.")
    with game.running(game.supplier(REACTIONS, creature, lambda each: each.id == reaction.id) if reaction else rule):
        game.tell("reacted", f"{creature} reacts{f' with {label}' if label else ''}.", creature)
    cost = prompt.data.get("cost", game.system.provoked_action)
    if fields.card:
        named = fields.model_dump(include=set(PlayCard.model_fields), exclude_defaults=True)
        rolled = game.command.model_dump(include=set(Command.model_fields) - {"type"})
        aimed = {"actor": creature.id, "target": target.id, "cost": cost, "keywords": _keywords(prompt)}
        game.command = playing = validate(PlayCard, named | rolled | aimed)
        return play_card(game, playing)
    provoked = {"cost": cost, "kind": "melee", "keywords": [*fields.keywords, *_keywords(prompt)]}
    return make_attack(game, creature, [target], fields.model_copy(update=provoked))[target.id]


def _is_a_melee_strike(game: Game, playable: Playable) -> bool:
    power, lead = playable.power, playable.card.lead
    in_melee = power.attack and power.attack.kind == "melee" and power.attack.versus in game.system.defenses
    is_one_blow = isinstance(lead, Attack) and lead.times == 1 and power.count == 1
    return bool(in_melee and is_one_blow and not power.limited and not is_spell(power))


def _against(asked: Input, target: str) -> Input:
    """The prompt has its target, so the form has no choice of one for its extras to follow."""
    holds = {
        name: {"*": by_target.get(target, by_target.get("*", []))} for name, by_target in asked.ticked_when.items()
    }
    return replace(asked, ticked_when=holds)


def _offers(game: Game, prompt: Prompt) -> Iterator[Offer]:
    creature = game.creatures[prompt.creature]
    weapons = [each for each in hand(game, creature) if _is_a_melee_strike(game, each)]
    # Where a game has basic attacks, nothing else serves.
    for playable in [each for each in weapons if "basic attack" in each.power.name.lower()] or weapons:
        power = playable.power.model_copy(update={"keywords": [*playable.power.keywords, *_keywords(prompt)]})
        offer = main_offer(game, creature, replace(playable, power=power))
        yield replace(
            offer,
            label=power.name,
            command=prompts.answer_command(prompt, card=power.name),
            inputs=[_against(each, prompt.data["at"]) for each in offer.inputs if each.name in Riposte.model_fields],
            refusal=None,
            odds=[replace(each, when="") for each in offer.odds if each.when == prompt.data["at"]],
            odds_by="",
        )
    if not weapons:
        inputs = [
            Input("bonus", "Bonus", "number", default=0, minimum=-100),
            Input("damage", "Damage", "dice", required=False),
        ]
        yield Offer(
            "Attack",
            prompts.answer_command(prompt),
            inputs,
            rolls=True,
            situations=game.situations(game.creatures[prompt.creature]),
        )


REACTION = rule.asks(
    PromptKind("reaction", Riposte, _strike, _offers, _stands, dismiss_label="Let it pass", pressing=True)
)


@rule.on(Moved)
def movement_provokes(game: Game, mover: Creature, move: Moved) -> None:
    if move.how == "walk" and not tagged(game, mover, DISENGAGED):
        provoke(game, mover, "leaves_reach", move.left)
        provoke(game, mover, "moves", [*move.left, *(reach.reaching(game, mover) if move.distance else ())])


@rule.on(Activity)
def activities_provoke(game: Game, creature: Creature, activity: Activity) -> None:
    if "attack" in activity.tags and activity.tags & {"ranged", "area"}:
        provoke(game, creature, "shoots")
    if "manipulate" in activity.tags:
        provoke(game, creature, "manipulates")


@rule.on(SpellCast)
def gestures_provoke(game: Game, caster: Creature, cast: SpellCast) -> None:
    if cast.spell.components & {"s", "m"}:
        provoke(game, caster, "gestures")


@rule.on(Attacked)
def hits_provoke(game: Game, attacker: Creature, attack: Attacked) -> None:
    if "melee" in attack.tags and attack.outcome != "miss":
        allies = [c for c in reach.reaching(game, attack.target) if c is not attacker and c.is_ally_of(attacker)]
        provoke(game, attack.target, "hit_by_ally", allies)
