"""Buttons that force saving throws, with the odds of each degree."""

import re
from collections.abc import Iterator, Sequence

from rules.core.cards.attack_cards import forecast_targets
from rules.core.saves import own_saves, saving_throws
from rules.core.saves.saving_throws import SavingThrow, threat_of
from rules.core.turns import actions
from rules.core.turns.acts import action_panel
from rules.core.words import damage_in_words
from rules.game import Game
from rules.offers import Forecast, Input, Offer, Panel
from rules.rule import PANELS, Rule
from rules.sheet import Power
from rules.state import Creature
from rules.triggers import Activity

rule = Rule()

SAVE_RULES = (saving_throws.rule, own_saves.rule, rule)
"""A game with forced saves lists these."""

_TARGETS = Input("targets", "Targets", "creatures", aimed_at="enemies")
_ON_A_FAILURE = re.compile(
    r"(?:saving throw,? or|save,? or|on a (?:failure|failed save),? (?:the target|a creature|it))"
    r" (?:be|become|fall|is|becomes|falls) (?:knocked |magically )?([a-z]+)"
)
_ASK = Input("ask", "Players roll their own", "check", default=True, required=False)


def power_offers(game: Game, creature: Creature, power: Power, more: Sequence[Input] = ()) -> Iterator[Offer]:
    """For `System.power_offers`."""
    if not power.save or power.save.ability not in game.system.saves:
        return
    threat = threat_of(game, creature, SavingThrow(target=creature.id), power)
    enemies = forecast_targets(game, creature)
    damage = damage_in_words(power.damage)
    stakes = f", {damage}{', half on a success' * threat.half_on_success}" if damage and not power.attack else ""
    # Beside an attack, the save is a rider on the hit, which has already been paid for and has dealt the damage.
    rider = (
        {"ability": threat.ability, "dc": power.save.dc, "keywords": threat.tags}
        if power.attack
        else {"power": power.name}
    )
    yield Offer(
        "Force the save",
        {"type": "saving_throw", "actor": creature.id, **rider},
        [_TARGETS, *(() if power.attack else more), _condition(game, _named_in(game, power)), *_asking(creature)],
        note=f"DC {threat.dc} {game.system.saves[threat.ability]}{stakes}",
        situations=own_saves.situations(game, creature),
        odds=[Forecast(known, when=each.id) for each in enemies if (known := own_saves.chances(game, threat, each))],
        odds_by="targets",
    )


def _asking(creature: Creature) -> list[Input]:
    return [] if creature.with_party else [_ASK]


def _described(game: Game) -> list[Input]:
    saves = dict(game.system.saves)
    types = {name: name.capitalize() for name in game.system.damage_types}
    return [
        _TARGETS,
        Input("ability", "Save", "choice", saves, default=next(iter(saves))),
        Input("dc", "DC", "number", default=13),
        Input("damage", "Damage", "dice", required=False),
        Input("damage_type", "Damage type", "choice", types, required=False),
        Input("on_success", "On a success", "choice", {"half": "Half damage", "none": "No damage"}, default="half"),
        _condition(game),
    ]


def _condition(game: Game, usual: str | None = None) -> Input:
    harmful = {each.id: each.label for each in game.system.conditions.values() if not each.helpful}
    return Input("condition", "On a failure", "choice", harmful, default=usual, required=False)


def _named_in(game: Game, power: Power) -> str | None:
    """The condition that the text plainly gives for a failure. The form shows it, so it can be changed."""
    named = {game.system.condition(word) for word in _ON_A_FAILURE.findall(f"{power.effect} {power.text}".lower())}
    known = [each for each in named if each and not each.helpful and not each.valued]
    return known[0].id if len(known) == 1 else None


@rule.supplies(PANELS)
def any_other_save(game: Game, creature: Creature) -> Iterator[Panel]:
    costs = {kind.id: kind.label for kind in actions.turn_actions(game)} | {"free": "Free"}
    inputs = [*_described(game), Input("cost", "Action", "choice", costs, default=game.system.main_action)]
    refusal = actions.hindrance(game, Activity(creature, "Force a save", "free"))
    command = {"type": "saving_throw", "actor": creature.id}
    yield action_panel(Offer("Force a save", command, inputs + _asking(creature), refusal=refusal))


@rule.gm_offers
def call_for_a_save(game: Game) -> Iterator[Offer]:
    yield Offer("Call for a saving throw", {"type": "saving_throw"}, [*_described(game), _ASK])
