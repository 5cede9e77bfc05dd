"""The actions that change the odds of a fight."""

from collections.abc import Iterator

from rules.command import Result
from rules.core.effects import active_effects
from rules.core.effects.conditions import has, tagged
from rules.core.effects.durations import IMMUNITY
from rules.core.space import reach
from rules.core.space.movement import SQUARE, Moved
from rules.core.turns import actions
from rules.core.turns.acts import LANGUAGE, NAMED_ACTIONS, Act, NamedAction
from rules.effect import Modifier, SimpleEffect
from rules.errors import Malformed
from rules.game import Game
from rules.memory import Tally
from rules.numbers import Term
from rules.offers import Input
from rules.optional.modified_actions.declaration import IN_VIEW, bonus_action, rule
from rules.state import Creature
from rules.systems.dnd5e import contests, grappling
from rules.systems.dnd5e.basic_actions import chosen, gain_movement
from rules.systems.dnd5e.grappling import ENEMY, WRIGGLING
from rules.triggers import Activity, CommandEnded

DEFENDED = Tally("defended", "turn")
PINNED = Tally("pinned", "own_turn")
FOCUS, COVER, DEMORALIZED, HARDENED = "focus", "taken-cover", "demoralized", "demoralize-immunity"
IMMUNE_ROUNDS = 100
FEINTING = ("acrobatics", "athletics", "deception")

_TERRAIN = Input(
    "choice", "Terrain", "choice", {"half": "Gives no cover", "three-quarters": "Gives half cover"}, "half"
)


def _end(game: Game, creature: Creature, tag: str, *, quietly: bool = False) -> None:
    for effect in [each for each in creature.effects if tag in each.tags]:
        active_effects.end(game, creature, effect, quietly=quietly)


def _defend(game: Game, creature: Creature, command: Act) -> None:
    DEFENDED.add(creature, actions.is_counting(game, creature))
    modifiers = [Modifier(to="ac", amount=1), Modifier(to="saves", amount=1)]
    active_effects.give(
        game, creature, SimpleEffect(name="Defending", until="target_turn_start", modifiers=modifiers), rule=rule
    )


def _if_defended(game: Game, creature: Creature) -> str | None:
    return "Defend works once per turn." if DEFENDED.of(creature) else None


def _focus(game: Game, creature: Creature, command: Act) -> None:
    earlier = sum(effect.modifiers[0].amount for effect in tagged(game, creature, FOCUS))
    bonus = Modifier(to="attack", amount=1 + earlier * rule.options_for(game, creature).focus_stacks)
    _end(game, creature, FOCUS, quietly=True)
    spec = SimpleEffect(name=f"Focus {bonus.amount:+}", until="this_turn_end", modifiers=[bonus])
    active_effects.give(game, creature, spec, rule=rule, tags=(FOCUS,))


def _demoralize(game: Game, actor: Creature, command: Act) -> Result:
    target = command.aimed_at(game)
    immune = any(effect.source == actor.id for effect in tagged(game, target, HARDENED))
    game.forbid(f"{target} is immune to {actor}’s Demoralize for now." if immune else None)
    penalty = [] if command.shared_language else [Term("No shared language", -4)]
    if won := contests.contest(game, actor, ["intimidation"], target, ["insight"], "Demoralize", *penalty):
        _end(game, target, DEMORALIZED, quietly=True)
        shaken = [Modifier(to=roll, amount=-1) for roll in ("attack", "saves", "checks", "initiative", "dc")]
        spec = SimpleEffect(name="Demoralized", until="target_turn_end", modifiers=shaken)
        active_effects.give(game, target, spec, actor, rule=rule, tags=(DEMORALIZED,))
    hardened = SimpleEffect(name="Immune to Demoralize", rounds=IMMUNE_ROUNDS, note="Only to that of the one who tried")
    active_effects.give(game, target, hardened, actor, rule=rule, tags=(HARDENED, IMMUNITY), quietly=True)
    return {"success": won}


def _feint(game: Game, actor: Creature, command: Act) -> Result:
    target = command.aimed_at(game)
    reach.extend(game, actor, target)
    if won := contests.contest(game, actor, FEINTING, target, ["insight"], "Feint"):
        edge = Modifier(to="attack", edge="advantage", against=target.id, only="melee")
        active_effects.give(
            game, actor, SimpleEffect(name="Feint", until="this_turn_end", modifiers=[edge], once=True), rule=rule
        )
    return {"success": won}


