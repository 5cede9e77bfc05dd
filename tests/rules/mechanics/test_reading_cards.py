"""Invented cards in each game's own style, read and then played."""

import pytest

from rules.engine.catalogue import systems
from rules.mechanics.reader import read
from rules.sheet import Power
from tests.rules.mechanics.building import duel, play
from tests.rules.table import Table

CASTER = {"spell_attack": 7, "spell_dc": 15, "spell_modifier": 4, "abilities": {"wis": 4, "str": 3}}


def played(system, *called, foe=(), hero=(), slot=None, **power):
    t = Table(system)
    ansa, thing = duel(t, hero={**CASTER, **dict(hero), "powers": [{"name": "Trick", **power}]}, foe=foe)
    play(t, ansa, "Trick", thing, *called, **({"slot": slot} if slot else {}))
    return t, ansa, thing


def lost(t, creature):
    return t[creature]["max_hp"] - t[creature]["hp"]


def lasting(t, creature):
    return [(*each["conditions"], each["until"] or each["rounds"]) for each in t[creature]["effects"]]


def fourth(hit, *called, **power):
    return played("dnd4e", *called, attack={"bonus": 9}, damage=[{"dice": "1d8+4"}], hit=hit, **power)


def bite(text, *called, **options):
    text = f"Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 6 (1d6 + 3) piercing damage{text}"
    return played("dnd5e", *called, attack={"bonus": 5}, damage=[{"dice": "1d6+3"}], text=text, **options)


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
    assert (lost(t, thing), lasting(t, thing)) == (5, effects)


@pytest.mark.parametrize(("level", "dealt"), [(1, 5), (11, 7)])
def test_an_effect_line_that_opens_with_damage_deals_it_to_the_target_without_a_roll(level, dealt):
    effect = "1 + Wisdom modifier cold damage.\nLevel 11: 3 + Wisdom modifier cold damage."
    t, ansa, thing = played("dnd4e", hero={"level": level}, target="One creature", effect=effect)
    assert (lost(t, thing), lost(t, ansa)) == (dealt, 0)


@pytest.mark.parametrize(("maker", "burned"), [("The burst creates", 3), ("In a square nearby you create", 0)])
def test_the_targets_of_a_burst_start_inside_the_zone_that_it_creates(maker, burned):
    effect = (
        f"{maker} a zone that lasts until the end of the encounter. "
        "An enemy that enters the zone or that starts its turn in the zone takes 3 fire damage."
    )
    t, _, thing = fourth("1d8 + Wisdom modifier damage.", "miss", target="Each enemy in the burst", effect=effect)
    assert lost(t, thing) == 0
    t.next()
    assert lost(t, thing) == burned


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
    assert (lost(t, thing), t[thing]["effects"], t[ansa]["effects"]) == (5, [], [])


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
    assert (lost(t, thing), "slide" in t.said(), "shift 1 square" in t.said()) == (2, False, True)


def test_ongoing_damage_burns_and_its_aftereffect_follows_the_save():
    t, _, thing = fourth(
        "1[W] damage, and ongoing 5 fire damage (save ends). Aftereffect: The target is slowed (save ends).", "hit"
    )
    t.next(2)
    t.answer("save", dice=[15])
    assert (lost(t, thing), lasting(t, thing)) == (10, [("slowed", "save_ends")])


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
    assert lost(t, thing) == 7
    t, ansa, _ = played("dnd4e", "miss", hero={"level": 21}, miss="You take 1d4 damage.", **lines)
    assert lost(t, ansa) == 1


def test_a_monster_makes_the_attacks_that_it_names():
    t = Table("dnd4e")
    paw = {"name": "Paw", "attack": {"bonus": 6}, "damage": [{"dice": "1d6+2"}]}
    maul = {"name": "Maul", "effect": "The thing makes two paw attacks. If both attacks hit, the target falls prone."}
    ansa, thing = duel(t, foe={"powers": [paw, maul]})
    play(t, thing, "Maul", ansa, "miss", "hit", overrule=True)
    assert (lost(t, ansa), lasting(t, ansa)) == (3, [])
    play(t, thing, "Maul", ansa, "hit", "hit", overrule=True)
    assert (lost(t, ansa), lasting(t, ansa)) == (9, [("prone", None)])


def test_an_aura_hurts_the_enemies_who_start_in_it():
    t = Table("dnd4e")
    reek = {"name": "Reek", "text": "Reek aura 1: Any enemy that starts its turn in the aura takes 4 acid damage."}
    ansa, thing = duel(t, foe={"traits": [reek]})
    t.do("set_zone", zone=t[thing]["effects"][0]["id"], inside=[ansa])
    t.next(2)
    assert lost(t, ansa) == 4


