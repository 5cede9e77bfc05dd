"""A creature and its effects, as one viewer may see them. It copies what is allowed and nothing else."""

from rules.core.attacks.defenses import defense
from rules.core.cards import powers
from rules.core.damage import health
from rules.core.effects import conditions, durations, effect_words
from rules.core.saves.threats import printed_save
from rules.core.turns import actions
from rules.effect import Effect
from rules.game import Game
from rules.numbers import Explained, Quantity
from rules.resource import Resource
from rules.state import Creature
from rules.system import ActionKind
from rules.view.picture import Numbers, Pips, SeenCreature, SeenEffect, Workings
from rules.viewer import Viewer


def seen_creature(game: Game, viewer: Viewer, creature: Creature, in_full: bool) -> SeenCreature:
    known = viewer.knows_numbers_of(creature) and not creature.is_hazard
    return SeenCreature(
        id=creature.id,
        name=creature.name,
        side=creature.side,
        state=creature.state,
        bloodied=health.is_bloodied(game, creature),
        is_character=creature.is_character,
        hidden=creature.hidden,
        retired=creature.retired,
        absent=creature.id in game.table.absent,
        controller=creature.controller,
        mine=viewer.is_gm,
        initiative=creature.initiative,
        delaying=creature.delaying,
        lasting=creature.lasting,
        shares_turn=creature.shares_turn,
        is_hazard=creature.is_hazard,
        conditions=conditions.conditions(game, creature),
        effects=[_effect(game, viewer, creature, effect) for effect in game.effects(creature)],
        actions=[_action(game, creature, kind) for kind in game.system.actions.values()] if known and in_full else [],
        numbers=_numbers(game, viewer, creature, in_full) if known else None,
    )


def seen_saves(game: Game, viewer: Viewer, creature: Creature) -> list[Explained]:
    return [] if creature.is_hazard else [viewer.read_number(each) for each in _saves(game, creature)]


def _numbers(game: Game, viewer: Viewer, creature: Creature, in_full: bool) -> Numbers:
    hit_points = health.hp(game, creature), health.max_hp(game, creature), creature.temp_hp
    if not in_full:
        return Numbers(*hit_points, defenses={}, resources=[], powers={})
    return Numbers(
        *hit_points,
        defenses={
            key: viewer.read_number(defense(game, creature, key).explained(label))
            for key, label in game.system.defenses.items()
        },
        resources=[
            _resource(game, creature, r)
            for r in game.resources(creature)
            if viewer.is_gm or not r.is_secret(game, creature)
        ],
        powers={power.name: powers.uses_left(creature, power) for power in creature.sheet.powers if power.limited},
    )


def _saves(game: Game, creature: Creature) -> list[Explained]:
    return [
        game.number(Quantity("save", creature, key), printed_save(creature, key)).explained(label)
        for key, label in game.system.saves.items()
    ]


def _action(game: Game, creature: Creature, kind: ActionKind) -> Pips:
    left = actions.left(game, creature, kind.id)
    text = game.rulebook.distance(left) if kind.is_distance else str(left)
    most = max(left, actions.budget(game, creature, kind.id))
    return Pips(kind.id, kind.label, left, most, text, as_pips=not kind.is_distance, quiet=not most)


def _resource(game: Game, creature: Creature, resource: Resource) -> Pips:
    value = resource.of(game, creature)
    most = resource.most(game, creature)
    quiet = not value and (resource.quiet_at_zero or most == 0)
    quiet = quiet or (resource.quiet_for_foes and not creature.is_open and value == most)
    short = resource.short or resource.label.removesuffix(" points")
    shown = resource.pips, quiet, not resource.derived, short, resource.urgent
    return Pips(resource.id, resource.label, value, most, f"{value:,}", *shown)


def _effect(game: Game, viewer: Viewer, bearer: Creature, effect: Effect) -> SeenEffect:
    source = game.creatures.get(effect.source or "")
    return SeenEffect(
        id=effect.id,
        name=viewer.read(effect.name),
        source=source.id if source and viewer.sees(source) else None,
        until=effect.until,
        ends=viewer.read(durations.wording(game, effect)),
        details=viewer.read(effect_words.details(game, effect)),
        harmful=durations.is_harmful(game, bearer, effect),
        time_left=durations.rounds_left(game, effect),
        workings=_workings(game, effect) if viewer.is_gm else None,
    )


def _workings(game: Game, effect: Effect) -> Workings:
    rounds = durations.rounds_left(game, effect)
    return Workings(sorted(effect.conditions), rounds, effect.ongoing, effect.modifiers)
