import pytest

FEATURES = [{"name": "Surge", "usage": "encounter"}, {"name": "Rage", "usage": "daily"}]


@pytest.mark.parametrize(("cls", "die"), [("Barbarian", 12), ("paladin", 10), ("Wizard", 6), ("rogue", 8)])
def test_hit_dice_follow_class_and_level(t, cls, die):
    assert t.has(t.character("A", cls=cls, level=3), f"hit_dice_d{die}") == 3


@pytest.mark.parametrize(("edition", "least", "regained"), [("t", 0, 2), ("revised", 1, 5)])
def test_spending_and_regaining_hit_dice(request, edition, least, regained):
    t = request.getfixturevalue(edition)
    a = t.character("A", level=5, abilities={"con": -2})
    t.do("damage", target=a, amount=30)
    assert [t.do("spend_hit_die", actor=a, dice=[die])["healed"] for die in (1, 7, 3, 3, 3)] == [least, 5, 1, 1, 1]
    t.refused("spend_hit_die", actor=a)
    t.do("rest", kind="long")
    assert (t[a]["hp"], t.has(a, "hit_dice_d10")) == (40, regained)


def test_what_each_rest_gives_back(t):
    a = t.character("A", level=3, powers=FEATURES, pact_slots=2)
    for power in ("Surge", "Rage"):
        t.do("use_power", actor=a, power=power)
    t.do("cast", actor=a, spell="Hex", slot=2)
    t.do("temp_hp", target=a, amount=5)
    t.do("add_effect", target=a, condition="exhaustion", value=4)
    assert t.has(a, "pact_slots") == 1
    t.do("rest", kind="short")
    assert (t[a]["powers"], t.has(a, "pact_slots"), t[a]["temp_hp"]) == ({"Surge": 1, "Rage": 0}, 2, 5)
    t.do("rest", kind="long", fed=False)
    assert (t[a]["powers"]["Rage"], t[a]["temp_hp"], t[a]["conditions"]) == (1, 0, {"exhaustion": 4})
    t.do("rest", kind="long")
    assert (t[a]["conditions"], t[a]["hp"]) == ({"exhaustion": 3}, 40)


def test_a_long_rest_needs_a_hit_point_at_its_start(t):
    a = t.character("A", powers=FEATURES)
    t.do("use_power", actor=a, power="Rage")
    t.do("damage", target=a, amount=40, knock_out=True)
    t.do("rest", kind="long")
    assert (t[a]["hp"], t[a]["powers"]["Rage"]) == (1, 0)