def test_a_save_follows_a_hit_and_is_repeated():
    text = (
        ", and the target must succeed on a DC 13 Constitution saving throw or be poisoned for 1 minute. While "
        "poisoned in this way, the target is paralyzed. The target can repeat the saving throw at the end of each of "
        "its turns, ending the effect on itself on a success."
    )
    t, _, thing = bite(text, "hit", "failure")
    assert lasting(t, thing) == [("paralyzed", "poisoned", "save_ends")]
    t.next(2)
    t.answer("save", dice=[13])
    assert t[thing]["effects"] == []


@pytest.mark.parametrize(("save", "dealt"), [("failure", 8), ("success", 6)])
def test_a_save_halves_only_its_own_damage(save, dealt):
    text = (
        ", and the target must make a DC 12 Constitution saving throw, taking 10 (4d4) poison damage on a failed "
        "save, or half as much damage on a successful one."
    )
    t, _, thing = bite(text, "hit", save)
    assert lost(t, thing) == dealt


def test_a_grapple_minds_size_and_keeps_its_dc():
    text = ". If the target is a Medium or smaller creature, it has the Grappled condition (escape DC 17)."
    t, _, thing = bite(text, "hit", foe={"size": "Large"})
    assert t[thing]["effects"] == []
    t, _, thing = bite(text, "hit")
    t.next()
    assert t.do("act", actor=thing, action="escape", dice=[16]) == {"success": False}


def test_what_follows_an_unread_if_is_left_too():
    t, _, thing = bite(". If it is raining, the target is soaked. The target is blinded for 1 minute.", "hit")
    assert t[thing]["effects"] == []


def test_a_later_save_is_not_the_first():
    text = (
        "The target must succeed on a Wisdom saving throw or be incapacitated until the end of its next turn, at "
        "which point it must repeat the save. If the target fails the second save, it is unconscious for 1 minute."
    )
    t, _, thing = played("dnd5e", "failure", slot=None, text=text)
    assert lasting(t, thing) == [("incapacitated", "target_turn_end")]


def spell(text, level=1, **fields):
    return {"text": text, "level": level, "keywords": ["spell", *fields.pop("keywords", ())], **fields}


def cast(system, *called, at=None, hero=(), **power):
    t = Table(system)
    powers = [{"name": "Trick", "slot": power["level"], **power}]
    ansa, thing = duel(t, hero={**CASTER, **dict(hero), "powers": powers})
    play(t, ansa, "Trick", thing, *called, **({"slot": at} if at else {}))
    return t, ansa, thing


def test_a_higher_slot_adds_rays():
    text = (
        "You create two rays of sleet. Make a ranged spell attack for each ray. On a hit, the target takes 2d4 cold "
        "damage.\nAt Higher Levels. You create one additional ray for each spell slot level above 1."
    )
    t, _, thing = cast("dnd5e", *["hit"] * 4, at=3, **spell(text))
    assert lost(t, thing) == 8


def test_a_spell_is_played_again_at_its_slot_without_another():
    text = (
        "Make a melee spell attack against a creature near the broom. On a hit, the target takes force damage equal "
        "to 1d6 + your spellcasting ability modifier.\nAs a bonus action on your turn, you can move the broom and "
        "repeat the attack.\nAt Higher Levels. The damage increases by 1d6 for each spell slot level above 1."
    )
    t, ansa, thing = cast("dnd5e", "hit", at=2, hero={"spell_slots": {"2": 2}}, **spell(text, duration="1 minute"))
    play(t, ansa, "Trick", thing, "hit")
    assert (lost(t, thing), t.has(ansa, "slots_2"), t[ansa]["actions"]["bonus"]) == (12, 1, 0)


def test_advantage_for_the_next_attack_is_used_once():
    text = (
        "Make a ranged spell attack against the target. On a hit, the target takes 1d6 radiant damage, and the next "
        "attack roll made against this target before the end of your next turn has advantage."
    )
    t, ansa, thing = cast("dnd5e", "hit", **spell(text))
    assert t.do("attack", actor=ansa, target=thing, bonus=0, dice=[2, 15], overrule=True)["total"] == 15
    assert t[thing]["effects"] == []


@pytest.mark.parametrize("titles", [("Owl", "Mole"), ("1", "2")])
def test_listed_options_are_not_all_applied(titles):
    text = "You touch a creature.\n{}. The target has advantage on attack rolls.\n{}. The target is blinded.".format(
        *titles
    )
    t, _, thing = cast("dnd5e", **spell(text, duration="1 minute"))
    assert t[thing]["effects"] == []


