"""The multiple attack penalty."""

from collections.abc import Iterator

from rules.core.attacks.attack_rolls import Attack
from rules.core.saves.saving_throws import is_spell
from rules.game import Game
from rules.mechanics.play_card import PlayCard, is_one_attack
from rules.memory import Tally
from rules.numbers import Quantity, Term
from rules.offers import Panel
from rules.rule import PANELS, Rule
from rules.sheet import Power
from rules.state import Creature
from rules.triggers import Activity, Attacked, CommandEnded

ATTACKS_MADE = Tally("attacks_made", "own_turn")
ATTACKING = Tally("attacking", "turn")
"""An attack is paid for before it is rolled, and must not count against itself."""
FIRING_READIED = Tally("firing_readied", "turn")
IN_TURN = "each attack counts"
"""The keyword of a card whose attacks each raise the penalty for the next."""
AS_TWO = "counts as two attacks"

rule = Rule()


def steps(game: Game, creature: Creature) -> int:
    if not game.is_turn_of(creature) and not FIRING_READIED.of(creature):
        return 0
    return min(ATTACKS_MADE.of(creature), 2)


def penalty(game: Game, creature: Creature, *, agile: bool) -> int:
    return steps(game, creature) * (-4 if agile else -5)


@rule.modifies("attack", "check")
def later_attacks(game: Game, quantity: Quantity) -> Iterator[Term]:
    is_attack = quantity.name == "attack" or "attack" in quantity.tags
    if is_attack and (amount := penalty(game, quantity.subject, agile="agile" in quantity.tags)):
        yield Term("Multiple attack penalty", amount)


def _one_target(power: Power | None, targets: list[Creature]) -> str | None:
    """A second target would escape both its action and the penalty."""
    plain = power and power.count == 1 and not (power.limited or is_spell(power) or "area" in power.keywords)
    return "A Strike has one target. Make another for the next." if plain and len(targets) > 1 else None


@rule.checks(Attack)
def one_target_for_a_strike(game: Game, command: Attack) -> str | None:
    return _one_target(game.creature(command.actor).sheet.power(command.power or ""), command.affected(game))


@rule.checks(PlayCard)
def one_target_for_its_card(game: Game, command: PlayCard) -> str | None:
    playable = command.playable(game)
    return _one_target(playable.power, command.affected(game)) if is_one_attack(playable) else None


@rule.on(Activity)
def note_the_attack(game: Game, creature: Creature, activity: Activity) -> None:
    if "readied" in activity.tags:
        FIRING_READIED.add(creature)
    elif "attack" in activity.tags and game.is_turn_of(creature):
        ATTACKING.add(creature, 0 if IN_TURN in activity.tags else 2 if AS_TWO in activity.tags else 1)


@rule.on(Attacked)
def count_it_at_once(game: Game, creature: Creature, attack: Attacked) -> None:
    if IN_TURN in attack.tags and game.is_turn_of(creature):
        ATTACKS_MADE.add(creature)


@rule.watches(CommandEnded)
def count_the_attack(game: Game, trigger: CommandEnded) -> None:
    for creature in game.combatants:
        if made := ATTACKING.of(creature):
            ATTACKING.add(creature, -made)
            ATTACKS_MADE.add(creature, made)


@rule.supplies(PANELS)
def reminder(game: Game, creature: Creature) -> Iterator[Panel]:
    if amount := penalty(game, creature, agile=False):
        note = f"Next attack: {amount}, or {penalty(game, creature, agile=True)} if agile."
        yield Panel("actions", "Actions", notes=[note])
