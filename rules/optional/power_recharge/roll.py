"""The recharge roll, the Recharge Action, and their panel."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated, Literal

from pydantic import Field

from rules.command import ActorCommand, Result
from rules.core import prompts
from rules.core.effects import active_effects, durations
from rules.core.effects.conditions import tagged
from rules.core.rolls import roll_d20
from rules.core.turns import actions
from rules.core.words import plural
from rules.effect import Modifier, SimpleEffect
from rules.errors import Refusal
from rules.fields import AnyCase, Whole
from rules.game import Game
from rules.numbers import Quantity, Term
from rules.offers import Chance, Forecast, Input, OddsTable, Offer, Panel, odds_record
from rules.optional.power_recharge import points, reward
from rules.optional.power_recharge.declaration import STEP, Options, rule
from rules.optional.power_recharge.heroic_moments import BONUS, moments
from rules.rule import PANELS
from rules.state import Creature
from rules.systems.dnd4e.action_limits import TURN_ACTIONS
from rules.triggers import Activity

TABLE = "Recharge roll"
POINTS_FOR_A_BOOST = 3
MOST_ON_THE_STEPPER = 12
BOOSTS = {
    "attack": SimpleEffect(
        name="Recharge boost", modifiers=[Modifier(to="attack", amount=1)], once=True, until="encounter_end"
    ),
    "defenses": SimpleEffect(
        name="Recharge guard", modifiers=[Modifier(to="defenses", amount=1)], until="target_turn_end"
    ),
}


class Recharge(ActorCommand):
    """Spends recharge points on a roll. A reward opens a `recharge-reward` prompt."""

    type: Literal["recharge"] = "recharge"
    points: Annotated[int, Field(ge=1, le=1000), Whole] = 1
    take_10: bool = Field(False, description="The Recharge Action: it costs the whole turn's actions.")
    boost: Annotated[Literal["attack", "defenses"], AnyCase] = Field("attack", description="For 3 or more points.")


def _bonuses(game: Game, character: Creature, spent: int) -> list[Term]:
    bonuses = {f"{spent} points": STEP * (spent - 1), "Heroic bonus": BONUS.of(game, character)}
    return [Term(label, amount) for label, amount in bonuses.items() if amount]


def _cannot_roll(game: Game, character: Creature) -> str | None:
    if not character.alive:
        return f"{character} is dead."
    if prompts.open_prompts(game, reward.REWARD, character):
        return f"{character} must claim or dismiss the last reward first."
    return points.too_few(game, character)


def _cannot_take_ten(game: Game, character: Creature) -> str | None:
    if not game.is_turn_of(character):
        return f"Taking 10 needs {character}’s own turn."
    if unable := actions.hindrance(game, Activity(character, "Recharge Action", "standard")):
        return unable
    if not all(actions.left(game, character, kind) for kind in TURN_ACTIONS):
        return "Taking 10 needs the standard, move and minor action, all unspent."
    return None


@rule.handles(Recharge)
def recharge(game: Game, command: Recharge) -> Result:
    character, spent = game.creature(command.actor), command.points
    if not character.alive:
        raise Refusal(f"{character} is dead.")
    game.forbid(_cannot_roll(game, character))
    if command.take_10:
        game.forbid(_cannot_take_ten(game, character))
        for kind in TURN_ACTIONS:
            actions.spend(game, Activity(character, "Recharge Action", kind))
    points.spend(game, character, spent, "Recharge roll")
    bonuses = _bonuses(game, character, spent)
    roll = roll_d20(game, Quantity("recharge", character), *bonuses, take=10 if command.take_10 else None)
    for moment in moments(game, character):
        active_effects.end(game, character, moment, quietly=True)

    options, faces = rule.options_for(game, character), range(10, 11) if command.take_10 else range(1, 21)
    rows = reward.rows_reached(options, roll.total)
    won = rows[-1] if rows else "none"
    how = "takes 10 for" if command.take_10 else "rolls"
    game.tell(
        "recharge_roll",
        f"{character} spends {plural(spent, 'recharge point')} and {how} {roll.total}: {reward.WORDS[won]}.",
        character,
        numbers=[roll.explained("Recharge roll")],
        total=roll.total,
        reward=won,
        points=spent,
        bonus=sum(int(term.amount) for term in bonuses),
        natural=roll.natural,
        **odds_record(TABLE, reward.WORDS[won].capitalize(), _chances(options, game.sum(bonuses).total, faces)),
    )
    if rows:
        reward.offer_reward(game, character, rows)
    if spent >= POINTS_FOR_A_BOOST:
        _boost(game, character, command.boost)
    return {"total": roll.total, "reward": won}


def _boost(game: Game, character: Creature, choice: str) -> None:
    tag = f"recharge-boost:{choice}"
    for earlier in tagged(game, character, tag):
        active_effects.end(game, character, earlier, quietly=True)
    active_effects.give(game, character, BOOSTS[choice], rule=rule, tags=(tag,))


def _chances(options: Options, bonus: int, faces: range = range(1, 21)) -> list[Chance]:
    """Of each reward being the best that the roll reaches."""
    best = [(reward.rows_reached(options, face + bonus) or ["none"])[-1] for face in faces]
    return [Chance(words.capitalize(), Fraction(best.count(row), len(best))) for row, words in reward.WORDS.items()]


def _odds(options: Options) -> list[OddsTable]:
    ways = {plural(spent, "point"): _chances(options, STEP * (spent - 1)) for spent in range(1, 5)}
    return [OddsTable(TABLE, ways)]


rule.odds = _odds


def _forecast(game: Game, character: Creature, spent: int, faces: range) -> Forecast:
    options, bonus = rule.options_for(game, character), game.sum(_bonuses(game, character, spent)).total
    needs = {"Encounter power": options.encounter_dc, "And a surge": options.surge_dc, "Daily power": options.daily_dc}
    chances = [
        Chance(label, Fraction(sum(face + bonus >= needed for face in faces), len(faces)))
        for label, needed in needs.items()
    ]
    warning = "" if chances[0].probability else f"This cannot succeed: it makes {faces[-1] + bonus} at best."
    return Forecast(chances, when=str(spent), warning=warning)


def _offer(game: Game, character: Creature, *, take_10: bool) -> Offer:
    most = min(max(1, points.POINTS.of(game, character)), MOST_ON_THE_STEPPER)
    inputs = [Input("points", "Points to spend", "count", default=1, minimum=1, maximum=most)]
    if most >= POINTS_FOR_A_BOOST:
        boosts = {"attack": "+1 to the next attack", "defenses": "+1 to all defenses"}
        inputs.append(Input("boost", f"With {POINTS_FOR_A_BOOST} or more", "choice", boosts, default="attack"))
    faces = range(10, 11) if take_10 else range(1, 21)
    return Offer(
        "Take 10" if take_10 else "Roll",
        {"type": "recharge", "actor": character.id, "take_10": take_10},
        inputs,
        note="Costs your standard, move and minor action." if take_10 else "It costs no action.",
        refusal=_cannot_roll(game, character) or (_cannot_take_ten(game, character) if take_10 else None),
        rolls=not take_10,
        odds=[_forecast(game, character, spent, faces) for spent in range(1, most + 1)],
        odds_by="points",
    )


@rule.supplies(PANELS)
def panel(game: Game, character: Creature) -> Iterator[Panel]:
    lapses = [durations.wording(game, moment) for moment in moments(game, character)]
    notes = [f"Heroic bonus +{STEP * lapses.count(when)}, until the {when}." for when in dict.fromkeys(lapses)]
    offers = [_offer(game, character, take_10=False), _offer(game, character, take_10=True)]
    yield Panel(rule.id, "Power recharge", offers, notes, resources=[points.POINTS.id, BONUS.id])
