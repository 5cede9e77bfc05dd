import pytest

from rules import Malformed

POWERS = [
    {"name": "Crushing Blow", "usage": "encounter"},
    {"name": "Anchor Drop", "usage": "daily"},
    {"name": "Lucky Boots", "usage": "encounter", "item": True},
]


@pytest.fixture
def t(dnd4e):
    dnd4e.rule("power-recharge")
    return dnd4e


def hero(t, name, points=0, spent=(), **sheet):
    character = t.character(name, **{"surges": 9, "powers": POWERS, **sheet})
    for power in spent:
        t.do("use_power", actor=character, power=power)
    for _ in range(points):
        t.do("award_recharge_point", target=character)
    return character


def test_jarvin_spends_two_points_for_a_power_and_a_surge(t):
    jarvin = hero(t, "Jarvin", 3, ["Crushing Blow"])
    t.do("damage", target=jarvin, amount=12)
    assert t.do("recharge", actor=jarvin, points=2, dice=[15]) == {"total": 20, "reward": "encounter_and_surge"}
    t.answer("recharge-reward", power="Crushing Blow", surge=True)
    assert (t[jarvin]["powers"]["Crushing Blow"], t[jarvin]["hp"], t.has(jarvin, "recharge_points")) == (1, 38, 1)


def test_skilly_is_handed_a_point_fails_and_attacks_at_plus_three(t):
    t.begin(cleric := hero(t, "Cleric", 1), skilly := hero(t, "Skilly", 2), orc := t.foe("Orc"))
    t.do("aid", actor=cleric, target=skilly, give_recharge_point=True)
    t.next()
    assert t.do("recharge", actor=skilly, points=3, boost="attack", dice=[3]) == {"total": 13, "reward": "none"}
    assert t.do("attack", actor=skilly, target=orc, dice=[10])["total"] == 13


def test_marvin_takes_ten_when_jarvin_drops(t):
    marvin = hero(t, "Marvin", 1, ["Icy Rays"], powers=[{"name": "Icy Rays", "usage": "encounter"}])
    t.begin(jarvin := hero(t, "Jarvin"), marvin)
    assert "cannot succeed" in t.offer(marvin, "Take 10").odds[0].warning
    t.do("damage", target=jarvin, amount=40)
    assert [event.type for event in t.steps[-1].outcome.events if event.announce] == ["heroic_moment"]
    t.refused("recharge", actor=marvin, take_10=True)
    t.next()
    assert t.do("recharge", actor=marvin, take_10=True) == {"total": 15, "reward": "encounter"}
    t.answer("recharge-reward", power="Icy Rays")
    assert t[marvin]["powers"] == {"Icy Rays": 1}
    t.refused("act", actor=marvin, cost="minor")


def test_the_ledger_keeps_every_grant_and_reset_even_one_that_changes_nothing(t):
    a = hero(t, "A")
    t.do("start_session")
    t.do("rest", kind="long")
    t.begin(a)
    t.do("end_encounter")
    t.do("rest", kind="long")
    assert [(line.change, line.balance) for line in t.ledger(a, "recharge_points")] == [(1, 1), (0, 1), (1, 2), (-1, 1)]


def test_the_panel_shows_the_odds_for_each_number_of_points(t):
    odds = t.offer(hero(t, "A", 2), "Roll").odds
    assert [[chance.percent for chance in each.chances] for each in odds] == [[30, 5, 0], [55, 30, 5]]


def test_only_what_can_be_claimed_is_offered_or_accepted(t):
    a = hero(t, "A", 3, [power["name"] for power in POWERS])
    t.do("recharge", actor=a, total=25)
    (prompt,) = t.picture(a).prompts
    labels = ["Regain Crushing Blow", "Regain Anchor Drop", "Only spend a surge", "Take nothing"]
    assert [offer.label for offer in prompt.offers] == labels
    t.refused("recharge", actor=a)
    t.refused("answer", prompt=prompt.id, power="Anchor Drop", surge=True)
    t.refused("answer", prompt=prompt.id, power="Lucky Boots")
    t.do("dismiss", prompt=prompt.id)
    t.do("recharge", actor=a, dice=[19])
    t.refused("answer", prompt=t.prompts("recharge-reward")[0]["id"], surge=True)


