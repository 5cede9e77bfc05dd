"""Invented cards in the style of 4e, read and then played."""

import pytest

from tests.rules.mechanics.building import duel, play, wounds
from tests.rules.mechanics.reading import fourth, lasting, modifiers, played
from tests.rules.table import Table

EXPOSED = "granting-combat-advantage"


@pytest.mark.parametrize(
    ("hit", "effects"),
    [
        ("the target is dazed until the end of your next turn", [("dazed", "source_turn_end")]),
        ("the target is immobile until the start of its next turn", [("immobilized", "target_turn_start")]),
        ("the target is slowed and weakened (save ends both)", [("slowed", "weakened", "save_ends")]),
        ("the target is slowed and weakened (save ends each)", [("slowed", "save_ends"), ("weakened", "save_ends")]),
        ("you push the target 2 squares and knock it prone", [("prone", None)]),
        ("the target is grabbed and dazed (save ends)", [("grabbed", None), ("dazed", "save_ends")]),
        ("the target is slowed and cannot shift (save ends)", [("slowed", "save_ends")]),
    ],
)
def test_a_hit_gives_its_conditions_for_their_own_time(hit, effects):
    t, _, thing = fourth(f"1[W] + Strength modifier damage, and {hit}.", "hit")
    assert (wounds(t, thing), lasting(t, thing)) == (5, effects)


@pytest.mark.parametrize(("level", "dealt"), [(1, 5), (11, 7)])
def test_an_effect_line_that_opens_with_damage_deals_it_to_the_target_without_a_roll(level, dealt):
    effect = "1 + Wisdom modifier cold damage.\nLevel 11: 3 + Wisdom modifier cold damage."
    t, ansa, thing = played("dnd4e", hero={"level": level}, target="One creature", effect=effect)
    assert (wounds(t, thing), wounds(t, ansa)) == (dealt, 0)


@pytest.mark.parametrize(
    "rider",
    [
        "the target is dazed (save ends) if it stands in snow",
        "the target is dazed or slowed (save ends)",
        "the target is dazed, slowed, or weakened (save ends)",
        "the target is dazed and slowed if it moved this turn",
        "the target is dazed",
        "one creature adjacent to the target is dazed (save ends)",
        "allies adjacent to you and the target gain a +2 bonus to AC until the end of your next turn",
        "the next time it attacks, the target is dazed (save ends)",
        "you can knock the target prone",
        "the target takes a -2 penalty to attack rolls against lanterns until the end of your next turn",
        "if the target is bloodied, it is dazed (save ends)",
    ],
)
def test_a_rider_that_is_not_sure_is_not_applied(rider):
    t, ansa, thing = fourth(f"1[W] damage, and {rider}.", "hit")
    assert (wounds(t, thing), t[thing]["effects"], t[ansa]["effects"]) == (5, [], [])


@pytest.mark.parametrize(
    "text", ["+7 vs. AC; 1d8+4 damage, and the target is dazed (save ends).", "The target is dazed (save ends)."]
)
def test_a_rider_with_no_heading_never_follows_a_miss(text):
    t, _, thing = fourth("", "miss", text=text)
    assert t[thing]["effects"] == []


def test_a_reminder_comes_only_with_its_result():
    lines = {"miss": "Half damage, and you shift 1 square."}
    t, _, _ = fourth("1[W] damage, and you slide the target 3 squares.", "hit", **lines)
    assert "slide the target 3 squares" in t.said()
    assert "shift" not in t.said()
    t, _, thing = fourth("1[W] damage, and you slide the target 3 squares.", "miss", **lines)
    assert (wounds(t, thing), "slide" in t.said(), "shift 1 square" in t.said()) == (2, False, True)


def test_ongoing_damage_burns_and_its_aftereffect_follows_the_save():
    t, _, thing = fourth(
        "1[W] damage, and ongoing 5 fire damage (save ends). Aftereffect: The target is slowed (save ends).", "hit"
    )
    t.next(2)
    t.answer("save", dice=[15])
    assert (wounds(t, thing), lasting(t, thing)) == (10, [("slowed", "save_ends")])


