"""Using and regaining the powers on a sheet."""

from collections.abc import Callable
from typing import Literal

from rules.command import ActorCommand
from rules.core.party import treasure
from rules.core.policies import rests
from rules.core.turns import actions
from rules.errors import Unknown
from rules.fields import Name, Word
from rules.game import Game
from rules.rule import Rule
from rules.sheet import Power
from rules.state import Creature
from rules.triggers import Activity, Bloodied, Rested

rule = Rule()


class UsePower(ActorCommand):
    """Spends a use of a power, and in an encounter its action."""

    type: Literal["use_power"] = "use_power"
    power: Name
    cost: Word | None = None


def find_power(creature: Creature, name: str) -> Power:
    if not (power := creature.sheet.power(name)):
        raise Unknown(f"{creature} has no power called “{name}”.")
    return power


def uses_left(creature: Creature, power: Power) -> int:
    return max(0, power.uses - creature.uses_spent.get(power.name, 0))


def set_uses(game: Game, creature: Creature, power: Power, uses: int, reason: str) -> None:
    uses = max(0, min(uses, power.uses))
    if change := uses - uses_left(creature, power):
        game.record(creature, f"power:{power.name}", change, uses, reason)
    creature.uses_spent[power.name] = power.uses - uses
    if uses == power.uses:
        del creature.uses_spent[power.name]


def regain_use(game: Game, creature: Creature, power: Power, reason: str) -> None:
    set_uses(game, creature, power, uses_left(creature, power) + 1, reason)
    game.tell(
        "power_regained", f"{creature} regains {power.name}.", creature, gm_only=not creature.is_open, power=power.name
    )


def spent_powers(creature: Creature, which: Callable[[Power], bool]) -> list[Power]:
    return [power for power in creature.sheet.powers if power.name in creature.uses_spent and which(power)]


def activity(game: Game, creature: Creature, power: Power, cost: str | None = None, *tags: str) -> Activity:
    kinds: tuple[str, ...] = ("attack", power.attack.kind) if power.attack and "attack" not in tags else ()
    kinds += ("spell",) if power.slot is not None else ()
    all_tags = frozenset({"power", power.usage, *kinds, *power.keywords, *tags})
    return Activity(creature, power.name, cost or power.cost or game.system.main_action, power.count, all_tags)


def lacks_its_item(creature: Creature, power: Power) -> bool:
    return power.uses_up is not None and not treasure.count_held(creature, power.uses_up)


def exhausted(creature: Creature, power: Power) -> str | None:
    if lacks_its_item(creature, power):
        return f"{creature} has no {power.uses_up}."
    return f"{power.name} is spent." if power.limited and not uses_left(creature, power) else None


def tell_used(game: Game, actor: Creature, power: Power) -> None:
    game.tell("power_used", f"{actor} uses {power.name}.", actor, power=power.name)


def spend_power(game: Game, creature: Creature, power: Power, cost: str | None = None, *tags: str) -> None:
    game.forbid(exhausted(creature, power))
    actions.spend(game, activity(game, creature, power, cost and actions.known_cost(game, cost), *tags))
    if power.limited:
        set_uses(game, creature, power, uses_left(creature, power) - 1, "Used")
    if power.uses_up and not lacks_its_item(creature, power):
        treasure.use_up(game, creature, power.uses_up)


@rule.handles(UsePower)
def use_power(game: Game, command: UsePower) -> None:
    actor = game.creature(command.actor)
    power = find_power(actor, command.power)
    spend_power(game, actor, power, command.cost)
    tell_used(game, actor, power)


def roll_recharges(game: Game, creature: Creature) -> None:
    for power in spent_powers(creature, lambda power: power.usage == "recharge"):
        if power.recharge:
            face = game.dice.die(6)
            verdict = "recharges" if face >= power.recharge else "does not recharge"
            text = f"{creature}’s {power.name} {verdict} (rolled {face}, needs {power.recharge})."
            game.tell("recharge_rolled", text, creature, gm_only=not creature.is_open, power=power.name, face=face)
            if face >= power.recharge:
                set_uses(game, creature, power, power.uses, "Recharged")


@rule.on(Bloodied)
def recharge_when_bloodied(game: Game, creature: Creature, bloodied: Bloodied) -> None:
    if bloodied.first_in_encounter and creature.alive:
        for power in spent_powers(creature, lambda power: "first bloodied" in power.recharge_when.lower()):
            regain_use(game, creature, power, "First bloodied")


@rule.on(Rested)
def regain_with_a_rest(game: Game, creature: Creature, rest: Rested) -> None:
    for power in spent_powers(creature, lambda power: True):
        usual = power.uses if rest.long or power.usage != "daily" else 0
        back = rests.regained(game, rests.POWERS, rest, power.uses, usual, power.usage)
        set_uses(game, creature, power, uses_left(creature, power) + back, game.system.rest_name(rest.long))
