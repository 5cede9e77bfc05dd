import pytest

from rules.systems.pf2e.vocabulary import CONDITIONS


@pytest.mark.parametrize(
    ("condition", "ac", "melee", "ranged", "fortitude", "reflex", "will"),
    [
        ("clumsy", -2, 0, -2, 0, -2, 0),
        ("enfeebled", 0, -2, 0, 0, 0, 0),
        ("stupefied", 0, 0, 0, 0, 0, -2),
        ("drained", 0, 0, 0, -2, 0, 0),
        ("frightened", -2, -2, -2, -2, -2, -2),
        ("sickened", -2, -2, -2, -2, -2, -2),
        ("flat-footed", -2, 0, 0, 0, 0, 0),
        ("prone", -2, -2, -2, 0, 0, 0),
        ("fatigued", -1, 0, 0, -1, -1, -1),
        ("encumbered", -1, 0, -1, 0, -1, 0),
        ("unconscious", -6, -2, -2, 0, -4, 0),
        ("petrified", -1, 0, 0, 0, 0, 0),
    ],
)
def test_each_conditions_numbers(t, condition, ac, melee, ranged, fortitude, reflex, will):
    a, b = t.character("A"), t.character("B")
    t.do("add_effect", target=a, condition=condition, value=2)
    attacks = [t.do("attack", actor=a, target=b, kind=kind, dice=[10], overrule=True) for kind in ("melee", "ranged")]
    saves = [t.do("saving_throw", target=a, ability=save, dc=9, dice=[10]) for save in ("fortitude", "reflex", "will")]
    totals = [t[a]["defenses"]["ac"], *(roll["total"] for roll in attacks + saves)]
    assert [total - 10 for total in totals] == [ac, melee, ranged, fortitude, reflex, will]


def test_of_each_type_the_best_bonus_and_worst_penalty_count(t):
    a = t.character("A")
    for amount, kind in [
        (1, "status"),
        (2, "status"),
        (-1, "status"),
        (-3, "status"),
        (1, "item"),
        (-1, None),
        (-1, None),
    ]:
        t.do("add_effect", target=a, modifiers=[{"to": "ac", "amount": amount, "type": kind}])
    assert t[a]["defenses"]["ac"] == 10 + 2 - 3 + 1 - 1 - 1


def test_frightened_keeps_the_higher_value_and_fades_but_sickened_must_be_retched(t):
    a = t.character("A")
    t.begin(a)
    for condition, value in (("frightened", 2), ("frightened", 1), ("sickened", 2)):
        t.do("add_effect", target=a, condition=condition, value=value)
    t.next()
    assert t[a]["conditions"] == {"frightened": 1, "sickened": 2}
    t.next()
    t.do("act", actor=a, action="retch", dc=15, dice=[17])
    assert t[a]["conditions"] == {"sickened": 1}


def test_drained_takes_hit_points_that_do_not_come_back_with_the_maximum(t):
    a = t.character("A", level=3)
    effect = t.do("add_effect", target=a, condition="drained", value=2)["id"]
    assert (t[a]["hp"], t[a]["max_hp"]) == (34, 34)
    t.do("remove_effect", effect=effect)
    assert (t[a]["hp"], t[a]["max_hp"]) == (34, 40)


def test_flanking_and_prone_do_not_add_up_and_cover_helps(t):
    a, b = t.character("A"), t.character("B", defenses={"ac": 15})
    t.do("add_effect", target=b, condition="prone")
    assert t.do("attack", actor=a, target=b, situation=["flanking"], dice=[12])["outcome"] == "miss"
    assert t.do("attack", actor=a, target=b, situation=["flanking"], dice=[13])["outcome"] == "hit"
    assert t.do("attack", actor=a, target=b, situation=["cover"], dice=[14])["outcome"] == "miss"


def test_the_grabbed_cannot_stride_until_they_escape(t):
    a, orc = t.character("A", skills={"acrobatics": 5}), t.foe("Orc", skills={"athletics": 6})
    t.begin(orc, a)
    t.do("act", actor=orc, action="grapple", target=a, dice=[5])
    t.next()
    assert "immobilized" in t.refused("act", actor=a, action="stride")
    assert t.offer(a, "DC 5 to manipulate while grabbed").odds[0].chances[0].percent == 80
    assert t.do("act", actor=a, action="escape", dice=[11])["success"]
    assert t[a]["conditions"] == {}


def test_demoralize_frightens_once(t):
    a, orc = t.character("A", skills={"intimidation": 7}), t.foe("Orc", saves={"will": 2})
    t.begin(a, orc)
    t.do("act", actor=a, action="demoralize", target=orc, dice=[15])
    assert t[orc]["conditions"] == {"frightened": 2}
    assert "DC" not in t.said(by=a)
    t.refused("act", actor=a, action="demoralize", target=orc)


def test_damage_may_end_confusion(t):
    a = t.character("A")
    t.do("add_effect", target=a, condition="confused")
    t.do("damage", target=a, amount=1)
    t.answer("confusion", dice=[11])
    assert t[a]["conditions"] == {}


def test_an_affliction_is_saved_against_again_at_its_own_dc(t):
    a = t.character("A", saves={"fortitude": 5})
    t.begin(a)
    poison = {"condition": "enfeebled", "until": "save_ends"}
    t.do("saving_throw", target=a, ability="fortitude", dc=18, effects=[poison], dice=[5])
    for die, remaining in ((12, {"enfeebled": 1}), (13, {})):
        t.next()
        t.answer("affliction-save", dice=[die])
        assert t[a]["conditions"] == remaining


@pytest.mark.parametrize("condition", CONDITIONS)
def test_any_condition_can_be_played_through_a_turn(t, condition):
    a, orc = t.character("A"), t.foe("Orc")
    t.begin(orc, a)
    t.do("add_effect", target=a, condition=condition)
    assert condition in t[a]["conditions"]
    t.next()
    assert t.controls(a, by=a).end_turn


def test_demoralize_takes_4_off_without_a_shared_language(t):
    t.begin(a := t.character("A"), orc := t.foe("Orc"))
    assert not t.do("act", actor=a, action="demoralize", target=orc, shared_language=False, dice=[13])["success"]
