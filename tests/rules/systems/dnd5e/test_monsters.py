import pytest

POWERS = [
    {"name": "Tail", "cost": "legendary"},
    {"name": "Wings", "cost": "legendary", "count": 2},
    {"name": "Breath", "usage": "recharge", "recharge": 5},
]


@pytest.fixture
def fight(t):
    a, b, dragon = t.character("A"), t.character("B"), t.foe("Dragon", legendary_actions=3, powers=POWERS)
    t.begin(dragon, a, b)
    return a, b, dragon


def test_one_legendary_action_follows_each_other_turn_and_they_refill(t, fight):
    _, _, dragon = fight
    t.refused("use_power", actor=dragon, power="Tail")
    t.next()
    assert t.prompts("legendary-action") == []
    t.next()
    assert [offer.label for offer in t.picture().prompts[0].offers][:2] == ["Tail", "Wings (costs 2)"]
    t.do("use_power", actor=dragon, power="Wings")
    assert (t[dragon]["actions"]["legendary"], t.prompts("legendary-action")) == (1, [])
    t.next()
    t.refused("use_power", actor=dragon, power="Wings")
    t.do("use_power", actor=dragon, power="Tail")
    assert t[dragon]["actions"]["legendary"] == 3


def test_one_taken_before_the_turn_is_passed_is_that_turns(t, fight):
    _, _, dragon = fight
    t.next()
    t.do("use_power", actor=dragon, power="Tail")
    t.refused("use_power", actor=dragon, power="Tail")
    t.next()
    assert t.prompts("legendary-action") == []


def test_none_while_incapacitated(t, fight):
    t.do("add_effect", target=fight[2], condition="incapacitated")
    t.next(2)
    assert t.prompts("legendary-action") == []


def test_recharge_is_rolled_at_the_start_of_its_turn(t, fight):
    dragon = fight[2]
    t.do("use_power", actor=dragon, power="Breath")
    for face, uses in ((4, 0), (5, 1)):
        t.next(2)
        t.do("next_turn", dice=[face])
        assert t[dragon]["powers"]["Breath"] == uses


def test_the_lair_acts_once_a_round_at_20_and_loses_ties(t):
    a, hag = t.character("A"), t.foe("Hag", powers=[{"name": "Fog", "cost": "lair"}])
    for creature, value in ((a, 20), (hag, 19)):
        t.do("set_initiative", creature=creature, value=value)
    for _ in range(2):
        t.next()
        assert t.prompts("lair-action") == []
        t.next()
        assert len(t.prompts("lair-action")) == 1
        t.do("use_power", actor=hag, power="Fog")
        t.refused("use_power", actor=hag, power="Fog")


def test_a_lair_gives_one_more_of_each_in_2024(revised):
    dragon = revised.foe("Dragon", legendary_actions=3, legendary_resistances=3)
    revised.do(**revised.offer(dragon, "It is in its lair").command)
    assert (revised[dragon]["actions"]["legendary"], revised.has(dragon, "legendary_resistances")) == (4, 4)
