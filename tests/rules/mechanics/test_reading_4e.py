"""Invented cards in the style of 4e, read and then played."""

import pytest

from rules.engine.catalogue import systems
from rules.mechanics.reader import read
from rules.sheet import Power
from tests.rules.mechanics.building import duel, play, wounds
from tests.rules.mechanics.reading import lasting, modifiers, played
from tests.rules.table import Table


def fourth(hit, *called, **power):
    return played("dnd4e", *called, attack={"bonus": 9}, damage=[{"dice": "1d8+4"}], hit=hit, **power)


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


@pytest.mark.parametrize(("maker", "burned"), [("The burst creates", 3), ("In a square nearby you create", 0)])
def test_the_targets_of_a_burst_start_inside_the_zone_that_it_creates(maker, burned):
    effect = (
        f"{maker} a zone that lasts until the end of the encounter. "
        "An enemy that enters the zone or that starts its turn in the zone takes 3 fire damage."
    )
    t, _, thing = fourth("1d8 + Wisdom modifier damage.", "miss", target="Each enemy in the burst", effect=effect)
    assert wounds(t, thing) == 0
    t.next()
    assert wounds(t, thing) == burned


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


def test_an_aura_hurts_the_enemies_who_start_in_it():
    t = Table("dnd4e")
    reek = {"name": "Reek", "text": "Reek aura 1: Any enemy that starts its turn in the aura takes 4 acid damage."}
    ansa, thing = duel(t, foe={"traits": [reek]})
    t.do("set_zone", zone=t[thing]["effects"][0]["id"], inside=[ansa])
    t.next(2)
    assert wounds(t, ansa) == 4


def test_a_condition_that_is_already_there_gets_worse():
    hit = (
        "1d8+4 damage, and the target is slowed (save ends). If it is already slowed, it is dazed instead (save ends)."
    )
    t, ansa, thing = fourth(hit, "hit")
    assert lasting(t, thing) == [("slowed", "save_ends")]
    play(t, ansa, "Trick", thing, "hit", overrule=True)
    assert lasting(t, thing) == [("slowed", "save_ends"), ("dazed", "save_ends")]


@pytest.mark.parametrize(
    "rider",
    [
        "An ally can shift 1 square. They gain a +2 bonus to AC until the end of your next turn.",
        "The triggering ally gains a +2 bonus to AC until the end of your next turn.",
    ],
)
def test_what_is_meant_for_an_ally_never_goes_to_the_target(rider):
    t, _, thing = fourth(f"1[W] damage. {rider}", "hit", trigger="An ally is hit")
    assert t[thing]["effects"] == []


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


def test_a_card_whose_target_is_an_ally_is_aimed_at_allies():
    power = Power(name="Goad", target="You or one ally", effect="The target takes 1d4 damage.")
    assert read(systems()["dnd4e"], power).mechanics[0].aim == "allies"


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


def test_sustaining_the_effect_does_not_prolong_the_hit():
    t, ansa, thing = fourth(
        "The target is dazed until the end of your next turn.",
        "hit",
        effect="You gain a +1 bonus to AC until the end of your next turn.",
        text="Sustain Minor: The effect persists.",
    )
    assert (lasting(t, thing), lasting(t, ansa)) == ([("dazed", "source_turn_end")], [("sustained",)])


def test_a_zone_can_be_sustained():
    effect = (
        "The burst creates a zone that lasts until the end of your next turn. "
        "Any creature that ends its turn in the zone takes 3 cold damage."
    )
    t, ansa, _ = fourth("1d8+4 damage.", "hit", effect=effect, text="Sustain Minor: The zone persists.")
    assert lasting(t, ansa) == [("sustained",)]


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
