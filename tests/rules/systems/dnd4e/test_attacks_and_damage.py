import pytest


@pytest.fixture
def t(dnd4e):
    return dnd4e


@pytest.mark.parametrize(
    ("attacker", "target", "fields", "total"),
    [
        ("", "dazed blinded", {"situation": ["flanking"]}, 12),
        ("dazed", "", {"situation": ["flanking"]}, 10),
        ("", "prone", {}, 12),
        ("", "prone", {"kind": "ranged"}, 10),
        ("prone restrained", "", {}, 6),
        ("blinded", "", {"situation": ["concealment"]}, 5),
        ("blinded", "", {"kind": "area"}, 10),
        ("", "", {"situation": ["cover", "superior-cover", "concealment"]}, 3),
    ],
)
def test_conditions_and_circumstances_change_an_attack(t, attacker, target, fields, total):
    t.begin(a := t.character("A"), orc := t.foe("Orc"))
    for creature, conditions in ((a, attacker), (orc, target)):
        for condition in conditions.split():
            t.do("add_effect", target=creature, condition=condition)
    assert t.do("attack", actor=a, target=orc, dice=[10], **fields)["total"] == total


@pytest.mark.parametrize(
    ("face", "bonus", "outcome", "dealt"),
    [(20, 0, "hit", 6), (20, 5, "critical", 15), (1, 50, "miss", 0), (15, 10, "hit", 6)],
)
def test_a_natural_20_hits_and_crits_only_if_the_total_does(t, face, bonus, outcome, dealt):
    t.begin(a := t.character("A"), orc := t.foe("Orc", defenses={"ac": 25}))
    result = t.do("attack", actor=a, target=orc, bonus=bonus, damage="2d6+3", dice=[face, 1, 2])
    assert (result["outcome"], result["dealt"]) == (outcome, dealt)


def test_the_newest_mark_wins_and_ends_when_its_marker_falls(t):
    a, b, orc = t.character("A"), t.character("B"), t.foe("Orc")
    t.begin(orc, a, b)
    for marker in (a, b):
        t.do("add_effect", target=orc, condition="marked", source=marker)
    totals = [t.do("attack", actor=orc, target=each, dice=[10], cost="free")["total"] for each in (a, b)]
    assert (totals, len(t[orc]["effects"])) == ([8, 10], 1)
    t.do("damage", target=b, amount=40)
    assert t[orc]["conditions"] == {}


def test_a_bonus_that_does_not_stack_is_still_explained(t):
    a = t.character("A", defenses={"ac": 15})
    for name, amount, kind in (("Ward", 2, "power"), ("Hymn", 1, "power"), ("Hex", -1, "power"), ("Rust", -1, "power")):
        t.do("add_effect", target=a, name=name, modifiers=[{"to": "ac", "amount": amount, "type": kind}])
    ac = t.picture().creatures[a].numbers.defenses["ac"]
    assert (ac.total, [line.text for line in ac.lines if not line.counts]) == (15, ["+1 Hymn (power): does not stack"])


@pytest.mark.parametrize(
    ("sheet", "types", "dealt"),
    [
        ({"resistances": {"fire": 5}}, ["Fire"], 8),
        ({"resistances": {"fire": 5}}, ["fire", "cold"], 13),
        ({"resistances": {"fire": 10, "cold": 5}}, ["fire", "cold"], 8),
        ({"resistances": {"all": 20}}, [], 0),
        ({"immunities": ["fire"]}, ["fire"], 0),
        ({"immunities": ["fire"]}, ["fire", "cold"], 13),
        ({"vulnerabilities": {"fire": 5, "cold": 10}}, ["fire", "cold"], 23),
        ({"vulnerabilities": {"fire": 5}, "resistances": {"all": 3}, "insubstantial": True}, ["fire"], 7),
    ],
)
def test_resistance_and_its_kin(t, sheet, types, dealt):
    assert t.do("damage", target=t.foe("Wisp", **sheet), amount=13, damage_types=types)["dealt"] == dealt