def test_a_failed_save_makes_it_worse():
    hit = "The target is slowed (save ends). First Failed Saving Throw: The target is stunned instead (save ends)."
    t, _, thing = fourth(hit, "hit")
    t.next(2)
    t.answer("save", dice=[2])
    assert lasting(t, thing) == [("stunned", "save_ends")]


@pytest.mark.parametrize(("second", "effects"), [("hit", [("prone", None)]), ("miss", [])])
def test_a_secondary_attack_follows_a_hit(second, effects):
    t, _, thing = fourth("1d8+4 damage. Secondary Attack: +7 vs Reflex; the target falls prone.", "hit", second)
    assert lasting(t, thing) == effects


def test_higher_levels_change_only_the_main_damage():
    lines = {"hit": "1d6 + Wisdom modifier damage.\nLevel 21: 3d6 + Wisdom modifier damage.", "attack": {}}
    t, _, thing = played("dnd4e", "hit", hero={"level": 21}, **lines)
    assert wounds(t, thing) == 7
    t, ansa, _ = played("dnd4e", "miss", hero={"level": 21}, miss="You take 1d4 damage.", **lines)
    assert wounds(t, ansa) == 1


def test_a_monster_makes_the_attacks_that_it_names():
    t = Table("dnd4e")
    paw = {"name": "Paw", "attack": {"bonus": 6}, "damage": [{"dice": "1d6+2"}]}
    maul = {"name": "Maul", "effect": "The thing makes two paw attacks. If both attacks hit, the target falls prone."}
    ansa, thing = duel(t, foe={"powers": [paw, maul]})
    play(t, thing, "Maul", ansa, "miss", "hit", overrule=True)
    assert (wounds(t, ansa), lasting(t, ansa)) == (3, [])
    play(t, thing, "Maul", ansa, "hit", "hit", overrule=True)
    assert (wounds(t, ansa), lasting(t, ansa)) == (9, [("prone", None)])


def test_a_condition_that_is_already_there_gets_worse():
    hit = (
        "1d8+4 damage, and the target is slowed (save ends). If it is already slowed, it is dazed instead (save ends)."
    )
    t, ansa, thing = fourth(hit, "hit")
    assert lasting(t, thing) == [("slowed", "save_ends")]
    play(t, ansa, "Trick", thing, "hit", overrule=True)
    assert lasting(t, thing) == [("slowed", "save_ends"), ("dazed", "save_ends")]


@pytest.mark.parametrize(("size", "effects"), [("Medium", [("prone", None)]), ("Large", [])])
def test_a_subject_can_limit_the_size(size, effects):
    t, _, thing = fourth("1d8+4 damage, and a Medium or smaller target is knocked prone.", "hit", foe={"size": size})
    assert lasting(t, thing) == effects


def test_a_guard_against_the_triggering_attack_counts_once():
    guard = {"name": "Duck", "cost": "free", "effect": "You gain a +4 bonus to AC against the triggering attack."}
    t = Table("dnd4e")
    ansa, thing = duel(t, hero={"defenses": {"ac": 15}, "powers": [guard]})
    t.next()
    play(t, ansa, "Duck")
    swing = {"actor": thing, "target": ansa, "bonus": 0, "natural": 16, "overrule": True}
    assert [t.do("attack", **swing)["outcome"] for _ in range(2)] == ["miss", "hit"]


def test_a_monster_charges_with_its_basic_attack():
    t = Table("dnd4e")
    horn = {"name": "Horn", "keywords": ["basic"], "attack": {"bonus": 6}, "damage": [{"dice": "1d6+2"}]}
    rush = {"name": "Rush", "effect": "The thing charges and makes a basic attack. On a hit, the target falls prone."}
    ansa, thing = duel(t, foe={"powers": [horn, horn | {"name": "Hoof", "damage": [{"dice": "7"}]}, rush]})
    play(t, thing, "Rush", ansa, "hit", overrule=True)
    assert (wounds(t, ansa), lasting(t, ansa)) == (3, [("prone", None)])
    play(t, thing, "Rush", ansa, "hit", choice="Hoof", overrule=True)
    assert wounds(t, ansa) == 10


