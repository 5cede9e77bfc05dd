import pytest

import rules


def plight(t, creature):
    held = t[creature]["conditions"]
    return t[creature]["state"], held.get("dying", 0), held.get("wounded", 0)


def in_view(t, creature):
    panels = t.controls(creature).panels
    return [offer.label for panel in panels if panel.urgent and not panel.folded for offer in panel.offers]


@pytest.fixture
def fallen(t):
    """Dying 1, with a recovery check to make."""
    a, orc = t.character("A"), t.foe("Orc")
    t.begin(orc, a)
    t.do("damage", target=a, amount=40)
    t.next()
    return a


def test_the_fallen_move_to_just_before_the_turn_that_felled_them(t):
    a, b, orc = t.character("A"), t.character("B"), t.foe("Orc")
    t.begin(a, b, orc)
    t.next(2)
    t.do("damage", target=a, amount=45, critical=True)
    assert (t.view()["encounter"]["order"], t.turn, plight(t, a)) == ([b, a, orc], (1, orc), ("dying", 2, 0))


@pytest.mark.parametrize(
    ("die", "after"), [(20, ("stable", 0, 1)), (11, ("stable", 0, 1)), (10, ("dying", 2, 0)), (1, ("dying", 3, 0))]
)
def test_the_recovery_check(t, fallen, die, after):
    assert t.answer("death-save", dice=[die])["total"] == die
    assert plight(t, fallen) == after


def test_wounded_counts_only_when_dying_is_first_gained(t, fallen):
    t.do("heal", target=fallen, amount=5)
    assert (plight(t, fallen), t.prompts("death-save")) == (("up", 0, 1), [])
    for after in (("dying", 2, 1), ("dying", 3, 1), ("dead", 0, 1)):
        t.do("damage", target=fallen, amount=5)
        assert plight(t, fallen) == after


def test_healing_the_stable_adds_no_second_wound(t, fallen):
    t.answer("death-save", dice=[15])
    t.do("heal", target=fallen, amount=5)
    assert plight(t, fallen) == ("up", 0, 1)


def test_doomed_brings_death_nearer(t, fallen):
    t.do("add_effect", target=fallen, condition="doomed", value=3)
    b = t.character("B")
    t.do("add_effect", target=b, condition="doomed", value=4)
    assert t[fallen]["state"] == t[b]["state"] == "dead"


@pytest.mark.parametrize(
    ("blow", "state"),
    [
        ({"damage": 79}, "dying"),
        ({"damage": 80}, "dead"),
        ({"damage": 40, "keywords": ["death"]}, "dead"),
        ({"damage": 40, "situation": ["nonlethal"]}, "stable"),
    ],
)
def test_ways_of_going_down(t, blow, state):
    a, b = t.character("A"), t.character("B")
    t.do("attack", actor=a, target=b, outcome="hit", **blow)
    assert t[b]["state"] == state


def test_hero_points_belong_to_a_session(t):
    a = t.character("A")
    t.do("start_session")
    assert t.has(a, "hero_points") == 1
    t.refused("award_hero_point", rules.NotYours, target=a, by=a)
    t.do("award_hero_point", target=a)
    t.do("award_hero_point", target=a)
    t.refused("award_hero_point", target=a)
    t.do("end_session")
    assert t.has(a, "hero_points") == 0


def test_all_hero_points_undo_a_fatal_rise_in_dying(t, fallen):
    t.do("start_session")
    t.do("award_hero_point", target=fallen)
    t.do("damage", target=fallen, amount=1)
    t.answer("death-save", dice=[1])
    assert t[fallen]["state"] == "dead"
    t.do(**t.offer(fallen, "Cheat death").command, by=fallen)
    assert (plight(t, fallen), t[fallen]["hp"], t.has(fallen, "hero_points")) == (("stable", 0, 0), 0, 0)


def test_hero_points_do_not_undo_massive_damage(t):
    a = t.character("A")
    t.do("start_session")
    t.do("damage", target=a, amount=80)
    t.refused("heroic_recovery", actor=a)


def test_a_hero_point_rerolls_a_fatal_recovery_check_once(t, fallen):
    t.do("start_session")
    t.do("award_hero_point", target=fallen)
    t.do("damage", target=fallen, amount=1)
    t.answer("death-save", dice=[1])
    reroll = t.offer(fallen, "Hero point reroll", by=fallen).command
    assert "Hero point reroll" in in_view(t, fallen)
    t.do(**reroll, by=fallen, dice=[12])
    assert (plight(t, fallen), t.has(fallen, "hero_points")) == (("dying", 1, 0), 1)
    assert "only once" in t.refused(**reroll, by=fallen)
    assert "Hero point reroll" not in in_view(t, fallen)
