import pytest


def left(t, creature):
    return t[creature]["actions"]["action"]


def test_three_actions_and_a_reaction_that_works_on_any_turn(t):
    a = t.character("A")
    t.begin(a)
    t.do("act", actor=a, cost="action", count=2)
    t.do("act", actor=a, cost="reaction")
    assert "only 1 action" in t.refused("act", actor=a, cost="action", count=2)
    t.next()
    assert t[a]["actions"] == {"action": 3, "reaction": 1}


def test_foes_win_ties(t):
    a, orc = t.character("A", initiative=9), t.foe("Orc")
    for creature in (a, orc):
        t.do("set_initiative", creature=creature, value=18)
    assert t.view()["encounter"]["order"] == [orc, a]


def test_initiative_can_be_stealth(t):
    a = t.character("A", initiative=2, skills={"stealth": 9})
    t.ensure_encounter()
    assert t.do("skill_initiative", actor=a, skill="Stealth", dice=[10])["total"] == t[a]["initiative"] == 19


def test_the_attack_penalty_follows_the_current_weapon_and_counts_maneuvers(t):
    a, orc = t.character("A"), t.foe("Orc", defenses={"ac": 40}, saves={"reflex": 5})
    t.begin(a, orc)
    t.do("act", actor=a, action="trip", target=orc, dice=[10])
    assert t.do("attack", actor=a, target=orc, keywords=["agile"], dice=[10])["total"] == 6
    assert t.do("attack", actor=a, target=orc, dice=[10])["total"] == 0
    t.next()
    assert t.do("attack", actor=a, target=orc, cost="reaction", dice=[10])["total"] == 10


def test_ready_ends_the_turn_and_keeps_the_attack_penalty(t):
    a, orc = t.character("A"), t.foe("Orc")
    t.begin(a, orc)
    t.do("attack", actor=a, target=orc, dice=[10])
    t.do("ready", actor=a, plan="Strike when it moves")
    assert t.turn == (1, orc)
    t.do("use_readied", actor=a)
    assert t.do("attack", actor=a, target=orc, dice=[10])["total"] == 5
    assert (t[a]["actions"]["reaction"], t.view()["encounter"]["order"]) == (0, [a, orc])


def test_delaying_takes_persistent_damage_once_and_bars_reactions(t):
    a, orc = t.character("A"), t.foe("Orc")
    t.begin(a, orc)
    t.do("add_effect", target=a, ongoing={"amount": 5, "damage_types": ["fire"]})
    t.do("delay", actor=a)
    assert t[a]["hp"] == 35
    assert "delaying" in t.refused("act", actor=a, cost="reaction")
    t.do("resume", actor=a)
    t.next()
    assert (t[a]["hp"], t.view()["encounter"]["order"]) == (35, [orc, a])


@pytest.mark.parametrize(
    ("held", "turns"),
    [
        ({"slowed": 1}, [2, 2]),
        ({"quickened": 1}, [4, 4]),
        ({"stunned": 4}, [0, 2, 3]),
        ({"stunned": 1, "slowed": 2}, [1, 1]),
        ({"stunned": 3, "quickened": 1}, [1, 4]),
    ],
)
def test_conditions_change_the_actions_regained_but_not_a_turn_begun(t, held, turns):
    a = t.character("A")
    t.begin(a)
    for condition, value in held.items():
        t.do("add_effect", target=a, condition=condition, value=value)
    assert left(t, a) == 3
    for expected in turns:
        t.next()
        assert left(t, a) == expected


def test_stunned_with_a_duration_loses_every_action(t):
    a = t.character("A")
    t.begin(a)
    t.do("add_effect", target=a, condition="stunned", until="target_turn_end")
    assert "stunned" in t.refused("act", actor=a, cost="reaction")
    t.next()
    assert left(t, a) == 0
    t.next()
    assert left(t, a) == 3


def test_a_three_round_effect_ends_as_its_makers_fourth_turn_starts(t):
    a, b = t.character("A"), t.character("B")
    t.begin(a, b)
    t.do("add_effect", target=b, source=a, name="Bless", rounds=3)
    t.next(5)
    assert t[b]["effects"]
    t.next()
    assert (t.turn, t[b]["effects"]) == ((4, a), [])


def test_only_those_with_the_ability_get_a_reactive_strike(t):
    a = t.character("A")
    guard, orc = t.foe("Guard", features=["Attack of Opportunity"]), t.foe("Orc")
    t.begin(a, guard, orc)
    for foe in (guard, orc):
        t.do("set_reach", creature=foe, within=[a])
    t.do("act", actor=a, action="step")
    assert not t.prompts("reaction")
    t.do(**t.offer(a, "Stride").command)
    assert ([prompt["creature"] for prompt in t.prompts("reaction")], left(t, a)) == ([guard], 1)


def test_a_breath_weapon_is_spent_for_the_rounds_rolled(t):
    drake = t.foe("Drake", powers=[{"name": "Breath", "usage": "recharge", "recharge_when": "after 1d4 rounds"}])
    t.begin(drake)
    t.do("use_power", actor=drake, power="Breath")
    uses = []
    for _ in range(3):
        t.do("next_turn", dice=[2])
        uses.append(t[drake]["powers"]["Breath"])
    assert uses == [0, 0, 1]


def test_a_companion_that_shares_a_turn_has_its_own_attack_penalty(t):
    a, orc = t.character("A"), t.foe("Orc")
    wolf = t.do("add_creature", sheet={"name": "Wolf", "max_hp": 9}, side="ally", controller=a, shares_turn=True)["id"]
    t.begin(a, orc)
    assert [t.do("attack", actor=each, target=orc, dice=[12])["total"] for each in (wolf, wolf, a)] == [12, 7, 12]


def test_spells_have_ranks(t):
    mage = t.character("A", spell_slots={"2": 1}, powers=[{"name": "Gust", "slot": 2}])
    assert "Rank 2 slots" in [each.label for each in t.picture().creatures[mage].numbers.resources]
    t.do("cast", actor=mage, spell="Gust", slot=2)
    assert t.said() == "A casts Gust at rank 2."
    assert t.refused("cast", actor=mage, spell="Gust") == "A has no slot of rank 2 or higher left."