@pytest.mark.parametrize("spared", ["takes no damage", "is not dazed"])
def test_an_exception_for_some_targets_is_a_reminder(spared):
    t, _, _ = fourth(f"1d8+4 damage, and the target is dazed (save ends). If the target is undead, it {spared}.", "hit")
    assert f"If the target is undead, it {spared}." in t.said()


@pytest.mark.parametrize(
    ("deed", "effects"),
    [
        ("the bog troll knocks the target prone", [("prone", None)]),
        ("the bog troll grabs the target", [("grabbed", None)]),
        ("the troll can knock the target prone", []),
        ("the troll may grab the target", []),
    ],
)
def test_what_a_monster_only_can_do_is_not_done(deed, effects):
    t, _, thing = fourth(f"1d8+4 damage, and {deed}.", "hit")
    assert lasting(t, thing) == effects


def test_an_aftereffect_on_a_bystander_is_not_the_targets():
    hit = "The target is dazed (save ends). Aftereffect: The nearest enemy is slowed (save ends)."
    t, _, thing = fourth(hit, "hit")
    t.next(2)
    t.answer("save", dice=[15])
    assert lasting(t, thing) == []


def test_a_bonus_that_grows_leaves_the_penalty_alone():
    effect = (
        "Until the end of the encounter, you take a -1 penalty to AC and gain a +3 bonus to damage rolls.\n"
        "Level 11: +5 bonus."
    )
    t, ansa, _ = played("dnd4e", hero={"level": 11}, effect=effect)
    assert modifiers(t, ansa) == {"ac": -1, "damage": 5}


def test_a_later_level_changes_a_rider_and_keeps_one_that_it_repeats():
    line = "{}[W] damage, you gain {} temporary hit points, and the target takes a -2 penalty to AC (save ends)."
    hit = f"{line.format(1, 3)}\nLevel 21: {line.format(2, 8)}"
    t, ansa, thing = played("dnd4e", "hit", hero={"level": 21}, attack={}, hit=hit)
    assert (t[ansa]["temp_hp"], modifiers(t, thing)) == (8, {"ac": -2})


def test_damage_that_only_a_later_level_has_is_not_lost():
    hit = "The target is slowed (save ends).\nLevel 11: The target also takes 1d4 cold damage."
    t, _, _ = played("dnd4e", "hit", hero={"level": 11}, attack={}, hit=hit)
    assert "takes 1d4 cold damage" in t.said()


def test_an_attack_that_the_target_makes_is_not_the_users():
    t = Table("dnd4e")
    horn = {"name": "Horn", "keywords": ["basic"], "attack": {}, "damage": [{"dice": "7"}]}
    ansa, thing = duel(t, foe={"powers": [horn, {"name": "Spur", "effect": "The target makes a basic attack."}]})
    play(t, thing, "Spur", ansa, "hit", overrule=True)
    assert wounds(t, ansa) == 0


