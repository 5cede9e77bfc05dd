import pytest

from tests.rules.known.playing import AXE, FIST, attack_roll, effects, hero_with, weapon
from tests.rules.mechanics.building import play, wounds
from tests.rules.table import Table


def totals(t):
    return [event.data["total"] for event in t.steps[-1].outcome.events if event.type == "attacked"]


@pytest.mark.parametrize(
    ("level", "instinct", "dealt"),
    [(1, [], [7, 6, 5]), (5, ["Giant Instinct"], [11, 8, 5]), (7, ["Fury Instinct"], [12, 8, 5])],
)
def test_rage_goes_by_instinct_and_is_halved_if_agile(level, instinct, dealt):
    t, hero, foe = hero_with("pf2e", "barbarian", level, "Rage", "Quick-Tempered", *instinct)
    play(t, hero, "Quick-Tempered")
    t.refused("play_card", actor=hero, card="Rage")
    assert [play(t, hero, each, foe, "hit")["dealt"] for each in ("Axe", "Dagger", "Bow")] == dealt
    assert t[hero]["temp_hp"] == level + 2


@pytest.mark.parametrize(("game", "outcome"), [("pf2e", "miss"), ("pf2e legacy", "hit")])
def test_only_the_older_rage_lowers_ac(game, outcome):
    t, hero, foe = hero_with(game, "barbarian", 1, "Rage")
    play(t, hero, "Rage")
    assert t.do("attack", actor=foe, target=hero, cost="free", dice=[9])["outcome"] == outcome


def test_sneak_attack_is_for_every_hit_but_not_on_the_immune():
    t, hero, foe = hero_with("pf2e", "rogue", 11, "Sneak Attack")
    sneak = {"extras": ["Sneak Attack"], "situation": ["flanking"]}
    t.refused("play_card", actor=hero, card="Axe", target=foe, **sneak)
    targets = (foe, foe, t.foe("Ooze", immunities=["precision"]))
    assert [play(t, hero, "Dagger", each, "hit", **sneak)["dealt"] for each in targets] == [8, 8, 5]


def test_a_flurry_is_two_attacks_for_one_action():
    t, hero, foe = hero_with("pf2e", "monk", 1, "Flurry of Blows")
    play(t, hero, "Flurry of Blows", foe, dice=[10, 1, 10, 1])
    assert (totals(t), wounds(t, foe), t[hero]["actions"]["action"]) == ([15, 11], 10, 2)
    assert attack_roll(t, hero, foe) == 0
    t.refused("play_card", actor=hero, card="Flurry of Blows", target=foe)


@pytest.mark.parametrize(("level", "stunned"), [(5, True), (6, False)])
def test_stunning_blows_incapacitate(level, stunned):
    t, hero, foe = hero_with("pf2e", "monk", 5, "Flurry of Blows", "Stunning Blows", foe={"level": level})
    play(t, hero, "Flurry of Blows", foe, "hit", "miss", extras=["Stunning Blows"], dice=[1, 20 - 1])
    assert ("stunned" in t[foe]["conditions"]) == stunned


@pytest.mark.parametrize(("second", "total"), [(weapon("Knife", "1d4", "agile"), 17), (weapon("Club", "1d6"), 15)])
def test_double_slice(second, total):
    t, hero, foe = hero_with("pf2e", "fighter", 1, "Double Slice", powers=[AXE, second, FIST])
    play(t, hero, "Double Slice", foe, dice=[10, 1, 10, 1])
    assert (totals(t), wounds(t, foe), t[hero]["actions"]["action"]) == ([17, total], 6, 1)
    assert attack_roll(t, hero, foe) == 0


@pytest.mark.parametrize(("level", "choice", "die", "dealt"), [(1, None, 12, 28), (10, "Dagger", 4, 16)])
def test_vicious_swing_adds_the_chosen_weapons_dice(level, choice, die, dealt):
    t, hero, foe = hero_with("pf2e", "fighter", level, "Vicious Swing")
    assert play(t, hero, "Vicious Swing", foe, "hit", choice=choice, dice=[die] * 3)["dealt"] == dealt
    assert attack_roll(t, hero, foe) == 0


def test_a_borrowed_weapon_keeps_its_fatal_die():
    t, hero, foe = hero_with("pf2e", "fighter", 1, "Sudden Charge", powers=[weapon("Pick", "1d6", "fatal d10")])
    assert play(t, hero, "Sudden Charge", foe, "critical", dice=[10, 10])["dealt"] == 30


def test_a_card_says_which_weapon_it_lacks():
    t, hero, foe = hero_with("pf2e", "monk", 1, "Flurry of Blows", powers=[AXE])
    assert "unarmed" in t.refused("play_card", actor=hero, card="Flurry of Blows", target=foe)


@pytest.mark.parametrize(
    ("card", "called", "condition"),
    [("Intimidating Strike", "critical", "frightened"), ("Snagging Strike", "hit", "off-guard")],
)
def test_a_strike_with_a_rider(card, called, condition):
    t, hero, foe = hero_with("pf2e", "fighter", 2, card)
    play(t, hero, card, foe, called)
    assert (list(t[foe]["conditions"]), len(effects(t, foe))) == ([condition], 1)


