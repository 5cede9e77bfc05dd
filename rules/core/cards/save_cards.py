"""Buttons that force a saving throw that no card describes."""

from collections.abc import Iterator

from rules.core.saves import own_saves, saving_throws
from rules.core.turns import actions
from rules.core.turns.acts import action_panel
from rules.game import Game
from rules.offers import Input, Offer, Panel
from rules.rule import PANELS, Rule
from rules.state import Creature
from rules.triggers import Activity

rule = Rule()

SAVE_RULES = (saving_throws.rule, own_saves.rule, rule)
"""A game with forced saves lists these."""

_TARGETS = Input("targets", "Targets", "creatures", aimed_at="enemies")
_ASK = Input("ask", "Players roll their own", "check", default=True, required=False)


def asking(creature: Creature) -> list[Input]:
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


def _condition(game: Game) -> Input:
    harmful = {each.id: each.label for each in game.system.conditions.values() if not each.helpful}
    return Input("condition", "On a failure", "choice", harmful, required=False)


@rule.supplies(PANELS)
def any_other_save(game: Game, creature: Creature) -> Iterator[Panel]:
    costs = {kind.id: kind.label for kind in actions.turn_actions(game)} | {"free": "Free"}
    inputs = [*_described(game), Input("cost", "Action", "choice", costs, default=game.system.main_action)]
    refusal = actions.hindrance(game, Activity(creature, "Force a save", "free"))
    command = {"type": "saving_throw", "actor": creature.id}
    yield action_panel(Offer("Force a save", command, inputs + asking(creature), refusal=refusal))


@rule.gm_offers
def call_for_a_save(game: Game) -> Iterator[Offer]:
    yield Offer("Call for a saving throw", {"type": "saving_throw"}, [*_described(game), _ASK])
