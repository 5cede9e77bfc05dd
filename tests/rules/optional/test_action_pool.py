import pytest

import rules


@pytest.fixture
def t(pf2e):
    return pf2e


@pytest.fixture
def a(t):
    """On their second turn, with the basic pool."""
    character = t.character("A")
    t.rule("action-pool")
    t.begin(character)
    t.next()
    return character


def standing(t, creature):
    return t[creature]["actions"]["action"], t.has(creature, "action_pool")


def test_the_rules_own_example(t):
    a, usable = t.character("A"), []
    t.rule("action-pool", capacity=3, draw_limit=3)
    t.begin(a)
    for turn in range(1, 6):
        if turn == 5:
            t.do("draw_actions", actor=a, count=3)
        elif not t.offer(a, "Save").refusal:
            t.do("save_action", actor=a)
        usable.append(standing(t, a)[0])
        t.next()
    assert usable == [3, 2, 2, 2, 6]
    assert standing(t, a) == (3, 0)


def test_it_is_off_until_adopted(t):
    a = t.character("A")
    t.begin(a)
    assert "does not use" in t.refused("save_action", actor=a)
    assert t.has(a, "action_pool") is None


def test_one_character_can_be_upgraded_and_another_barred(t):
    a, b = t.character("A"), t.character("B")
    t.rule("action-pool", characters={a: {"options": {"capacity": 2}}, b: {"enabled": False}})
    t.begin(a, b)
    for _ in range(2):
        t.next(2)
        t.do("save_action", actor=a)
    assert "at most 1" in t.refused("draw_actions", actor=a, count=2)
    assert (t.has(a, "action_pool"), t.has(b, "action_pool")) == (2, None)
    with pytest.raises(rules.Malformed, match="above the capacity"):
        t.rule("action-pool", characters={a: {"options": {"draw_limit": 2}}})


def test_a_late_arrival_counts_its_own_turns(t, a):
    t.rule("action-pool", "everyone")
    orc = t.foe("Orc")
    t.do("set_initiative", creature=orc, value=1)
    t.next()
    assert "first turn" in t.refused("save_action", actor=orc)


def test_ending_the_turn_offers_to_save(t, a):
    _, saving = t.controls(a, by=a).end_turn
    t.do(**saving.command, by=a)
    assert (t.turn[0], standing(t, a)) == (3, (3, 1))
    assert len(t.controls(a).end_turn) == 1


def test_the_quickened_action_cannot_be_saved_unless_a_stride_used_it(t, a):
    t.do("add_effect", target=a, condition="quickened")
    t.next()
    t.do("act", actor=a, cost="action", count=3)
    assert "quickened" in t.refused("save_action", actor=a)
    t.next()
    t.do("act", actor=a, action="stride")
    t.do("act", actor=a, cost="action", count=2)
    t.do("save_action", actor=a)
    assert standing(t, a) == (0, 1)


def test_stunned_spares_the_pool_but_bars_drawing_while_it_lasts(t, a):
    t.do("save_action", actor=a)
    t.do("add_effect", target=a, condition="stunned", value=6)
    t.next()
    assert "stunned" in t.refused("draw_actions", actor=a)
    t.next()
    t.do("draw_actions", actor=a)
    assert standing(t, a) == (1, 0)


def test_a_resumed_turn_is_the_same_turn(t):
    a, b = t.character("A"), t.character("B")
    t.rule("action-pool")
    t.begin(a, b)
    t.do("delay", actor=a)
    t.do("resume", actor=a)
    assert "first turn" in t.refused("save_action", actor=a)


def test_switching_off_hides_the_pool_and_keeps_it_for_this_fight_only(t, a):
    t.do("save_action", actor=a)
    t.rule("action-pool", "nobody")
    assert t.has(a, "action_pool") is None
    t.rule("action-pool")
    assert t.has(a, "action_pool") == 1
    t.rule("action-pool", "nobody")
    t.do("end_encounter")
    t.rule("action-pool")
    t.begin(a)
    assert t.has(a, "action_pool") == 0
