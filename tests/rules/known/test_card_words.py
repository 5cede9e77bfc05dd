"""What the open card of a real class says, so that someone with real dice adds up what the engine would."""

from tests.rules.known.playing import AXE, DAGGER, hero_with, weapon
from tests.rules.mechanics.building import block, play, trait, wounds


def card(t, creature, name):
    return next(each for each in t.controls(creature, by=creature).cards if each.power.name == name)


def bonuses(t, creature, name):
    return {each.title: each.words for each in card(t, creature, name).bonuses}


def extras(t, creature, name):
    return next(each for each in card(t, creature, name).offers[0].inputs if each.name == "extras")


def test_a_raging_attack_says_what_rage_and_recklessness_add():
    t, hero, foe = hero_with("dnd5e", "barbarian", 9, "Rage", "Reckless Attack", "Extra Attack", attacks=2)
    assert bonuses(t, hero, "Axe") == {}
    assert card(t, hero, "Rage").price == "4 left"
    assert "Strength melee attacks deal more damage" in card(t, hero, "Rage").promises[0].applies[0][1]
    play(t, hero, "Rage")
    play(t, hero, "Axe", foe, "hit", extras=["Reckless Attack"])
    assert bonuses(t, hero, "Axe") == {"Also": "advantage (Reckless Attack), +3 damage (Rage)"}
    assert bonuses(t, hero, "Bow") == {}
    assert all(each.name != "extras" for each in card(t, hero, "Axe").offers[0].inputs)


def test_what_holds_against_one_foe_is_said_of_that_foe():
    t, hero, prey = hero_with("pf2e", "ranger", 5, "Hunt Prey", "Flurry", "Precision")
    t.foe("Other")
    t.foe("Lurker", hidden=True)
    play(t, hero, "Hunt Prey", prey)
    assert bonuses(t, hero, "Axe") == {"Against Ditch Thing": "Precision +1d8"}
    play(t, hero, "Axe", prey, "hit")
    assert bonuses(t, hero, "Axe") == {"Against Ditch Thing": "+2 to hit (Flurry)"}


def test_a_player_reads_of_a_foes_condition_and_not_of_its_traits():
    blur = trait("Shimmer", block("modifier", to=["attack"], how="disadvantage", against=True))
    t, hero, foe = hero_with("dnd5e", "fighter", 5, foe={"traits": [blur]})
    t.do("add_effect", target=foe, condition="restrained")
    assert bonuses(t, hero, "Axe") == {"Also": "advantage (Target is restrained)"}
    assert "Shimmer" in next(each for each in t.controls(hero).cards if each.power.name == "Axe").bonuses[0].words


def test_a_deadly_or_fatal_weapon_says_what_a_critical_hit_adds():
    powers = [weapon("Rapier", "2d6+4", "deadly d8"), weapon("Pick", "2d6+4", "fatal d10")]
    t, hero, _ = hero_with("pf2e", "fighter", 5, powers=powers)
    assert card(t, hero, "Rapier").promises[0].applies[-1] == ("Critical hit", "1d8 more")
    assert card(t, hero, "Pick").promises[0].applies[-1] == ("Critical hit", "rolled as 2d10+4, 1d10 more")


def test_a_smite_that_is_both_a_spell_and_a_feature_is_offered_once():
    powers = [AXE, {"name": "Divine Smite", "slot": 1}]
    t, hero, foe = hero_with("dnd5e 2024", "paladin", 5, "Paladin’s Smite", powers=powers, spell_slots={"1": 2})
    play(t, hero, "Axe", foe, "hit")
    labels = sorted(each.label for each in card(t, hero, "Axe").follow_ups)
    assert labels == ["Add Divine Smite +2d8 radiant", "Add Paladin’s Smite +2d8 radiant"]


def test_a_mastery_that_is_a_choice_is_not_ticked_and_a_penalty_has_one_sign():
    powers = [weapon("Pike", "1d10+4", "push"), weapon("Halberd", "1d10+4", "cleave")]
    t, hero, _ = hero_with("dnd5e 2024", "fighter", 5, "Weapon Mastery", powers=powers)
    assert extras(t, hero, "Pike").default == []
    assert extras(t, hero, "Halberd").choices == {"Cleave": "Cleave -4"}


def test_any_channel_divinity_option_spends_a_use():
    powers = [{"name": "Channel Divinity: Ashen Ward", "text": "You gain 5 temporary hit points."}]
    t, hero, _ = hero_with("dnd5e", "cleric", 6, "Channel Divinity", powers=powers)
    play(t, hero, "Channel Divinity: Ashen Ward")
    assert (t[hero]["temp_hp"], t.has(hero, "channel_divinity")) == (5, 1)


def test_a_ruffian_sneak_attacks_with_a_heavier_weapon():
    t, hero, foe = hero_with("pf2e", "rogue", 5, "Sneak Attack", "Ruffian", powers=[weapon("Mace"), DAGGER])
    play(t, hero, "Mace", foe, "hit", extras=["Sneak Attack"], situation=["flanking"])
    assert wounds(t, foe) == 5 + 2


def test_a_ranger_whose_file_omits_the_choice_can_tick_colossus_slayer():
    t, hero, foe = hero_with("dnd5e 2024", "ranger", 5, "Hunter's Prey", attacks=2)
    play(t, hero, "Axe", foe, "hit")
    play(t, hero, "Axe", foe, "hit", extras=["Colossus Slayer"])
    assert wounds(t, foe) == 5 + 6


def test_a_feat_that_chooses_its_weapon_says_what_joins_each():
    t, hero, _ = hero_with("pf2e", "barbarian", 5, "Rage", "Sudden Charge", powers=[AXE, DAGGER])
    play(t, hero, "Rage")
    said = {each.choice: each.words for each in card(t, hero, "Sudden Charge").bonuses}
    assert said == {"Axe": "+2 damage (Rage)", "Dagger": "+1 damage (Rage)"}


def test_darts_are_counted_on_the_card():
    t, hero, _ = hero_with("dnd5e", "wizard", 5, powers=[{"name": "Magic Missile", "slot": 1}], spell_slots={"2": 1})
    assert card(t, hero, "Magic Missile").line == "4 × 1d4+1 force damage, shared among the targets"


def test_a_limit_of_size_is_said_of_the_target():
    ram = weapon("Ram") | {"hit": "If the target is a Large or smaller creature, it has the Prone condition."}
    t, hero, _ = hero_with("dnd5e", "fighter", 1, powers=[ram])
    assert "prone if the target is not huge" in card(t, hero, "Ram").line
