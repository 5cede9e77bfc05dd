import pytest

RULE = "tiered-saves"
BLAST = {"ability": "dex", "dc": 14, "damage": 27, "on_success": "half"}


@pytest.fixture
def t(dnd5e):
    dnd5e.rule(RULE, "everyone")
    return dnd5e


def dealt(t, target, total, **fields):
    return t.do("saving_throw", target=target, total=total, **BLAST | fields)["dealt"]


@pytest.mark.parametrize(
    ("total", "natural", "damage"),
    [(24, 19, 0), (23, 19, 13), (14, 9, 13), (13, 9, 27), (5, 2, 27), (4, 2, 40), (19, 20, 0), (6, 1, 40), (24, 1, 13)],
)
def test_degrees(t, total, natural, damage):
    assert dealt(t, t.character("A", max_hp=60), total, natural=natural) == damage


def test_on_off_overridden_and_switched_in_mid_fight(dnd5e):
    t = dnd5e
    a, b = t.character("A", max_hp=500), t.character("B", max_hp=500)
    t.begin(a, b)
    assert dealt(t, a, 4) == 27
    t.rule(RULE, characters={b: {"enabled": False}})
    area = t.do("saving_throw", targets=[a, b], dice=[4, 4], **BLAST)["results"]
    assert (area[a]["dealt"], area[b]["dealt"]) == (40, 27)
    t.rule(RULE, "nobody")
    assert dealt(t, a, 4) == 27


def test_the_multiplier_comes_before_resistance(t):
    assert dealt(t, t.character("A", resistances={"fire": True}), 4, damage_types=["fire"]) == 20


def test_a_critical_success_has_no_effect_at_all(t):
    a = t.character("A")
    dealt(t, a, 24, success_effects=[{"condition": "prone"}])
    assert t[a]["conditions"] == {}


def test_an_abilitys_own_critical_results_replace_the_usual(t):
    a = t.character("A", max_hp=500)
    assert dealt(t, a, 4, critical_failure="The target is also deafened.") == 27
    assert "also deafened" in t.said()
    assert dealt(t, a, 4, critical_failure="Double damage.") == 54
    assert dealt(t, a, 24, critical_success="Half damage, and it may move.") == 13


@pytest.mark.parametrize(("level", "extra"), [(4, 0), (5, 1), (8, 1), (9, 2), (16, 2), (17, 3), (24, 3), (25, 4)])
def test_half_proficiency(t, level, extra):
    a = t.character("A", level=level, saves={"con": 6}, proficient_saves=["con"])
    assert [t.do("roll_save", actor=a, ability=name, dice=[10])["total"] for name in ("con", "wis")] == [16, 10 + extra]


def test_half_proficiency_can_be_off_for_one(t):
    a = t.character("A", level=9)
    t.rule(RULE, characters={a: {"options": {"half_proficiency": False}}})
    assert t.do("roll_save", actor=a, ability="wis", dice=[10])["total"] == 10


def test_death_and_concentration_saves_get_the_bonus_but_no_tiers(t):
    a = t.character("A", level=9, max_hp=100)
    t.do("cast", actor=a, spell="Fog", concentration=True)
    t.do("damage", target=a, amount=50)
    assert t.answer("concentration", dice=[20]) == {"total": 22, "success": False}
    t.do("damage", target=a, amount=50)
    assert (t.do("death_save", actor=a, dice=[19])["total"], t.has(a, "death_successes")) == (21, 1)


def test_an_automatic_failure_is_plain(t):
    a = t.character("A")
    t.do("add_effect", target=a, condition="stunned")
    assert dealt(t, a, 1, natural=1) == 27


@pytest.mark.parametrize(("total", "bought"), [(4, "failure, 27"), (13, "success, 13"), (14, "critical success, 0")])
def test_legendary_resistance_shows_the_degree_that_it_would_buy(t, total, bought):
    dragon = t.foe("Dragon", max_hp=200, legendary_resistances=3)
    assert dealt(t, dragon, total) == 0
    assert f"With it: {bought} damage" in t.picture().prompts[0].offers[0].note
    assert t.answer("legendary-resistance")["dealt"] == int(bought.split()[-1])


def test_the_odds_of_each_degree(t):
    a = t.character("A")
    t.do("saving_throw", target=a, ask=True, **BLAST)
    assert [chance.percent for chance in t.picture(a).prompts[0].offers[0].odds[0].chances] == [5, 30, 45, 20]