def test_a_weakened_miss_is_halved_twice_and_never_hurts_a_minion(t):
    t.begin(a := t.character("A"), orc := t.foe("Orc"), rat := t.foe("Rat", rank="minion", max_hp=1))
    t.do("add_effect", target=a, condition="weakened")
    t.do("attack", actor=a, targets=[orc, rat], damage="14", half_on_miss=True, dice=[2, 2])
    assert (t[orc]["hp"], t[rat]["state"]) == (37, "up")


def test_regeneration_comes_before_ongoing_damage_and_only_the_worst_of_a_type_counts(t):
    t.begin(t.character("A"), troll := t.foe("Troll", regeneration=5))
    t.do("damage", target=troll, amount=3)
    for amount, types in ((5, ["fire"]), (10, ["fire"]), (2, [])):
        t.do("add_effect", target=troll, ongoing={"amount": amount, "damage_types": types}, until="save_ends")
    t.next(2)
    assert (t[troll]["hp"], len(t.prompts("save"))) == (28, 2)


def test_identical_effects_take_one_save_and_an_elite_adds_two(t):
    t.begin(ogre := t.foe("Ogre", rank="elite"))
    for _ in range(2):
        t.do("add_effect", target=ogre, condition="slowed", until="save_ends", aftereffect={"condition": "prone"})
    t.next()
    assert t.answer("save", dice=[8]) == {"total": 10, "success": True}
    assert t[ogre]["conditions"] == {"prone": 1}


def test_a_first_failed_save_follows_only_an_end_of_turn_save(t):
    t.begin(a := t.character("A"))
    worse = {"condition": "unconscious", "until": "save_ends"}
    effect = t.do("add_effect", target=a, condition="slowed", until="save_ends", first_failed_save=worse)["id"]
    t.do("grant_save", effect=effect)
    t.answer("save", dice=[3])
    assert set(t[a]["conditions"]) == {"slowed"}
    t.next()
    t.answer("save", dice=[3])
    assert set(t[a]["conditions"]) == {"unconscious", "helpless", "prone"}


def test_aid_is_used_up_by_one_attack_or_lapses(t):
    t.begin(a := t.character("A"), b := t.character("B"), orc := t.foe("Orc"))
    t.do("aid", actor=a, target=b)
    assert [t.do("attack", actor=b, target=orc, dice=[5], cost="free")["total"] for _ in range(2)] == [7, 5]
    t.do("aid", actor=a, target=b, to="defenses", overrule=True)
    t.next(3)
    assert t[b]["defenses"]["ac"] == 12
    t.next()
    assert t[b]["defenses"]["ac"] == 10


@pytest.mark.parametrize("situation", [[], ["flanking"], ["combat-advantage"]])
def test_the_blinded_get_no_combat_advantage(dnd4e, situation):
    t = dnd4e
    a, b = t.character("A"), t.character("B")
    t.do("add_effect", target=a, condition="blinded")
    t.do("add_effect", target=b, condition="dazed")
    assert t.do("attack", actor=a, target=b, situation=situation, dice=[15])["total"] == 15 - 5


def test_the_blinded_make_no_opportunity_attacks(dnd4e):
    t = dnd4e
    a, orc = t.character("A"), t.foe("Orc", powers=[{"name": "Axe", "attack": {"bonus": 5}}])
    t.begin(a, orc)
    t.do("attack", actor=a, target=orc, dice=[2])
    t.do("add_effect", target=orc, condition="blinded")
    t.do("act", actor=a, action="walk")
    assert t.prompts("reaction") == []
    assert "blinded" in t.offer(orc, "Opportunity attack").refusal
    assert "blinded" in t.refused("attack", actor=orc, target=a, cost="opportunity")


def test_ongoing_damage_that_does_more_is_not_dropped_for_a_higher_one(dnd4e):
    t = dnd4e
    a, weakness = t.character("A"), [{"kind": "modifier", "to": ["attack"], "amount": -2}]
    t.do("add_effect", target=a, ongoing={"amount": 5}, until="save_ends", mechanics=weakness)
    t.do("add_effect", target=a, ongoing={"amount": 10}, until="save_ends")
    assert len(t[a]["effects"]) == 2
