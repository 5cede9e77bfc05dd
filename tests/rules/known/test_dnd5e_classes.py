import pytest

from tests.rules.known.playing import AXE, BOW, attack_roll, effects, hero_with, weapon
from tests.rules.mechanics.building import play, wounds

EDITIONS = pytest.mark.parametrize("game", ["dnd5e", "dnd5e 2024"])
SLOTS = {"1": 4, "2": 2}


@EDITIONS
def test_rage_adds_to_strength_attacks_resists_weapons_and_ends_on_dropping(game):
    t, hero, foe = hero_with(game, "barbarian", 9, "Rage", attacks=2)
    play(t, hero, "Rage")
    assert t.has(hero, "rage") == 3
    assert [play(t, hero, each, foe, "hit")["dealt"] for each in ("Axe", "Bow")] == [8, 5]
    assert t.do("saving_throw", target=hero, ability="str", dc=10, dice=[2, 15])["total"] == 19
    assert t.do("damage", target=hero, amount=10, damage_types=["piercing"])["dealt"] == 5
    t.do("damage", target=hero, amount=35)
    assert "Rage" not in effects(t, hero)


def test_a_files_rage_power_is_not_a_second_pool():
    t, hero, _ = hero_with("dnd5e 2024", "barbarian", 3, "Rage", powers=[{"name": "Rage", "usage": "daily"}])
    for _ in range(3):
        play(t, hero, "Rage")
        t.next(2)
    t.refused("play_card", actor=hero, card="Rage")
    t.do("end_encounter")
    t.do("rest", kind="short")
    assert t.has(hero, "rage") == 1


@EDITIONS
def test_reckless_attack_cuts_both_ways(game):
    t, hero, foe = hero_with(game, "barbarian", 2, "Reckless Attack")
    assert play(t, hero, "Axe", foe, extras=["Reckless Attack"], dice=[2, 12, 1])["total"] == 19
    t.next()
    assert attack_roll(t, foe, hero) == 15
    t.next()
    assert attack_roll(t, foe, hero) == 10


@pytest.mark.parametrize(
    ("game", "feature", "first"), [("dnd5e", "Divine Fury", 7 + 1 + 3), ("dnd5e 2024", "Frenzy", 7 + 2)]
)
def test_a_raging_first_hit_deals_more(game, feature, first):
    t, hero, foe = hero_with(game, "barbarian", 6, "Rage", "Reckless Attack", feature, attacks=2)
    play(t, hero, "Rage")
    play(t, hero, "Reckless Attack")
    assert [play(t, hero, "Axe", foe, "hit")["dealt"] for _ in range(2)] == [first, 7]


@pytest.mark.parametrize(
    ("game", "feature", "card"),
    [("dnd5e", "War Priest", "War Priest"), ("dnd5e", "Martial Arts", "Martial Arts")],
)
def test_a_bonus_attack_borrows_a_weapon(game, feature, card):
    t, hero, foe = hero_with(game, "cleric", 3, feature)
    assert (play(t, hero, card, foe, "hit")["dealt"], t[hero]["actions"]["bonus"]) == (5, 0)
    assert t[hero]["actions"]["action"] == 1


@pytest.mark.parametrize(
    ("feature", "ability", "condition", "total"),
    [
        ("Danger Sense", "dex", None, 18),
        ("Danger Sense", "con", None, 4),
        ("Fey Ancestry", "con", "charmed", 17),
        ("Brave", "con", "charmed", 4),
        ("Brave", "con", "frightened", 17),
        ("Dark Devotion", "con", "frightened", 17),
    ],
)
def test_advantage_on_some_saves(feature, ability, condition, total):
    t, hero, _ = hero_with("dnd5e", "barbarian", 2, feature)
    assert t.do("saving_throw", target=hero, ability=ability, dc=9, condition=condition, dice=[2, 15])["total"] == total


def test_action_surge_gives_a_whole_attack_action():
    t, hero, foe = hero_with("dnd5e", "fighter", 5, "Action Surge", attacks=2)
    play(t, hero, "Action Surge")
    for _ in range(4):
        play(t, hero, "Axe", foe, "miss")
    t.refused("play_card", actor=hero, card="Axe", target=foe)
    t.next(2)
    t.refused("play_card", actor=hero, card="Action Surge")


