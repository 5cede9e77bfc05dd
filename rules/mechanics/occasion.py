"""Why mechanics are running, and to whom and what their words refer."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Self, cast

from rules.core.effects.conditions import conditions
from rules.dice import MAX_AMOUNT, Formula
from rules.errors import Refusal
from rules.fields import Model
from rules.game import Game
from rules.mechanics import formulas, weapons
from rules.resource import Resource
from rules.secrecy import veil
from rules.state import Creature

if TYPE_CHECKING:
    from rules.mechanics.house_rule import HouseRule
    from rules.mechanics.play import Play


@dataclass(frozen=True, slots=True)
class Occasion:
    name: str = ""
    """Of the card, the feature, the effect or the rule."""
    me: Creature | None = None
    """Who plays the card, has the feature or made the effect. For a house rule, the one that it happened to."""
    them: tuple[Creature, ...] = ()
    """Whom it is about: a card's targets, or those that an event happened to."""
    targets: tuple[Creature, ...] = ()
    attacker: Creature | None = None
    tags: frozenset[str] = frozenset()
    """Keywords, situations, damage types and results."""
    values: Mapping[str, int] = field(default_factory=dict)
    """The named numbers that are no creature's, such as `slot` and `damage`."""
    effect_tags: tuple[str, ...] = ()
    """For the effects that it gives: the card's keywords, and the save that let them in."""
    effect: str | None = None
    """The id of the effect or zone that carries the mechanic."""
    rule: "HouseRule | None" = None
    cause: str = ""
    """For a ledger, where the name does not say enough."""
    play: "Play | None" = None
    """What the sender chose, while a card is being played."""

    @property
    def reason(self) -> str:
        return self.cause or self.name

    @property
    def title(self) -> str:
        """Its name for the log, which must not give away a hidden creature."""
        return veil(self.name, "something") if self.doer and self.doer.hidden else self.name

    @property
    def doer(self) -> Creature | None:
        """The creature that causes the outcomes. A house rule's trigger has none, whoever set it off."""
        return self.me if self.play or self.effect or not self.rule else None

    @property
    def key(self) -> str:
        """Tells this carrier's tallies and effects from another's."""
        return self.rule.id if self.rule else self.name.casefold()

    def about(self, creature: Creature) -> Self:
        targets = (creature,) if creature in self.targets else self.targets
        return replace(self, them=(creature,), targets=targets, me=self.me or creature)

    def after_roll(self, target: Creature, *tags: str, **values: int) -> Self:
        """For what follows a roll against one target."""
        known = {**self.values, **values}
        return replace(self, them=(target,), targets=(target,), tags=self.tags.union(tags), values=known)

    def of_roll(
        self, roller: Creature, other: Creature | None, tags: frozenset[str], natural: int | None, total: int
    ) -> Self:
        """Of a save, the roller is the target. Of any other d20 roll, the other creature is."""
        attacker, target = (other, roller) if "save" in tags else (roller, other)
        values = {**self.values, "natural": natural or 0, "total": total}
        targets = (target,) if target else ()
        return replace(self, them=(roller,), targets=targets, attacker=attacker, tags=tags, values=values)

    def formula(self, game: Game, how_much: int | str, recipient: Creature | None = None) -> Formula:
        """With its names filled in, and its dice still to roll."""
        if isinstance(how_much, int):
            return Formula(flat=how_much)
        try:
            formula = formulas.parse(how_much)(lambda whose, name: self._look_up(game, whose, name, recipient))
        except ValueError as error:
            raise Refusal(f"{self.name}: “{how_much}” cannot be used, because {error}.") from None
        return Formula(formula.groups, max(-MAX_AMOUNT, min(formula.flat, MAX_AMOUNT)))

    def number(self, game: Game, how_much: int | str, recipient: Creature | None = None) -> int:
        """For where nothing is rolled, such as a DC or a maximum. Dice count as their average."""
        return how_much if isinstance(how_much, int) else self.formula(game, how_much, recipient).average

    def resource(self, game: Game, key: str, creature: Creature) -> Resource | None:
        """The rule's own counter, or else any that the creature has."""
        if self.rule and key in self.rule.counters:
            return self.rule.counters[key]
        return next((each for each in game.resources(creature) if each.id == key), None)

    def _look_up(self, game: Game, whose: str, name: str, recipient: Creature | None) -> int:
        them = recipient or next(iter(self.them), None)
        target = them if them in self.targets else next(iter(self.targets), None)
        creature = {"": self.me or them, "their": them or self.me, "target": target}[whose]
        if name.startswith("@"):
            return self._counted(game, name[1:], creature) if creature else 0
        if of_weapon := formulas.NUMBERS[name].of_weapon:
            weapon = creature and weapons.weapon_behind(creature, self.tags)
            return of_weapon(creature, weapon) if creature and weapon else 0
        of = formulas.NUMBERS[name].of
        return self.values.get(name, 0) if not of else of(game, creature) if creature else 0

    def _counted(self, game: Game, key: str, creature: Creature) -> int:
        """The value of `@key`. A creature without the rule uses the counters and options of whoever set it off."""
        if (rule := self.rule) and (key in rule.counters or key in rule.options.model_fields):
            holder = creature if rule.applies(game, creature) else self.me or next(iter(self.them), creature)
            counter = rule.counters.get(key)
            return counter.of(game, holder) if counter else int(getattr(rule.options_for(game, holder), key))
        resource = self.resource(game, key, creature)
        return resource.of(game, creature) if resource else conditions(game, creature).get(key.replace("_", "-"), 0)


class StoredOccasion(Model):
    """An occasion that waits in a prompt. Whoever has left meanwhile is dropped from it."""

    name: str = ""
    me: str | None = None
    attacker: str | None = None
    tags: list[str] = []
    values: dict[str, int] = {}
    effect_tags: list[str] = []
    effect: str | None = None
    rule: str | None = None

    @classmethod
    def of(cls, occasion: Occasion) -> Self:
        return cls(
            name=occasion.name,
            me=occasion.me and occasion.me.id,
            attacker=occasion.attacker and occasion.attacker.id,
            tags=sorted(occasion.tags),
            values=dict(occasion.values),
            effect_tags=list(occasion.effect_tags),
            effect=occasion.effect,
            rule=occasion.rule and occasion.rule.id,
        )

    def restored(self, game: Game, creature: Creature) -> Occasion:
        return Occasion(
            self.name,
            game.creatures.get(self.me or ""),
            (creature,),
            (creature,),
            game.creatures.get(self.attacker or ""),
            frozenset(self.tags),
            self.values,
            tuple(self.effect_tags),
            self.effect,
            house_rule(game, self.rule),
        )


def house_rule(game: Game, rule_id: str | None) -> "HouseRule | None":
    """The optional rule with that id, if it is made of mechanics."""
    rule = game.rulebook.optional_rule(rule_id) if rule_id else None
    return cast("HouseRule", rule) if hasattr(rule, "mechanics") else None
