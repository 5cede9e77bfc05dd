import pytest

from rules import NotYours, Objection


@pytest.fixture
def t(dnd4e):
    return dnd4e


def left(t, creature):
    return [t[creature]["actions"][kind] for kind in ("standard", "move", "minor")]


@pytest.mark.parametrize(
    ("spent", "refused"),
    [
        ("standard move minor", "minor"),
        ("move move minor", "minor"),
        ("minor minor minor", "move"),
        ("standard", "standard"),
    ],
)
def test_actions_trade_only_down(t, spent, refused):
    t.begin(a := t.character("A"))
    for cost in spent.split():
        t.do("act", actor=a, cost=cost)
    assert "left" in t.refused("act", Objection, actor=a, cost=refused)


def test_the_higher_bonus_wins_a_tie_and_one_kind_of_foe_shares_a_roll(t):
    slow, quick = t.character("Slow", initiative=1), t.character("Quick", initiative=5)
    t.ensure_encounter()
    orcs = t.do("add_creature", sheet={"name": "Orc", "max_hp": 9}, count=2)["ids"]
    t.do("set_initiative", creature=slow, value=12)
    t.do("set_initiative", creature=quick, value=12)
    t.do("roll_initiative", dice=[19, 2])
    assert t.view()["encounter"]["order"] == [*orcs, quick, slow]
    assert [t[orc]["name"] for orc in orcs] == ["Orc 1", "Orc 2"]


def test_one_immediate_a_round_and_one_opportunity_a_turn(t):
    t.begin(a := t.character("A"), b := t.character("B"), t.character("C"))
    t.refused("act", actor=a, cost="immediate")
    t.next()
    for cost in ("immediate", "opportunity"):
        t.do("act", actor=a, cost=cost)
        t.refused("act", actor=a, cost=cost)
    t.next()
    t.do("act", actor=a, cost="opportunity")
    t.refused("act", actor=a, cost="immediate")
    t.next(2)
    assert t.turn == (2, b)
    t.do("act", actor=a, cost="immediate")


def test_dazed_leaves_one_action_and_the_action_point(t):
    t.begin(a := t.character("A"), t.character("B"))
    t.do("add_effect", target=a, condition="dazed")
    t.refused("delay", actor=a)
    t.do("act", actor=a, cost="minor")
    t.refused("act", actor=a, cost="minor")
    t.do("act", actor=a, action="action-point")
    t.do("act", actor=a, cost="standard")
    t.next()
    t.refused("act", actor=a, cost="opportunity")


def test_a_surprise_round_gives_one_action_to_the_unsurprised(t):
    a, orc = t.character("A"), t.foe("Orc")
    t.do("add_effect", target=orc, condition="surprised")
    t.begin(a, orc)
    t.refused("act", actor=a, action="action-point")
    assert t.do("attack", actor=a, target=orc, dice=[5])["total"] == 7
    t.refused("act", actor=a, cost="minor")
    t.next()
    t.refused("act", actor=orc, cost="free")
    t.next()
    assert (left(t, a), t[orc]["conditions"]) == ([1, 1, 1], {})


def test_delaying_ends_what_helps_at_once_and_what_harms_after_the_turn(t):
    t.begin(b := t.character("B"), a := t.character("A"), t.character("C"))
    t.do("add_effect", target=a, name="Ward", modifiers=[{"to": "ac", "amount": 2}], until="target_turn_end")
    t.do("add_effect", target=a, condition="slowed", source=b, until="target_turn_end")
    t.do("add_effect", target=a, ongoing={"amount": 5}, until="save_ends")
    t.next()
    t.do("delay", actor=a)
    assert (t[a]["defenses"]["ac"], t[a]["conditions"], t.prompts("save")) == (10, {"slowed": 1}, [])
    t.do("resume", actor=a)
    t.next()
    assert (t[a]["hp"], t[a]["conditions"], len(t.prompts("save"))) == (35, {}, 1)