def test_a_champion_crits_on_19():
    t, hero, foe = hero_with("dnd5e", "fighter", 3, "Improved Critical")
    assert play(t, hero, "Axe", foe, natural=19)["outcome"] == "critical"


@pytest.mark.parametrize(("maneuver", "condition"), [("Trip Attack", "prone"), ("Menacing Attack", "frightened")])
def test_a_maneuver_spends_a_die(maneuver, condition):
    t, hero, foe = hero_with("dnd5e", "fighter", 3, "Combat Superiority", maneuver)
    play(t, hero, "Axe", foe, "hit", "failure", extras=[maneuver])
    assert (wounds(t, foe), t.has(hero, "superiority_dice"), list(t[foe]["conditions"])) == (6, 3, [condition])


def test_sneak_attack_needs_the_right_weapon_and_an_opening():
    t, hero, foe = hero_with("dnd5e", "rogue/fighter", 9, "Sneak Attack", class_levels={"rogue": 3, "fighter": 6})
    sneak = {"actor": hero, "target": foe, "extras": ["Sneak Attack"]}
    t.refused("play_card", card="Dagger", **sneak)
    t.refused("play_card", card="Axe", situation=["advantage"], **sneak)
    t.refused("play_card", card="Bow", situation=["ally-near", "disadvantage"], **sneak)
    assert play(t, hero, "Bow", foe, "critical", extras=["Sneak Attack"], situation=["ally-near"])["dealt"] == 6 + 4


def test_cunning_action_and_steady_aim():
    t, hero, foe = hero_with("dnd5e", "rogue", 3, "Cunning Action", "Steady Aim")
    play(t, hero, "Cunning Action", choice="Dash")
    assert t[hero]["actions"].items() >= {"action": 1, "bonus": 0, "movement": 60}.items()
    t.next(2)
    play(t, hero, "Steady Aim")
    assert (t[hero]["actions"]["movement"], attack_roll(t, hero, foe), attack_roll(t, hero, foe)) == (0, 15, 10)


def test_evasion_is_only_for_dexterity_saves_for_half():
    t, hero, _ = hero_with("dnd5e", "rogue", 7, "Evasion")
    saves = [("dex", "half", 15), ("dex", "half", 1), ("con", "half", 15), ("dex", "none", 1)]
    blast = {"target": hero, "dc": 15, "damage": "10"}
    dealt = [t.do("saving_throw", **blast, ability=a, on_success=s, total=n)["dealt"] for a, s, n in saves]
    assert dealt == [0, 5, 5, 10]


@pytest.mark.parametrize(("game", "strikes"), [("dnd5e", 2), ("dnd5e 2024", 3)])
def test_ki_brings_its_three_uses(game, strikes):
    t, hero, foe = hero_with(game, "monk", 10, "Ki")
    assert play(t, hero, "Flurry of Blows", foe, "hit", "hit", "hit")["dealt"] == 5 * strikes
    for card, effect in (("Patient Defense", "Dodging"), ("Step of the Wind", None)):
        t.next(2)
        play(t, hero, card)
        assert effect in effects(t, hero) if effect else t[hero]["actions"]["movement"] == 60
    assert t.has(hero, "ki") == 7


@pytest.mark.parametrize(("game", "on_my_next_turn"), [("dnd5e", True), ("dnd5e 2024", False)])
def test_stunning_strike(game, on_my_next_turn):
    t, hero, foe = hero_with(game, "monk", 5, "Stunning Strike", attacks=2)
    play(t, hero, "Fist", foe, "miss", extras=["Stunning Strike"])
    play(t, hero, "Fist", foe, "hit", extras=["Stunning Strike"], dice=[1, 13])
    assert (t.has(hero, "ki"), "stunned" in t[foe]["conditions"]) == (4, True)
    t.next(2)
    assert ("stunned" in t[foe]["conditions"]) == on_my_next_turn


def test_a_resisted_stunning_strike_leaves_one_opening():
    t, hero, foe = hero_with("dnd5e 2024", "monk", 5, "Stunning Strike")
    play(t, hero, "Fist", foe, "hit", "success", extras=["Stunning Strike"])
    assert [attack_roll(t, hero, foe) for _ in range(2)] == [15, 10]


