"""The actions that roll a skill or a save, and apply what comes of it."""

from collections.abc import Iterator
from dataclasses import replace

from rules.command import Result
from rules.core.attacks.defenses import defense
from rules.core.damage.dealing import Harm, deal
from rules.core.degrees import Degree, succeeded
from rules.core.effects import active_effects
from rules.core.effects.active_effects import inflict
from rules.core.effects.conditions import effects_with, escape_dc, has, tagged
from rules.core.effects.durations import IMMUNITY
from rules.core.rolls import Roll, roll_d20
from rules.core.saves.threats import save_behind
from rules.core.space.movement import SQUARE, Moved
from rules.core.turns import actions
from rules.core.turns.acts import LANGUAGE, NAMED_ACTIONS, Act, NamedAction
from rules.effect import Effect, EffectSpec, SimpleEffect
from rules.errors import Malformed, Refusal
from rules.game import Game
from rules.mechanics.weapons import traits_of
from rules.memory import Tally
from rules.numbers import Quantity, Term
from rules.offers import Input
from rules.rule import Rule
from rules.state import Creature
from rules.systems.pf2e import dying
from rules.systems.pf2e.checks import judged, skill_bonus, skill_check
from rules.systems.pf2e.holds import GRAPPLE, let_go
from rules.systems.pf2e.susceptibility import is_immune
from rules.systems.pf2e.values import lower

HOLDS = ("grabbed", "restrained", "immobilized")
PINNED = Tally("failed_to_escape", "own_turn")

rule = Rule()


def _against(game: Game, actor: Creature, command: Act, skill: str, save: str, *tags: str) -> tuple[Creature, Degree]:
    target = command.aimed_at(game)
    dc = command.dc or defense(game, target, save, actor).total
    name = (command.action or "").capitalize()
    return target, judged(game, actor, name, skill_check(game, actor, skill, *tags), dc, target)


def _result(degree: Degree) -> Result:
    return {"degree": degree, "success": succeeded(degree)}


def _trip(game: Game, actor: Creature, command: Act) -> Result:
    target, degree = _against(game, actor, command, "athletics", "reflex", "attack")
    if degree != "failure":
        inflict(game, target if succeeded(degree) else actor, EffectSpec(condition="prone"), actor)
    if degree == "critical_success":
        deal(game, target, [Harm(game.dice.die(6), frozenset({"bludgeoning"}))], source=actor, reason="Trip")
    return _result(degree)


def _grapple(game: Game, actor: Creature, command: Act) -> Result:
    target, degree = _against(game, actor, command, "athletics", "fortitude", "attack")
    let_go(game, actor, target, quietly=succeeded(degree))
    if succeeded(degree):
        hold = "restrained" if degree == "critical_success" else "grabbed"
        inflict(game, target, EffectSpec(condition=hold, until="source_turn_end"), actor, (GRAPPLE,))
    elif degree == "critical_failure":
        game.tell("critical_result", f"{target} may grab {actor} or knock them prone. That is not applied.", target)
    return _result(degree)


def _shove(game: Game, actor: Creature, command: Act) -> Result:
    target, degree = _against(game, actor, command, "athletics", "fortitude", "attack")
    if succeeded(degree):
        feet = SQUARE * (2 if degree == "critical_success" else 1)
        game.tell("moved", f"{target} is pushed {game.rulebook.distance(feet)}.", target, distance=feet, how="forced")
        game.trigger(Moved(target, feet, "forced", ()))
    elif degree == "critical_failure":
        inflict(game, actor, EffectSpec(condition="prone"), actor)
    return _result(degree)


def _demoralize(game: Game, actor: Creature, command: Act) -> Result:
    tag, target = f"demoralized-by:{actor.id}", command.aimed_at(game)
    game.forbid(f"{actor} has tried that on {target} too recently." if tagged(game, target, tag) else None)
    unmoved = is_immune(target, "auditory", "emotion", "fear", "mental")
    game.forbid(f"{target} is immune to Demoralize." if unmoved else None)
    if not command.shared_language:
        game.roll_terms.append(Term("No shared language", -4, type="circumstance"))
    _, degree = _against(game, actor, command, "intimidation", "will")
    if succeeded(degree):
        inflict(game, target, EffectSpec(condition="frightened", value=1 + (degree == "critical_success")), actor)
    active_effects.give(
        game, target, SimpleEffect(name="Immune to Demoralize", rounds=100), actor, tags=(tag, IMMUNITY), quietly=True
    )
    return _result(degree)


def _athletics_dc(game: Game, creature: Creature) -> int:
    printed = Term("Athletics DC", 10 + skill_bonus(creature, "athletics"), "base")
    return game.number(Quantity("check", creature, "athletics"), printed).total


