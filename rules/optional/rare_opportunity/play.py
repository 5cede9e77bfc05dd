"""Having, learning and setting off the reactions."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Literal

from rules.command import ActorCommand, Command
from rules.core.space.opportunities import REACTIONS, Opening, Reaction
from rules.errors import NotYours, Refusal
from rules.fields import AnyCase, Id, Model
from rules.game import Game
from rules.memory import Slot
from rules.offers import Input, Offer, Panel
from rules.optional.rare_opportunity import training
from rules.optional.rare_opportunity.declaration import rule
from rules.optional.rare_opportunity.training import LABELS, ReactionId
from rules.resource import Resource
from rules.rule import PANELS
from rules.state import Creature
from rules.systems.dnd5e.budget import OPPORTUNITY_ATTACK

_CARELESS: frozenset[Opening] = frozenset({"shoots", "moves", "gestures"})
SET_OFF_BY: dict[ReactionId, tuple[frozenset[Opening], str]] = {
    "attack-of-opportunity": (_CARELESS, "an enemy in reach shoots, moves or casts with its hands"),
    "disrupt-prey": (_CARELESS, "your prey is in reach and shoots, moves or casts with its hands"),
    "stand-still": (frozenset({"moves"}), "an enemy in reach moves"),
    "opportune-backstab": (frozenset({"hit_by_ally"}), "an ally hits an enemy in your reach in melee"),
}


class Known(Model):
    learnt: list[ReactionId] = []
    prey: str | None = None


KNOWN = Slot(rule.id, Known)
SKILL_POINTS = rule.keeps(
    Resource(
        "skill_points_spent",
        "Skill points spent on reactions",
        held_by=lambda creature: creature.is_character,
        pips=False,
        quiet_at_zero=True,
    )
)


class LearnReaction(ActorCommand):
    """Learns a reaction in place of a skill point. The GM can give a foe any."""

    type: Literal["learn_reaction"] = "learn_reaction"
    reaction: Annotated[ReactionId, AnyCase]


class ForgetReaction(LearnReaction):
    """Takes back a learnt reaction, and gives back its skill point."""

    type: Literal["forget_reaction"] = "forget_reaction"  # type: ignore[assignment]

    def authorize(self, game: Game) -> None:
        Command.authorize(self, game)


class MarkPrey(ActorCommand):
    """Chooses the actor's one hunted prey."""

    type: Literal["mark_prey"] = "mark_prey"
    target: Id


def known(game: Game, creature: Creature) -> list[ReactionId]:
    options = rule.options_for(game, creature)
    if creature.is_character:
        given = [
            each.reaction
            for each, obstacle in training.open_to(creature.sheet, options)
            if each.innate and not obstacle
        ]
    else:
        given = training.given_to_a_foe(creature.sheet, options)
    return list(dict.fromkeys([*given, *KNOWN.read(creature).learnt]))


def _is_prey(game: Game, hunter: Creature, enemy: Creature) -> bool:
    return KNOWN.read(hunter).prey == enemy.id


@rule.supplies(REACTIONS)
def reactions(game: Game, creature: Creature) -> Iterator[Reaction]:
    yield replace(OPPORTUNITY_ATTACK, openings=frozenset())
    for name in known(game, creature):
        yield Reaction(name, LABELS[name], SET_OFF_BY[name][0], _is_prey if name == "disrupt-prey" else None)


def _obstacle(game: Game, character: Creature, reaction: ReactionId) -> str | None:
    taught = training.open_to(character.sheet, rule.options_for(game, character))
    obstacles = [obstacle for each, obstacle in taught if each.reaction == reaction]
    if not obstacles:
        return f"{character}’s class does not teach {LABELS[reaction]}."
    return obstacles[0] if all(obstacles) else None


