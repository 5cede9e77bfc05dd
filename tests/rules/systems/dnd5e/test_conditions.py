import pytest


def edge(t, actor, target, **fields):
    """Which of two dice counted: with no edge only the first is rolled."""
    totals = [t.do("attack", actor=actor, target=target, dice=dice, **fields)["total"] for dice in ([3, 17], [17, 3])]
    return {(3, 17): "none", (17, 17): "advantage", (3, 3): "disadvantage"}[tuple(totals)]


@pytest.mark.parametrize(
    ("condition", "own", "melee", "ranged"),
    [
        ("blinded", "disadvantage", "advantage", "advantage"),
        ("frightened", "disadvantage", "none", "none"),
        ("invisible", "advantage", "disadvantage", "disadvantage"),
        ("poisoned", "disadvantage", "none", "none"),
        ("prone", "disadvantage", "advantage", "disadvantage"),
        ("restrained", "disadvantage", "advantage", "advantage"),
        ("grappled", "none", "none", "none"),
    ],
)
def test_conditions_on_attacks(t, condition, own, melee, ranged):
    a, b = t.character("A"), t.character("B")
    t.do("add_effect", target=a, condition=condition)
    assert (edge(t, a, b), edge(t, b, a), edge(t, b, a, kind="ranged")) == (own, melee, ranged)


def test_any_advantage_and_any_disadvantage_is_neither(t):
    a, b = t.character("A"), t.character("B")
    t.do("add_effect", target=a, condition="poisoned", also=["prone"])
    assert edge(t, a, b, situation=["advantage"]) == "none"


def test_the_paralyzed_cannot_act_fail_dexterity_saves_and_are_critically_hit_up_close(t):
    a, b = t.character("A"), t.character("B")
    t.do("add_effect", target=a, condition="paralyzed")
    assert t.refused("act", actor=a, cost="reaction") == "A is paralyzed."
    assert t.do("saving_throw", target=a, ability="dex", dc=2, dice=[20])["degree"] == "failure"
    outcomes = [t.do("attack", actor=b, target=a, kind=kind, dice=[12, 12])["outcome"] for kind in ("melee", "ranged")]
    assert outcomes == ["critical", "hit"]


def test_the_charmed_spare_the_charmer(t):
    a, b, c = (t.character(name) for name in "ABC")
    t.do("add_effect", target=a, condition="charmed", source=b)
    t.refused("attack", actor=a, target=b)
    t.do("attack", actor=a, target=c)


def test_numbers_add_but_one_name_and_cover_count_once(t):
    a = t.character("A")
    for name, amount in (("Ward", 1), ("Ward", 2), ("Haste", 2)):
        t.do("add_effect", target=a, name=name, modifiers=[{"to": "ac", "amount": amount}])
    assert t[a]["defenses"]["ac"] == 14
    covered = ["cover", "three-quarters-cover"]
    assert t.do("saving_throw", target=a, ability="dex", dc=9, dice=[10], situation=covered)["total"] == 15


def test_dodging_and_helping(t):
    a, b, c = (t.character(name) for name in "ABC")
    t.do("act", actor=a, action="dodge")
    assert edge(t, b, a) == "disadvantage"
    t.do("act", actor=a, action="help", target=b)
    assert [t.do("attack", actor=b, target=c, dice=[3, 17])["total"] for _ in range(2)] == [17, 3]


def test_the_exhaustion_ladder_of_2014(t):
    a = t.character("A")
    t.begin(a)
    t.do("damage", target=a, amount=10)
    seen = []
    for _ in range(5):
        t.do("add_effect", target=a, condition="exhaustion")
        save = t.do("saving_throw", target=a, ability="wis", dc=10, dice=[17, 3])["total"]
        seen.append((t[a]["actions"]["movement"], save, t[a]["hp"], t[a]["max_hp"]))
    assert seen == [(30, 17, 30, 40), (15, 17, 30, 40), (15, 3, 30, 40), (15, 3, 20, 20), (0, 3, 20, 20)]
    t.do("remove_effect", effect=t[a]["effects"][0]["id"])
    assert (t[a]["hp"], t[a]["max_hp"]) == (20, 40)
    t.do("add_effect", target=a, condition="exhaustion", value=6)
    assert t[a]["state"] == "dead"


def test_exhaustion_and_stunned_in_2024(revised):
    a = revised.character("A")
    revised.begin(a)
    revised.do("add_effect", target=a, condition="exhaustion", value=4, also=["stunned"])
    assert revised.do("saving_throw", target=a, ability="wis", dc=10, dice=[17])["total"] == 9
    assert (revised[a]["actions"]["movement"], revised[a]["max_hp"]) == (10, 40)


def test_a_grapple_is_a_contest_in_2014_and_ends_with_the_grappler(t):
    a, orc = t.character("A", skills={"athletics": 2}), t.foe("Orc", abilities={"dex": 2})
    assert not t.do("act", actor=a, action="grapple", target=orc, dice=[10, 10])["success"]
    assert t.do("act", actor=a, action="grapple", target=orc, dice=[11, 10])["success"]
    assert not t.do("act", actor=orc, action="escape", dice=[10, 10])["success"]
    t.refused("move", actor=orc)
    t.do("add_effect", target=a, condition="stunned")
    assert t[orc]["conditions"] == {}


def test_a_grapple_is_a_save_in_2024(revised):
    t = revised
    a, b, orc = t.character("A", level=5, abilities={"str": 3}), t.character("B"), t.foe("Orc")
    assert t.do("act", actor=a, action="grapple", target=orc, dice=[13])["success"]
    assert (edge(t, orc, a), edge(t, orc, b)) == ("none", "disadvantage")
    assert [t.do("act", actor=orc, action="escape", dice=[die])["success"] for die in (13, 14)] == [False, True]


def test_a_sleeper_wakes_prone(t):
    sleep = t.do("add_effect", target=(a := t.character("A")), condition="unconscious")["id"]
    t.do("remove_effect", effect=sleep)
    assert t[a]["conditions"] == {"prone": 1}
