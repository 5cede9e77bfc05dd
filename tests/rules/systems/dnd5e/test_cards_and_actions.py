import pytest

STAFF = {"name": "Staff", "attack": {"bonus": 5}, "damage": [{"dice": "1d6"}], "keywords": ["weapon", "thrown"]}


@pytest.mark.parametrize("classes", [{"class_levels": {"warlock": 2, "wizard": 5}}, {"hit_dice": {"d8": 2, "d6": 5}}])
def test_a_pact_slots_level_follows_warlock_levels(t, classes):
    spells = [{"name": f"Level {level}", "slot": level} for level in (1, 2)]
    a = t.character("A", "warlock", level=7, pact_slots=2, powers=spells, **classes)
    t.refused("cast", actor=a, spell="Level 2")
    t.do("cast", actor=a, spell="Level 1")
    assert t.has(a, "pact_slots") == 1


def test_a_weapon_on_two_targets_is_two_attacks(t):
    a, foes = t.character("A", attacks=2, powers=[STAFF]), [t.foe("Ogre"), t.foe("Troll")]
    t.begin(a, *foes)
    t.do("attack", actor=a, power="Staff", targets=foes)
    assert "no action left" in t.refused("attack", actor=a, power="Staff", target=foes[0])


def test_a_thrown_weapon_is_a_ranged_attack_that_sets_off_a_rare_opportunity(t):
    t.rule("rare-opportunity")
    a, orc = t.character("A", "knight"), t.foe("Orc", attacks=2, powers=[STAFF])
    t.begin(orc, a)
    t.do("attack", actor=orc, power="Staff", target=a, dice=[2])
    assert t.prompts("reaction") == []
    (card,) = t.controls(orc).cards
    assert "thrown" in [each.name for each in card.offers[0].inputs]
    t.do(**card.offers[0].command, thrown=True, target=a, dice=[2])
    assert [prompt["creature"] for prompt in t.prompts("reaction")] == [a]


def test_a_hit_die_and_a_potion_take_real_dice(t):
    a = t.character("A", level=3, abilities={"con": 2})
    t.do("damage", target=a, amount=30)
    assert [each.name for each in t.offer(a, "Spend a hit die (d10)").inputs] == ["face"]
    t.do("spend_hit_die", actor=a, face=7)
    t.do("act", actor=a, action="drink-potion", healing=6)
    assert t[a]["hp"] == 10 + 9 + 6


def test_a_concentration_prompt_ends_with_its_fight(t):
    a = t.character("A")
    t.begin(a)
    t.do("add_effect", target=a, condition="concentrating", until="long_rest")
    t.do("damage", target=a, amount=5)
    assert len(t.prompts("concentration")) == 1
    t.do("end_encounter")
    assert t.prompts("concentration") == []


def test_the_petrified_are_immune_to_poison_in_2014_and_resist_it_in_2024(t, revised):
    for table, dealt in ((t, 0), (revised, 5)):
        a = table.character("A")
        table.do("add_effect", target=a, condition="petrified")
        assert table.do("damage", target=a, amount=10, damage_types=["poison"])["dealt"] == dealt


def test_demoralized_still_counts_for_that_turns_repeated_save(t):
    t.rule("modified-actions")
    a, orc = t.character("A"), t.foe("Orc")
    t.begin(a, orc)
    held = [{"condition": "poisoned", "until": "save_ends"}]
    t.do("saving_throw", target=orc, ability="con", dc=12, effects=held, dice=[2])
    t.do("act", actor=a, action="demoralize", target=orc, dice=[20, 1])
    t.next(2)
    assert t.answer("save", dice=[12])["total"] == 11


def test_resistance_to_nonmagical_attacks_is_no_help_against_a_save(t):
    orc = t.foe("Orc", resistances={"bludgeoning from nonmagical attacks": True})
    blow = {"target": orc, "damage": 10, "damage_types": ["bludgeoning"]}
    assert t.do("saving_throw", ability="dex", dc=15, dice=[2], **blow)["dealt"] == 10
    assert t.do("attack", actor=t.character("A"), outcome="hit", **blow)["dealt"] == 5


def test_a_dodge_needs_sight_of_the_attacker(t):
    a, orc = t.character("A"), t.foe("Orc")
    t.begin(a, orc)
    t.do("act", actor=a, action="dodge")
    t.do("add_effect", target=a, condition="blinded")
    t.next()
    assert t.do("attack", actor=orc, target=a, dice=[3, 17])["total"] == 17


def test_hiding_in_2024_makes_one_invisible_until_an_attack(revised):
    t = revised
    a, orc = t.character("A"), t.foe("Orc")
    for die, hidden in ((14, False), (15, True)):
        t.do("act", actor=a, action="hide", dice=[die])
        assert ("invisible" in t[a]["conditions"]) == hidden
    assert t.do("attack", actor=a, target=orc, dice=[3, 17])["total"] == 17
    assert t[a]["conditions"] == {}


@pytest.mark.parametrize(("choice", "total"), [(None, 11), ("investigation", 15)])
def test_a_search_uses_the_skill_that_was_chosen(t, choice, total):
    a = t.character("A", skills={"perception": 1, "investigation": 5})
    assert t.do("act", actor=a, action="search", choice=choice, dice=[10])["total"] == total


def test_the_dying_gain_nothing_from_a_short_rest(t):
    a = t.character("A", powers=[{"name": "Rally", "usage": "encounter"}])
    t.do("use_power", actor=a, power="Rally")
    t.do("damage", target=a, amount=40)
    t.do("rest", kind="short")
    assert "A is dying, and cannot rest" in t.said()
    assert t.controls(a).cards[0].uses_left == 0
