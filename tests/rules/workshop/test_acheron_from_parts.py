"""The workshop is strong enough for a published rule: both are played on the same dice."""

from random import Random

import pytest

from rules.optional.power_recharge.reward import WORDS
from tests.rules.table import Table
from tests.rules.workshop.building import adopt, change, counter, when

POWERS = [{"name": "Blow", "usage": "encounter"}, {"name": "Smite", "usage": "daily"}]
GAIN = change("gain", 1, "points")
ENCOUNTER_POWER = {"kind": "power", "usage": "encounter"}
SURGE = {"kind": "prompt", "text": "You may spend a healing surge."}
ACHERON = {
    "counters": [counter("points")],
    "options": [counter("encounter_dc", default=15), counter("surge_dc", default=20), counter("daily_dc", default=25)],
    "triggers": [
        when("session_starts", GAIN),
        when("encounter_ends", GAIN),
        when("long_rest", change("set", 1, "points")),
    ],
    "buttons": [
        counter("roll", counter="points", table="rewards", per_extra=5),
        counter("deed", pressed_by="gm", outcomes=[GAIN]),
    ],
    "tables": [
        counter(
            "rewards",
            rows=[
                {"at_least": "@encounter_dc", "text": "An encounter power", "outcomes": [ENCOUNTER_POWER]},
                {
                    "at_least": "@surge_dc",
                    "text": "An encounter power and a healing surge",
                    "outcomes": [ENCOUNTER_POWER, SURGE],
                },
                {"at_least": "@daily_dc", "text": "A daily power", "outcomes": [{"kind": "power", "usage": "daily"}]},
            ],
        )
    ],
}


@pytest.mark.parametrize("options", [{}, {"encounter_dc": 12, "surge_dc": 22}])
def test_earning_resetting_and_rolling_agree(options):
    random, built_in, rebuilt = Random(7), Table("dnd4e"), Table("dnd4e")
    rule = adopt(rebuilt, ACHERON)
    rebuilt.rule("x-rule", **options)
    built_in.rule("power-recharge", **options)
    (a,) = {table.character("A", powers=POWERS) for table in (built_in, rebuilt)}
    rewards = set()

    def both(command, **fields):
        for table in (built_in, rebuilt):
            table.do(command, **fields)

    for _ in range(40):
        both("start_session")
        both("start_encounter")
        both("end_encounter")
        if random.random() < 0.3:
            both("rest", kind=random.choice(["short", "long"]))
        built_in.do("award_recharge_point", target=a)
        rebuilt.do("x-rule:deed", actor=a)
        for power in POWERS:
            both("use_power", actor=a, power=power["name"], overrule=True)
        roll = {
            "actor": a,
            "points": random.randint(1, min(4, built_in.has(a, "recharge_points"))),
            "dice": [random.randint(1, 20)],
        }
        theirs, ours = built_in.do("recharge", **roll), rebuilt.do("x-rule:roll", **roll)
        assert (ours["total"], ours["result"].lower()) == (theirs["total"], WORDS[theirs["reward"]])
        rewards.add(theirs["reward"])
        if theirs["reward"] != "none":
            built_in.answer("recharge-reward", power="Smite" if theirs["reward"] == "daily" else "Blow")
        assert rebuilt[a]["powers"] == built_in[a]["powers"]
        assert rebuilt.has(a, "x-rule:points") == built_in.has(a, "recharge_points")
        both("end_session")

    assert rewards == set(WORDS)
    original = built_in.rulebook.optional_rule("power-recharge")
    (their_odds,), (our_odds,) = (each.odds(each.read_options(options)) for each in (original, rule))
    assert our_odds.ways["Roll, 1 point"] == their_odds.ways["1 point"]
