import pytest

NONMAGICAL = "slashing from nonmagical attacks that aren't silvered"


def test_a_reduction_comes_before_resistance_and_then_vulnerability(t):
    a = t.character("A", resistances={"fire": True}, vulnerabilities={"fire": True})
    t.do("add_effect", target=a, resistances={"all": 5})
    t.do("add_effect", target=a, resistances={"fire": 1})
    assert t.do("damage", target=a, amount=28, damage_types=["fire"])["dealt"] == 22


@pytest.mark.parametrize(("keywords", "dealt"), [([], 0), (["silvered"], 8), (["magical"], 8), (["adamantine"], 0)])
def test_immunity_to_ordinary_weapons(t, keywords, dealt):
    a, wolf = t.character("A"), t.foe("Werewolf", immunities=[NONMAGICAL])
    hit = t.do("attack", actor=a, target=wolf, outcome="hit", damage=8, damage_types=["slashing"], keywords=keywords)
    typed = t.do("damage", target=wolf, amount=8, damage_types=["slashing", *keywords])
    assert (hit["dealt"], typed["dealt"]) == (dealt, dealt)


@pytest.mark.parametrize(("blows", "state"), [([79], "dying"), ([80], "dead"), ([40, 39], "dying"), ([40, 40], "dead")])
def test_massive_damage(t, blows, state):
    a = t.character("A")
    for amount in blows:
        t.do("damage", target=a, amount=amount)
    assert (t[a]["state"], t[a]["hp"]) == (state, 0)


@pytest.mark.parametrize(
    ("dice", "state", "hp", "failures"),
    [([10, 9, 10, 10], "stable", 0, 0), ([9, 10, 9, 9], "dead", 0, 3), ([1], "dying", 0, 2), ([9, 20], "up", 1, 0)],
)
def test_death_saves_at_the_start_of_each_turn(t, dice, state, hp, failures):
    a = t.character("A", saves={"con": 9})
    t.begin(a)
    t.do("damage", target=a, amount=40)
    for die in dice:
        t.next()
        t.answer("death-save", dice=[die])
    assert (t[a]["state"], t[a]["hp"], t.has(a, "death_failures")) == (state, hp, failures)


def test_temporary_hit_points_shield_the_stable_and_damage_ends_stability(t):
    a, b = t.character("A"), t.character("B")
    t.do("damage", target=a, amount=40)
    t.do("death_save", actor=a, dice=[5])
    assert t.do("act", actor=b, action="stabilise", target=a, dice=[10])["success"]
    t.do("temp_hp", target=a, amount=3)
    t.do("damage", target=a, amount=3)
    assert (t[a]["state"], t.has(a, "death_failures")) == ("stable", 0)
    t.do("damage", target=a, amount=1)
    assert (t[a]["state"], t.has(a, "death_failures")) == ("dying", 1)
    t.do("heal", target=a, amount=4)
    assert (t[a]["conditions"], t.has(a, "death_failures")) == ({"prone": 1}, 0)


def test_monsters_die_unless_knocked_out(t, revised):
    seen = []
    for table, knock_out in ((t, False), (t, True), (revised, True)):
        orc = table.foe("Orc")
        table.do("damage", target=orc, amount=45, knock_out=knock_out)
        seen.append((table[orc]["state"], table[orc]["hp"], "unconscious" in table[orc]["conditions"]))
    assert seen == [("dead", 0, False), ("stable", 0, True), ("up", 1, True)]


def test_shield_turns_the_blow_that_dropped_its_caster(t):
    mage = t.character("Mage", spell_slots={"1": 1}, powers=[{"name": "Shield", "slot": 1, "cost": "reaction"}])
    orc = t.foe("Orc")
    t.begin(orc, mage)
    t.do("attack", actor=orc, target=mage, damage=40, dice=[14])
    t.do(by=mage, **t.offer(mage, "Shield", by=mage).command)
    assert (t[mage]["hp"], t[mage]["defenses"]["ac"], t.has(mage, "slots_1")) == (40, 15, 0)
    assert t[mage]["actions"]["reaction"] == 0


def test_inspiration_in_both_editions(t, revised):
    a = t.character("A")
    t.do("inspire", target=a)
    t.do("use_inspiration", actor=a)
    assert [t.do("roll_save", actor=a, ability="wis", dice=[3, 17])["total"] for _ in range(2)] == [17, 3]
    a = revised.character("A")
    revised.do("inspire", target=a)
    revised.do("roll_save", actor=a, ability="wis", dice=[3])
    assert revised.do("react", actor=a, remedy="inspiration", dice=[2])["total"] == 2
    assert revised.has(a, "inspiration") == 0
