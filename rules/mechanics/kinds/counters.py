"""Counters, as ordinary resources."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Literal

from rules.block import Mechanic
from rules.core.damage.dealing import SOAKS
from rules.core.damage.health import HEALED_INSTEAD
from rules.core.damage.vitals import COUNTS, Count
from rules.fields import Bonus, Name
from rules.game import Game
from rules.mechanics import carried
from rules.mechanics.formulas import HowMuch
from rules.mechanics.house_rule import HouseRule, by_options
from rules.mechanics.language import Key, Requirements, unmet
from rules.mechanics.occasion import Occasion
from rules.mechanics.reentry import unless_under_way
from rules.resource import Resource
from rules.rule import RESOURCES, SET_ASIDE
from rules.state import Creature
from rules.triggers import EncounterEnded, ResourceChanged, Rested


@dataclass(frozen=True)
class Tracked(Resource):
    """It stores the value itself, so that editing the rule's start does not move what has been counted."""

    def of(self, game: Game, creature: Creature) -> int:
        return self.within_bounds(game, creature, self._store(game, creature).get(self.id, self.start(game, creature)))

    def set(self, game: Game, creature: Creature, value: int, reason: str, *, always_record: bool = False) -> None:
        before, value = self.of(game, creature), self.within_bounds(game, creature, value)
        store = self._store(game, creature)
        if self.id not in store and before:
            self.record(game, creature, before, before, "To begin with")
        store[self.id] = value
        if value != before or always_record:
            self.record(game, creature, value - before, value, reason)
        if value != before:
            game.trigger(ResourceChanged(creature, self.id, value - before, value))


class Counter(Mechanic):
    """Its start and maximum cannot name another counter."""

    kind = "counter"
    sentence = (
        "{label}[, {kept},][ {seen},] starts at {start}[, runs from {minimum} to {maximum}][, and {returns}]"
        "[. {soaks}][. {healed}][. It is kept only if {only_if}]"
    )
    choices = {
        "kept": {"each": "kept by each creature", "shared": "shared by the party"},
        "seen": {"open": "open to the players", "gm": "seen only by the GM"},
        "soaks": {False: "Damage leaves it alone", True: "Damage comes off it, after temporary hit points"},
        "healed": {False: "Healing leaves it alone", True: "Healing goes to it, in place of hit points"},
        "maximum": {None: "no limit"},
        "returns": {
            "encounter": "returns after an encounter or a rest",
            "short_rest": "returns with any rest",
            "long_rest": "returns with a long rest",
        },
    }
    uses = ("counters",)

    key: Key
    label: Name
    kept: Literal["each", "shared"] = "each"
    seen: Literal["open", "gm"] = "open"
    start: HowMuch = 0
    minimum: Bonus = 0
    maximum: HowMuch | None = None
    returns: Literal["encounter", "short_rest", "long_rest"] | None = None
    soaks: bool = False
    healed: bool = False
    only_if: Requirements = []

    def resource(self, rule: HouseRule | None = None) -> Resource:
        return (Tracked if rule else Resource)(
            rule.public_name(self.key) if rule else self.key,
            self.label,
            start=partial(self._measure, rule, self.start),
            maximum=None if self.maximum is None else partial(self._measure, rule, self.maximum),
            minimum=self.minimum,
            shared=self.kept == "shared",
            gm_only=self.seen == "gm",
            short=self.label.replace("hit points", "HP") if self.healed else "",
            urgent=self.healed,
        )

    def _measure(self, rule: HouseRule | None, how_much: int | str, game: Game, creature: Creature) -> int:
        if isinstance(how_much, int):
            return how_much
        if rule and self.kept == "shared":
            return by_options(how_much, rule.table_options(game))
        return unless_under_way("counter", partial(Occasion(self.label, creature, rule=rule).number, game, how_much), 0)

    def refill(self, resource: Resource, game: Game, creature: Creature, happening: Rested | EncounterEnded) -> None:
        if not isinstance(happening, Rested):
            if self.returns == "encounter":
                resource.refill(game, creature, "The encounter ended")
        elif self.returns and (happening.long or self.returns != "long_rest"):
            resource.refill(game, creature, game.system.rest_name(happening.long))

    def install(self, rule: HouseRule) -> None:
        rule.counters[self.key] = resource = rule.keeps(self.resource(rule))
        for happening in (Rested, EncounterEnded) if self.returns else ():
            rule.on(happening)(partial(self.refill, resource))
        if self.only_if:
            rule.supplies(SET_ASIDE)(lambda game, who: [] if self.is_kept(game, rule.occasion(who)) else [resource.id])

        def pools(game: Game, creature: Creature) -> list[Resource]:
            return [resource] if self.is_kept(game, rule.occasion(creature)) else []

        if self.soaks:
            rule.supplies(SOAKS)(pools)
            rule.supplies(COUNTS)(lambda game, who: [Count.kept_in(resource)])
        if self.healed:
            rule.supplies(HEALED_INSTEAD)(pools)

    def is_kept(self, game: Game, occasion: Occasion) -> bool:
        return not self.only_if or unless_under_way("kept", lambda: not unmet(game, occasion, self.only_if), True)


def _counters(game: Game, creature: Creature) -> list[Counter]:
    """Of two with one key, the later stands."""
    found = (each.mechanic for each in carried.carried(game, creature, "counters"))
    latest = {each.key: each for each in found if isinstance(each, Counter)}
    return [
        each
        for each in latest.values()
        if not each.only_if or each.is_kept(game, Occasion(each.label, creature, (creature,)))
    ]


@carried.rule.supplies(SOAKS)
def carried_soaks(game: Game, creature: Creature) -> Iterator[Resource]:
    return (counter.resource() for counter in _counters(game, creature) if counter.soaks)


@carried.rule.supplies(HEALED_INSTEAD)
def carried_healed(game: Game, creature: Creature) -> Iterator[Resource]:
    return (counter.resource() for counter in _counters(game, creature) if counter.healed)


@carried.rule.supplies(COUNTS)
def what_a_fix_puts_back(game: Game, creature: Creature) -> Iterator[Count]:
    return map(Count.kept_in, carried_soaks(game, creature))


@carried.rule.supplies(RESOURCES)
def carried_counters(game: Game, creature: Creature) -> Iterator[Resource]:
    return (counter.resource() for counter in _counters(game, creature))


def refill(game: Game, creature: Creature, happening: Rested | EncounterEnded) -> None:
    for counter in _counters(game, creature):
        counter.refill(counter.resource(), game, creature, happening)


carried.rule.on(Rested)(refill)
carried.rule.on(EncounterEnded)(refill)
