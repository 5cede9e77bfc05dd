"""Each recipe's own example."""

import pytest

from tests.rules.table import Table

SWORD = {"name": "Longsword", "attack": {"bonus": 9}, "damage": [{"dice": "1d8+4"}]}


@pytest.fixture
def t():
    return Table("pf2e")


def duel(t, rule, applies_to="party", foe=(), **hero):
    t.rule(rule, applies_to)
    ann = t.character("Ann", **{"powers": [SWORD], **hero})
    orc = t.foe("Orc", **{"defenses": {"ac": 20}, "max_hp": 150, **dict(foe)})
    t.do("start_session")
    t.begin(ann, orc)
    return ann, orc


def test_the_level_comes_off_whatever_is_trained(t):
    hero = {"level": 5, "saves": {"fortitude": 12}, "skills": {"athletics": 11, "arcana": 0}}
    ann, orc = duel(t, "proficiency-without-level", "everyone", {"level": 3, "defenses": {"ac": 18}}, **hero)
    assert t.do("roll_save", actor=ann, ability="fortitude", dice=[10])["total"] == 17
    checks = [t.do("check", actor=ann, skill=each, dice=[10])["total"] for each in ("athletics", "arcana", "nature")]
    assert (checks, t[orc]["defenses"]["ac"]) == ([16, 8, 8], 15)


def test_damage_takes_stamina_first_and_resolve_brings_it_back(t):
    t.rule("stamina")
    ann = t.character("Ann", level=5, max_hp=68, abilities={"con": 2, "str": 4})

    def standing():
        return t[ann]["hp"], t.has(ann, "stamina"), t.has(ann, "resolve")

    assert standing() == (33, 35, 4)
    t.do("damage", target=ann, amount=40)
    assert standing() == (28, 0, 4)
    t.do("amend", entry=t.entry, amount=10)
    assert standing() == (33, 25, 4)
    t.do("heal", target=ann, amount=20)
    t.do("take_a_breather", actor=ann, by=ann)
    assert standing() == (33, 35, 3)
    t.refused("take_a_breather", actor=ann)
    t.do("rest", kind="long")
    assert standing() == (33, 35, 4)


@pytest.mark.parametrize(
    "sword", [SWORD, SWORD | {"attack": {"bonus": 10}, "damage": [{"dice": "2d8+4"}], "included": {"enhancement": 1}}]
)
def test_levels_take_the_place_of_runes(t, sword):
    ann, orc = duel(t, "automatic-bonus-progression", level=8, powers=[sword], defenses={"ac": 24})
    assert "2d8+4" in t.controls(ann).cards[0].offers[0].note
    hit = t.do("play_card", actor=ann, card="Longsword", target=orc, dice=[10, 5, 6])
    assert (hit["total"], hit["dealt"], t[ann]["defenses"]["ac"]) == (20, 15, 25)
    assert t.do("check", actor=ann, skill="perception", dice=[10])["total"] == 11
    assert t.do("roll_save", actor=ann, ability="will", dice=[10])["total"] == 11


@pytest.mark.parametrize(("face", "points"), [(20, 2), (18, 1)])
def test_only_a_natural_20_earns_a_hero_point(t, face, points):
    ann, orc = duel(t, "hero-point-on-critical")
    assert t.do("attack", actor=ann, target=orc, bonus=12, dice=[face])["outcome"] == "critical"
    assert t.has(ann, "hero_points") == points


def test_a_reroll_earns_no_hero_point(t):
    ann, orc = duel(t, "hero-point-on-critical")
    t.do("attack", actor=ann, target=orc, bonus=12, dice=[2])
    assert t.do("react", actor=ann, remedy="hero-point", dice=[20])["outcome"] == "critical"
    assert t.has(ann, "hero_points") == 0


@pytest.mark.parametrize("roll", ["check", "roll_save", "attack"])
def test_each_hero_point_is_a_degree(t, roll):
    ann, orc = duel(t, "hero-point-raises-degree")
    t.do("award_hero_point", target=ann)
    fields = {"check": {"skill": "arcana", "dc": 20}, "roll_save": {"ability": "will", "dc": 20}}
    t.do(roll, actor=ann, dice=[9], **fields.get(roll, {"target": orc}))
    results = [t.do(**t.offer(ann, "A degree better", by=ann).command) for _ in range(2)]
    assert [each.get("degree") or each["outcome"] for each in results] in (["failure", "success"], ["miss", "hit"])
    assert t.has(ann, "hero_points") == 0


@pytest.mark.parametrize(("again", "total"), [(3, 20), (15, 24)])
def test_the_better_die_counts(t, again, total):
    ann, orc = duel(t, "hero-reroll-keep-higher")
    t.do("attack", actor=ann, target=orc, bonus=9, dice=[11])
    assert t.do("react", actor=ann, remedy="hero-point", dice=[again])["total"] == total


@pytest.mark.parametrize(("hp", "degree"), [(80, "success"), (75, "success"), (74, "failure")])
def test_the_badly_hurt_can_be_incapacitated(t, hp, degree):
    spell = {"name": "Hold", "slot": 3, "keywords": ["incapacitation"], "save": {"ability": "will", "dc": 20}}
    ann, orc = duel(t, "incapacitation-ends-at-half", "everyone", {"level": 9}, level=5, powers=[spell])
    t.do("damage", target=orc, amount=150 - hp)
    assert t.do("saving_throw", actor=ann, power="Hold", target=orc, dice=[15])["degree"] == degree


def test_a_card_is_drawn_unless_a_foe_is_outmatched(t):
    ann, orc = duel(t, "critical-hit-cards", "everyone", {"level": 3}, level=5)
    assert t.do("attack", actor=ann, power="Longsword", target=orc, dice=[20, 7, 1])["dealt"] == 22
    assert "prone" in t[orc]["conditions"]
    assert t.do("attack", actor=orc, target=ann, bonus=9, cost="free", dice=[20, 1])["outcome"] == "critical"
    assert t[ann]["conditions"] == {}


@pytest.mark.parametrize(
    "stride", [{"type": "act", "action": "stride"}, {"type": "move", "cost": "action", "distance": 5}]
)
def test_one_draw_goes_with_each_stride(t, stride):
    ann, _ = duel(t, "draw-while-striding")
    left = []
    for command in (stride, stride, *[{"type": "act", "action": "interact"}] * 2):
        t.do(**command, actor=ann)
        left.append(t[ann]["actions"]["action"])
    assert left == [2, 1, 1, 0]
