"""Turns a document's buttons into commands, and into the offers that send them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, Literal

from pydantic import Field, create_model
from pydantic.alias_generators import to_pascal

from rules.command import ActorCommand, Command, Result
from rules.core.effects.conditions import is_conscious
from rules.core.turns import actions
from rules.core.words import amount_of, plural
from rules.errors import Malformed, Refusal
from rules.fields import Count, Id
from rules.game import Game
from rules.mechanics.action_names import ACTIONS, action_kind, action_size
from rules.mechanics.language import run, unmet
from rules.mechanics.outcomes import tables
from rules.mechanics.outcomes.effects import GiveEffect
from rules.mechanics.outcomes.resources import Gain, change_resource
from rules.mechanics.prices import SPANS
from rules.mechanics.sentences import in_words
from rules.mechanics.targets import Target
from rules.memory import Tally
from rules.numbers import Term
from rules.offers import Input, Offer, Panel
from rules.resource import Resource
from rules.rule import PANELS
from rules.state import Creature
from rules.triggers import Activity
from rules.workshop.document import Button
from rules.workshop.rule import WorkshopRule
from rules.workshop.walking import named_by, parts_in

MOST_ON_THE_STEPPER = 12


class Press(ActorCommand):
    points: Count | None = Field(None, description="How many to spend. Default: the button's cost.")
    target: Id | None = None

    def affected(self, game: Game) -> list[Creature]:
        return [game.creature(self.target)] if self.target else []


class GmPress(Press):
    def authorize(self, game: Game) -> None:
        Command.authorize(self, game)


@dataclass(frozen=True)
class Pressable:
    rule: WorkshopRule
    button: Button

    @cached_property
    def needs_target(self) -> bool:
        reach = self.rule.document.within_reach(self.button.then, self.button.table)
        return self._asks_about_the_target or any(outcome.whom.kind == "target" for outcome in reach)

    @cached_property
    def _asks_about_the_target(self) -> bool:
        return any(isinstance(part, Target) for each in self.button.only_if for _, part in parts_in(each))

    @property
    def _has_a_secret_bonus(self) -> bool:
        """Its odds would give away a counter that only the GM sees."""
        named = (key for field, _, key in named_by(self.button) if field in ("bonus", "per_extra"))
        return any(key in self.rule.counters and self.rule.counters[key].gm_only for key in named)

    def press(self, game: Game, command: Press) -> Result:
        rule, button, actor = self.rule, self.button, game.creature(command.actor)
        if not actor.alive:
            raise Refusal(f"{actor} is dead.")
        if self.needs_target and not command.target:
            raise Malformed("Choose a target first.")
        cost = self._cost(game, actor)
        spent = cost if command.points is None else command.points
        if spent < cost or (spent > cost and (button.per_extra is None or not button.counter)):
            raise Refusal(f"{button.label} costs {'' if button.per_extra is None else 'at least '}{cost}.")
        targets = tuple(command.affected(game))
        game.forbid(self._objection(game, actor, spent, targets))
        for activity in self._activities(game, actor):
            actions.spend(game, activity)
        if times := self._times():
            times.add(actor)
        private = button.pressed_by == "gm"
        game.tell("button_pressed", f"{actor}: {button.label}.", actor, gm_only=private, button=button.label)
        occasion = replace(rule.occasion(actor), targets=targets, values={"spent": spent}, cause=button.label)
        bonuses = self._bonuses(game, actor, spent)
        if counter := self._counter(game, actor):
            change_resource(game, occasion, counter, actor, counter.of(game, actor) - spent)
        for key in self._lacking(game, actor):
            text = f"{actor} has no {key.replace('_', ' ')} to change, so that part is not applied."
            game.tell("not_applied", text, actor, gm_only=private or not actor.is_open)
        result = None
        if button.table:
            result = tables.roll_on(game, occasion, actor, rule.document.tables[button.table], bonuses, by_hand=True)
        game.agenda.add(f"{rule.title}: {button.label}", partial(run, game, occasion, button.then))
        return result

    def offer(self, game: Game, actor: Creature) -> Offer:
        rule, button, cost = self.rule, self.button, self._cost(game, actor)
        counter, takes = self._counter(game, actor), ACTIONS | {"turn": "the whole turn"}
        price = [amount_of(cost, counter.label)] if counter else []
        price += [takes.get(button.takes, f"an action ({button.takes})")] if button.takes else []
        hindrances = (actions.hindrance(game, activity) for activity in self._activities(game, actor))
        dead = None if actor.alive else f"{actor} is dead."
        offer = Offer(
            button.label,
            {"type": rule.public_name(button.key), "actor": actor.id},
            [Input("target", "Target", "creature")] if self.needs_target else [],
            note=" ".join(filter(None, [f"Costs {' and '.join(price)}." if price else "", button.note])),
            refusal=dead or self._objection(game, actor, cost) or next(filter(None, hindrances), None),
        )
        most = (
            cost if button.per_extra is None else max(cost, min(self._spare(game, actor), cost + MOST_ON_THE_STEPPER))
        )
        if most > cost:
            stepper = Input("points", "Points to spend", "count", default=cost, minimum=cost, maximum=most)
            offer = replace(offer, inputs=[stepper, *offer.inputs], odds_by="points")
        if not button.table:
            return offer
        table = rule.document.tables[button.table]
        if self._has_a_secret_bonus and not game.sender.is_gm:
            return replace(offer, rolls=table.dice == "1d20")
        odds = [
            replace(forecast, when=str(spent) if most > cost else "")
            for spent in range(cost, most + 1)
            for forecast in tables.forecasts(game, rule.occasion(actor), table, self._bonuses(game, actor, spent))
        ]
        return replace(offer, rolls=table.dice == "1d20", odds=odds)

    def gm_offer(self) -> Offer:
        inputs = [Input("actor", "Who", "creature")]
        if self.needs_target:
            inputs.append(Input("target", "Target", "creature"))
        shared = [key for key, counter in self.rule.counters.items() if counter.shared]
        rewards = any(
            isinstance(each, Gain) and each.sign > 0 and each.resource not in shared for each in self.button.then
        )
        command = {"type": self.rule.public_name(self.button.key)}
        return Offer(self.button.label, command, inputs, self.button.note, deed=rewards and not self.needs_target)

    def _lacking(self, game: Game, actor: Creature) -> list[str]:
        """The resources that it would change for whoever presses it, and that they do not keep."""
        own = (each for each in self.button.then if isinstance(each, Gain) and each.whom.kind in ("them", "me"))
        kept = {each.resource: self.rule.occasion(actor).resource(game, each.resource, actor) for each in own}
        return [key for key, resource in kept.items() if not resource or resource.most(game, actor) == 0]

    def _cost(self, game: Game, actor: Creature) -> int:
        return max(0, self._figure(game, actor, self.button.cost)) if self.button.counter else 0

    def _figure(self, game: Game, actor: Creature, value: int | str, spent: int = 0) -> int:
        return replace(self.rule.occasion(actor), values={"spent": spent}).number(game, value)

    def _counter(self, game: Game, actor: Creature) -> Resource | None:
        return self.rule.occasion(actor).resource(game, self.button.counter, actor) if self.button.counter else None

    def _spare(self, game: Game, actor: Creature) -> int:
        counter = self._counter(game, actor)
        return counter.of(game, actor) - counter.minimum if counter else 0

    def _times(self) -> Tally | None:
        return self.button.once_per and Tally(f"{self.rule.id}:button:{self.button.key}", self.button.once_per)

    def _bonuses(self, game: Game, actor: Creature, spent: int) -> list[Term]:
        figure = partial(self._figure, game, actor, spent=spent)
        extra = (spent - self._cost(game, actor)) * figure(self.button.per_extra or 0)
        return [Term("Bonus", figure(self.button.bonus)), Term(plural(spent, "point"), extra)]

    def _activities(self, game: Game, actor: Creature) -> list[Activity]:
        takes, label = self.button.takes, self.button.label
        if takes == "turn":
            return [Activity(actor, label, kind.id, kind.budget) for kind in actions.turn_actions(game)]
        kind = takes and action_kind(game, takes)
        return [Activity(actor, label, kind, action_size(game, actor, kind))] if kind else []

    def _objection(self, game: Game, actor: Creature, spent: int, targets: tuple[Creature, ...] = ()) -> str | None:
        button, times, counter = self.button, self._times(), self._counter(game, actor)
        if button.pressed_by == "player" and not button.while_down and not is_conscious(game, actor):
            return f"{actor} is unconscious."
        occasion = replace(self.rule.occasion(actor), targets=targets)
        if (targets or not self._asks_about_the_target) and (missing := unmet(game, occasion, button.only_if)):
            return f"{button.label} works only if {in_words(missing, self.rule.labels)}."
        if button.counter and not counter:
            return f"{actor} has no {button.counter.replace('_', ' ')}."
        if counter and spent > self._spare(game, actor):
            return f"{'The party' if counter.shared else actor} has too little {counter.label}."
        if times and times.of(actor):
            return f"{button.label} works only once {SPANS[times.span]}."
        only = button.then[0] if len(button.then) == 1 and not button.table else None
        if isinstance(only, GiveEffect) and only.once and only.whom.kind == "them":
            held = only.given_before(game, self.rule.occasion(actor), actor)
            return f"{actor} has yet to use {only.name}." if held else None
        return None


def install(rule: WorkshopRule) -> None:
    pressables = [Pressable(rule, button) for button in rule.document.buttons]
    for each in pressables:
        button, name = each.button, rule.public_name(each.button.key)
        base, described = GmPress if button.pressed_by == "gm" else Press, f"{rule.title}: {button.label}."
        named: Any = Literal[name]
        fields: dict[str, Any] = {"type": (named, name)}
        rule.handles(create_model(to_pascal(button.key), __base__=base, __doc__=described, **fields))(each.press)

    @rule.supplies(PANELS)
    def panel(game: Game, creature: Creature) -> Iterator[Panel]:
        is_gm = game.sender.is_gm
        offers = [each.offer(game, creature) for each in pressables if each.button.pressed_by == "player"]
        counters = [counter.id for counter in rule.counters.values() if is_gm or not counter.gm_only]
        if offers or counters:
            yield Panel(rule.id, rule.title, offers, resources=counters)

    @rule.gm_offers
    def for_the_gm(game: Game) -> Iterator[Offer]:
        return (each.gm_offer() for each in pressables if each.button.pressed_by == "gm")
