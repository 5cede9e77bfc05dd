import json

import pytest

import rules
from rules.workshop.checking import read_file, read_rule
from rules.workshop.recipes import recipes
from tests.rules.workshop.building import change, counter, document, when

DOOM = [counter("doom")]
RESET = change("set", 0, "doom")
AGAIN = {"at_least": 1, "text": "Again", "outcomes": [{"kind": "roll", "table": "fate"}]}
HURT_AGAIN = {"kind": "trigger", "when": "damaged", "then": ["damage"]}
TOO_MANY = {"kind": "trigger", "when": "drops", "then": [{"kind": "heal", "amount": "@dice * 1d6"}]}


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ({"title": " "}, "Name of the rule: This is needed."),
        ({"triggers": [when("drops", RESET)]}, "Part 1, outcome 1, counter: That counter is not in this rule."),
        ({"triggers": [when("drops", {"kind": "heal", "amount": "lots"})]}, "Part 1, outcome 1, amount: “lots” cannot"),
        ({"triggers": [when("drops", {"kind": "heal", "amount": "999d6"})]}, "at most 200 dice"),
        ({"triggers": [when("drops")]}, "Part 1: Add what happens then."),
        ({"counters": [counter("doom", start=5, maximum=3)]}, "Part 1, start: It starts above its maximum."),
        ({"counters": [counter("doom", maximum="@doom")]}, "Part 1, maximum: This cannot depend on a counter."),
        ({"counters": DOOM, "options": DOOM}, "Part 1, key: “doom” is already in use."),
        ({"options": [counter("copy")]}, "reserved"),
        ({"triggers": [when("drops", {"kind": "heal", "amount": "@gone"})]}, "That counter or option is not in"),
        ({"triggers": "none"}, "file is damaged"),
        ({"mechanics": [HURT_AGAIN]}, "Part 1: This would set itself off for ever: someone takes damage → someone"),
        ({"options": [counter("dice", highest=300)], "mechanics": [TOO_MANY]}, "Part 1, outcome 1, amount: With its"),
        ({"tables": [counter("fate", rows=[AGAIN])]}, "Part 1: Every row of Fate leads to another roll"),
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
    assert len(read_rule(document(counters=DOOM, triggers=[rise, once], tables=[fate])).mechanics) == 4


@pytest.mark.parametrize("data", [b"", b"[]", b"\xff\xfe", b"[" * 100_000, b" " * 700_000], ids=len)
def test_a_file_that_is_no_rule_is_refused(data):
    with pytest.raises(rules.Malformed, match=r"not a rule|at most"):
        read_file(data)


@pytest.mark.parametrize("recipe", recipes())
def test_a_rule_survives_its_file_and_a_byte_order_mark(recipe):
    assert read_file(json.dumps(recipes()[recipe].stored()).encode("utf-8-sig")) == recipes()[recipe]
