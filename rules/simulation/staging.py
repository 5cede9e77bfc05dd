"""The table as every run finds it: the party and its foes, before initiative is rolled."""

from collections.abc import Collection
from random import Random

from rules.dice import Dice
from rules.errors import Refusal
from rules.game import Game
from rules.rulebook import Rulebook
from rules.simulation.plan import Plan
from rules.simulation.pretend import PretendTable
from rules.state import Document
from rules.triggers import CommandEnded, SessionStarted


def stage(plan: Plan, rulebook: Rulebook) -> Document:
    """A fight that is running is ended first, so the party has its wounds and none of its foes."""
    table = PretendTable(plan.table, rulebook, Dice(Random(plan.seed)))
    if table.game.table.encounter:
        table.insist({"type": "end_encounter"})
    in_session = bool(table.game.table.session)
    if plan.rested:
        _rest(table)
    else:
        adopted = {name for name, setting in plan.settings.items() if setting.adopted and in_session}
        table = _with_session_grants(table, {name for name in rulebook.settings if name not in adopted})
    if not any(each.state == "up" for each in table.game.party):
        raise Refusal("Nobody in the party is on their feet. Add characters, or play it out rested.")
    table.insist({"type": "start_encounter"})
    # Both series must give a foe the same id, whatever their rules have rolled so far.
    for place, foe in enumerate(plan.foes):
        table.dice.random.seed(f"foe {place}")
        table.insist(foe.model_dump(mode="json", by_alias=True, exclude_defaults=True) | {"type": foe.type})
    return table.document


def _rest(table: PretendTable) -> None:
    absent = table.game.table.absent
    for character in [each.id for each in table.game.party if each.damage or each.state != "up"]:
        table.insist({"type": "heal", "target": character, "amount": 100_000})
    if table.game.party:
        table.insist({"type": "rest", "kind": "long"})
    if table.game.table.session:
        table.insist({"type": "end_session"})
    table.insist({"type": "start_session", "absent": absent})


def _with_session_grants(table: PretendTable, rule_ids: Collection[str]) -> PretendTable:
    """House rules that have not seen this session start give what they would have. Else they would show nothing."""
    game = Game(table.document, table.rulebook, dice=table.dice)
    game.trigger(SessionStarted(tuple(game.party)), only_for=rule_ids)
    game.trigger(CommandEnded())
    return PretendTable(game.table.document(), table.rulebook, table.dice)