def hunter(*features):
    t, hero, foe = hero_with("pf2e", "ranger", 5, "Hunt Prey", *features)
    play(t, hero, "Hunt Prey", foe)
    return t, hero, foe


def test_the_flurry_edge_is_only_against_the_prey():
    t, hero, foe = hunter("Flurry", "Twin Takedown")
    play(t, hero, "Twin Takedown", foe, dice=[10, 1, 10, 1])
    assert totals(t) == [17, 14]
    assert [attack_roll(t, hero, each) for each in (foe, t.foe("Other"))] == [4, 0]


def test_the_precision_edge_is_for_the_first_hit():
    t, hero, foe = hunter("Hunter's Edge: Precision", "Hunted Shot")
    assert play(t, hero, "Hunted Shot", foe, "hit", "hit")["dealt"] == 6 + 5


def test_the_outwit_edge_raises_ac():
    t, hero, foe = hunter("Outwit")
    attackers = (foe, t.foe("Other"))
    assert [t.do("attack", actor=a, target=hero, cost="free", dice=[10])["outcome"] for a in attackers] == [
        "miss",
        "hit",
    ]


def test_a_stratagem_is_the_next_strikes_die():
    t, hero, foe = hero_with("pf2e", "investigator", 5, "Devise a Stratagem", "Strategic Strike")
    play(t, hero, "Devise a Stratagem", foe, dice=[9])
    assert play(t, hero, "Dagger", foe, extras=["Stratagem"]) == {"total": 9 + 6 + 1, "outcome": "hit", "dealt": 7}
    t.refused("play_card", actor=hero, card="Dagger", target=foe, extras=["Stratagem"])


def test_a_finisher_spends_panache():
    t, hero, foe = hero_with("pf2e", "swashbuckler", 5, "Panache", "Precise Strike", "Confident Finisher")
    t.refused("play_card", actor=hero, card="Confident Finisher", target=foe)
    play(t, hero, "Tumble Through", foe, dice=[15])
    assert play(t, hero, "Dagger", foe, "hit")["dealt"] == 5 + 3
    assert play(t, hero, "Confident Finisher", foe, "hit", choice="Dagger", dice=[1, 6, 6, 6])["dealt"] == 5 + 18
    assert effects(t, hero) == []


def test_courageous_anthem_lasts_a_round():
    t, hero, foe = hero_with(
        "pf2e", "bard", 1, powers=[AXE, {"name": "Inspire Courage", "keywords": ["focus", "cantrip"]}]
    )
    friend = t.character("Birk")
    play(t, hero, "Inspire Courage")
    assert (attack_roll(t, friend, foe), play(t, hero, "Axe", foe, "hit")["dealt"]) == (11, 6)
    t.next(len(t.view()["encounter"]["order"]))
    assert effects(t, friend) == []


def test_lay_on_hands_takes_a_focus_point():
    t, hero, _ = hero_with(
        "pf2e", "champion", 5, powers=[{"name": "Lay on Hands", "keywords": ["focus"]}], focus_points=1
    )
    friend = t.character("Birk")
    t.do("damage", target=friend, amount=20)
    play(t, hero, "Lay on Hands", friend)
    assert (wounds(t, friend), t.has(hero, "focus_points"), effects(t, friend)) == (2, 0, ["Lay on Hands"])


@pytest.mark.parametrize(
    ("choice", "die", "hurt"), [("DC 15", 5, 18), ("DC 15", 15, 16), ("DC 20", 10, 8), ("DC 30", 2, 21)]
)
def test_battle_medicine_is_once_a_day(choice, die, hurt):
    t, hero, _ = hero_with("pf2e", "cleric", 3, "Battle Medicine", skills={"medicine": 10})
    t.do("damage", target=hero, amount=20)
    play(t, hero, "Battle Medicine", hero, choice=choice, dice=[die, 1, 1, 1, 1])
    assert wounds(t, hero) == hurt
    t.refused("play_card", actor=hero, card="Battle Medicine", target=hero)


@pytest.mark.parametrize(("die", "total"), [(8, 15), (10, 13), (20, 12)])
def test_bon_mot_is_against_the_will_dc(die, total):
    sheet = {"saves": {"will": 5}}
    t, hero, foe = hero_with("pf2e", "bard", 3, "Bon Mot", skills={"diplomacy": 5}, foe=sheet)
    play(t, hero, "Bon Mot", foe, dice=[die])
    assert t.do("saving_throw", target=foe, ability="will", dc=10, dice=[10])["total"] == total


def monster(power, edition="", **sheet):
    t = Table("pf2e", edition=edition)
    hero = t.character("Ansa", saves={"fortitude": 5, "reflex": 5})
    foe = t.foe("Ditch Thing", powers=[weapon("Jaws"), power], skills={"athletics": 5}, **sheet)
    t.begin(foe, hero)
    return t, foe, hero


