"""Extras: add-ons that a player ticks on a card."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal

from pydantic import Field

from rules.block import Mechanic
from rules.fields import Name
from rules.game import Game
from rules.mechanics import carried
from rules.mechanics.carried import Carried
from rules.mechanics.language import ActionName, Outcomes, Prices, Requirements, Tags, run, unmet
from rules.mechanics.occasion import Occasion
from rules.mechanics.outcomes.rolls import AddedDamage
from rules.mechanics.prices import OncePer
from rules.mechanics.sentences import in_words
from rules.sheet import DamageRoll
from rules.state import Creature
from rules.system import AttackOutcome


class Extra(Mechanic):
    """It takes effect, and is paid for, once. Damage with no type has the attack's, and follows the critical rule."""

    kind = "extra"
    sentence = (
        "[{name}: ]{when}[, if {only_if}][, spending {prices}][, the card takes {cost}][, add {damage}][, {then}]"
        "[; it does nothing if {wasted_if}]"
    )
    choices = {
        "when": {"hit": "on a hit", "miss": "on a miss", "attack": "hit or miss", "played": "as a card is played"}
    }
    uses = ("extras",)

    name: Name | None = None
    when: Literal["hit", "miss", "attack", "played"] = "hit"
    every_target: bool = Field(False, title="It counts, and is paid for, with each attack of the card")
    only_if: Requirements = []
    wasted_if: Requirements = []
    """Unlike `only_if`, this refuses nothing, so it gives away no immunity."""
    prices: Prices = []
    cost: ActionName | None = None
    """In place of the card's own action."""
    damage: Annotated[list[AddedDamage], Field(max_length=8)] = []
    then: Outcomes = []
    keywords: Tags = Field([], title="Keywords of its own saves and effects")
    optional: bool = Field(False, title="It has a drawback, so a card never ticks it by itself")

    def follows(self, outcome: AttackOutcome) -> bool:
        return self.when != ("hit" if outcome == "miss" else "miss")

    def is_wasted(self, game: Game, occasion: Occasion) -> bool:
        return bool(self.wasted_if) and not unmet(game, occasion, self.wasted_if)

    def added_damage(self, game: Game, occasion: Occasion, outcome: AttackOutcome) -> list[tuple[str, DamageRoll]]:
        parts = self.damage if outcome != "miss" or self.when == "miss" else []
        return [(occasion.name, p.worked_out(game, occasion)) for p in parts if not unmet(game, occasion, p.only_if)]

    @property
    def is_always_wanted(self) -> bool:
        """Nobody would leave it out, since it costs nothing that could serve later."""
        free = all(isinstance(each, OncePer) and each.span in ("turn", "own_turn", "round") for each in self.prices)
        return free and self.when != "played" and not self.optional


@dataclass
class Ticked:
    """An extra, on the card being played."""

    extra: Extra
    occasion: Occasion
    actor: Creature
    paid: bool = False
    _waiting: list[Creature] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.occasion.name

    def shortfall(self, game: Game) -> str | None:
        return next(filter(None, (each.shortfall(game, self.occasion, self.actor) for each in self.extra.prices)), None)

    def objection(self, game: Game) -> str | None:
        """Its requirements must hold against one of the targets."""
        lacking = [self.lacks(game, each) for each in self.occasion.them or (self.actor,)]
        return self.shortfall(game) or (lacking[0] if all(lacking) else None)

    def begin(self, game: Game) -> None:
        game.forbid(self.objection(game))
        if fitting := tuple(each for each in self.occasion.them if not self.lacks(game, each)):
            self.occasion = replace(self.occasion, them=fitting)
        if self.extra.when == "played":
            self._pay(game)
            run(game, self.occasion, self.extra.then)

    def attacked(self, game: Game, target: Creature, outcome: AttackOutcome) -> list[tuple[str, DamageRoll]]:
        extra, against = self.extra, self.occasion.about(target)
        if target not in self.occasion.them or extra.is_wasted(game, against):
            return []
        if extra.when != "played":
            if (self.paid and not extra.every_target) or not extra.follows(outcome):
                return []
            self._pay(game)
            self._waiting.append(target)
        return extra.added_damage(game, self.occasion.about(target), outcome)

    def finish(self, game: Game) -> None:
        while self._waiting:
            run(game, self.occasion.after_roll(self._waiting.pop()), self.extra.then)

    def lacks(self, game: Game, target: Creature) -> str | None:
        missing = unmet(game, self.occasion.about(target), self.extra.only_if)
        return f"{self.name} works only if {in_words(missing)}." if missing else None

    def _pay(self, game: Game) -> None:
        game.forbid(self.shortfall(game))
        game.tell("extra_used", f"{self.actor} adds {self.name}.", self.actor, extra=self.name)
        for price in self.extra.prices:
            values = {**self.occasion.values, **price.values(game, self.occasion, self.actor)}
            price.pay(game, self.occasion, self.actor)
            self.occasion = replace(self.occasion, values=values)
        self.paid = True


def extras_for(game: Game, actor: Creature, card: Occasion) -> Iterator[Ticked]:
    """All that the actor has, whether or not their requirements hold for this card. Two of one name count once."""
    by_name: dict[str, Carried] = {}
    for each in carried.carried(game, actor, "extras"):
        by_name.setdefault((getattr(each.mechanic, "name", None) or each.name).casefold(), each)
    for each in by_name.values():
        if isinstance(extra := each.mechanic, Extra):
            own = replace(each.occasion(game, actor), name=extra.name or each.name, attacker=actor, play=card.play)
            own = replace(own, effect_tags=(*own.effect_tags, *extra.keywords))
            yield Ticked(extra, replace(own, them=card.them, targets=card.targets, tags=card.tags), actor)
