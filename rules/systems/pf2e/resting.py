"""Time between fights: Treat Wounds, a pause, and the night's rest."""

from collections.abc import Iterator
from dataclasses import replace

from rules.command import Result
from rules.core.cards import powers
from rules.core.damage import health
from rules.core.damage.dealing import Harm, deal
from rules.core.degrees import succeeded
from rules.core.effects import active_effects
from rules.core.effects.conditions import tagged
from rules.core.effects.durations import ROUNDS_IN_A_MINUTE
from rules.core.rolls import dice_term
from rules.core.turns.acts import HEALING, NAMED_ACTIONS, Act, NamedAction, offer
from rules.dice import Formula
from rules.effect import SimpleEffect
from rules.errors import Malformed, Refusal
from rules.game import Game
from rules.numbers import Quantity
from rules.offers import Input, Panel
from rules.rule import PANELS, Rule
from rules.state import Creature
from rules.systems.pf2e.checks import judged, skill_check
from rules.systems.pf2e.values import lower
from rules.triggers import Rested, TimePassed

EXTRA_HEALING = {15: 0, 20: 10, 30: 30, 40: 50}

rule = Rule()


def _treat_wounds(game: Game, actor: Creature, command: Act) -> Result:
    patient, dc = command.aimed_at(game), command.dc or 15
    if dc not in EXTRA_HEALING:
        raise Malformed("Treat Wounds is against DC 15, 20, 30 or 40.")
    if not patient.alive:
        raise Refusal(f"{patient} is dead.")
    game.forbid(f"{patient} was treated less than an hour ago." if tagged(game, patient, "treated") else None)
    roll = skill_check(game, actor, "medicine")
    degree = judged(game, actor, f"Treat Wounds on {patient}", roll, dc)
    if succeeded(degree):
        dice = Formula(((4 if degree == "critical_success" else 2, 8),), EXTRA_HEALING[dc])
        about = Quantity("healing", actor, other=patient, tags=frozenset({"treat-wounds"}))
        term = dice_term(game, dice if command.healing is None else Formula((), command.healing), about=about)
        if command.healing is None:
            game.tell("rolled", f"Rolled {term.label}: {term.amount}.", patient, total=term.amount)
        health.heal(game, patient, int(term.amount), "Treated wounds")
        active_effects.end_condition(game, patient, "wounded")
    elif degree == "critical_failure":
        deal(game, patient, [Harm(game.dice.die(8))], source=actor, reason="Treat Wounds")
    treated = SimpleEffect(
        name="Wounds treated", rounds=60 * ROUNDS_IN_A_MINUTE, note="Cannot be treated again for an hour"
    )
    active_effects.give(game, patient, treated, tags=("treated",), quietly=True)
    return {"total": roll.total, "degree": degree, "success": succeeded(degree)}


def _no_time(game: Game, creature: Creature) -> str | None:
    return "Treat Wounds takes 10 minutes, so it cannot be done in an encounter." if game.table.encounter else None


_AIMS = {str(dc): f"DC {dc}: {Formula(((2, 8),), extra)}" for dc, extra in EXTRA_HEALING.items()}
_TREAT_WOUNDS = NamedAction(
    "treat-wounds",
    "Treat Wounds",
    "free",
    "A Medicine check, in ten minutes that the GM passes on the clock. A success heals and ends wounded.",
    _treat_wounds,
    _no_time,
    inputs=(
        Input("target", "Patient", "creature", aimed_at="allies"),
        Input("dc", "Aim", "choice", _AIMS, "15"),
        HEALING,
    ),
    rolls=True,
    panel="rest",
)


@rule.supplies(NAMED_ACTIONS)
def treat_wounds(game: Game, creature: Creature) -> Iterator[NamedAction]:
    yield _TREAT_WOUNDS


@rule.supplies(PANELS)
def resting_panel(game: Game, creature: Creature) -> Iterator[Panel]:
    if not game.table.encounter:
        yield Panel("rest", "Resting", [replace(offer(game, creature, _TREAT_WOUNDS), note=_TREAT_WOUNDS.text)])


@rule.on(TimePassed)
def a_pause(game: Game, creature: Creature, passed: TimePassed) -> None:
    """The game has no short rest. Ten minutes stand in for one, and at full hit points they end wounded."""
    if passed.minutes < 10:
        return
    for effect in [each for each in creature.effects if each.until == "short_rest"]:
        active_effects.end(game, creature, effect)
    for power in powers.spent_powers(creature, lambda power: power.usage != "daily"):
        powers.set_uses(game, creature, power, power.uses, "Time passed")
    _end_wounded_if_whole(game, creature)


def _end_wounded_if_whole(game: Game, creature: Creature) -> None:
    if health.hp(game, creature) == health.max_hp(game, creature):
        active_effects.end_condition(game, creature, "wounded")


@rule.on(Rested)
def a_nights_rest(game: Game, creature: Creature, rest: Rested) -> None:
    before = health.hp(game, creature)
    lower(game, creature, "drained")
    health.set_hp(game, creature, before)
    lower(game, creature, "doomed")
    active_effects.end_condition(game, creature, "fatigued")
    for effect in [each for each in creature.effects if each.ongoing]:
        active_effects.end(game, creature, effect)
    creature.temp_hp = 0
    if before < health.max_hp(game, creature):
        amount = max(1, creature.sheet.abilities.get("con", 0)) * max(1, int(creature.sheet.level))
        health.heal_by_rest(game, rest, amount, "A night’s rest")
    _end_wounded_if_whole(game, creature)
