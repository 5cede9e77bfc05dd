"""Turns and durations when creatures arrive, leave, die or stay away."""

import pytest


@pytest.fixture
def t(any_game):
    return any_game


def names(t, creature):
    return [effect["name"] for effect in t[creature]["effects"]]


def test_a_late_arrival_rolls_before_a_removal_passes_the_turn(t):
    t.begin(a := t.character("A"), orc := t.foe("Orc"))
    t.next()
    late = t.foe("Late", initiative=30)
    t.do("remove_creature", creature=orc, dice=[10])
    assert (t.view()["encounter"]["order"], t.turn) == ([late, a], (2, late))


@pytest.mark.parametrize("until", ["source_turn_start", "source_turn_end"])
@pytest.mark.parametrize("fate", [{"type": "damage", "amount": 40}, {"type": "remove_creature"}])
def test_an_effect_outlasts_its_source_until_that_turn_would_have_come(t, until, fate):
    t.begin(orc := t.foe("Orc"), a := t.character("A"), b := t.character("B"))
    t.do("add_effect", target=b, name="Hex", source=orc, until=until)
    t.next()
    t.do(**fate, **{"target" if "amount" in fate else "creature": orc})
    t.next()
    assert names(t, b) == ["Hex"]
    t.next()
    assert (names(t, b), t.turn) == ([], (2, a))


def test_a_long_effect_from_a_foe_keeps_running_down_in_the_next_fight(t):
    t.begin(orc := t.foe("Orc"), a := t.character("A"))
    t.do("add_effect", target=a, name="Hex", source=orc, rounds=11)
    t.do("end_encounter")
    t.begin(a)
    t.next(9)
    assert names(t, a) == ["Hex"]
    t.next()
    assert names(t, a) == []


def test_each_turn_spent_dying_owes_its_own_roll_until_healing(any_game):
    t = any_game
    a, orc = t.character("A"), t.foe("Orc")
    t.begin(orc, a)
    t.do("damage", target=a, amount=41)
    t.next(4)
    assert len(t.prompts("death-save")) == 2
    t.do("heal", target=a, amount=5)
    assert t.prompts("death-save") == []


def test_a_save_that_waits_is_not_asked_for_again(t):
    t.begin(a := t.character("A"))
    t.do("add_effect", target=a, name="Burning", until="save_ends", ongoing={"amount": 2})
    t.next(3)
    assert t.answer("save", dice=[17])["total"] == 17
    assert names(t, a) == []


def test_the_absent_are_left_out_of_a_fight_that_continues_and_of_its_xp(t):
    t.do("start_session")
    t.begin(a := t.character("A"), b := t.character("B"), orc := t.foe("Orc"))
    t.do("end_session")
    t.do("start_session", absent=[a])
    assert (t.view()["encounter"]["order"], t.turn) == ([b, orc], (1, b))
    t.do("award_xp", amount=50)
    assert (t.has(a, "xp"), t.has(b, "xp")) == (0, 50)


def test_a_new_encounter_has_only_the_living_and_no_rest_fits_in_it(t):
    a, b = t.character("A"), t.character("B")
    t.do("damage", target=a, amount=200)
    t.do("start_encounter")
    assert (t.view()["encounter"]["order"], t.turn) == ([b], (0, None))
    t.refused("rest", kind="long")