@rule.handles(LearnReaction)
def learn_reaction(game: Game, command: LearnReaction) -> None:
    actor, label = game.creature(command.actor), LABELS[command.reaction]
    if actor.is_character:
        if command.reaction in known(game, actor):
            raise Refusal(f"{actor} already has {label}.")
        game.forbid(_obstacle(game, actor, command.reaction))
        SKILL_POINTS.change(game, actor, 1, f"Learnt {label} in place of a skill point")
    elif not game.sender.is_gm:
        raise NotYours("Only the GM can give a reaction to a creature that is not a character.")
    state = KNOWN.read(actor)
    state.learnt = list(dict.fromkeys([*state.learnt, command.reaction]))
    KNOWN.write(actor, state)
    text = f"{actor} learns {label}{', in place of a skill point' if actor.is_character else ''}."
    game.tell("reaction_learnt", text, actor, gm_only=not actor.is_open, reaction=command.reaction)


@rule.handles(ForgetReaction)
def forget_reaction(game: Game, command: ForgetReaction) -> None:
    actor, label = game.creature(command.actor), LABELS[command.reaction]
    state = KNOWN.read(actor)
    if command.reaction not in state.learnt:
        raise Refusal(f"{actor} has not learnt {label}.")
    state.learnt.remove(command.reaction)
    KNOWN.write(actor, state)
    SKILL_POINTS.change(game, actor, -1, f"Gave up {label}")
    game.tell("reaction_forgotten", f"{actor} gives up {label}.", actor, gm_only=not actor.is_open)


@rule.handles(MarkPrey)
def mark_prey(game: Game, command: MarkPrey) -> None:
    actor, target = game.creature(command.actor), game.creature(command.target)
    if actor is target:
        raise Refusal("Choose another creature as prey.")
    KNOWN.write(actor, KNOWN.read(actor).model_copy(update={"prey": target.id}))
    game.tell("prey_marked", f"{actor} hunts {target}.", actor, gm_only=not actor.is_open, target=target)


@rule.supplies(PANELS)
def panel(game: Game, creature: Creature) -> Iterator[Panel]:
    held, command = known(game, creature), {"actor": creature.id}
    notes = [f"{LABELS[name]}: one melee attack when {SET_OFF_BY[name][1]}." for name in held]
    offers = list(_lessons(game, creature, held))
    if "disrupt-prey" in held:
        prey = game.creatures.get(KNOWN.read(creature).prey or "")
        notes.append(f"Prey: {prey if prey and prey.alive else 'nobody yet'}.")
        offers.append(
            Offer(
                "Hunt prey", {"type": "mark_prey", **command}, [Input("target", "Prey", "creature", aimed_at="enemies")]
            )
        )
    folded = all(offer.refusal for offer in offers) if creature.is_character else "disrupt-prey" not in held
    for name in KNOWN.read(creature).learnt if game.sender.is_gm else ():
        offers.append(Offer(f"Take back {LABELS[name]}", {"type": "forget_reaction", **command, "reaction": name}))
    yield Panel(rule.id, rule.title, offers, notes or [_without_any(game, creature)], folded=folded)


def _lessons(game: Game, creature: Creature, held: list[ReactionId]) -> Iterator[Offer]:
    command = {"type": "learn_reaction", "actor": creature.id}
    if creature.is_character:
        taught = dict.fromkeys(
            each.reaction for each, _ in training.open_to(creature.sheet, rule.options_for(game, creature))
        )
        for name in (name for name in taught if name not in held):
            note = f"In place of a skill point. One melee attack when {SET_OFF_BY[name][1]}."
            yield Offer(
                f"Learn {LABELS[name]}",
                {**command, "reaction": name},
                note=note,
                refusal=_obstacle(game, creature, name),
            )
    elif game.sender.is_gm and (choices := {str(name): label for name, label in LABELS.items() if name not in held}):
        yield Offer("Give a reaction", command, [Input("reaction", "Reaction", "choice", choices, next(iter(choices)))])


def _without_any(game: Game, creature: Creature) -> str:
    held = training.classes(creature.sheet, rule.options_for(game, creature)) if creature.is_character else {}
    hints = [
        f" The GM can have a {name} count as a {training.SUGGESTED[name]}."
        for name in held
        if name in training.SUGGESTED
    ]
    return f"No opportunity attacks.{''.join(hints)}"