DEGREES = """Soot falls, dealing 2d6 fire damage and 1d4 persistent fire damage. The target must attempt a Will save.
Critical Success The target is unaffected.
Success The target takes half damage and no persistent damage.
Failure The target takes full damage and is Frightened 1 and Dazzled for 1 round.
Critical Failure As failure, but the target is Frightened 3.
Heightened (+2) The damage increases by 2d6."""


@pytest.mark.parametrize(
    ("degree", "dealt", "conditions", "burns"),
    [
        ("critical_success", 0, {}, False),
        ("success", 2, {}, False),
        ("failure", 4, {"frightened": 1, "dazzled": 1}, True),
        ("critical_failure", 4, {"frightened": 3, "dazzled": 1}, True),
    ],
)
def test_each_degree_has_its_line(degree, dealt, conditions, burns):
    t, _, thing = cast("pf2e", degree, at=4, **spell(DEGREES))
    assert (lost(t, thing), t[thing]["conditions"]) == (dealt, conditions)
    assert any(each["ongoing"] for each in t[thing]["effects"]) == burns


def test_a_cantrip_rises_with_its_caster():
    text = "The target takes 2d4 cold damage with a basic Reflex save.\nHeightened (+1) The damage increases by 1d4."
    t, _, thing = cast("pf2e", "failure", hero={"level": 7}, **spell(text, keywords=["cantrip"], slot=0))
    assert lost(t, thing) == 5


def test_a_strike_brings_the_poison_that_it_names():
    t = Table("pf2e")
    venom = "Saving Throw DC 17 Fortitude\nStage 1 1d4 poison damage (1 round)\nStage 2 Clumsy 2 (1 round)"
    fangs = {"name": "Fangs", "attack": {}, "damage": [{"dice": "1d6"}], "hit": "plus Ditch Venom"}
    ansa, thing = duel(t, hero={"powers": [fangs], "traits": [{"name": "Ditch Venom", "text": venom}]})
    play(t, ansa, "Fangs", thing, "hit", "critical_failure")
    assert (lost(t, thing), t[thing]["conditions"]) == (1, {"clumsy": 2})


def test_darts_go_to_the_targets_in_turn():
    t = Table("dnd5e")
    ansa, thing = duel(t, hero={"powers": [{"name": "Magic Missile", "slot": 1}]})
    other = t.foe("Second Thing")
    t.do("play_card", actor=ansa, card="Magic Missile", targets=[thing, other], slot=3, dice=[2])
    assert (lost(t, thing), lost(t, other)) == (9, 6)


def test_an_innate_heal_is_cast_at_its_own_rank_for_two_actions():
    t = Table("pf2e")
    heal = Power(name="Heal", keywords=["spell"], usage="daily", level=3, base_level=1).model_dump()
    ansa, _ = duel(t, hero={"powers": [heal]})
    t.do("damage", target=ansa, amount=30)
    play(t, ansa, "Heal", ansa)
    assert (lost(t, ansa), t[ansa]["actions"]["action"]) == (3, 1)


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


def test_a_note_follows_the_result_that_it_names():
    text = (
        "Each creature nearby must succeed at a DC 19 Will save or be Frightened 1; those who critically succeed "
        "are temporarily immune for 1 minute."
    )
    t, _, thing = played("pf2e", "failure", text=text)
    assert lasting(t, thing) == [("frightened", None)]


def test_a_sheet_of_the_first_release_is_read_as_it_was_stored():
    text = (
        "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) piercing damage. The target must "
        "succeed on a DC 11 Strength saving throw or be knocked prone."
    )
    nip = {"name": "Nip", "attack": {"bonus": 4}, "damage": [{"dice": "1d6+2"}], "text": text}
    split_off = {"name": "Nip: saving throw", "save": {"ability": "str", "dc": 11}, "text": text.partition("Hit: ")[2]}
    for card, called, dealt in (("Nip", ["hit", "failure"], 3), ("Nip: saving throw", ["failure"], 0)):
        t = Table("dnd5e")
        ansa, thing = duel(t, hero={"powers": [nip, split_off]})
        play(t, ansa, card, thing, *called)
        assert (lost(t, thing), lasting(t, thing)) == (dealt, [("prone", None)])


