"""The base rules that a house rule can replace."""

from typing import Any

from rules.core.policies import amounts, costs, criticals, dying, judging, rerolls, rests, secret_rolls, turns
from rules.policy import Policy

_ALL: tuple[Policy[Any], ...] = (
    criticals.CRITICAL_DAMAGE,
    amounts.DAMAGE_DICE,
    amounts.HEALING_DICE,
    amounts.TEMP_HP_ADD_UP,
    dying.AT_ZERO,
    dying.FAILURES_KEPT,
    judging.ATTACKS,
    judging.SAVES,
    judging.CHECKS,
    rerolls.REROLL,
    costs.ACTION_COST,
    rests.LENGTH,
    rests.HIT_POINTS,
    rests.RESERVES,
    rests.SPELL_SLOTS,
    rests.POWERS,
    turns.TURN_ORDER,
    secret_rolls.AUDIENCE,
)
POLICIES = {policy.id: policy for policy in _ALL}