@pytest.mark.parametrize(("game", "bonus_left"), [("dnd5e", 1), ("dnd5e 2024", 0)])
def test_divine_smite_burns_the_undead(game, bonus_left):
    t, hero, foe = hero_with(game, "paladin", 5, "Divine Smite", spell_slots=SLOTS, foe={"creature_type": "Undead"})
    assert play(t, hero, "Axe", foe, "critical", extras=["Divine Smite"], slot=2)["dealt"] == 6 + 2 * 4
    assert (t.has(hero, "slots_2"), t[hero]["actions"]["bonus"]) == (1, bonus_left)


def test_paladins_smite_is_free_once():
    t, hero, foe = hero_with("dnd5e 2024", "paladin", 11, "Paladin's Smite", "Radiant Strikes", spell_slots=SLOTS)
    assert (play(t, hero, "Axe", foe, "hit", extras=["Paladin's Smite"])["dealt"], t.has(hero, "slots_1")) == (8, 4)
    t.next(2)
    t.refused("play_card", actor=hero, card="Axe", target=foe, extras=["Paladin's Smite"])
    assert play(t, hero, "Axe", foe, "hit", extras=["Divine Smite"])["dealt"] == 8


def test_lay_on_hands_heals_what_is_spent():
    t, hero, _ = hero_with("dnd5e", "paladin", 3, "Lay on Hands")
    t.do("damage", target=hero, amount=20)
    play(t, hero, "Lay on Hands", hero, points=12)
    assert (wounds(t, hero), t.has(hero, "lay_on_hands")) == (8, 3)
    t.next(2)
    t.refused("play_card", actor=hero, card="Lay on Hands", target=hero, points=4)


@pytest.mark.parametrize(
    ("game", "cls", "uses"),
    [("dnd5e", "cleric", 2), ("dnd5e", "paladin", 1), ("dnd5e 2024", "cleric", 3), ("dnd5e 2024", "paladin", 2)],
)
def test_channel_divinity_is_one_pool(game, cls, uses):
    t, hero, foe = hero_with(game, cls, 6, "Channel Divinity", "Channel Divinity: Vow of Enmity")
    play(t, hero, "Vow of Enmity", foe)
    assert (t.has(hero, "channel_divinity"), attack_roll(t, hero, foe)) == (uses - 1, 15)


@EDITIONS
def test_turn_undead_lasts_until_they_are_hurt(game):
    t, hero, foe = hero_with(game, "cleric", 2, "Channel Divinity")
    play(t, hero, "Turn Undead", foe, "failure")
    assert effects(t, foe) == ["Turned"]
    t.do("damage", target=foe, amount=1)
    assert effects(t, foe) == []


@pytest.mark.parametrize(("rating", "state"), [(0.5, "dead"), (1, "up")])
def test_destroy_undead_goes_by_challenge_rating(rating, state):
    undead = {"creature_type": "undead", "level": rating}
    t, hero, foe = hero_with("dnd5e", "cleric", 5, "Channel Divinity", "Destroy Undead", foe=undead)
    play(t, hero, "Turn Undead", foe, "failure")
    assert t[foe]["state"] == state


def test_divine_spark_heals_or_harms():
    t, hero, foe = hero_with("dnd5e 2024", "cleric", 7, "Channel Divinity")
    assert play(t, hero, "Divine Spark", foe, "failure", choice="Radiant damage")["dealt"] == 2 + 3


@pytest.mark.parametrize("spell", ["Hunter's Mark", "Hex"])
@EDITIONS
def test_a_mark_adds_to_every_hit_moves_for_free_and_ends_with_concentration(game, spell):
    powers = [AXE, {"name": spell, "slot": 1, "cost": "bonus", "keywords": ["spell", "concentration"]}]
    t, hero, foe = hero_with(game, "ranger", 5, powers=powers, spell_slots=SLOTS)
    other = t.foe("Other")
    play(t, hero, spell, foe)
    assert play(t, hero, "Axe", foe, "critical")["dealt"] == 6 + 2
    assert t.do("attack", actor=hero, target=foe, power="Axe", cost="free", outcome="hit", dice=[1, 1])["dealt"] == 6
    while t.next() or t.turn[1] != hero:
        pass
    play(t, hero, spell, other)
    assert (t.has(hero, "slots_1"), effects(t, foe), len(effects(t, other))) == (3, [], 1)
    t.do("damage", target=hero, amount=40)
    assert effects(t, other) == []


