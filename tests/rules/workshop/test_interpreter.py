import pytest

import rules
from tests.rules.workshop.building import adopt, change, counter, when

GRIT, GAIN = [counter("grit")], change("gain", 1, "grit")


def grit(t, *creatures):
    return [t.has(each, "x-rule:grit") for each in creatures]


@pytest.mark.parametrize(
    ("narrowing", "gained"),
    [
        ({}, [3, 3]),
        ({"from_round": 2, "to_round": 2}, [1, 1]),
        ({"first_in": "encounter"}, [1, 1]),
        ({"first_in": "round", "counted": "table"}, [3, 0]),
        ({"who": "foe"}, [0, 0]),
    ],
)
def test_a_trigger_can_be_narrowed(t, write, narrowing, gained):
    a, b = t.character("A"), t.character("B")
    write(counters=GRIT, triggers=[when("turn_ends", GAIN, **narrowing)])
    t.begin(a, b)
    t.next(6)
    assert grit(t, a, b) == gained


def test_only_a_foe_of_the_rank_counts(t, write):
    a = t.character("A")
    write(counters=GRIT, triggers=[when("defeated", change("gain", 1, "grit", whom="party"), rank="elite_or_solo")])
    t.do("damage", targets=[t.foe(rank, rank=rank) for rank in ("standard", "elite", "solo")], amount=99)
    assert grit(t, a) == [2]


def test_a_shared_counter_changes_once_when_the_party_rests(t, write):
    a, b = t.character("A"), t.character("B")
    write(counters=[counter("grit", kept="shared")], triggers=[when("rest", GAIN)])
    t.do("rest", kind="short")
    assert grit(t, a, b) == [1, 1]


def test_editing_a_rule_keeps_what_was_counted(t, write):
    a = t.character("A")
    write(counters=[counter("grit", start=2)])
    t.do("adjust", target=a, resource="x-rule:grit", change=1)
    write(counters=[{"key": "grit", "label": "Nerve", "start": 5}])
    assert grit(t, a) == [3]


def test_a_trigger_waits_for_the_attack_and_can_aim_at_its_target(t, write):
    a, orc = t.character("A"), t.foe("Orc")
    write(triggers=[when("critical_hit", {"kind": "damage", "whom": "target", "amount": "1d6", "damage_type": "fire"})])
    t.do("attack", actor=a, target=orc, damage=5, dice=[20, 4])
    assert t[orc]["hp"] == 31


def test_a_reaction_that_undoes_the_drop_undoes_what_it_set_off(t, write):
    a, orc = t.character("A"), t.foe("Orc")
    write(counters=GRIT, triggers=[when("drops", GAIN)])
    t.do("attack", actor=orc, target=a, damage=40, dice=[15])
    assert grit(t, a) == [1]
    t.do("react", actor=a, how="halve")
    assert grit(t, a) == [0]


def test_an_action_granted_off_turn_waits_for_the_turn(t, write):
    a, orc = t.character("A"), t.foe("Orc")
    write(triggers=[when("bloodied", {"kind": "action", "action": "move"})], modifiers=[{"changes": "minor"}])
    t.begin(orc, a)
    t.do("damage", target=a, amount=20)
    t.next()
    assert [t[a]["actions"][kind] for kind in ("standard", "move", "minor")] == [1, 2, 2]


def test_a_modifier_follows_a_counter_and_explains_itself(t, write):
    a = t.character("A")
    write(counters=[counter("grit", start=2)], modifiers=[{"amount": "-@grit", "changes": "ac"}])
    defenses = t.picture().creatures[a].numbers.defenses
    assert (defenses["ac"].total, defenses["ac"].lines[-1].text, defenses["will"].total) == (8, "-2 House rule", 10)


def test_a_button_costs_an_action_shows_its_odds_and_has_a_limit(t, write):
    a = t.character("A")
    row = {"at_least": 16, "text": "Mended", "outcomes": [{"kind": "heal", "amount": "@spent"}]}
    button = counter("mend", takes="minor", counter="grit", table="luck", per_extra=5, once_per="round")
    write(counters=[counter("grit", start=3)], tables=[counter("luck", rows=[row])], buttons=[button])
    t.begin(a)
    t.do("damage", target=a, amount=9)
    assert [forecast.chances[1].percent for forecast in t.offer(a, "Mend").odds] == [25, 50, 75]
    assert "too little Grit" in t.refused("x-rule:mend", actor=a, points=4)
    assert t.do("x-rule:mend", actor=a, points=2, dice=[11]) == {"total": 16, "result": "Mended"}
    assert (t[a]["hp"], t[a]["actions"]["minor"], grit(t, a)) == (33, 0, [1])
    assert "once a round" in t.refused("x-rule:mend", actor=a)


def test_a_prompt_can_hand_the_roll_to_the_player(t, write):
    a = t.character("A")
    table = counter("fate", rows=[{"at_least": 10, "text": "Tougher", "outcomes": [GAIN]}])
    write(
        counters=GRIT, tables=[table], triggers=[when("bloodied", {"kind": "prompt", "text": "Roll!", "table": "fate"})]
    )
    t.do("damage", target=a, amount=20)
    t.answer("x-rule:player", by=a, total=14)
    assert grit(t, a) == [1]


def test_a_player_chooses_among_several_spent_powers(t, write):
    a = t.character("A", powers=[{"name": name, "usage": "encounter"} for name in ("Blow", "Feint")])
    write(buttons=[counter("rally", outcomes=[{"kind": "power"}])])
    for power in ("Blow", "Feint"):
        t.do("use_power", actor=a, power=power)
    t.do("x-rule:rally", actor=a)
    t.answer("x-rule:power", power="Feint")
    assert t[a]["powers"] == {"Blow": 0, "Feint": 1}


def test_a_loop_that_shows_only_in_play_refuses_the_command_and_names_the_chain(t):
    a = t.character("A")
    adopt(t, {"title": "Phoenix", "triggers": [when("drops", {"kind": "heal", "amount": 40})]}, "x-phoenix")
    adopt(t, {"title": "Curse", "triggers": [when("bloodied", {"kind": "damage", "amount": 40})]}, "x-zcurse")
    t.do("damage", target=a, amount=1)
    message = t.refused("damage", target=a, amount=39)
    assert "Curse: someone is bloodied → Phoenix: someone drops" in message
    assert t[a]["hp"] == 39


def test_options_are_checked_like_any_rules(t, write):
    write(options=[counter("size", highest=3)])
    with pytest.raises(rules.Malformed, match="less than or equal to 3"):
        t.rule("x-rule", size=4)


def test_what_the_gm_typed_is_not_markup_on_the_rules_page(write):
    assert write(notes="[a](b) <i>").description == r"\[a\](b) \<i\>"
