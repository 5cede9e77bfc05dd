"""Invented cards in the style of 5e, read and then played."""

import pytest

from rules.engine.catalogue import systems
from rules.mechanics.reader import read
from rules.sheet import Power
from tests.rules.mechanics.building import duel, play, wounds
from tests.rules.mechanics.reading import cast, lasting, played, spell
from tests.rules.table import Table


def bite(text, *called, **options):
    text = f"Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 6 (1d6 + 3) piercing damage{text}"
    return played("dnd5e", *called, attack={"bonus": 5}, damage=[{"dice": "1d6+3"}], text=text, **options)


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
    assert wounds(t, thing) == dealt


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


def test_a_higher_slot_adds_rays():
    text = (
        "You create two rays of sleet. Make a ranged spell attack for each ray. On a hit, the target takes 2d4 cold "
        "damage.\nAt Higher Levels. You create one additional ray for each spell slot level above 1."
    )
    t, _, thing = cast("dnd5e", *["hit"] * 4, at=3, **spell(text))
    assert wounds(t, thing) == 8


def test_a_spell_is_played_again_at_its_slot_without_another():
    text = (
        "Make a melee spell attack against a creature near the broom. On a hit, the target takes force damage equal "
        "to 1d6 + your spellcasting ability modifier.\nAs a bonus action on your turn, you can move the broom and "
        "repeat the attack.\nAt Higher Levels. The damage increases by 1d6 for each spell slot level above 1."
    )
    t, ansa, thing = cast("dnd5e", "hit", at=2, hero={"spell_slots": {"2": 2}}, **spell(text, duration="1 minute"))
    play(t, ansa, "Trick", thing, "hit")
    assert (wounds(t, thing), t.has(ansa, "slots_2"), t[ansa]["actions"]["bonus"]) == (12, 1, 0)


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


def test_darts_go_to_the_targets_in_turn():
    t = Table("dnd5e")
    ansa, thing = duel(t, hero={"powers": [{"name": "Magic Missile", "slot": 1}]})
    other = t.foe("Second Thing")
    t.do("play_card", actor=ansa, card="Magic Missile", targets=[thing, other], slot=3, dice=[2])
    assert (wounds(t, thing), wounds(t, other)) == (9, 6)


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
        assert (wounds(t, thing), lasting(t, thing)) == (dealt, [("prone", None)])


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
    assert wounds(t, thing) == 0
    play(t, ansa, "Trick", thing, "failure", choice="With its save", overrule=True)
    assert wounds(t, thing) == 2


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


def test_a_save_on_later_turns_is_not_forced_unasked():
    text = "Mud clings to the target. It must succeed on a DC 12 Strength saving throw at the end of each of its turns."
    t, ansa, thing = played("dnd5e", "failure", text=text, save={"ability": "str", "dc": 12}, damage=[{"dice": "5"}])
    assert wounds(t, thing) == 0
    play(t, ansa, "Trick", thing, "failure", choice="With its save", overrule=True)
    assert wounds(t, thing) == 5


def test_the_price_of_one_way_to_cast_is_not_always_paid():
    text = "Casting this spell on a king wearies you. Until you finish a long rest, you have disadvantage on saves."
    t, ansa, _ = cast("dnd5e", **spell(text))
    assert t[ansa]["effects"] == []


@pytest.mark.parametrize(("slot", "effects"), [(1, [("charmed", 600)]), (3, [])])
def test_a_slot_that_lasts_too_long_to_count_is_left_to_the_table(slot, effects):
    text = (
        "The target must succeed on a Wisdom saving throw or be charmed for the duration.\n"
        "At Higher Levels. With a slot of level 3, the duration is 400 days."
    )
    t, _, thing = cast("dnd5e", "failure", at=slot, **spell(text, duration="1 hour"))
    assert lasting(t, thing) == effects


@pytest.mark.parametrize(
    ("fate", "effects"),
    [
        ("be blinded for 1d4 rounds", [("blinded", 1)]),
        ("be blinded for 1 hour, until it bathes, or until it sneezes", [("blinded", 600)]),
        ("be restrained until the net is cut (AC 9; 4 hit points, and no resistance)", [("restrained", None)]),
        ("be restrained until the net burns, the net is cut, or the tide rises", [("restrained", None)]),
        ("be poisoned. The poison wears off after an hour", []),
    ],
)
def test_other_ways_to_word_a_duration(fate, effects):
    t, _, thing = played("dnd5e", "failure", text=f"The target must succeed on a DC 12 Wisdom saving throw or {fate}.")
    assert lasting(t, thing) == effects


def test_half_as_much_needs_no_noun():
    text = (
        "The target must make a DC 12 Dexterity saving throw, taking 14 (4d6) cold damage on a failed save, or half "
        "as much on a successful one."
    )
    t, _, thing = played("dnd5e", "success", text=text)
    assert wounds(t, thing) == 2


def test_a_creature_can_have_its_speed_halved():
    text = "The target must make a DC 12 Strength saving throw. On a failure, it has its speed halved for 1 minute."
    t, _, thing = played("dnd5e", "failure", text=text)
    assert lasting(t, thing) == [(10,)]


def test_healing_can_come_each_turn():
    text = "For the duration, the target regains 3 hit points at the start of each of its turns."
    t, _, thing = cast("dnd5e", **spell(text, duration="1 minute"))
    t.do("damage", target=thing, amount=10)
    t.next()
    assert wounds(t, thing) == 7


def test_what_a_grapple_forbids_is_shown_only_on_whoever_is_held():
    text = (
        ", and the target is grappled (escape DC 12). Until this grapple ends, the target can't sing or whistle, and "
        "you can't bite another target."
    )
    hug = Power(name="Hug", attack={}, text=f"Melee Weapon Attack: +5 to hit. Hit: 3 damage{text}")
    held, reminder = read(systems()["dnd5e"], hug).mechanics[0].then[0].hit
    assert "can't sing or whistle" in held.note
    assert "can't bite" in reminder.text


@pytest.mark.parametrize(("fate", "falls"), [("", True), (" or fall prone", True), (" or be blinded", False)])
def test_an_area_can_force_the_same_save_later(fate, falls):
    text = (
        "Each creature in the slush must succeed on a Dexterity saving throw or fall prone. A creature that ends its "
        f"turn there must make the same save{fate}."
    )
    card = read(systems()["dnd5e"], Power(name="Slush", slot=1, duration="1 minute", text=text)).mechanics[0]
    assert ("zone" in [each.kind for each in card.then]) == falls


@pytest.mark.parametrize(("kind", "effects"), [("beast", [("prone", None)]), ("undead", [])])
def test_a_save_can_spare_the_undead_and_elves(kind, effects):
    text = (
        ". If the target is a creature that isn't an Undead or elf, it must succeed on a DC 11 Strength saving throw "
        "or fall prone."
    )
    t, _, thing = bite(text, "hit", "failure", foe={"creature_type": kind})
    assert lasting(t, thing) == effects


@pytest.mark.parametrize(
    "text",
    [
        "A creature makes a Wisdom saving throw when it touches the idol.",
        "Seeing the idol takes a check against your spell save DC.\nDread. Each target makes a Wisdom saving throw.",
    ],
)
def test_a_trap_does_not_spring_as_it_is_set(text):
    t, _, thing = cast("dnd5e", "failure", **spell(text, save={"ability": "wis", "dc": 0}, damage=[{"dice": "9"}]))
    assert wounds(t, thing) == 0
