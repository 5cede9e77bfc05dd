from rules import GM, ONLOOKER
from tests.rules.table import Table
from tests.rules.workshop.building import adopt, change, counter, when

OMENS = {"key": "omens", "label": "Omens", "rows": [{"at_least": 11, "text": "Ill"}]}


def test_a_player_gets_no_odds_that_depend_on_a_secret_counter():
    t = Table("dnd5e")
    button = {"key": "peek", "label": "Peek", "table": "omens", "bonus": "@doom"}
    adopt(t, {"counters": [counter("doom", seen="gm", start=4)], "tables": [OMENS], "buttons": [button]})
    ann = t.character("Ann")
    assert [chance.percent for chance in t.offer(ann, "Peek").odds[0].chances] == [30, 70]
    assert t.offer(ann, "Peek", by=ann).odds == []


def test_a_trigger_that_does_open_things_too_loses_only_its_secret_outcome():
    hurt = when("bloodied", change("gain", 1, "doom"), change("gain", "@step", "grit"))
    parts = {"counters": [counter("doom", seen="gm", maximum="@step"), counter("grit")], "triggers": [hurt]}
    rule = adopt(Table("dnd5e"), parts | {"options": [{"key": "step", "label": "Step"}]})
    assert "gains 1 Doom" in GM.read(rule.description)
    assert "Doom" not in ONLOOKER.read(rule.description)
    assert "is bloodied:\n    - The creature gains their Step Grit" in ONLOOKER.read(rule.description)
    assert rule.secret_options == frozenset()
