import pytest

from rules.errors import Malformed, NotYours

FIREBALL = {
    "name": "Fireball",
    "slot": 3,
    "save": {"ability": "dex", "dc": 15, "on_success": "half"},
    "damage": [{"dice": "2d6+10", "damage_types": ["fire"]}],
}


@pytest.fixture
def t(dnd5e):
    return dnd5e


def test_a_burst_has_one_cost_one_damage_roll_and_a_save_each(t):
    mage = t.character("Mage", powers=[FIREBALL], spell_slots={"3": 2})
    orcs = [t.foe("Orc"), t.foe("Orc"), t.foe("Imp", resistances={"fire": True})]
    t.begin(mage, *orcs)
    burst = t.do("saving_throw", actor=mage, targets=orcs, power="Fireball", dice=[14, 15, 15, 6, 5])
    assert [burst["results"][orc]["dealt"] for orc in orcs] == [21, 10, 5]
    assert (t[mage]["actions"]["action"], t.has(mage, "slots_3")) == (0, 1)


def test_each_target_can_be_corrected(t):
    a, b, c, d = party = [t.character(name, saves={"dex": 2}) for name in "ABCD"]
    each = {a: {"total": 15}, b: {"natural": 11, "situation": ["cover"], "share": "none"}, c: {"degree": "failure"}}
    each[d] = {"natural": 1, "damage_total": 3, "effects": [{"condition": "blinded"}]}
    results = t.do("saving_throw", targets=party, ability="Dexterity", dc=15, damage=20, each=each)["results"]
    assert [(results[one]["total"], results[one]["dealt"]) for one in party] == [(15, 10), (15, 0), (None, 20), (3, 3)]
    assert t[d]["conditions"] == {"blinded": 1}


def test_effects_follow_a_failure_and_are_saved_against_again_at_the_same_dc(t):
    a, b = t.character("A", saves={"wis": 1}), t.character("B")
    t.begin(a, b)
    t.do("saving_throw", targets=[a, b], ability="wis", dc=14, condition="paralyzed", dice=[12, 14])
    assert ("paralyzed" in t[a]["conditions"], t[b]["conditions"]) == (True, {})
    t.next()
    assert t.answer("save", dice=[12])["degree"] == "failure"
    t.next(2)
    t.answer("save", dice=[13])
    assert t[a]["conditions"] == {}


def test_players_can_roll_their_own_without_learning_a_foes_dc(t):
    a = t.character("A", saves={"dex": 3})
    drake = t.foe("Drake", powers=[FIREBALL])
    t.begin(drake, a)
    t.do("saving_throw", actor=drake, target=a, power="Fireball", ask=True, dice=[4, 4])
    (prompt,) = t.picture(a).prompts
    assert (t[a]["hp"], prompt.offers[0].note, prompt.offers[0].odds, prompt.data) == (40, "+3", [], {})
    assert t.answer("saving-throw", by=a, dice=[12]) == {"total": 15, "degree": "success", "dealt": 9}
    assert "DC" not in t.said(a)


def test_legendary_resistance_waits_between_the_roll_and_the_damage(t):
    mage = t.character("Mage", powers=[FIREBALL])
    dragon = t.foe("Dragon", max_hp=100, legendary_resistances=1)
    result = t.do("saving_throw", by=mage, actor=mage, target=dragon, power="Fireball", dice=[2, 5, 5])
    assert (result["total"], t[dragon]["hp"], t.view(mage)["prompts"]) == (None, 100, [])
    assert "Now: failure, 20 damage. With it: success, 10 damage." in t.picture().prompts[0].offers[0].note
    t.do("dismiss", prompt=result["pending"])
    assert (t[dragon]["hp"], t.has(dragon, "legendary_resistances")) == (80, 1)
    t.do("saving_throw", target=dragon, ability="dex", dc=15, damage=20, dice=[2])
    assert t.answer("legendary-resistance") == {"degree": "success", "dealt": 10}
    assert "pending" not in t.do("saving_throw", target=dragon, ability="dex", dc=15, dice=[2])
    t.refused("saving_throw", target=dragon, ability="dex", dc=15, dice=[2], legendary_resistance=True)


def test_what_is_the_gms_and_what_makes_no_sense(t):
    a, orc = t.character("A"), t.foe("Orc")
    save = {"target": orc, "ability": "dex", "dc": 10}
    t.refused("saving_throw", NotYours, by=a, **save)
    t.refused("saving_throw", NotYours, by=a, actor=a, legendary_resistance=False, **save)
    assert "Choose from Strength" in t.refused("saving_throw", Malformed, **save | {"ability": "luck"})
    t.refused("saving_throw", Malformed, target=orc, ability="dex")
    t.refused("saving_throw", Malformed, condition="soggy", dice=[20], **save)


def test_a_card_shows_the_odds_only_to_one_who_may_know_the_bonus(t):
    mage = t.character("Mage", powers=[FIREBALL])
    t.foe("Orc", saves={"dex": 4})
    (forecast,) = t.controls(mage).cards[0].offers[0].odds
    assert [(chance.label, chance.percent) for chance in forecast.chances] == [("Success", 50), ("Failure", 50)]
    assert t.controls(mage, by=mage).cards[0].offers[0].odds == []


def test_an_automatic_failure_still_has_its_own_die(t):
    held, free = t.character("Held"), t.character("Free")
    t.do("add_effect", target=held, condition="paralyzed")
    burst = t.do("saving_throw", targets=[held, free], ability="dex", dc=14, damage="2d6", dice=[20, 14, 3, 4])
    assert [(each["degree"], each["dealt"]) for each in burst["results"].values()] == [("failure", 7), ("success", 3)]


def test_legendary_resistance_for_a_group_is_spent_by_those_who_have_it(t):
    wyrm, kobold = t.foe("Wyrm", legendary_resistances=1), t.foe("Kobold")
    save = {"ability": "dex", "dc": 14, "damage": 10, "legendary_resistance": True, "dice": [2, 2]}
    t.do("saving_throw", targets=[wyrm, kobold], **save)
    assert (t[wyrm]["hp"], t[kobold]["hp"], t.has(wyrm, "legendary_resistances")) == (35, 30, 0)
    t.refused("saving_throw", target=wyrm, **save)
