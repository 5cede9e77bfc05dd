"""Healing surges, second wind, and what a rest restores."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from pydantic import Field

from rules.command import Result, TargetedCommand
from rules.core.cards import powers
from rules.core.damage import health
from rules.core.effects import active_effects
from rules.core.policies import rests
from rules.core.rolls import dice_term
from rules.core.turns.acts import NAMED_ACTIONS, Act, NamedAction, action_panel
from rules.dice import Formula
from rules.effect import Modifier, SimpleEffect
from rules.errors import Malformed, NotYours
from rules.fields import DiceText, Id, Name, Whole
from rules.game import Game
from rules.mechanics.kinds.standing import modifiable
from rules.numbers import Quantity, Term
from rules.offers import Input, Offer, Panel
from rules.resource import Resource
from rules.rule import PANELS, Rule
from rules.state import Creature
from rules.systems.dnd4e.classes import tier
from rules.triggers import Rested

SURGE_VALUE = modifiable("surge_value", "surge value", "dnd4e")

rule = Rule()


def _surges_a_day(game: Game, creature: Creature) -> int:
    return creature.sheet.surges or (0 if creature.is_character else tier(creature.sheet.level))


def _once(game: Game, creature: Creature) -> int:
    return 1


SURGES = rule.keeps(
    Resource("surges", "Healing surges", _surges_a_day, _surges_a_day, quiet_for_foes=True, short="Surges")
)
SECOND_WIND = rule.keeps(
    Resource("second_wind", "Second wind", _once, _once, held_by=lambda each: each.is_character, short="Wind")
)


class SpendSurge(TargetedCommand):
    """The target spends its own healing surges, as in a rest or for a healer's power."""

    type: Literal["spend_surge"] = "spend_surge"
    count: Annotated[int, Field(ge=1, le=50), Whole] = 1
    extra: DiceText | None = Field(None, description="Healing on top of the surge value, such as `1d6+4`.")
    actor: Id | None = None
    power: Name | None = Field(None, description="The actor's power that allows it, which is spent.")

    def authorize(self, game: Game) -> None:
        if self.actor:
            game.controlled(self.actor)
        if not all(map(game.sender.knows_numbers_of, self.affected(game))):
            raise NotYours("Only the GM can spend a foe’s surges.")


def surge_value(game: Game, creature: Creature) -> int:
    usual = Term("Usual", health.max_hp(game, creature) // 4 + creature.sheet.surge_bonus, "base")
    return max(0, game.number(Quantity(SURGE_VALUE, creature), usual).total)


def cannot_surge(game: Game, creature: Creature) -> str | None:
    if not creature.alive:
        return f"{creature} is dead."
    return None if SURGES.of(game, creature) or creature.state != "up" else f"{creature} has no healing surges left."


def spend_surge(game: Game, creature: Creature, reason: str, extra: int = 0) -> int:
    """With none left, a dying creature still gets to 1 hit point."""
    game.forbid(cannot_surge(game, creature))
    if not SURGES.of(game, creature) and creature.state != "up":
        return health.heal(game, creature, 1, f"{reason}, with no surge left")
    SURGES.change(game, creature, -1, reason)
    return health.heal(game, creature, surge_value(game, creature) + extra, reason)


@rule.handles(SpendSurge)
def spend_surges(game: Game, command: SpendSurge) -> Result:
    reason = "Healing surge"
    if command.power:
        if not command.actor:
            raise Malformed("Say whose power that is.")
        power = powers.find_power(healer := game.creature(command.actor), command.power)
        powers.spend_power(game, healer, power)
        powers.tell_used(game, healer, power)
    extra = 0
    if command.extra:
        rolled = dice_term(game, Formula.parse(command.extra))
        extra = max(0, int(rolled.amount))
        game.tell("rolled", f"Extra healing, {rolled.label}: {extra}.", total=extra)
    results: dict[str, dict[str, Any]] = {}
    for target in command.affected(game):
        healed = sum(spend_surge(game, target, reason, extra if n == 0 else 0) for n in range(command.count))
        results[target.id] = {"healed": healed}
    return command.gather(results)


def no_second_wind(game: Game, creature: Creature) -> str | None:
    if not SECOND_WIND.of(game, creature):
        return f"{creature} has had their second wind since the last rest."
    return cannot_surge(game, creature)


def use_second_wind(game: Game, creature: Creature) -> None:
    SECOND_WIND.change(game, creature, -1, "Used")
    spend_surge(game, creature, "Second wind")


def _second_wind(game: Game, creature: Creature, command: Act) -> None:
    use_second_wind(game, creature)
    guard = SimpleEffect(name="Second wind", modifiers=[Modifier(to="defenses", amount=2)], until="target_turn_start")
    active_effects.give(game, creature, guard, quietly=True)


@rule.supplies(NAMED_ACTIONS)
def second_wind(game: Game, creature: Creature) -> Iterator[NamedAction]:
    if creature.is_character:
        cost = "minor" if "dwarf" in creature.sheet.ancestry.lower() else "standard"
        text = f"Spend a surge for {surge_value(game, creature)} hit points, and +2 to all defenses for a round."
        yield NamedAction("second-wind", "Second wind", cost, text, _second_wind, no_second_wind, panel="actions")


def _healer_inputs() -> list[Input]:
    return [
        Input("target", "Who spends it", "creature", aimed_at="allies"),
        Input("extra", "Extra healing", "dice", required=False),
    ]


@rule.supplies(PANELS)
def surge_offers(game: Game, creature: Creature) -> Iterator[Panel]:
    own = Offer(
        "Spend a surge",
        {"type": "spend_surge", "target": creature.id},
        note=f"{surge_value(game, creature)} hit points, in a rest or when a power allows it.",
        refusal=cannot_surge(game, creature),
    )
    yield action_panel(own) if game.table.encounter else Panel("rest", "Resting", [own])
    yield action_panel(Offer("Let an ally spend a surge", {"type": "spend_surge"}, _healer_inputs()))


@rule.on(Rested)
def recover(game: Game, creature: Creature, rest: Rested) -> None:
    name = game.system.rest_name(rest.long)
    creature.temp_hp = 0
    SECOND_WIND.refill(game, creature, name)
    rests.restore(game, rests.RESERVES, rest, SURGES, usually=rest.long)
    health.heal_by_rest(game, rest, health.max_hp(game, creature) if rest.long else 0, name, quietly=rest.long)
    if rest.long:
        active_effects.end_condition(game, creature, "prone", quietly=True)
