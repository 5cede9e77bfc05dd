import pytest


@pytest.mark.parametrize(
    ("die", "bonus", "outcome"),
    [(15, 10, "critical"), (14, 10, "hit"), (4, 10, "miss"), (20, -6, "hit"), (20, -15, "miss"), (1, 24, "hit")],
)
def test_degrees_of_an_attack(t, die, bonus, outcome):
    a, b = t.character("A"), t.character("B", defenses={"ac": 15})
    assert t.do("attack", actor=a, target=b, bonus=bonus, dice=[die])["outcome"] == outcome


def test_a_critical_hit_doubles_the_total_but_not_its_own_dice(t):
    damage = [{"dice": "1d6+4"}, {"dice": "1d4", "damage_types": ["bleed"], "persistent": True}]
    rapier = {"name": "Rapier", "attack": {"bonus": 10}, "damage": damage, "critical_dice": "1d8"}
    a, b = t.character("A", powers=[rapier]), t.character("B")
    assert t.do("attack", actor=a, target=b, power="Rapier", dice=[15, 3, 5])["dealt"] == 2 * 7 + 5
    assert t[b]["effects"][0]["name"] == "Persistent 2d4 bleed"


@pytest.mark.parametrize(("die", "dealt"), [(20, 0), (15, 7), (6, 15), (5, 30)])
def test_a_basic_save(t, die, dealt):
    a = t.character("A")
    assert t.do("saving_throw", target=a, ability="reflex", dc=15, damage=15, dice=[die])["dealt"] == dealt


def test_immunity_then_weakness_then_resistance(t):
    a = t.character("A", immunities=["poison"], vulnerabilities={"fire": 5}, resistances={"all": 2, "physical": 4})
    hits = [t.do("damage", target=a, amount=3, damage_types=[kind]) for kind in ("poison", "fire", "slashing", "cold")]
    assert [hit["dealt"] for hit in hits] == [0, 6, 0, 1]


def test_persistent_damage_lands_as_one_blow_and_a_flat_check_ends_each_type(t):
    a = t.character("A", max_hp=12)
    t.begin(a, t.foe("Orc"))
    for amount, kind in ((2, "fire"), ("2d6", "fire"), (9, "acid")):
        t.do("add_effect", target=a, ongoing={"amount": amount, "damage_types": [kind]})
    t.do("next_turn", dice=[3, 4])
    assert t[a]["conditions"]["dying"] == 1
    fire, acid = t.prompts("save")
    t.do("answer", prompt=fire["id"], dice=[15])
    t.do("answer", prompt=acid["id"], dice=[14], modifier=3)
    assert [effect["name"] for effect in t[a]["effects"]] == ["Persistent 9 acid", "Prone"]


def test_apt_help_gives_an_extra_check_at_dc_10(t):
    a, b = t.character("A"), t.character("B")
    t.begin(b, a)
    t.do("add_effect", target=a, ongoing={"amount": 3})
    t.do("act", actor=b, action="assist-recovery", target=a, choice="apt")
    t.answer("save", dice=[10])
    assert (t[a]["effects"], t[b]["actions"]["action"]) == ([], 1)


def test_a_troll_dies_only_while_its_regeneration_is_stopped(t):
    a, troll = t.character("A"), t.foe("Troll", regeneration=10, regeneration_stopped_by=["fire"])
    t.begin(a, troll)
    for _ in range(5):
        t.do("damage", target=troll, amount=40)
    assert t[troll]["conditions"]["dying"] == 3
    t.next(2)
    assert (t[troll]["state"], t[troll]["hp"]) == ("up", 10)
    t.do("damage", target=troll, amount=1, damage_types=["fire"])
    t.next()
    assert t[troll]["hp"] == 9
    t.do("damage", target=troll, amount=9)
    assert t[troll]["state"] == "dead"


def test_temporary_hit_points_last_as_long_as_their_own_source(t):
    a = t.character("A")
    t.begin(a)
    t.do("temp_hp", target=a, amount=9, rounds=1)
    t.next()
    assert t[a]["temp_hp"] == 0
    t.do("temp_hp", target=a, amount=9, rounds=1)
    t.do("temp_hp", target=a, amount=4, replace=True)
    t.next()
    assert t[a]["temp_hp"] == 4


def test_shield_block_comes_after_resistance_and_needs_the_shield_raised(t):
    a, orc = t.character("A", shield_hardness=5, resistances={"all": 2}), t.foe("Orc")
    t.begin(orc, a)
    t.do("attack", actor=orc, target=a, damage=3, dice=[15])
    t.refused("react", actor=a, remedy="shield-block")
    t.next()
    t.do("act", actor=a, action="raise-a-shield")
    t.next()
    t.do("attack", actor=orc, target=a, damage=43, dice=[15])
    t.do(**t.offer(a, "Shield Block").command, by=a)
    assert (t[a]["hp"], t[a]["state"], t[a]["actions"]["reaction"]) == (3, "up", 0)