def test_a_monster_charges_with_its_basic_attack():
    t = Table("dnd4e")
    horn = {"name": "Horn", "keywords": ["basic"], "attack": {"bonus": 6}, "damage": [{"dice": "1d6+2"}]}
    rush = {"name": "Rush", "effect": "The thing charges and makes a basic attack. On a hit, the target falls prone."}
    ansa, thing = duel(t, foe={"powers": [horn, horn | {"name": "Hoof", "damage": [{"dice": "7"}]}, rush]})
    play(t, thing, "Rush", ansa, "hit", overrule=True)
    assert (lost(t, ansa), lasting(t, ansa)) == (3, [("prone", None)])
    play(t, thing, "Rush", ansa, "hit", choice="Hoof", overrule=True)
    assert lost(t, ansa) == 10


def test_a_card_whose_target_is_an_ally_is_aimed_at_allies():
    power = Power(name="Goad", target="You or one ally", effect="The target takes 1d4 damage.")
    assert read(systems()["dnd4e"], power).mechanics[0].aim == "allies"


@pytest.mark.parametrize(("size", "effects"), [("Large", [("prone", None)]), ("Huge", [])])
def test_a_save_can_be_for_smaller_creatures_only(size, effects):
    text = "Large or smaller creatures in the area must succeed at a DC 18 Fortitude save or fall Prone."
    t, _, thing = played("pf2e", "failure", foe={"size": size}, text=text)
    assert lasting(t, thing) == effects


def test_an_affliction_lasts_no_longer_than_its_maximum():
    text = "Saving Throw DC 17 Fortitude\nMaximum Duration 4 rounds\nStage 1 Clumsy 1 and Sickened 1 (1 round)"
    t, _, thing = played("pf2e", "failure", text=text)
    assert lasting(t, thing) == [("clumsy", 4), ("sickened", None)]


def test_an_aside_does_not_part_a_save_from_its_failure():
    text = (
        "Wisdom Saving Throw: DC 12, each creature nearby. If it sees itself, it must make this save. Failure: The "
        "target has the Blinded condition for 1 minute."
    )
    t, _, thing = played("dnd5e", "failure", text=text)
    assert lasting(t, thing) == [("blinded", 10)]


def test_a_save_that_belongs_to_one_option_is_not_forced_unasked():
    text = "Use one of the following.\nCalm. The sand lies still.\nStorm. Each creature makes a Strength saving throw."
    fields = {"save": {"ability": "str", "dc": 0}, "damage": [{"dice": "2d8"}]}
    t, ansa, thing = cast("dnd5e", "failure", **spell(text, **fields))
    assert lost(t, thing) == 0
    play(t, ansa, "Trick", thing, "failure", choice="With its save", overrule=True)
    assert lost(t, thing) == 2


@pytest.mark.parametrize(("choice", "dealt", "actions"), [("Three actions", 12, 0), ("One action", 4, 2)])
def test_shards_follow_the_actions_and_the_rank(choice, dealt, actions):
    t = Table("pf2e")
    ansa, thing = duel(t, hero={"powers": [{"name": "Force Barrage", "slot": 1}]})
    play(t, ansa, "Force Barrage", thing, slot=3, choice=choice)
    assert (lost(t, thing), t[ansa]["actions"]["action"]) == (dealt, actions)


@pytest.mark.parametrize(("kind", "left"), [("humanoid", 4), ("undead", 10)])
def test_laying_on_hands_heals_only_the_living(kind, left):
    t = Table("pf2e")
    hands = {"name": "Lay on Hands", "keywords": ["spell"]}
    ansa, thing = duel(t, hero={"powers": [hands]}, foe={"creature_type": kind})
    t.do("damage", target=thing, amount=10)
    play(t, ansa, "Lay on Hands", thing)
    assert lost(t, thing) == left


@pytest.mark.parametrize("spared", ["takes no damage", "is not dazed"])
def test_an_exception_for_some_targets_is_a_reminder(spared):
    t, _, _ = fourth(f"1d8+4 damage, and the target is dazed (save ends). If the target is undead, it {spared}.", "hit")
    assert f"If the target is undead, it {spared}." in t.said()


@pytest.mark.parametrize(("kind", "falls"), [("", True), ("Humanoid (orc)", True), ("beast", False)])
def test_a_save_only_for_humanoids(kind, falls):
    text = (
        "Melee Weapon Attack: +4 to hit. Hit: 5 (1d6 + 2) piercing damage. If the target is a humanoid, it must "
        "succeed on a DC 11 Strength saving throw or be knocked prone."
    )
    t = Table("dnd5e")
    nip = {"name": "Nip", "attack": {"bonus": 4}, "damage": [{"dice": "1d6+2"}], "text": text}
    ansa, thing = duel(t, hero={"powers": [nip]}, foe={"creature_type": kind})
    play(t, ansa, "Nip", thing, "hit", "failure")
    assert lasting(t, thing) == ([("prone", None)] if falls else [])
