import pytest


def basic_save(t, target, die, damage, *types, **more):
    return t.do(
        "saving_throw", target=target, ability="reflex", dc=15, damage=damage, damage_types=types, dice=[die], **more
    )


def test_shield_block_needs_physical_damage_from_an_attack(t):
    a, orc = t.character("A", shield_hardness=5), t.foe("Orc")
    t.begin(a, orc)
    t.do("act", actor=a, action="raise-a-shield")
    t.next()
    for kind in ("fire", "slashing"):
        basic_save(t, a, 10, 6, kind)
        t.refused("react", actor=a, remedy="shield-block")
    t.do("attack", actor=orc, target=a, outcome="hit", damage=6, damage_types=["fire"])
    t.refused("react", actor=a, remedy="shield-block")
    t.do("attack", actor=orc, target=a, outcome="hit", damage=6, damage_types=["slashing"])
    t.do("react", actor=a, remedy="shield-block")
    assert t[a]["hp"] == 40 - 3 * 6 - 1


def test_a_buckler_gives_one(t):
    a = t.character("A", defenses={"ac": 15}, shield_bonus=1)
    t.do("act", actor=a, action="raise-a-shield")
    assert t[a]["defenses"]["ac"] == 16


def test_immunity_to_critical_hits_stops_the_doubling(t):
    a, ooze = t.character("A"), t.foe("Ooze", immunities=["critical hits"])
    assert t.do("attack", actor=a, target=ooze, damage=7, outcome="critical")["dealt"] == 7


def test_the_mindless_cannot_be_demoralized_and_the_bloodless_do_not_bleed(t):
    a, golem = t.character("A"), t.foe("Golem", immunities=["mental", "bleed"])
    assert "immune" in t.refused("act", actor=a, action="demoralize", target=golem, dice=[20])
    assert "immune" in t.refused("add_effect", target=golem, ongoing={"amount": 3, "damage_types": ["bleed"]})


@pytest.mark.parametrize(
    ("sheet", "harmed_by"),
    [
        ({}, {"void", "spirit"}),
        ({"creature_type": "undead, zombie"}, {"vitality", "spirit"}),
        ({"features": ["Void Healing"]}, {"vitality", "spirit"}),
        ({"traits": [{"name": "Negative Healing"}]}, {"vitality", "spirit"}),
        ({"ancestry": "Skeleton"}, {"vitality", "spirit"}),
        ({"creature_type": "construct, mindless"}, set()),
        ({"vulnerabilities": {"positive": 5}}, {"vitality", "void", "spirit"}),
    ],
)
def test_vitality_void_and_spirit_harm_only_what_they_can(t, sheet, harmed_by):
    foe = t.foe("Shambler", **sheet)
    kinds = ("vitality", "void", "spirit", "fire")
    assert {kind for kind in kinds if basic_save(t, foe, 10, 6, kind)["dealt"]} == {*harmed_by, "fire"}


def test_the_living_take_no_vitality_under_its_old_name_nor_over_time(t):
    foe = t.foe("Bandit")
    assert t.do("damage", target=foe, amount=6, damage_types=["positive"])["dealt"] == 0
    assert "immune" in t.refused("add_effect", target=foe, ongoing={"amount": 3, "damage_types": ["vitality"]})


def test_weakness_to_area_damage_counts_once(t):
    swarm = t.foe("Swarm", vulnerabilities={"area damage": 5})
    assert basic_save(t, swarm, 10, 6, "fire")["dealt"] == 6
    assert basic_save(t, swarm, 10, 6, "fire", situation=["area"])["dealt"] == 11


def test_a_resistance_has_exceptions(t):
    shade = t.foe("Shade", resistances={"all except force": 5})
    assert [t.do("damage", target=shade, amount=8, damage_types=[kind])["dealt"] for kind in ("fire", "force")] == [
        3,
        8,
    ]


def test_half_of_one_damage_is_one(t):
    assert basic_save(t, t.foe("Orc"), 16, 1, "fire")["dealt"] == 1


def test_a_critical_failure_doubles_persistent_damage(t):
    burn = {"dice": "1d6", "damage_types": ["fire"], "persistent": True}
    a = t.character("A", powers=[{"name": "Scald", "save": {"ability": "reflex", "dc": 20}, "damage": [burn]}])
    t.do("saving_throw", actor=a, power="Scald", target=(orc := t.foe("Orc")), dice=[2])
    assert [effect["name"] for effect in t[orc]["effects"]] == ["Persistent 2d6 fire"]


@pytest.mark.parametrize(("letter", "kind"), [("B", "bludgeoning"), ("P", "piercing"), ("S", "slashing")])
def test_a_letter_is_a_damage_type(t, letter, kind):
    orc = t.foe("Orc", vulnerabilities={kind: 5})
    assert t.do("damage", target=orc, amount=2, damage_types=[letter])["dealt"] == 7


def test_a_typed_perception_is_the_initiative(t):
    a = t.character("A", skills={"perception": 7})
    t.ensure_encounter()
    t.do("roll_initiative", creatures=[a], dice=[10])
    assert t[a]["initiative"] == 17


@pytest.mark.parametrize(
    ("trait", "dice", "dealt"), [("deadly d10", [3, 9], 2 * 3 + 9), ("fatal d10", [9, 8], 2 * 9 + 8)]
)
def test_deadly_and_fatal(t, trait, dice, dealt):
    pick = {"name": "Pick", "attack": {"bonus": 5}, "damage": [{"dice": "1d6"}], "keywords": [trait]}
    a = t.character("A", powers=[pick])
    assert t.do("attack", actor=a, power="Pick", target=t.foe("Orc"), outcome="critical", dice=dice)["dealt"] == dealt


def test_a_strike_has_one_target(t):
    a = t.character("A", powers=[{"name": "Sword", "attack": {"bonus": 5}}])
    foes = [t.foe("Orc"), t.foe("Ogre")]
    assert "one target" in t.refused("attack", actor=a, power="Sword", targets=foes)
    assert "one target" in t.refused("play_card", actor=a, card="Sword", targets=foes)


def test_a_blow_that_temporary_hit_points_absorb_leaves_the_dying_as_they_are(t):
    a = t.character("A")
    t.do("damage", target=a, amount=40)
    t.do("temp_hp", target=a, amount=5)
    t.do("damage", target=a, amount=3)
    assert t[a]["conditions"]["dying"] == 1