def test_a_readied_action_uses_the_immediate_and_moves_before_its_trigger(t):
    t.begin(a := t.character("A"), b := t.character("B"), orc := t.foe("Orc"))
    t.do("ready", actor=a, plan="Swing when it comes")
    t.next(2)
    t.do("use_readied", actor=a)
    t.do("attack", actor=a, target=orc)
    assert (t[a]["actions"]["immediate"], t.view()["encounter"]["order"], t.turn) == (0, [b, a, orc], (1, orc))


def test_a_charge_adds_one_and_ends_the_turns_actions(t):
    t.begin(a := t.character("A"), orc := t.foe("Orc"))
    assert t.do("attack", actor=a, target=orc, situation=["charge"], dice=[9])["total"] == 10
    assert "charged" in t.refused("act", actor=a, cost="minor")


def test_action_points_come_at_milestones_and_are_set_by_an_extended_rest(t):
    a = t.character("A")
    for points in (1, 2, 2, 3):
        t.begin(a)
        t.do("end_encounter")
        assert t.has(a, "action_points") == points
    t.begin(a)
    t.do("act", actor=a, action="action-point")
    assert left(t, a) == [2, 1, 1]
    t.refused("act", actor=a, action="action-point")
    t.do("end_encounter")
    t.do("rest", kind="long")
    t.begin(a)
    t.do("end_encounter")
    assert t.has(a, "action_points") == 1


def test_a_solo_spends_one_action_point_a_round(t):
    t.begin(dragon := t.foe("Dragon", rank="solo"))
    t.do("act", actor=dragon, action="action-point")
    t.refused("act", actor=dragon, action="action-point")
    t.next()
    t.do("act", actor=dragon, action="action-point")
    assert t.has(dragon, "action_points") == 0


@pytest.mark.parametrize(("face", "uses"), [(4, 0), (5, 1)])
def test_a_monsters_power_recharges_as_its_turn_starts(t, face, uses):
    t.begin(drake := t.foe("Drake", powers=[{"name": "Breath", "usage": "recharge", "recharge": 5}]))
    t.do("use_power", actor=drake, power="breath")
    t.do("next_turn", dice=[face])
    assert t[drake]["powers"] == {"Breath": uses}


def test_a_player_acts_only_for_their_own_character(t):
    t.begin(a := t.character("A"), b := t.character("B"))
    t.refused("act", NotYours, by=b, actor=a, cost="move")
    t.refused("next_turn", NotYours, by=b)
    t.refused("act", NotYours, by=a, actor=a, cost="move", overrule=True)


def test_a_grab_holds_until_an_escape_or_until_the_grabber_cannot_act(t):
    a, orc = t.character("A", skills={"athletics": 5}), t.foe("Orc", defenses={"fortitude": 15})
    t.begin(a, orc)
    t.do("add_effect", target=a, condition="grabbed", source=orc)
    t.refused("act", actor=a, action="shift")
    assert not t.do("act", actor=a, action="escape", dice=[9])["success"]
    assert t.do("act", actor=a, action="escape", dice=[10])["success"]
    t.do("add_effect", target=a, condition="grabbed", source=orc)
    t.do("move", actor=orc, how="forced", leaves_reach_of=[a])
    assert t[a]["conditions"] == {}
    t.do("add_effect", target=a, condition="grabbed", source=orc)
    t.do("add_effect", target=orc, condition="stunned")
    assert t[a]["conditions"] == {}


def test_walking_away_from_a_melee_provokes_and_shifting_does_not(t):
    t.begin(a := t.character("A"), orc := t.foe("Orc"))
    t.do("attack", actor=a, target=orc)
    t.do("act", actor=a, action="shift")
    assert t.prompts("reaction") == []
    t.do("act", actor=a, action="walk", overrule=True)
    t.answer("reaction", bonus=5, damage="4", dice=[15])
    assert (t[a]["hp"], t[orc]["actions"]["opportunity"], t[orc]["actions"]["immediate"]) == (36, 0, 1)


def test_the_restrained_can_teleport_but_not_be_pushed(dnd4e):
    dnd4e.do("add_effect", target=(a := dnd4e.character("A")), condition="restrained")
    assert "restrained" in dnd4e.refused("move", actor=a, how="forced")
    dnd4e.do("move", actor=a, how="teleport")
