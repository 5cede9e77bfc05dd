import pytest

SPELLS = [{"name": "Mend", "keywords": ["focus"], "slot": 1}, {"name": "Spark", "slot": 1, "count": 2}]


def test_a_night_heals_by_level_and_eases_conditions(t):
    a = t.character("A", level=3, abilities={"con": 2})
    for condition in ("doomed", "drained", "fatigued", "wounded"):
        t.do("add_effect", target=a, condition=condition, value=2)
    t.do("damage", target=a, amount=20)
    t.refused("rest", kind="short")
    t.do("rest", kind="long")
    assert (t[a]["hp"], t[a]["max_hp"]) == (14 + 6, 37)
    assert t[a]["conditions"] == {"doomed": 1, "drained": 1, "wounded": 2}


@pytest.mark.parametrize(
    ("dc", "dice", "hp", "wounded"),
    [(15, [5, 3, 4], 17, None), (20, [10, 3, 4], 27, None), (15, [15, 1, 2, 3, 4], 20, None), (30, [9, 6], 4, 1)],
)
def test_treat_wounds(t, dc, dice, hp, wounded):
    a, medic = t.character("A"), t.character("Medic", skills={"medicine": 10})
    t.do("damage", target=a, amount=30)
    t.do("add_effect", target=a, condition="wounded")
    t.do("act", actor=medic, action="treat-wounds", target=a, dc=dc, dice=dice)
    assert (t[a]["hp"], t[a]["conditions"].get("wounded")) == (hp, wounded)


def test_a_patient_must_wait_an_hour(t):
    a = t.character("A")
    treat = {"actor": a, "action": "treat-wounds", "target": a, "dice": [10]}
    t.do("act", **treat)
    t.do("pass_time", minutes=50)
    t.refused("act", **treat)
    t.do("pass_time")
    assert t.do("act", **treat)["degree"] == "failure"


def test_ten_minutes_at_full_hit_points_ends_wounded(t):
    a, b = t.character("A"), t.character("B")
    t.do("add_effect", targets=[a, b], condition="wounded")
    t.do("damage", target=b, amount=1)
    t.do("pass_time")
    assert (t[a]["conditions"], t[b]["conditions"]) == ({}, {"wounded": 1})


def test_spells_take_slots_or_focus_and_the_morning_brings_both_back(t):
    a = t.character("A", powers=SPELLS, spell_slots={"1": 1})
    for spell, after in (("Mend", (0, 1)), ("Spark", (0, 0))):
        t.do("cast", actor=a, spell=spell)
        assert (t.has(a, "focus_points"), t.has(a, "slots_1")) == after
        t.refused("cast", actor=a, spell=spell)
    t.do("rest", kind="long")
    assert (t.has(a, "focus_points"), t.has(a, "slots_1")) == (1, 1)


@pytest.mark.parametrize(("edition", "again"), [("remaster", True), ("legacy", False)])
def test_refocusing_twice_came_with_the_remaster(t, edition, again):
    t.campaign["edition"] = edition
    a = t.character("A", powers=SPELLS, focus_points=2)
    t.do("cast", actor=a, spell="Mend")
    t.do("cast", actor=a, spell="Mend")
    t.do("refocus", actor=a)
    assert (t.has(a, "focus_points"), t.offer(a, "Refocus").refusal is None) == (1, again)
