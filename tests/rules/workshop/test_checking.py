import json

import pytest

import rules
from rules.workshop.checking import read_file, read_rule
from rules.workshop.recipes import recipes
from tests.rules.workshop.building import change, counter, document, when

DOOM = [counter("doom")]
RESET = change("set", 0, "doom")
AGAIN = {"at_least": 1, "text": "Again", "outcomes": [{"kind": "roll", "table": "fate"}]}


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ({"title": " "}, "Name of the rule: This is needed."),
        ({"triggers": [when("drops", RESET)]}, "Trigger 1, outcome 1, counter: That counter is not in this rule."),
        ({"triggers": [when("drops", {"kind": "heal", "amount": "lots"})]}, "Trigger 1, outcome 1, amount: “lots” is"),
        ({"triggers": [when("drops", {"kind": "heal", "amount": "99d6"})]}, "at most 6 dice"),
        ({"triggers": [when("drops")]}, "Trigger 1: Add what happens then."),
        ({"counters": [counter("doom", start=5, maximum=3)]}, "Counter 1, start: It starts above its maximum."),
        ({"counters": [counter("doom", maximum="@doom")]}, "Counter 1, maximum: This must be a number or an option."),
        ({"counters": DOOM, "options": DOOM}, "Option 1, key: “doom” is already in use."),
        ({"options": [counter("copy")]}, "reserved"),
        ({"modifiers": [{"amount": "1d4"}]}, "Modifier 1, amount: Dice cannot be used here."),
        ({"tables": [counter("fate", rows=[AGAIN])]}, "Table 1: Every row of Fate leads to another roll"),
        ({"counters": [counter("doom", seen="gm")], "buttons": [counter("peek", counter="doom")]}, "Players cannot"),
        ({"version": 99}, "newer version"),
    ],
)
def test_the_wrong_part_is_named(parts, message):
    with pytest.raises(rules.Malformed) as raised:
        read_rule(document(**parts))
    assert message in raised.value.message


def test_a_loop_of_triggers_is_caught_when_saving():
    rise = when("counter_rises", RESET, counter="doom", reaches=3)
    fall = when("counter_falls", change("gain", 3, "doom"), counter="doom", reaches=0)
    with pytest.raises(rules.Malformed, match="Doom rises to 3 → Doom falls to 0 → Doom rises to 3"):
        read_rule(document(counters=DOOM, triggers=[rise, fall]))


def test_what_only_looks_like_a_loop_is_allowed():
    rise = when("counter_rises", RESET, counter="doom", reaches=3)
    once = when("counter_falls", change("gain", 3, "doom"), counter="doom", reaches=0, first_in="turn")
    fate = counter("fate", rows=[AGAIN, {"at_least": 3, "text": "Enough"}])
    assert len(read_rule(document(counters=DOOM, triggers=[rise, once], tables=[fate])).triggers) == 2


@pytest.mark.parametrize("data", [b"", b"[]", b"\xff\xfe", b"[" * 100_000, b" " * 400_000], ids=len)
def test_a_file_that_is_no_rule_is_refused(data):
    with pytest.raises(rules.Malformed, match=r"not a rule|at most"):
        read_file(data)


@pytest.mark.parametrize("recipe", recipes())
def test_a_rule_survives_its_file_and_a_byte_order_mark(recipe):
    assert read_file(json.dumps(recipes()[recipe].stored()).encode("utf-8-sig")) == recipes()[recipe]