def _struggle(game: Game, actor: Creature) -> Roll:
    """With the best of Athletics, Acrobatics and an unarmed attack."""
    skill = max("athletics", "acrobatics", key=lambda each: skill_bonus(actor, each))
    unarmed = [(p.attack.bonus, p.name) for p in actor.sheet.powers if p.attack and "unarmed" in traits_of(p)]
    if unarmed and (best := max(unarmed))[0] > skill_bonus(actor, skill):
        check = Quantity("check", actor, "athletics", tags=frozenset({"attack", *game.command.situation}))
        return roll_d20(game, check, Term(best[1], best[0], "base"))
    return skill_check(game, actor, skill, "attack")


def _escape(game: Game, actor: Creature, command: Act) -> Result:
    holds = [effect for name in HOLDS for effect in effects_with(game, actor, name)]
    holder = game.creatures.get(holds[0].source or "") if holds and command.dc is None else None
    by_hand = holder and not save_behind(holds[0]) and not escape_dc(holds[0])
    dc = _athletics_dc(game, holder) if holder and by_hand else _listed_dc(command, holds)
    degree = judged(game, actor, "Escape", _struggle(game, actor), dc, holder)
    PINNED.add(actor, degree == "critical_failure" and actions.is_counting(game, actor))
    for effect in holds if succeeded(degree) else ():
        if effect.source == holds[0].source:
            for name in effect.conditions.keys() & HOLDS:
                active_effects.drop_condition(game, actor, effect, name)
    return _result(degree)


def _retch(game: Game, actor: Creature, command: Act) -> Result:
    bonus = Term("Fortitude", actor.sheet.saves.get("fortitude", 0), "base")
    dc = _listed_dc(command, effects_with(game, actor, "sickened"))
    roll = roll_d20(game, Quantity("save", actor, "fortitude"), bonus)
    if succeeded(degree := judged(game, actor, "Retch", roll, dc)):
        lower(game, actor, "sickened", 1 + (degree == "critical_success"))
    return _result(degree)


def _first_aid(game: Game, actor: Creature, command: Act) -> Result:
    patient = command.aimed_at(game)
    if not (value := dying.dying_value(patient)):
        raise Refusal(f"{patient} is not dying.")
    degree = judged(game, actor, "First Aid", skill_check(game, actor, "medicine"), 15 + value, patient)
    if degree != "failure":
        dying.set_dying(game, patient, 0 if succeeded(degree) else value + 1)
    return _result(degree)


def _listed_dc(command: Act, effects: list[Effect]) -> int:
    """The one that is given, or else that of the save which let the effect in."""
    if command.dc is not None:
        return command.dc
    if effects and (printed := escape_dc(effects[0])):
        return printed
    if not effects or not (save := save_behind(effects[0])):
        raise Malformed("Give the DC to roll against.")
    return save[1]


def _cannot_escape(game: Game, creature: Creature) -> str | None:
    if PINNED.of(creature):
        return f"{creature} failed critically, and cannot try again until their next turn."
    return None if has(game, creature, *HOLDS) else f"Nothing holds {creature}."


def _not_sickened(game: Game, creature: Creature) -> str | None:
    return None if has(game, creature, "sickened") else f"{creature} is not sickened."


_FOE = (Input("target", "Target", "creature", aimed_at="enemies"),)
_MANEUVER = frozenset({"attack", "maneuver"})
_ACTIONS = (
    NamedAction("trip", "Trip", "action", "Athletics against Reflex DC.", _trip, tags=_MANEUVER, inputs=_FOE),
    NamedAction(
        "grapple", "Grapple", "action", "Athletics against Fortitude DC.", _grapple, tags=_MANEUVER, inputs=_FOE
    ),
    NamedAction("shove", "Shove", "action", "Athletics against Fortitude DC.", _shove, tags=_MANEUVER, inputs=_FOE),
    NamedAction(
        "demoralize", "Demoralize", "action", "Intimidation against Will DC.", _demoralize, inputs=(*_FOE, LANGUAGE)
    ),
    NamedAction(
        "escape",
        "Escape",
        "action",
        "Athletics, Acrobatics or an unarmed attack against the holder’s Athletics DC, or one that you give.",
        _escape,
        _cannot_escape,
        tags=_MANEUVER,
        inputs=(Input("dc", "DC", "number", required=False),),
    ),
    NamedAction(
        "retch",
        "Retch",
        "action",
        "A Fortitude save to lower sickened.",
        _retch,
        _not_sickened,
        inputs=(Input("dc", "DC, if it came with no save", "number", required=False),),
    ),
    NamedAction(
        "first-aid",
        "First Aid",
        "action",
        "Medicine against 15 plus dying, to stabilise.",
        _first_aid,
        count=2,
        tags=frozenset({"manipulate"}),
        inputs=(Input("target", "Patient", "creature", aimed_at="allies"),),
    ),
)


@rule.supplies(NAMED_ACTIONS)
def skill_actions(game: Game, creature: Creature) -> Iterator[NamedAction]:
    for action in _ACTIONS:
        needed_now = action.why_not is not None and not action.why_not(game, creature)
        yield replace(action, rolls=True, panel="actions" if needed_now else "more-actions")