@pytest.mark.parametrize(
    ("rider", "effects"),
    [
        ("Weakened(Save Ends)", [("weakened", "save_ends")]),
        ("you stun the target until the end of your next turn", [("stunned", "source_turn_end")]),
        ("you daze the target and slow it (save ends both)", [("dazed", "slowed", "save_ends")]),
        ("the target is incorporeal (save ends)", [("insubstantial", "save_ends")]),
        ("the target is removed from play (save ends)", [("removed-from-play", "save_ends")]),
        ("the target is slowed until the end of the encounter (or five minutes)", [("slowed", "encounter_end")]),
        ("the target is slowed until its next short rest", [("slowed", "short_rest")]),
        ("the target is slowed until the end of the troll's current turn", [("slowed", "this_turn_end")]),
        ("the target is slowed. This persists until the end of the encounter", [("slowed", "encounter_end")]),
        ("the creature you hit is slowed (save ends)", [("slowed", "save_ends")]),
        ("the target must save or fall prone", [("prone", None)]),
        ("the target grants combat advantage to all creatures (save ends)", [(EXPOSED, "save_ends")]),
        ("you and your allies have combat advantage against the target (save ends)", [(EXPOSED, "save_ends")]),
        ("you can stun the target until the end of your next turn", []),
        ("you pull one enemy near the target 2 squares and knock it prone", []),
        ("you slide an ally 1 square, and it is insubstantial (save ends)", []),
        ("you shift. You slide another enemy next to the target. It is dazed (save ends)", []),
    ],
)
def test_other_ways_to_word_a_rider(rider, effects):
    t, _, thing = fourth(f"1d8+4 damage, and {rider}.", "hit")
    assert [(*sorted(each[:-1]), each[-1]) for each in lasting(t, thing)] == effects


@pytest.mark.parametrize(
    ("effect", "given"),
    [
        ("Until the end of the encounter you gain a +3 bonus to Endure checks.", {"endurance": 3}),
        ("Until the start of your next turn, gain a +1 bonus to Will.", {"will": 1}),
        ("Add your Wisdom modifier to AC until the end of your next turn.", {"ac": 4}),
        ("Your speed increases by 3 until the end of your next turn.", {"speed": 15}),
        ("You take a -1 penalty to attack rolls with weapon powers until the end of the encounter.", {"attack": -1}),
        ("You gain a +3 bonus to Reflex against the attack.", {"reflex": 3}),
        (
            "You make a saving throw against one effect. You gain a +1 bonus to AC until the end of your next turn.",
            {"ac": 1},
        ),
    ],
)
def test_other_ways_to_word_a_bonus(effect, given):
    t, ansa, _ = played("dnd4e", trigger="You are hit", effect=effect)
    assert modifiers(t, ansa) == given


def test_the_enemy_is_the_triggers_where_the_target_is_only_an_area():
    t, _, thing = played(
        "dnd4e", target="Burst 3", trigger="An enemy shifts", effect="The enemy is slowed (save ends)."
    )
    assert lasting(t, thing) == [("slowed", "save_ends")]


@pytest.mark.parametrize("words", ["is vulnerable to cold 4", "gets vulnerability to all damage 4"])
def test_a_vulnerability_can_have_its_number_last(words):
    t, _, thing = fourth(f"The target {words} (save ends).", "hit")
    before = wounds(t, thing)
    t.do("damage", target=thing, amount=1, damage_types=["cold"])
    assert wounds(t, thing) - before == 5


def test_a_resistance_grows_by_a_bare_number():
    effect = "You gain resistance to cold 2 until the end of the encounter. Level 11: 6."
    t, ansa, _ = played("dnd4e", hero={"level": 11}, effect=effect)
    t.do("damage", target=ansa, amount=10, damage_types=["cold"])
    assert wounds(t, ansa) == 4


def total(t, actor, target, **fields):
    return t.do("attack", actor=actor, target=target, bonus=0, natural=10, overrule=True, **fields)["total"]


@pytest.mark.parametrize(
    "words", ["the target grants you combat advantage", "you gain combat advantage against the target"]
)
def test_combat_advantage_for_its_user_alone_counts_once(words):
    t, ansa, thing = fourth(f"1d8+4 damage, and {words} until the end of your next turn.", "hit")
    friend = t.character("Brom")
    assert (total(t, ansa, thing), total(t, friend, thing)) == (12, 10)
    assert total(t, ansa, thing, situation=["flanking"]) == 12


def test_a_limit_at_the_end_covers_both_bonuses():
    hit = "You gain a +1 bonus to attack rolls and a +3 bonus to damage rolls against the target (save ends)."
    t, ansa, thing = fourth(hit, "hit")
    assert (total(t, ansa, thing), total(t, ansa, t.foe("Second Thing"))) == (11, 10)


