"""Each recipe's own example."""

import pytest

from tests.rules.table import Table

AXE = {"name": "Axe", "attack": {"bonus": 8}, "damage": [{"dice": "1d10+5"}], "keywords": ["weapon"]}


@pytest.fixture
def t():
    return Table("dnd4e")


def duel(t, rule, applies_to="party", foe=(), **hero):
    t.rule(rule, applies_to)
    ann = t.character("Ann", **{"powers": [AXE], **hero})
    orc = t.foe("Orc", **{"defenses": {"ac": 20}, "max_hp": 88, "powers": [AXE], **dict(foe)})
    t.begin(ann, orc)
    return ann, orc


def effects(t, creature):
    return [each["name"] for each in t[creature]["effects"]]


def test_a_minion_takes_two_hits_or_one_critical(t):
    ann, orc = duel(t, "two-hit-minions", "everyone", {"rank": "minion", "max_hp": 1})
    t.do("attack", actor=ann, target=orc, power="Axe", half_on_miss=True, cost="free", dice=[2])
    t.do("damage", target=orc, amount=14)
    assert (t[orc]["state"], t[orc]["bloodied"]) == ("up", True)
    t.do("damage", target=orc, amount=3)
    imp = t.foe("Imp", rank="minion", max_hp=1)
    t.do("attack", actor=ann, target=imp, damage="1", dice=[20])
    assert (t[orc]["state"], t[imp]["state"]) == ("dead", "dead")


def test_the_higher_of_the_inherent_and_the_magic_bonus_counts(t):
    magic = AXE | {"name": "+2 Axe", "critical_dice": "2d6"}
    ann, orc = duel(t, "inherent-bonuses", level=12, powers=[magic], included={"ac": 3})
    hit = t.do("play_card", actor=ann, card="+2 Axe", target=orc, dice=[20, 2, 2, 2])
    assert (hit["total"], hit["dealt"]) == (20 + 8 + 1, 15 + 1 + 6)
    assert t[ann]["defenses"] == {"ac": 10, "fortitude": 12, "reflex": 12, "will": 12}


def test_monsters_have_half_their_hit_points_and_deal_double(t):
    ann, orc = duel(t, "half-hp-double-damage", "everyone", resistances={"all": 3})
    assert t.do("attack", actor=orc, power="Axe", target=ann, cost="free", dice=[10, 6])["dealt"] == 22 - 3
    t.do("damage", target=orc, amount=22)
    assert (t[orc]["max_hp"], t[orc]["bloodied"], t[ann]["max_hp"]) == (44, True, 40)


@pytest.mark.parametrize(("feats", "total"), [([], 17), (["Weapon Expertise (Axe)"], 15)])
def test_expertise_comes_with_the_tier_and_only_once(t, feats, total):
    ann, orc = duel(t, "free-expertise", level=12, features=feats, powers=[AXE | {"attack": {"bonus": 15}}])
    assert t.do("attack", actor=ann, target=orc, power="Axe", dice=[2])["total"] == 2 + total


def test_an_action_point_can_be_spent_each_round(t):
    ann, _ = duel(t, "many-action-points")
    t.do("adjust", target=ann, resource="action_points", change=2, reason="Milestones")
    t.do("act", actor=ann, action="action-point")
    assert "this round" in t.refused("act", actor=ann, action="action-point")
    t.next(2)
    t.do("act", actor=ann, action="action-point")
    assert t.has(ann, "action_points") == 1


@pytest.mark.parametrize(("weapon", "face", "breaks"), [("other", 14, True), ("metal", 14, False), ("metal", 5, True)])
def test_a_reckless_reroll_can_break_the_weapon(t, weapon, face, breaks):
    ann, orc = duel(t, "reckless-breakage")
    t.do("attack", actor=ann, target=orc, power="Axe", dice=[1], by=ann)
    command = t.offer(ann, f"Reckless reroll, {weapon} weapon", by=ann).command
    assert t.do(**command, dice=[face], by=ann)["outcome"] == ("hit" if face == 14 else "miss")
    assert effects(t, ann) == (["Broken weapon"] if breaks else [])


def test_a_bloodied_foe_flees_and_rallies(t):
    _, orc = duel(t, "morale-saves", "everyone", {"rank": "elite"})
    t.do("damage", target=orc, amount=44, dice=[7])
    assert effects(t, orc) == ["Broken morale"]
    t.next(2)
    t.answer("save", dice=[8])
    assert effects(t, orc) == []


def test_a_fallen_leader_and_heavy_losses_each_shake_a_foe_once(t):
    t.rule("morale-saves", "everyone")
    t.character("Ann")
    leaders = [t.foe(name, level=2, role="Soldier (leader)") for name in ("Chief", "Shaman")]
    grunt, brute, champion = t.foe("Grunt", level=2), t.foe("Brute", level=2), t.foe("Champion", level=3)
    saves = []
    for victim in (*leaders, grunt, brute):
        t.do("damage", target=victim, amount=99, dice=[20] * 4)
        saves.append(t.said().count("saves against Morale saves"))
    assert (saves, effects(t, champion)) == ([3, 0, 2, 0], [])
