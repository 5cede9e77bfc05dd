from rules import NotYours


def test_a_latecomer_gets_the_sessions_grant_once(dnd4e):
    t = dnd4e
    t.rule("power-recharge")
    a, late = t.character("A"), t.character("Late")
    t.do("start_session", absent=[late])
    t.do("start_encounter")
    for absent in (False, True, False):
        t.do("set_absent", character=late, absent=absent)
    assert (t.has(a, "recharge_points"), t.has(late, "recharge_points")) == (1, 1)
    assert sorted(t.view()["encounter"]["order"]) == [a, late]


def test_retiring_on_ones_own_turn_passes_it_on_and_stops_the_xp(dnd4e):
    t = dnd4e
    a, b = t.character("A"), t.character("B")
    t.begin(a, b)
    t.refused("retire", NotYours, by=a, character=a)
    t.do("retire", character=a)
    t.do("award_xp", amount=10)
    assert t.turn == (1, b)
    t.do("retire", character=a, retired=False)
    assert (t.has(a, "xp"), t.has(b, "xp")) == (0, 10)


def test_the_raised_start_afresh_on_death_saves(dnd4e):
    t = dnd4e
    a = t.character("A")
    assert t.refused("raise_dead", character=a) == "A is not dead."
    t.do("adjust", target=a, resource="death_failures", change=2)
    t.do("damage", target=a, amount=99)
    t.do("raise_dead", character=a, hp=5)
    assert (t[a]["state"], t[a]["hp"], t.has(a, "death_failures")) == ("up", 5, 0)


def test_there_is_a_highest_level(dnd4e):
    assert "highest level" in dnd4e.refused("level_up", character=dnd4e.character("A", level=30))
