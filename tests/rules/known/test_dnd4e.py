import pytest

from tests.rules.known.playing import attack_roll, effects, hero_with, weapon
from tests.rules.mechanics.building import play, wounds

BASIC = [weapon("Melee Basic Attack"), weapon("Sweep", kind="close")]


@pytest.mark.parametrize(("level", "features", "added"), [(1, [], 2), (11, ["Brutal Scoundrel"], 7), (21, [], 5)])
def test_sneak_attack_needs_combat_advantage(level, features, added):
    t, hero, foe = hero_with("dnd4e", "rogue", level, "Sneak Attack", *features)
    t.refused("play_card", actor=hero, card="Dagger", target=foe, extras=["Sneak Attack"])
    t.do("add_effect", target=foe, condition="dazed")
    assert play(t, hero, "Dagger", foe, "hit", extras=["Sneak Attack"])["dealt"] == 5 + added


def test_a_critical_hit_gives_a_backstabbers_d8s_their_most():
    t, hero, foe = hero_with("dnd4e", "rogue", 1, "Sneak Attack", "Backstabber")
    assert play(t, hero, "Dagger", foe, "critical", extras=["Sneak Attack"], situation=["flanking"])["dealt"] == 8 + 16


@pytest.mark.parametrize(("feature", "on_the_first"), [("Hunter's Quarry", 0), ("Warlock's Curse", 1)])
def test_a_quarry_moves_and_a_curse_spreads(feature, on_the_first):
    t, hero, foe = hero_with("dnd4e", "ranger", 11, feature)
    other, extra = t.foe("Other"), feature
    play(t, hero, extra, foe)
    play(t, hero, extra, other)
    assert len(effects(t, foe)) == on_the_first
    assert play(t, hero, "Bow", other, "hit", extras=[extra])["dealt"] == 7
    t.refused("play_card", actor=hero, card="Bow", target=other, extras=[extra], cost="free")


def test_an_infernal_pact_pays_when_the_cursed_drop():
    t, hero, foe = hero_with("dnd4e", "warlock", 6, "Warlock's Curse", "Infernal Pact")
    play(t, hero, "Warlock's Curse", foe)
    t.do("damage", target=foe, amount=200)
    assert t[hero]["temp_hp"] == 6


@pytest.mark.parametrize("deed", ["shift", "attack"])
def test_a_fighter_marks_every_target_and_punishes(deed):
    t, hero, foe = hero_with("dnd4e", "fighter", 3, "Combat Challenge", "Combat Superiority", powers=BASIC)
    other = t.foe("Other")
    t.do("set_initiative", creature=other, value=1)
    play(t, hero, "Sweep", None, "miss", "hit", targets=[foe, other], extras=["Combat Challenge"])
    assert all("marked" in t[each]["conditions"] for each in (foe, other))
    t.next()
    attack_roll(t, foe, hero)
    assert not t.prompts("reaction")
    t.do("act", actor=foe, action="shift") if deed == "shift" else attack_roll(t, foe, other)
    assert t.answer("reaction", power="Melee Basic Attack", dice=[10, 1]) == {"total": 17, "outcome": "hit", "dealt": 5}
    assert t[hero]["actions"]["immediate"] == 0


def test_combat_superiority_helps_opportunity_attacks():
    t, hero, foe = hero_with("dnd4e", "fighter", 3, "Combat Superiority", powers=BASIC)
    t.next()
    assert t.do(**t.offer(hero, "Opportunity attack").command, target=foe, dice=[10, 1])["total"] == 20


def test_divine_challenge_burns_once_a_round():
    t, hero, foe = hero_with("dnd4e", "paladin", 11, "Divine Challenge")
    friend = t.character("Birk")
    play(t, hero, "Divine Challenge", foe)
    t.next()
    hurt = []
    for target in (hero, friend, friend):
        attack_roll(t, foe, target)
        hurt.append(wounds(t, foe))
    assert hurt == [0, 8, 8]


def test_lay_on_hands_spends_the_paladins_surge():
    t, hero, _ = hero_with("dnd4e", "paladin", 1, "Lay on Hands", surges=9)
    friend = t.character("Birk", max_hp=60, surges=5)
    t.do("damage", target=friend, amount=20)
    play(t, hero, "Lay on Hands", friend)
    assert (wounds(t, friend), t.has(hero, "surges"), t.has(friend, "surges")) == (5, 8, 5)


@pytest.mark.parametrize(
    ("word", "features", "level", "more"),
    [("Healing Word", ["Healer's Lore"], 5, 4), ("Inspiring Word", [], 6, 2), ("Majestic Word", [], 5, 2)],
)
@pytest.mark.parametrize("imported", [False, True])
def test_a_healing_word_works_twice_in_a_fight(word, features, level, more, imported):
    powers = [{"name": word, "usage": "encounter", "uses": 2, "cost": "minor"}] if imported else []
    t, hero, _ = hero_with("dnd4e", "cleric", level, f"{word} (Hybrid)", *features, surges=7, powers=powers)
    t.do("damage", target=hero, amount=39)
    for _ in range(2):
        play(t, hero, word, hero)
        t.refused("play_card", actor=hero, card=word, target=hero)
        t.next(2)
    assert wounds(t, hero) == 39 - 2 * (10 + more)
    t.refused("play_card", actor=hero, card=word, target=hero)


def test_power_strike_adds_a_weapon_die_and_spends_the_power():
    powers = [weapon("Melee Basic Attack", "2d6+3"), {"name": "Power Strike", "usage": "encounter", "cost": "none"}]
    t, hero, foe = hero_with("dnd4e", "slayer", 1, powers=powers)
    assert play(t, hero, "Melee Basic Attack", foe, "hit", extras=["Power Strike"])["dealt"] == 7
    t.refused("play_card", actor=hero, card="Melee Basic Attack", target=foe, extras=["Power Strike"], cost="free")


@pytest.mark.parametrize(("feature", "ticked"), [("Combat Challenge", True), ("Combat Challenge (Hybrid)", False)])
def test_a_hybrids_feature_is_not_ticked_by_itself(feature, ticked):
    t, hero, _ = hero_with("dnd4e", "fighter", 3, feature, powers=BASIC)
    (extras,) = [each for each in t.controls(hero).cards[0].offers[0].inputs if each.name == "extras"]
    assert (list(extras.choices), bool(extras.default)) == (["Combat Challenge"], ticked)


UNERRING = {"effect": "2 + Intelligence modifier force damage.\nLevel 11: 3 + Intelligence modifier force damage."}
ENHANCED = UNERRING | {"text": "Special: If the implement has an enhancement bonus, it counts."}
ROLLED = {"attack": {"bonus": 5, "versus": "reflex"}, "damage": [{"dice": "2d4+7"}]}


@pytest.mark.parametrize(
    ("printing", "level", "dealt"), [(ENHANCED, 6, 9), (ENHANCED, 11, 10), (UNERRING, 6, 7), (ROLLED, 6, 9)]
)
def test_magic_missile_adds_the_implement_only_in_the_printing_that_says_so(printing, level, dealt):
    missile = {"name": "Magic Missile", "keywords": ["implement"], "target": "One creature", **printing}
    ray = {"name": "Ray", "keywords": ["implement"], "included": {"enhancement": 2}}
    t, hero, foe = hero_with(
        "dnd4e", "wizard", level, powers=[missile, ray, weapon("Staff", included={"enhancement": 3})]
    )
    play(t, hero, "Magic Missile", foe, "hit")
    assert wounds(t, foe) == dealt
