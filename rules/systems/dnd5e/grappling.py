"""Grappling, shoving and escaping: contests by the 2014 rules, and saves by those of 2024."""

from collections.abc import Iterator

from rules.command import Result
from rules.core.degrees import succeeded
from rules.core.effects import active_effects
from rules.core.effects.active_effects import inflict
from rules.core.effects.conditions import effects_with, escape_dc, has
from rules.core.saves import resisting
from rules.core.saves.threats import Threat, printed_save, roll_against, save_behind
from rules.core.space import reach
from rules.core.space.movement import Moved, broken_holds
from rules.core.turns.acts import NAMED_ACTIONS, Act, NamedAction
from rules.effect import Effect, EffectSpec
from rules.errors import Malformed, Refusal
from rules.game import Game
from rules.mechanics.outcomes.effects import as_outcomes
from rules.offers import Forecast, Input
from rules.rule import Rule
from rules.state import Creature
from rules.systems.dnd5e import contests
from rules.systems.dnd5e.basic_actions import chosen
from rules.systems.dnd5e.budget import IN_PLACE_OF_AN_ATTACK
from rules.systems.dnd5e.vocabulary import is_2024, proficiency
from rules.triggers import CommandEnded

rule = Rule()

WRIGGLING = ("athletics", "acrobatics")
ENEMY = Input("target", "Target", "creature", aimed_at="enemies")
_SHOVE = Input("choice", "Shove", "choice", {"prone": "To the ground", "away": "Away"}, default="prone")


def grapple_dc(grappler: Creature) -> int:
    return 8 + grappler.sheet.abilities.get("str", 0) + proficiency(grappler)


def _overpower(game: Game, actor: Creature, target: Creature, label: str, condition: str | None) -> bool:
    reach.extend(game, actor, target)
    reach.extend(game, target, actor)
    outcome = [EffectSpec(condition=condition)] if condition else []
    if not is_2024(game):
        won = contests.contest(game, actor, ["athletics"], target, WRIGGLING, label)
        for spec in outcome if won else ():
            inflict(game, target, spec, actor)
        return won
    ability = max(("str", "dex"), key=lambda each: printed_save(target, each).amount)
    threat = Threat(name=label, source=actor.id, ability=ability, dc=grapple_dc(actor))
    threat.results = {"failure": as_outcomes(outcome), "critical_failure": as_outcomes(outcome)}
    _, degree = roll_against(game, threat, target)
    resisting.conclude(game, threat, target, degree, None)
    return not succeeded(degree)


def _grapple(game: Game, actor: Creature, command: Act) -> Result:
    return {"success": _overpower(game, actor, command.aimed_at(game), "Grapple", "grappled")}


def _shove(game: Game, actor: Creature, command: Act) -> Result:
    target, away = command.aimed_at(game), chosen(command, _SHOVE) == "away"
    if (won := _overpower(game, actor, target, "Shove", None if away else "prone")) and away:
        reach.part(game, actor, target)
        game.trigger(Moved(target, 5, "forced", (actor,)))
    return {"success": won}


def grapple_on(game: Game, creature: Creature, grappler: str | None = None) -> Effect:
    for effect in effects_with(game, creature, "grappled"):
        if grappler in (None, effect.source) or not effect.source:
            return effect
    raise Refusal(unless_grappled(game, creature) or f"Someone else is grappling {creature}.")


def listed_dc(game: Game, grapple: Effect) -> int | None:
    if printed := escape_dc(grapple):
        return printed
    listed, grappler = save_behind(grapple), game.creatures.get(grapple.source or "")
    return listed[1] if listed else grapple_dc(grappler) if grappler and is_2024(game) else None


def unless_grappled(game: Game, creature: Creature) -> str | None:
    return None if has(game, creature, "grappled") else f"{creature} is not grappled."


def _escape(game: Game, actor: Creature, command: Act) -> Result:
    grapple = grapple_on(game, actor, command.target)
    dc, grappler = (
        listed_dc(game, grapple) if command.dc is None else command.dc,
        game.creatures.get(grapple.source or ""),
    )
    if dc is not None:
        free = contests.check(game, actor, WRIGGLING, "Escape", dc).total >= dc
    elif grappler:
        free = contests.contest(game, actor, WRIGGLING, grappler, ["athletics"], "Escape")
    else:
        raise Malformed("Give the grapple’s DC.")
    if free:
        active_effects.end(game, actor, grapple)
    return {"success": free}


def _odds(game: Game, creature: Creature) -> list[Forecast]:
    return [] if is_2024(game) else contests.contest_odds(game, creature, ["athletics"], WRIGGLING)


@rule.supplies(NAMED_ACTIONS)
def wrestling(game: Game, creature: Creature) -> Iterator[NamedAction]:
    how = f"A DC {grapple_dc(creature)} Strength or Dexterity save" if is_2024(game) else "A contest of Athletics"
    text, tags, rolls = f"{how}, in place of one attack.", frozenset({IN_PLACE_OF_AN_ATTACK}), not is_2024(game)
    yield NamedAction(
        "grapple", "Grapple", "action", text, _grapple, tags=tags, inputs=[ENEMY], rolls=rolls, odds=_odds
    )
    yield NamedAction(
        "shove", "Shove", "action", text, _shove, tags=tags, inputs=[ENEMY, _SHOVE], rolls=rolls, odds=_odds
    )
    yield NamedAction(
        "escape",
        "Escape",
        "action",
        "Athletics or Acrobatics, to end a grapple.",
        _escape,
        unless_grappled,
        inputs=[Input("dc", "DC, if it lists one", "number", required=False)],
        rolls=True,
        panel="more-actions" if unless_grappled(game, creature) else "actions",
    )


@rule.on(Moved)
def out_of_reach(game: Game, mover: Creature, move: Moved) -> None:
    for victim, grapple in broken_holds(game, move, "grappled"):
        active_effects.end(game, victim, grapple)


@rule.watches(CommandEnded)
def the_grappler_lets_go(game: Game, trigger: CommandEnded) -> None:
    for victim in game.creatures.values():
        for effect in effects_with(game, victim, "grappled"):
            grappler = game.creatures.get(effect.source or "")
            if effect.source and (not grappler or not grappler.alive or has(game, grappler, "incapacitated")):
                active_effects.end(game, victim, effect)