def test_a_favored_enemy_is_marked_with_no_slot_and_a_wounded_one_is_slain():
    t, hero, foe = hero_with("dnd5e 2024", "ranger", 5, "Favored Enemy", "Colossus Slayer", attacks=3)
    play(t, hero, "Favored Enemy", foe)
    assert [play(t, hero, "Bow", foe, "hit")["dealt"] for _ in range(3)] == [6, 7, 6]
    assert t.has(hero, "favored_enemy") == 2


def test_sorcery_points_become_slots_and_quicken_a_spell():
    bolt = {"name": "Bolt", "slot": 2, "keywords": ["spell"]}
    features = ("Font of Magic", "Metamagic - Quickened Spell")
    t, hero, _ = hero_with("dnd5e", "sorcerer", 5, *features, powers=[bolt], spell_slots=SLOTS)
    play(t, hero, "Bolt", extras=["Quickened Spell"])
    assert (t.has(hero, "sorcery_points"), t[hero]["actions"]["action"], t[hero]["actions"]["bonus"]) == (3, 1, 0)
    t.next(2)
    play(t, hero, "Create a Spell Slot", choice="Level 2")
    assert (t.has(hero, "sorcery_points"), t.has(hero, "slots_2")) == (0, 2)
    t.next(2)
    play(t, hero, "Convert a Spell Slot", slot=2)
    assert (t.has(hero, "sorcery_points"), t.has(hero, "slots_2")) == (2, 1)


def test_arcane_recovery_has_a_budget_of_levels():
    t, hero, _ = hero_with("dnd5e", "wizard", 5, "Arcane Recovery", spell_slots=SLOTS)
    t.do("cast", actor=hero, spell="Any", slot=2)
    play(t, hero, "Arcane Recovery", choice="Level 2")
    assert t.has(hero, "slots_2") == 2
    t.refused("play_card", actor=hero, card="Arcane Recovery", choice="Level 2")


@pytest.mark.parametrize(("game", "temp_hp", "action"), [("dnd5e", 0, 0), ("dnd5e 2024", 4, 1)])
def test_wild_shape_with_no_beast_on_the_sheet(game, temp_hp, action):
    t, hero, _ = hero_with(game, "druid", 4, "Wild Shape")
    play(t, hero, "Wild Shape")
    assert (t.has(hero, "wild_shape"), t[hero]["temp_hp"], t[hero]["actions"]["action"]) == (1, temp_hp, action)


def test_a_warlock_is_blessed_only_for_their_own_kill():
    t, hero, foe = hero_with("dnd5e", "warlock", 3, "Dark One's Blessing", foe={"max_hp": 5})
    t.do("damage", target=t.foe("Other", max_hp=1), amount=5)
    assert t[hero]["temp_hp"] == 0
    play(t, hero, "Axe", foe, "hit")
    assert t[hero]["temp_hp"] == 5


def test_relentless_endurance_is_once_a_day():
    t, hero, _ = hero_with("dnd5e", "fighter", 3, "Relentless Endurance")
    t.do("damage", target=hero, amount=50)
    assert (t[hero]["hp"], t[hero]["state"]) == (1, "up")
    t.do("damage", target=hero, amount=5)
    assert t[hero]["state"] == "dying"


def master_of(*names):
    powers = [weapon(name) for name in ("Greatsword +1", "Mace", "Rapier", "Maul", "Whip", "Greataxe", "Scimitar")]
    return hero_with("dnd5e 2024", "fighter", 4, *(f"Weapon Mastery: {each}" for each in names), powers=powers)


def test_only_a_chosen_weapon_is_mastered():
    t, hero, foe = master_of("Greatsword")
    assert play(t, hero, "Greatsword +1", foe, "miss")["dealt"] == 4
    play(t, hero, "Mace", foe, "hit", cost="free")
    assert effects(t, foe) == []


def test_sap_vex_and_slow_last_as_they_should():
    t, hero, foe = master_of("Mace", "Rapier", "Whip")
    for each in ("Mace", "Whip", "Rapier"):
        play(t, hero, each, foe, "hit", cost="free")
    assert [attack_roll(t, hero, foe) for _ in range(2)] == [15, 10]
    t.next()
    assert t[foe]["actions"]["movement"] == 20
    assert [attack_roll(t, foe, hero, dice=[10, 3]) for _ in range(2)] == [3, 10]


