import pytest

from rules import NotYours


@pytest.fixture
def t(any_game):
    return any_game


def done(t, type, **fields):
    t.do(type, **fields)
    return t.entry


def test_a_line_can_be_fixed_again_and_again(t):
    entry = done(t, "damage", target=(a := t.character("A")), amount=17)
    t.do("damage", target=a, amount=3)
    for fix, hp in (({"amount": 7}, 30), ({"amount": 20}, 17), ({"cancel": True}, 37)):
        t.do("amend", entry=entry, **fix)
        assert t[a]["hp"] == hp
    t.refused("amend", NotYours, by=a, entry=entry, amount=1)


def test_overkill_is_not_given_back(t):
    entry = done(t, "damage", target=(orc := t.foe("Orc", max_hp=10)), amount=17)
    t.do("amend", entry=entry, amount=12)
    assert t[orc]["state"] == "dead"
    t.do("amend", entry=entry, amount=7)
    assert (t[orc]["state"], t[orc]["hp"], t.document["encounter"].get("defeats")) == ("up", 3, None)


def test_a_fall_that_never_was_leaves_no_trace(t):
    entry = done(t, "damage", target=(a := t.character("A")), amount=44)
    t.do("amend", entry=entry, amount=4)
    assert (t[a]["state"], t[a]["hp"], t[a]["conditions"]) == ("up", 36, {})


def test_temporary_hit_points_come_back_last(t):
    t.do("temp_hp", target=(a := t.character("A")), amount=5)
    t.do("amend", entry=done(t, "damage", target=a, amount=12), amount=2)
    assert (t[a]["hp"], t[a]["temp_hp"]) == (40, 3)


def test_damage_moves_to_the_right_target_and_meets_its_immunities(t):
    a, b, imp = t.character("A"), t.character("B"), t.foe("Imp", immunities=["fire"])
    entry = done(t, "damage", target=a, amount=9, damage_types=["fire"])
    for target, points in ((imp, [40, 40, 40]), (b, [40, 31, 40])):
        t.do("amend", entry=entry, target=target)
        assert [t[each]["hp"] for each in (a, b, imp)] == points


def test_healing_is_fixed_by_what_it_really_healed(t):
    t.do("damage", target=(a := t.character("A")), amount=10)
    entry = done(t, "heal", target=a, amount=30)
    for amount, hp in ((3, 33), (8, 38)):
        t.do("amend", entry=entry, amount=amount)
        assert t[a]["hp"] == hp


def test_an_effect_can_be_changed_moved_and_cancelled(t):
    a, b = t.character("A"), t.character("B")
    entry = done(t, "add_effect", target=a, modifiers=[{"to": "ac", "amount": -2}])
    t.do("amend", entry=entry, amount=4, target=b)
    assert (t[a]["effects"], t[b]["effects"][0]["name"], t[b]["defenses"]["ac"]) == ([], "-4 AC", 6)
    t.do("amend", entry=entry, cancel=True)
    assert t[b]["effects"] == []


def test_more_damage_on_the_line_that_felled_someone_is_no_second_wound(t):
    entry = done(t, "damage", target=(a := t.character("A")), amount=42)
    before = t[a]
    t.do("amend", entry=entry, amount=45)
    assert [t[a][part] for part in ("state", "conditions", "resources")] == [
        "dying",
        before["conditions"],
        before["resources"],
    ]


def test_a_fix_can_make_a_blow_massive_and_ordinary_again(t):
    entry = done(t, "damage", target=(a := t.character("A")), amount=42)
    for amount, state in ((80, "dead"), (45, "dying"), (30, "up")):
        t.do("amend", entry=entry, amount=amount)
        assert t[a]["state"] == state
    assert (t[a]["hp"], t[a]["conditions"]) == (10, {})


def test_healing_that_did_nothing_does_nothing_when_raised(t):
    entry = done(t, "heal", target=(a := t.character("A")), amount=10)
    t.do("damage", target=a, amount=20)
    t.do("amend", entry=entry, amount=12)
    assert t[a]["hp"] == 20


def test_healing_moves_whole_to_the_right_target(t):
    a, b = t.character("A"), t.character("B")
    t.do("damage", targets=[a, b], amount=20)
    t.do("amend", entry=done(t, "heal", target=a, amount=8), target=b)
    assert (t[a]["hp"], t[b]["hp"]) == (20, 28)


@pytest.mark.parametrize("victim", ["a solo", "a hero"])
def test_a_moment_that_never_was_is_taken_back_and_can_still_come(dnd4e, victim):
    t = dnd4e
    t.rule("power-recharge")
    a, target = t.character("A"), t.foe("Wyrm", rank="solo", max_hp=80) if victim == "a solo" else t.character("B")
    t.begin(a, target)
    entry = done(t, "damage", target=target, amount=44)
    t.do("amend", entry=entry, amount=41)
    assert t.has(a, "recharge_bonus") == 5
    t.do("amend", entry=entry, amount=4)
    assert t.has(a, "recharge_bonus") == 0
    t.do("damage", target=target, amount=40)
    assert t.has(a, "recharge_bonus") == 5


def test_a_fix_quotes_its_line_for_those_who_could_read_it(t):
    a, shade = t.character("A"), t.foe("Shade", hidden=True)
    entry = done(t, "damage", target=shade, amount=17)
    t.do("reveal", creature=shade)
    t.do("amend", entry=entry, amount=7)
    assert t.said().startswith("An earlier line is corrected: “Shade takes 17 damage”.")
    assert t.said(by=a).startswith("An earlier line is corrected. ")


def test_a_new_roll_for_several_keeps_each_ones_share(dnd5e):
    t = dnd5e
    a, b = t.character("A"), t.character("B")
    blast = {"ability": "dex", "dc": 14, "damage": 30, "on_success": "half"}
    entry = done(t, "saving_throw", targets=[a, b], each={a: {"total": 5}, b: {"total": 15}}, **blast)
    assert (t[a]["hp"], t[b]["hp"]) == (10, 25)
    t.do("amend", entry=entry, amount=21)
    assert (t[a]["hp"], t[b]["hp"]) == (19, 30)
    t.do("amend", entry=entry, amount=4, creature=b)
    assert (t[a]["hp"], t[b]["hp"]) == (19, 36)


def test_a_new_roll_for_a_burst_is_still_halved_for_a_miss(dnd4e):
    t = dnd4e
    caster, a, b = t.character("Caster"), t.foe("A"), t.foe("B")
    each = {a: {"outcome": "hit"}, b: {"outcome": "miss"}}
    entry = done(t, "attack", actor=caster, targets=[a, b], each=each, damage="20", half_on_miss=True)
    t.do("amend", entry=entry, amount=10)
    assert (t[a]["hp"], t[b]["hp"]) == (30, 35)


def test_a_fix_that_fells_someone_before_a_rest_warns_first(dnd5e):
    t = dnd5e
    entry = done(t, "damage", target=(a := t.character("A")), amount=3)
    t.do("rest", kind="long")
    assert "A would have been down before the rest" in t.refused("amend", entry=entry, amount=45, warn=True)
    assert t.do("amend", entry=entry, amount=30, warn=True)["caveats"] == []
    assert t[a]["hp"] == 40