@pytest.mark.parametrize("test", ["the target is prone", "you have combat advantage against the target"])
def test_a_rider_can_need_an_opening(test):
    t, ansa, thing = fourth(f"1d8+4 damage. If {test}, you gain 3 temporary hit points.", "hit")
    assert t[ansa]["temp_hp"] == 0
    t.do("add_effect", target=thing, condition="prone")
    play(t, ansa, "Trick", thing, "hit", overrule=True)
    assert t[ansa]["temp_hp"] == 3


@pytest.mark.parametrize(("result", "effects"), [("hit", []), ("critical", [("dazed", "save_ends")])])
def test_a_rider_can_need_a_critical_hit(result, effects):
    t, _, thing = fourth("1d8+4 damage. If you score a critical hit, the target is dazed (save ends).", result)
    assert lasting(t, thing) == effects


def test_a_rider_can_follow_either_result():
    t, _, thing = fourth("1d8+4 damage. Whether or not you hit, the target is slowed (save ends).", "miss")
    assert lasting(t, thing) == [("slowed", "save_ends")]


@pytest.mark.parametrize(
    "ending",
    [
        " or until it takes damage",
        ". If the target takes any damage, it wakes up",
        ". This effect ends if it takes damage",
    ],
)
def test_later_damage_ends_an_effect_but_its_own_hit_does_not(ending):
    t, _, thing = fourth(f"1d8+4 damage, and the target is unconscious until the end of the encounter{ending}.", "hit")
    assert "unconscious" in t[thing]["conditions"]
    t.do("damage", target=thing, amount=1)
    assert "unconscious" not in t[thing]["conditions"]


def test_damage_that_ends_one_of_two_conditions_ends_neither():
    hit = "The target is dazed and helpless (save ends both). If it takes damage, it is no longer helpless."
    t, _, thing = fourth(hit, "hit")
    t.do("damage", target=thing, amount=1)
    assert "dazed" in t[thing]["conditions"]


@pytest.mark.parametrize(
    ("effect", "choice", "dealt"),
    [
        ("Make a basic attack against the triggering enemy.", None, 7),
        ("Make a basic attack.", "Ranged Basic Attack", 4),
        ("You make a ranged basic attack against the target.", None, 4),
        ("Shift 2 squares and make a basic melee attack against each enemy in reach.", None, 7),
        ("When the thing is bloodied: The thing makes another basic attack.", None, 7),
        ("The thing makes two melee basic attacks against a single target. They are loud.", None, 14),
        ("You can make a basic attack.", None, 0),
        ("You slide an ally and make a basic attack.", None, 0),
        ("Your companion makes a basic attack.", None, 0),
        ("If it rains, make a basic attack.", None, 0),
    ],
)
def test_a_card_makes_a_basic_attack_of_its_sheet(effect, choice, dealt):
    t = Table("dnd4e")
    shot = {"name": "Ranged Basic Attack", "attack": {"kind": "ranged"}, "damage": [{"dice": "4"}]}
    swing = {"name": "Melee Basic Attack", "attack": {}, "damage": [{"dice": "7"}]}
    ansa, thing = duel(t, hero={"powers": [shot, swing, {"name": "Trick", "effect": effect}]})
    play(t, ansa, "Trick", thing, "hit", "hit", choice=choice)
    assert wounds(t, thing) == dealt


def test_an_opening_duration_covers_what_its_user_gains_next():
    t, ansa, _ = played("dnd4e", effect="Until the end of your next turn, you glow. You gain a +1 bonus to Will.")
    assert (modifiers(t, ansa), lasting(t, ansa)) == ({"will": 1}, [("source_turn_end",)])


def test_a_denial_is_shown_in_its_own_words():
    t, _, _ = played("dnd4e", effect="You don't grant combat advantage, and you shift 1 square.", target="You")
    assert "don't grant combat advantage" in t.said()
