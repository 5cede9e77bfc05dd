import pytest


@pytest.fixture
def t(dnd4e):
    return dnd4e


def death_save(t, face):
    t.next()
    t.answer("death-save", dice=[face])


@pytest.mark.parametrize(("amount", "state"), [(39, "up"), (40, "dying"), (59, "dying"), (60, "dead")])
def test_a_character_dies_at_minus_their_bloodied_value(t, amount, state):
    t.do("damage", target=(a := t.character("A")), amount=amount)
    assert t[a]["state"] == state


def test_failures_outlast_healing_and_the_third_kills(t):
    t.begin(a := t.character("A"))
    t.do("damage", target=a, amount=41)
    for face in (9, 10, 1):
        death_save(t, face)
    t.do("heal", target=a, amount=1)
    assert (t[a]["hp"], t[a]["conditions"], t.has(a, "death_failures")) == (1, {"prone": 1}, 2)
    t.do("damage", target=a, amount=1)
    death_save(t, 9)
    assert t[a]["state"] == "dead"


@pytest.mark.parametrize(("surges", "hp"), [(1, 10), (0, -5)])
def test_a_20_spends_a_surge_if_there_is_one(t, surges, hp):
    t.begin(a := t.character("A", surges=surges))
    t.do("damage", target=a, amount=45)
    death_save(t, 20)
    assert (t[a]["hp"], t.has(a, "surges")) == (hp, 0)


def test_a_healers_word_spends_the_recipients_surge_and_wakes_even_without_one(t):
    word = {"name": "Mending Verse", "usage": "encounter", "uses": 2, "cost": "minor", "keywords": ["healing"]}
    t.begin(cleric := t.character("Cleric", surges=5, powers=[word]), a := t.character("A", surges=1))
    heal = {"type": "spend_surge", "actor": cleric, "power": "Mending Verse"}
    for hp in (15, 1):
        t.do("damage", target=a, amount=t[a]["hp"] + 3)
        t.do(**heal, by=cleric, target=a, extra="1d6+1", dice=[4])
        assert t[a]["hp"] == hp
    assert (t.has(cleric, "surges"), t[cleric]["powers"]) == (5, {"Mending Verse": 0})


def test_first_aid_stops_death_saves_until_the_next_wound(t):
    t.begin(medic := t.character("Medic", skills={"heal": 5}), a := t.character("A"))
    t.do("damage", target=a, amount=42)
    t.do("act", actor=medic, action="first-aid", target=a, dice=[10])
    t.next(2)
    assert (t[a]["state"], t.prompts("death-save")) == ("stable", [])
    t.do("damage", target=a, amount=1)
    assert t[a]["state"] == "dying"


def test_a_coup_de_grace_crits_and_kills(t):
    t.begin(a := t.character("A"), ogre := t.foe("Ogre"))
    t.do("add_effect", target=ogre, condition="helpless")
    t.do("attack", actor=a, target=ogre, damage="2d10", situation=["coup-de-grace"], dice=[12])
    assert t[ogre]["state"] == "dead"


def test_second_wind_comes_once_between_rests_and_is_minor_for_a_dwarf(t):
    t.begin(a := t.character("A", surges=9, ancestry="Dwarf"))
    t.do("damage", target=a, amount=30)
    t.do("act", actor=a, action="second-wind")
    assert (t[a]["hp"], t[a]["defenses"]["will"], t[a]["actions"]["standard"]) == (20, 12, 1)
    t.next()
    assert t[a]["defenses"]["will"] == 10
    t.refused("act", actor=a, action="second-wind")


def test_what_each_rest_gives_back(t):
    powers = [{"name": "Often", "usage": "encounter"}, {"name": "Seldom", "usage": "daily"}]
    a = t.character("A", surges=9, powers=powers)
    for power in powers:
        t.do("use_power", actor=a, power=power["name"])
    t.do("damage", target=a, amount=25)
    t.do("temp_hp", target=a, amount=5)
    t.do("rest", kind="short")
    t.do("spend_surge", target=a, count=2)
    assert (t[a]["hp"], t[a]["temp_hp"], t.has(a, "surges"), t[a]["powers"]) == (35, 0, 7, {"Often": 1, "Seldom": 0})
    t.do("rest", kind="long")
    assert (t[a]["hp"], t.has(a, "surges"), t[a]["powers"]["Seldom"]) == (40, 9, 1)


def test_a_third_failure_that_is_entered_by_hand_kills_too(dnd4e):
    dnd4e.do("damage", target=(a := dnd4e.character("A")), amount=41)
    dnd4e.do("adjust", target=a, resource="death_failures", change=3)
    assert dnd4e[a]["state"] == "dead"


def test_the_dying_get_nothing_from_a_short_rest_and_are_told_so(dnd4e):
    t = dnd4e
    a = t.character("A")
    t.do("damage", target=a, amount=45)
    t.do("death_save", actor=a, dice=[3])
    t.do("rest", kind="short")
    assert "A is dying, and cannot rest" in t.said()
    assert (t[a]["state"], t.has(a, "death_failures")) == ("dying", 1)


def test_a_bonus_to_death_saves_counts_for_those_alone(dnd4e):
    t = dnd4e
    a = t.character("A", save_bonus=1, death_save_bonus=2)
    t.begin(a, t.foe("Orc"))
    t.do("damage", target=a, amount=45)
    t.do("add_effect", target=a, condition="slowed", until="save_ends")
    t.next()
    assert [t.answer(kind, dice=[7])["total"] for kind in ("save", "death-save")] == [8, 10]