def _escape(game: Game, actor: Creature, command: Act) -> Result:
    grapple = grappling.grapple_on(game, actor, command.target)
    dc, grappler = grappling.listed_dc(game, grapple), game.creatures.get(grapple.source or "")
    dc = command.dc if command.dc is not None else dc or (grappling.grapple_dc(grappler) if grappler else None)
    if dc is None:
        raise Malformed("Give the grapple’s DC.")
    total = contests.check(game, actor, WRIGGLING, "Escape", dc).total
    if total >= dc:
        active_effects.end(game, actor, grapple)
    if total >= dc + 10:
        gain_movement(game, actor, SQUARE, "A clean escape")
    if total <= dc - 10:
        PINNED.add(actor, actions.is_counting(game, actor))
        game.tell("pinned", f"{actor} cannot try again until their next turn.", actor)
    return {"success": total >= dc, "total": total}


def _cannot_escape(game: Game, creature: Creature) -> str | None:
    pinned = f"{creature} failed by 10 or more, and must wait for their next turn." if PINNED.of(creature) else None
    return grappling.unless_grappled(game, creature) or pinned


def _take_cover(game: Game, creature: Creature, command: Act) -> None:
    kind = chosen(command, _TERRAIN)
    bonus = 2 if kind == "half" else 5
    if any(effect.modifiers[0].amount >= bonus for effect in tagged(game, creature, COVER)):
        game.tell("acted", f"{creature} is already in cover, and gains nothing more.", creature)
        return
    _end(game, creature, COVER, quietly=True)
    modifiers = [Modifier(to=what, amount=bonus, type="cover") for what in ("ac", "dex")]
    spec = SimpleEffect(
        name=f"{kind.capitalize()} cover",
        until="encounter_end",
        modifiers=modifiers,
        note="Ends on moving or attacking",
    )
    active_effects.give(game, creature, spec, rule=rule, tags=(COVER,))


@rule.on(Activity)
def breaking_cover(game: Game, creature: Creature, activity: Activity) -> None:
    if activity.tags & {"move", "attack", "grapple", "shove"}:
        _end(game, creature, COVER)


@rule.on(Moved)
def moved_out_of_cover(game: Game, creature: Creature, move: Moved) -> None:
    _end(game, creature, COVER)


@rule.watches(CommandEnded)
def slumping_out_of_cover(game: Game, trigger: CommandEnded) -> None:
    for creature in game.creatures.values():
        if tagged(game, creature, COVER) and has(game, creature, "unconscious"):
            _end(game, creature, COVER)


@rule.supplies(NAMED_ACTIONS)
def tactics(game: Game, creature: Creature) -> Iterator[NamedAction]:
    far, covered = game.rulebook.distance, tagged(game, creature, COVER)
    text = "+1 to AC and saves until your next turn."
    yield bonus_action("defend", "Defend", text, _defend, why_not=_if_defended, in_view=True)
    yield bonus_action("focus", "Focus", "+1 to your attack rolls this turn.", _focus, in_view=True)
    yield bonus_action(
        "demoralize",
        "Demoralize",
        f"Intimidation against Insight, within {far(25)}. It takes −1 on d20 rolls and DCs until its next turn ends.",
        _demoralize,
        inputs=[ENEMY, LANGUAGE],
        rolls=True,
        odds=lambda game, actor: contests.contest_odds(game, actor, ["intimidation"], ["insight"]),
        in_view=True,
    )
    skill = contests.best(game, creature, FEINTING).title()
    yield bonus_action(
        "feint",
        "Feint",
        f"{skill} against Insight, for advantage on your next melee attack on it this turn.",
        _feint,
        inputs=[ENEMY],
        rolls=True,
        odds=lambda game, actor: contests.contest_odds(game, actor, FEINTING, ["insight"]),
        in_view=True,
    )
    yield bonus_action(
        "escape",
        "Escape",
        f"Athletics or Acrobatics against the grapple’s DC. By 10 or more you may also move {far(SQUARE)}.",
        _escape,
        why_not=_cannot_escape,
        inputs=[Input("dc", "DC, if it lists one", "number", required=False)],
        rolls=True,
        in_view=bool(has(game, creature, "grappled")),
    )
    text = "+2 to AC and Dexterity saves, or +5 where the terrain gives half cover, until you move or attack."
    yield bonus_action("take-cover", "Take cover", text, _take_cover, inputs=[_TERRAIN])
    if covered:
        yield NamedAction(
            "leave-cover", "Leave cover", "free", "", lambda game, actor, _: _end(game, actor, COVER), panel=IN_VIEW
        )
