import pytest


@pytest.fixture
def grab(t):
    """The orc's turn, with two actions left, and A in its grip."""
    fist = {"name": "Fist", "attack": {"bonus": 7}}
    a, orc = t.character("A", powers=[fist]), t.foe("Orc", skills={"athletics": 8})
    t.begin(orc, a)
    t.do("act", actor=orc, action="grapple", target=a, dice=[5])
    assert "grabbed" in t[a]["conditions"]
    return a, orc


def test_a_grab_ends_when_the_grabber_moves(t, grab):
    a, orc = grab
    t.do("act", actor=orc, action="stride")
    assert t[a]["conditions"] == {}


def test_a_grab_ends_when_the_grabber_dies(t, grab):
    a, orc = grab
    t.do("damage", target=orc, amount=40)
    assert t[a]["conditions"] == {}


def test_frightened_lowers_the_dc_of_an_escape_made_with_a_fist(t, grab):
    a, orc = grab
    t.next()
    t.do("add_effect", target=orc, condition="frightened", value=2)
    assert t.do("act", actor=a, action="escape", dice=[18 - 2 - 7])["degree"] == "success"


def test_a_critical_failure_bars_another_escape_that_turn(t, grab):
    a, _ = grab
    t.next()
    t.do("act", actor=a, action="escape", dice=[1])
    assert "cannot try again" in t.refused("act", actor=a, action="escape")


def test_a_shove_breaks_the_shoved_creatures_grab(t, grab):
    a, orc = grab
    t.next()
    t.do("act", actor=a, action="shove", target=orc, dice=[15])
    assert "pushed 5 ft" in t.said() and t[a]["conditions"] == {}


@pytest.mark.parametrize(("situation", "ac"), [([], 17), (["cover"], 19)])
def test_take_cover_raises_standard_cover_to_four(t, situation, ac):
    a, b = t.character("A", defenses={"ac": 15}), t.character("B")
    t.do("act", actor=a, action="take-cover")
    t.do("attack", actor=b, target=a, situation=situation, dice=[10])
    assert f"against AC {ac}" in t.said()


def test_treat_wounds_takes_real_dice(t):
    a, b = t.character("A"), t.character("B")
    t.do("damage", target=b, amount=30)
    t.do("act", actor=a, action="treat-wounds", target=b, healing=17, dice=[16])
    assert t[b]["hp"] == 27