def test_topple_cleave_and_nick():
    t, hero, foe = master_of("Maul", "Greataxe", "Scimitar")
    play(t, hero, "Maul", foe, "hit", extras=["Topple"], dice=[1, 13])
    assert "prone" in t[foe]["conditions"]
    for name, extra in (("Greataxe", "Cleave"), ("Scimitar", "Nick")):
        assert play(t, hero, name, foe, "hit", extras=[extra])["dealt"] == 1
        t.refused("play_card", actor=hero, card=name, target=foe, extras=[extra])


def test_cunning_strike_is_that_turns_sneak_attack():
    t, hero, foe = hero_with("dnd5e 2024", "rogue", 5, "Sneak Attack", "Cunning Strike", attacks=2)
    play(t, hero, "Dagger", foe, "hit", "failure", extras=["Sneak Attack and Trip"], situation=["advantage"])
    assert (wounds(t, foe), list(t[foe]["conditions"])) == (5 + 2, ["prone"])
    t.refused("play_card", actor=hero, card="Dagger", target=foe, extras=["Sneak Attack"])


@pytest.mark.parametrize(("feat", "card"), [("Great Weapon Master", "Maul"), ("Sharpshooter", "Bow")])
def test_five_off_the_roll_buys_ten_damage(feat, card):
    t, hero, foe = hero_with("dnd5e", "fighter", 4, feat, powers=[weapon("Maul", "1d8+4", "heavy"), BOW])
    assert play(t, hero, card, foe, extras=[feat], dice=[10, 1]) == {"total": 12, "outcome": "hit", "dealt": 15}


BEAM = weapon("Eldritch Blast", "1d10", "spell", kind="ranged", slot=0)


@pytest.mark.parametrize(
    ("game", "feature", "card", "dealt"),
    [
        ("dnd5e 2024", "Great Weapon Master", "Maul", [8, 8]),
        ("dnd5e", "Divine Strike", "Maul", [6, 5]),
        ("dnd5e", "Agonizing Blast", "Eldritch Blast", [3, 3]),
        ("dnd5e", "Agonizing Blast", "Maul", [5, 5]),
    ],
)
def test_damage_that_needs_no_tick(game, feature, card, dealt):
    t, hero, foe = hero_with(game, "cleric", 8, feature, powers=[weapon("Maul", "1d8+4", "heavy"), BEAM])
    assert [play(t, hero, card, foe, "hit", cost="free")["dealt"] for _ in range(2)] == dealt


@EDITIONS
def test_a_sacred_weapon_adds_charisma(game):
    t, hero, foe = hero_with(game, "paladin", 3, "Channel Divinity", "Sacred Weapon")
    play(t, hero, "Sacred Weapon")
    assert attack_roll(t, hero, foe) == 12


def test_an_aura_of_protection_helps_the_allies_inside():
    t, hero, foe = hero_with("dnd5e", "paladin", 6, "Aura of Protection")
    friend = t.character("Birk")
    t.do("set_zone", zone=t[hero]["effects"][0]["id"], inside=[friend, foe])
    save = {"ability": "wis", "dc": 10, "dice": [10]}
    assert [t.do("saving_throw", target=each, **save)["total"] for each in (friend, foe)] == [12, 10]


def test_heightened_spell_gives_its_target_disadvantage():
    spell = {"name": "Daze", "slot": 0, "save": {"ability": "wis", "dc": 0}}
    t, hero, foe = hero_with("dnd5e", "sorcerer", 5, "Sorcery Points", "Heightened Spell", powers=[spell])
    assert play(t, hero, "Daze", foe, extras=["Heightened Spell"], dice=[18, 3])["total"] == 3
    assert t.has(hero, "sorcery_points") == 2


def test_war_caster_helps_only_concentration():
    t, hero, foe = hero_with("dnd5e", "wizard", 5, "War Caster")
    t.do("cast", actor=hero, spell="Any", concentration=True)
    save = {"actor": foe, "target": hero, "ability": "con", "dc": 30, "keywords": ["concentration"], "damage": "1"}
    assert t.do("saving_throw", **save, dice=[2, 15])["total"] == 4
    assert t.answer("concentration", dice=[2, 15])["total"] == 17
