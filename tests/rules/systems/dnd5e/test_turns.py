import pytest

SWORD = {"name": "Sword", "attack": {"bonus": 5}, "damage": [{"dice": "1d8+3"}]}
RAY = {"name": "Ray", "slot": 0, "attack": {"kind": "ranged"}}
SPELLS = [RAY, {"name": "Word", "slot": 1, "cost": "bonus"}, {"name": "Sleep", "slot": 1}]


def test_nothing_trades_down_and_there_is_no_delay(t):
    a = t.character("A")
    t.begin(a)
    t.refused("delay", actor=a)
    t.do("act", actor=a, cost="bonus")
    t.refused("act", actor=a, cost="bonus")


def test_movement_is_split_dash_adds_and_standing_costs_half(t):
    a = t.character("A")
    t.begin(a)
    t.do("act", actor=a, action="drop-prone")
    t.do("move", actor=a, distance=5)
    t.do("act", actor=a, action="stand")
    assert (t[a]["actions"]["movement"], t[a]["conditions"]) == (5, {})
    assert t.refused("move", actor=a, distance=10) == "A has only 5 ft of movement left."
    t.do("act", actor=a, action="dash")
    assert t[a]["actions"]["movement"] == 35


def test_extra_attack_covers_weapons_and_grapples_but_not_spells(t):
    a, orc = t.character("A", attacks=2, powers=[SWORD, RAY]), t.foe("Orc")
    t.begin(a, orc)
    t.do("attack", actor=a, target=orc, power="Sword")
    t.refused("attack", actor=a, target=orc, power="Ray")
    t.do("act", actor=a, action="grapple", target=orc)
    t.refused("attack", actor=a, target=orc, power="Sword")
    t.next(2)
    t.do("attack", actor=a, target=orc, power="Ray")
    t.refused("attack", actor=a, target=orc, power="Sword")


def test_a_natural_20_doubles_the_dice_and_a_1_misses(t):
    a, orc = t.character("A", powers=[SWORD]), t.foe("Orc", defenses={"ac": 30})
    assert t.do("attack", actor=a, target=orc, power="Sword", dice=[20, 4, 5])["dealt"] == 12
    assert t.do("attack", actor=a, target=orc, bonus=40, dice=[1])["outcome"] == "miss"


def test_surprise_costs_the_first_turn_in_2014(t):
    a, b = t.character("A"), t.character("B")
    t.do("add_effect", target=a, condition="surprised")
    t.begin(a, b)
    t.refused("move", actor=a)
    t.refused("act", actor=a, cost="reaction")
    t.next()
    t.do("act", actor=a, cost="reaction")


def test_surprise_only_hinders_initiative_in_2024(revised):
    a = revised.character("A")
    revised.ensure_encounter()
    revised.do("add_effect", target=a, condition="surprised")
    revised.do("next_turn", dice=[18, 4])
    assert (revised[a]["initiative"], revised[a]["actions"]["action"]) == (4, 1)


def test_a_bonus_action_spell_leaves_room_only_for_a_cantrip_in_2014(t):
    a = t.character("A", powers=SPELLS)
    t.begin(a)
    t.do("cast", actor=a, spell="Word")
    t.refused("cast", actor=a, spell="Sleep")
    t.do("cast", actor=a, spell="Ray")
    t.next()
    t.do("cast", actor=a, spell="Sleep")
    t.refused("cast", actor=a, spell="Word")


def test_one_slot_a_turn_in_2024(revised):
    a = revised.character("A", powers=SPELLS)
    revised.begin(a)
    revised.do("cast", actor=a, spell="Sleep")
    revised.refused("cast", actor=a, spell="Word")
    revised.do("cast", actor=a, spell="Word", slot=0)


@pytest.mark.parametrize("broken", [False, True])
def test_a_readied_spell_spends_its_slot_once_and_needs_concentration(t, broken):
    a, b = t.character("A", powers=SPELLS, spell_slots={"1": 2}), t.character("B")
    t.begin(a, b)
    t.do("ready", actor=a, spell="Sleep")
    t.next()
    if broken:
        t.do("damage", target=a, amount=1)
        t.answer("concentration", dice=[2])
        t.refused("use_readied", actor=a)
    else:
        t.do("use_readied", actor=a)
        t.do("cast", actor=a, spell="Sleep")
    assert (t.has(a, "slots_1"), t[a]["effects"], t.view()["encounter"]["order"]) == (1, [], [a, b])


def test_each_effect_has_its_own_timing_and_a_minute_is_ten_rounds(t):
    a = t.character("A")
    t.begin(a)
    t.do("add_effect", target=a, name="Acid", ongoing={"amount": 3}, ongoing_at="end", until="this_turn_end")
    t.do("add_effect", target=a, name="Fire", ongoing={"amount": 1}, source=a, rounds=10)
    t.next(12)
    assert t[a]["hp"] == 40 - 3 - 9


def test_a_critical_hit_among_several_adds_its_dice_to_the_one_damage_roll(t):
    t.begin(a := t.character("A"), *(orcs := [t.foe("Orc"), t.foe("Rat")]))
    t.do("attack", actor=a, targets=orcs, damage="1d8+3", dice=[20, 15, 4, 6])
    assert [t[orc]["hp"] for orc in orcs] == [40 - 13, 40 - 7]