@pytest.mark.parametrize(("ability", "condition"), [("Grab", "grabbed"), ("Knockdown", "prone")])
@pytest.mark.parametrize(("edition", "die", "lands"), [("", 10, True), ("", 9, False), ("legacy", 1, True)])
def test_grab_and_knockdown_take_no_penalty_and_add_none(ability, condition, edition, die, lands):
    t, foe, hero = monster({"name": ability}, edition)
    play(t, foe, "Jaws", hero, "hit")
    play(t, foe, ability, hero, dice=[die])
    assert (condition in t[hero]["conditions"], attack_roll(t, foe, hero)) == (lands, 5)


def test_a_grab_is_kept_with_no_roll():
    t, foe, hero = monster({"name": "Grab"})
    play(t, foe, "Grab", hero, "success")
    t.next(2)
    play(t, foe, "Grab", hero, dice=[1])
    t.next()
    assert "grabbed" in t[hero]["conditions"]
    t.next(2)
    assert "grabbed" not in t[hero]["conditions"]


@pytest.mark.parametrize(("name", "condition"), [("Frightful Presence", "frightened"), ("Stench", "sickened")])
def test_an_aura_asks_whoever_enters_for_a_save(name, condition):
    t, foe, hero = monster({"name": name, "cost": "none", "keywords": ["aura"], "text": "30 feet. DC 21"})
    t.do("set_zone", zone=t[foe]["effects"][0]["id"], inside=[hero])
    t.answer("saving-throw", total=20)
    assert condition in t[hero]["conditions"]


def test_ferocity_takes_a_reaction():
    t, foe, _ = monster({"name": "Ferocity", "cost": "reaction"})
    t.do("damage", target=foe, amount=45)
    assert (t[foe]["hp"], "wounded" in t[foe]["conditions"]) == (1, True)
    t.do("damage", target=foe, amount=5)
    assert t[foe]["state"] == "dead"


def test_one_flourish_a_turn():
    t, hero, foe = hero_with("pf2e", "monk", 1, "Flurry of Blows", "Vicious Swing")
    play(t, hero, "Flurry of Blows", foe)
    assert "flourish" in t.refused("play_card", actor=hero, card="Vicious Swing", target=foe)


@pytest.mark.parametrize(
    ("feature", "raised"), [("Evasion", "reflex"), ("Battle Hardened", "fortitude"), ("Resolve", "will")]
)
@pytest.mark.parametrize("result", [{"total": 15}, {"degree": "success"}])
def test_a_success_on_one_save_is_a_critical_success(feature, raised, result):
    t, hero, _ = hero_with("pf2e", "rogue", 7, feature)
    for ability in ("reflex", "fortitude", "will"):
        lesser = [{"name": f"Shaken by {ability}"}]
        save = t.do("saving_throw", target=hero, ability=ability, dc=15, damage="10", success_effects=lesser, **result)
        assert (save["degree"], save["dealt"]) == (("critical_success", 0) if ability == raised else ("success", 5))
    assert len(effects(t, hero)) == 2


def test_improved_evasion_knows_no_critical_failure_and_halves_before_a_weakness():
    t, hero, _ = hero_with("pf2e", "rogue", 13, "Improved Evasion", vulnerabilities={"fire": 2}, max_hp=99)
    blast = {"target": hero, "ability": "reflex", "dc": 15, "damage": "10", "damage_type": "fire"}
    saves = [t.do("saving_throw", total=total, **blast) for total in (2, 14, 15)]
    assert [(each["degree"], each["dealt"]) for each in saves] == [
        ("failure", 7),
        ("failure", 7),
        ("critical_success", 0),
    ]


def test_the_odds_of_a_save_know_of_evasion():
    t, hero, _ = hero_with("pf2e", "rogue", 7, "Evasion", saves={"reflex": 4})
    t.do("saving_throw", target=hero, ability="reflex", dc=15, ask=True)
    chances = {each.label: each.percent for each in t.picture().prompts[0].offers[0].odds[0].chances}
    assert chances == {"Critical success": 50, "Failure": 45, "Critical failure": 5}


def test_a_status_bonus_against_magic():
    t, foe, _ = monster({"name": "Tail"}, features=["+1 Status to All Saves vs. Magic"])
    save = {"target": foe, "ability": "will", "dc": 15, "dice": [10]}
    assert [t.do("saving_throw", **save, keywords=keywords)["total"] for keywords in ([], ["spell"])] == [10, 11]


def test_heal_burns_and_harm_mends_someone_with_void_healing():
    spells = [{"name": name, "slot": 1, "keywords": ["spell"]} for name in ("Heal", "Harm")]
    t, hero, foe = hero_with("pf2e", "cleric", 1, powers=spells, foe={"features": ["Void Healing"]})
    by_touch = {"target": foe, "choice": "One action, by touch"}
    t.do("play_card", actor=hero, card="Heal", called=["failure"], dice=[6], **by_touch)
    assert t[foe]["hp"] == 194
    t.do("play_card", actor=hero, card="Harm", dice=[4], **by_touch)
    assert t[foe]["hp"] == 198
