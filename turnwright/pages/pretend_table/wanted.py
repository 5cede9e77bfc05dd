"""The events that a draft has a use for. The moves that bring them about are in view, and the rest are folded."""

from rules.block import Mechanic
from rules.core.attacks.attack_rolls import EXACT
from rules.mechanics.events import When
from rules.mechanics.kinds.after_rolls import AfterRoll
from rules.mechanics.kinds.cards import Card
from rules.mechanics.kinds.counters import Counter
from rules.mechanics.kinds.roll_tables import RollTable
from rules.mechanics.kinds.standing import SetPolicy, StandingModifier
from rules.mechanics.kinds.triggers import Triggered
from turnwright.pages.pretend_table.cast import FRIEND, HERO, Trial

ANY_ROLL = "standing"
"""Stands among a move's events if it shows what a modifier, a policy or the like does."""

_SHOWN_BY = {
    "healing_dice": "potion",
    "potion": "potion",
    "temp_hp": "temp_hp",
    "at_zero": "drops",
    "death_failures": "drops healed",
    "judging_saves": "saves",
    "reroll": "misses",
    "healing": "healed",
    "death": "drops",
    "dying": "drops",
    "spells_in_a_turn": "acts",
    "concentration": "damaged",
    EXACT: "exact",
}
"""By base rule, quantity or tag: the events whose moves show it, where no ordinary roll does."""
_ACTION_THAT_SHOWS = {"surge_value": "second-wind", "second_wind": "second-wind"}
_ACTION_THAT_SHOWS |= dict.fromkeys(("action_points_between_rests", "action_points_in_a_round"), "action-point")
_WATCHES: dict[str, set[str | None]] = {"ally": {FRIEND}, "party": {HERO, FRIEND}, "enemy": {None}, "foe": {None}}


def _named(trial: Trial) -> set[str]:
    """The base rules and quantities that it changes, and the tags and resources that it mentions."""
    policies = (each.policy for each in trial.blocks if isinstance(each, SetPolicy))
    quantities = (name for each in trial.blocks if isinstance(each, StandingModifier) for name in each.to)
    return {*policies, *quantities, *trial.words, *trial.resources}


def actions_about(trial: Trial) -> set[str]:
    """The ids and tags of the named actions that it has a use for. Attacks have moves of their own."""
    return {*trial.words, *(_ACTION_THAT_SHOWS[each] for each in _named(trial) & _ACTION_THAT_SHOWS.keys())} - {
        "attack"
    }


def events_about(trial: Trial, who: str | None) -> set[str]:
    """What an effect carries can happen to anyone."""
    found = set[str]()
    holders = {HERO, None} if trial.rule and trial.rule.suits == "everyone" else {HERO}
    watches = _WATCHES | {"holder": holders}
    for each in trial.blocks:
        if isinstance(each, Triggered):
            is_own = any(each is part for part in trial.parts)
            if each.when.kind == "defeated" or who in watches.get(each.who if is_own else "", {who}):
                found.add(each.when.kind)
        elif isinstance(each, AfterRoll):
            found |= {"hits", "misses", "natural_1", "saves"} if each.whose != "own" or who == HERO else set()
        elif isinstance(each, Mechanic) and not isinstance(each, Counter | RollTable | Card) and who in holders:
            found |= {ANY_ROLL, f"uses:{each.kind}"}
        elif not isinstance(each, When | Mechanic):
            found.add(f"uses:{each.kind}")
    for name in _named(trial) if who in holders else ():
        found.update(_SHOWN_BY.get(name, "").split())
    has_buttons = trial.rule and trial.rule.document.buttons and who == HERO
    return found | ({"attacks", "damaged"} if has_buttons else set())


def changes_rerolls(trial: Trial) -> bool:
    return any(isinstance(each, SetPolicy) and each.policy == "reroll" for each in trial.blocks)


def needs_a_session(trial: Trial) -> bool:
    """Hero points come at its start, and without one there is nothing to reroll with."""
    return changes_rerolls(trial) or "hero_points" in trial.resources
