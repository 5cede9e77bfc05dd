"""Paying for a stunt, and rolling it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import Field

from rules.command import ActorAtTargets, Result
from rules.core.attacks import attack_rolls
from rules.core.attacks.defenses import defense_label
from rules.core.attacks.strikes import ByHand, as_called
from rules.core.damage.dealing import Harm, deal
from rules.core.rolls import dice_term, with_dice_rolled
from rules.core.turns import actions
from rules.dice import Formula
from rules.fields import Whole
from rules.game import Game
from rules.mechanics.language import run
from rules.mechanics.occasion import Occasion
from rules.numbers import Quantity
from rules.optional.improvised_action.applying import applied_by
from rules.optional.improvised_action.attack_bonus import weapon_die
from rules.optional.improvised_action.declaration import rule
from rules.optional.improvised_action.drafts import use_up_draft
from rules.optional.improvised_action.history import HISTORY, record_use, repeat_warning
from rules.optional.improvised_action.stunt import Stunt, strike_of, work_out_stunt
from rules.optional.improvised_action.template import Template
from rules.state import Creature
from rules.systems.dnd4e.action_points import no_action_point, spend_action_point
from rules.triggers import Activity


class Improvise(ActorAtTargets, ByHand):
    """Spends an action point on a stunt, with an encounter attack power as its template."""

    type: Literal["improvise"] = "improvise"
    power: Template
    weapon_die: Annotated[int, Field(ge=2, le=20), Whole] | None = Field(None, description="The GM’s choice of [W].")

    def in_words(self, game: Game) -> str:
        stunt = work_out_stunt(game, game.creature(self.actor), self.power, self.weapon_die)
        attack = [f"{stunt.bonus.total:+} vs {defense_label(game, self.power.defense)}."] if self.power.defense else []
        lines = [
            f"{name.capitalize()}: {' '.join(line.text.split())}" for name, line in stunt.lines.items() if line.text
        ]
        return f"improvise {self.power.name} ({' '.join([*attack, *lines, *stunt.to_check]).rstrip('.')})"


def _barred(creature: Creature) -> str | None:
    return f"The GM has barred {creature} from improvising." if HISTORY.read(creature).barred else None


def _activity(game: Game, stunt: Stunt) -> Activity:
    """The point pays for a standard, move or minor action only on the character's own turn."""
    power, actor = stunt.power, stunt.actor
    kind = game.system.actions.get(power.cost)
    in_time = kind is not None and (kind.usable == "own_turn") == game.is_turn_of(actor)
    paid = in_time and rule.options_for(game, actor).point_buys_action
    return Activity(actor, power.name, "free" if paid else power.cost, tags=strike_of(game, stunt).tags | {"power"})


def refusal(game: Game, stunt: Stunt) -> str | None:
    reason = stunt.power.unfit or _barred(stunt.actor) or no_action_point(game, stunt.actor)
    return reason or actions.hindrance(game, _activity(game, stunt))


@rule.handles(Improvise)
def improvise(game: Game, command: Improvise) -> Result:
    actor, power, targets = game.creature(command.actor), command.power, command.affected(game)
    game.forbid(power.unfit or _barred(actor))
    if command.weapon_die not in (None, weapon_die(power)) and not game.sender.is_gm:
        game.forbid("Only the GM can name another weapon die.")
    stunt, warning = work_out_stunt(game, actor, power, command.weapon_die), repeat_warning(game, actor, power)
    spend_action_point(game, actor, f"Improvised {power.name}")
    actions.spend(game, _activity(game, stunt))
    record_use(game, actor, power)
    use_up_draft(actor, power)
    text = f"{actor} spends an action point to improvise {power.name}."
    game.tell("improvised", text, actor, power=power.name, recap=f"{actor} improvised {power.name}.")
    if warning:
        game.tell("improvised_again", warning, actor)
    results = _roll(game, stunt, targets, command)
    _tell_what_follows(game, stunt, {result["outcome"] for result in results.values()})
    card = {
        "attack_bonus": stunt.bonus.total,
        "damage": stunt.damage,
        "lines": {name: line.text for name, line in stunt.lines.items()},
        "to_check": stunt.to_check,
        "warning": warning,
    }
    return card | command.gather({target: card | result for target, result in results.items()})


def _roll(game: Game, stunt: Stunt, targets: list[Creature], by_hand: ByHand) -> dict[str, dict[str, Any]]:
    strike = as_called(game, strike_of(game, stunt), by_hand)
    applied, name = applied_by(game, stunt), stunt.power.name
    aimed, keywords = tuple(targets), tuple(stunt.power.keywords)
    occasion = Occasion(name, stunt.actor, aimed, aimed, effect_tags=keywords)
    follows = {"hit": applied.hit, "critical": [*applied.hit, *applied.critical], "miss": applied.miss}
    strike = replace(
        strike, occasion=occasion, results={at: [*follows[at], *then] for at, then in strike.results.items()}
    )
    results: dict[str, dict[str, Any]]
    if stunt.power.defense:
        results = attack_rolls.resolve(game, strike, targets)
    else:
        results = {target.id: {"total": None, "outcome": None, "dealt": 0} for target in targets}
    called = {target for target, own in by_hand.each.items() if own.damage_total is not None}
    missed = [target for target in targets if results[target.id]["outcome"] == "miss" and target.id not in called]
    for line, struck in (("miss", missed), ("effect", targets)):
        for target, harm in _harms(game, stunt, line, struck):
            results[target.id]["dealt"] += deal(game, target, [harm], source=stunt.actor)
    run(game, occasion, applied.effect)
    return results


def _harms(game: Game, stunt: Stunt, line: str, targets: list[Creature]) -> Iterator[tuple[Creature, Harm]]:
    """The damage that a miss or effect line opens with, rolled once for all."""
    tags = strike_of(game, stunt).tags | {line}
    for part in stunt.lines[line].damage if targets else ():
        rolled = dice_term(game, Formula.parse(part.dice))
        for target in (each for each in targets if each.alive):
            amount = with_dice_rolled(game, game.number(Quantity("damage", stunt.actor, "", target, tags), rolled))
            yield target, Harm(max(0, amount.total), frozenset(part.damage_types))


def _tell_what_follows(game: Game, stunt: Stunt, outcomes: set[str | None]) -> None:
    """Movement, and whatever was not read, is the table's to apply, so the log has the lines that came true."""
    happened = {"hit": bool(outcomes & {"hit", "critical"}), "miss": "miss" in outcomes, "effect": True}
    for name, line in stunt.lines.items():
        if happened[name] and line.text:
            game.tell("improvised_line", f"{name.capitalize()}: {' '.join(line.text.split())}", stunt.actor)