def test_the_dying_can_roll_and_wake_but_the_dead_cannot(t):
    a = hero(t, "A", 2)
    t.do("damage", target=a, amount=50)
    t.do("recharge", actor=a, dice=[20])
    t.answer("recharge-reward", surge=True)
    assert (t[a]["state"], t[a]["hp"]) == ("up", 10)
    t.do("damage", target=a, amount=30)
    t.refused("recharge", actor=a, overrule=True)


def test_deaths_door_neither_gets_nor_uses_the_heroic_bonus(t):
    t.begin(a := hero(t, "A", 1))
    t.do("damage", target=a, amount=41)
    t.next()
    assert t.answer("death-save", dice=[6], recharge_point=True)["total"] == 11
    assert (t.has(a, "recharge_bonus"), t.has(a, "recharge_points"), t.has(a, "death_failures")) == (5, 0, 0)


def test_the_odds_of_a_death_save_follow_the_tick_for_deaths_door(t):
    t.begin(a := hero(t, "A", 1))
    t.do("damage", target=a, amount=41)
    t.next()
    offer = t.picture().prompts[0].offers[0]
    odds = {each.when: [chance.percent for chance in each.chances] for each in offer.odds}
    assert (offer.odds_by, odds) == ("recharge_point", {"false": [5, 50, 45], "true": [30, 50, 20]})


def test_one_blow_can_be_two_moments_and_a_second_drop_is_none(t):
    t.begin(dragon := t.foe("Dragon", rank="solo"), a := hero(t, "A"), b := hero(t, "B"), c := hero(t, "C"))
    for command, bonus in (({"target": dragon}, 10), ({"target": b}, 15), ({"target": c}, 15), ({"target": c}, 20)):
        t.do("damage", amount=40, **command)
        assert t.has(a, "recharge_bonus") == bonus
    t.do("end_encounter")
    assert [t.has(each, "recharge_points") for each in (a, b, c)] == [1, 1, 0]
    assert t.has(a, "recharge_bonus") == 0


def test_the_three_point_guard_does_not_stack_and_lapses(t):
    t.begin(t.foe("Orc"), a := hero(t, "A", 6))
    for _ in range(2):
        t.do("recharge", actor=a, points=3, boost="defenses", dice=[1])
    assert t[a]["defenses"]["ac"] == 11
    t.next(2)
    assert t[a]["defenses"]["ac"] == 10


def test_switching_off_in_mid_fight_hides_its_values_until_it_is_back(t):
    t.begin(a := hero(t, "A", 2), b := hero(t, "B", 1))
    t.do("heroic_moment")
    t.rule("power-recharge", characters={a: {"enabled": False}})
    assert (t.has(a, "recharge_points"), t[a]["effects"], t.has(b, "recharge_bonus")) == (None, [], 5)
    t.refused("recharge", actor=a)
    t.next()
    t.refused("aid", actor=b, target=a, give_recharge_point=True)
    t.rule("power-recharge", characters={a: {"options": {"surge_dc": 25}}})
    assert t.do("recharge", actor=a, points=2, dice=[14])["reward"] == "encounter"


def test_rows_out_of_order_are_refused(t):
    with pytest.raises(Malformed, match="cannot need a higher total"):
        t.rule("power-recharge", encounter_dc=30)


@pytest.mark.parametrize(("rest", "waiting"), [("short", 1), ("long", 0)])
def test_an_unclaimed_reward_lapses_only_with_an_extended_rest(dnd4e, rest, waiting):
    t = dnd4e
    t.rule("power-recharge")
    a = t.character("A")
    t.do("start_session")
    t.do("recharge", actor=a, dice=[20])
    t.do("rest", kind=rest)
    assert len(t.prompts("recharge-reward")) == waiting


def test_a_point_is_offered_only_to_those_who_have_the_rule(t):
    asha, bram = hero(t, "Asha"), hero(t, "Bram")
    t.rule("power-recharge", characters={bram: {"enabled": False}})
    t.begin(asha, bram, t.foe("Ogre"))
    (award,) = (offer for offer in t.picture().offers if offer.label == "Award a recharge point")
    assert award.inputs[0].choices == {asha: "Asha"}
