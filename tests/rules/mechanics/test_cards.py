import pytest

from rules import Malformed, NotYours, Unknown
from tests.rules.mechanics.building import DAGGER, block, damage, duel, play, power, wounds
from tests.rules.table import Table

BITE = power(
    "Bite",
    block(
        "attack",
        bonus=5,
        damage=damage("1d6+2", "piercing"),
        hit=[
            block(
                "save",
                ability="con",
                dc=12,
                damage=damage("4d6", "poison"),
                half_on_success=True,
                failure=[block("effect", condition="poisoned", until="save_ends")],
            )
        ],
    ),
)
CASTER = {"level": 5, "spell_slots": {"1": 2, "2": 2, "3": 1}, "spell_attack": 7, "spell_dc": 15, "spell_modifier": 4}


def test_a_power_dazes_until_a_save_and_then_slows():
    t = Table("dnd4e")
    daze = block(
        "effect", condition="dazed", until="save_ends", aftereffect={"condition": "slowed", "until": "save_ends"}
    )
    rattle = power("Rattle", block("attack", damage=damage("1d8 + level"), hit=[daze]), usage="encounter")
    hero, foe = duel(t, {"level": 3, "powers": [rattle]})
    assert play(t, hero, "RATTLE", foe, "hit") == {"total": None, "outcome": "hit", "dealt": 4}
    assert (t[hero]["powers"], t[hero]["actions"]["standard"]) == ({"Rattle": 0}, 0)
    assert "dazed" in t[foe]["conditions"]
    t.next(2)
    t.answer("save", dice=[15])
    assert list(t[foe]["conditions"]) == ["slowed"]


@pytest.mark.parametrize(
    ("called", "hurt", "conditions"),
    [(["hit", "failure"], 7, ["poisoned"]), (["hit", "success"], 5, []), (["miss", "failure"], 0, [])],
)
def test_a_bite_forces_a_save(called, hurt, conditions):
    t = Table("dnd5e")
    hero, foe = duel(t, foe={"powers": [BITE]})
    t.next()
    play(t, foe, "Bite", hero, *called)
    assert (wounds(t, hero), list(t[hero]["conditions"])) == (hurt, conditions)


def test_a_players_save_is_a_prompt_that_carries_its_outcomes():
    t = Table("dnd5e")
    hero, foe = duel(t, foe={"powers": [BITE]})
    t.next()
    result = play(t, foe, "Bite", hero, "hit", situation=["advantage"], modifier=5)
    assert (wounds(t, hero), result["pending"]) == (3, t.prompts("saving-throw")[0]["id"])
    assert t.answer("saving-throw", by=hero, dice=[11, 20])["degree"] == "failure"
    assert (wounds(t, hero), list(t[hero]["conditions"])) == (7, ["poisoned"])
    t.next(2)
    t.answer("save", total=12)
    assert t[hero]["conditions"] == {}


def test_the_attackers_modifier_does_not_pass_to_the_save():
    t = Table("dnd5e")
    hero, foe = duel(t, {"powers": [BITE]})
    assert play(t, hero, "Bite", foe, modifier=5, dice=[10, 1, 11])["total"] == 20
    assert "poisoned" in t[foe]["conditions"]


@pytest.mark.parametrize(
    ("degree", "hurt", "frightened"),
    [("critical_success", 0, None), ("success", 2, 1), ("failure", 4, 2), ("critical_failure", 8, 3)],
)
def test_each_degree_of_a_save_has_its_own_outcome(degree, hurt, frightened):
    t = Table("pf2e")
    degrees = enumerate(("success", "failure", "critical_failure"), 1)
    results = {name: [block("effect", condition="frightened", value=value)] for value, name in degrees}
    dread = power(
        "Dread", block("save", ability="will", damage=damage("4d4"), half_on_success=True, **results), count=2
    )
    hero, foe = duel(t, {"powers": [dread], "spell_dc": 17})
    play(t, hero, "Dread", foe, degree)
    assert (wounds(t, foe), t[foe]["conditions"].get("frightened"), t[hero]["actions"]["action"]) == (
        hurt,
        frightened,
        1,
    )


def test_rays_grow_with_the_slot_and_are_shared_among_the_targets():
    t = Table("dnd5e")
    rays = power("Rays", block("attack", times="3 + slots_above", spread=True, damage=damage("2d6", "fire")), slot=2)
    hero, other = t.character("Ansa", powers=[rays], **CASTER), t.foe("Other")
    t.begin(hero, foe := t.foe("Ditch Thing"), other)
    result = play(
        t, hero, "Rays", None, "hit", "miss", "critical", targets=[foe, other], slot=3, dice=[1] * 6 + [3, 1, 1]
    )
    assert (result["results"][foe]["dealt"], wounds(t, other), t.has(hero, "slots_3")) == (6, 2, 0)


def test_a_burst_rolls_its_damage_once_and_halves_it_on_a_miss():
    t = Table("dnd4e")
    marked = [block("effect", condition="marked", until="source_turn_end")]
    burst = power("Burst", block("attack", reach="close", damage=damage("2d6"), half_on_miss=True, miss=marked))
    hero, other = t.character("Ansa", powers=[burst]), t.foe("Other")
    t.begin(hero, foe := t.foe("Ditch Thing"), other)
    play(t, hero, "Burst", None, "hit", "miss", targets=[foe, other], dice=[6, 3, 1, 1])
    assert (wounds(t, foe), wounds(t, other), t[foe]["conditions"], t[other]["conditions"]) == (9, 4, {}, {"marked": 1})


def test_a_beam_is_played_again_at_its_level_for_no_slot_until_concentration_ends():
    t = Table("dnd5e")
    burn = block("save", ability="con", damage=damage("slot * 1d10", "radiant"))
    beam = power("Beam", burn, card={"again": {"cost": "bonus", "rounds": 10}}, slot=2, keywords=["concentration"])
    hero, foe = duel(t, {"powers": [beam], **CASTER})
    play(t, hero, "Beam", foe, "failure", slot=3)
    play(t, hero, "Beam", foe, "failure")
    assert (wounds(t, foe), t.has(hero, "slots_2"), t[hero]["actions"]["bonus"]) == (6, 2, 0)
    assert "concentrating" in t[hero]["conditions"]
    t.next(2)
    t.do("add_effect", target=hero, condition="incapacitated", until="this_turn_end")
    t.next(2)
    play(t, hero, "Beam", foe, "failure")
    assert (wounds(t, foe), t.has(hero, "slots_2")) == (8, 1)


def test_what_a_spell_gives_ends_with_concentration_unless_it_is_independent():
    t = Table("dnd5e")
    failure = [block("effect", condition="prone", independent=True), block("effect", condition="charmed", rounds=10)]
    spell = power("Giggle", block("save", ability="wis", failure=failure), slot=1, keywords=["concentration"])
    hero, foe = duel(t, {"powers": [spell], **CASTER})
    play(t, hero, "Giggle", foe, "failure")
    assert sorted(t[foe]["conditions"]) == ["charmed", "prone"]
    t.do("damage", target=hero, amount=40)
    assert list(t[foe]["conditions"]) == ["prone"]


def test_the_gm_alone_reads_an_effects_workings():
    t = Table("dnd5e")
    bonus = [{"to": "ac", "amount": "spell_modifier / 2"}, {"to": "saves", "dice": "1d4"}]
    ward = power("Ward", block("effect", modifiers=bonus, rounds=10), card={"aim": "allies"})
    hero, _ = duel(t, {"powers": [ward], **CASTER})
    play(t, hero, "Ward")
    (effect,) = t[hero]["effects"]
    assert (effect["name"], effect["rounds"], effect["conditions"], effect["ongoing"]) == ("Ward", 10, [], None)
    assert effect["modifiers"] == [
        {"to": "ac", "amount": 2, "dice": None, "edge": None},
        {"to": "saves", "amount": 0, "dice": "1d4", "edge": None},
    ]
    assert set(t.view(hero)["creatures"][hero]["effects"][0]) == {"id", "name", "source", "until", "ends"}


def test_a_drain_heals_by_half_its_damage_and_leaves_a_reminder():
    t = Table("dnd5e")
    hit = [block("heal", whom="me", amount="damage / 2"), block("remind", text="Push it 5 feet.")]
    hero, foe = duel(t, {"powers": [power("Drain", block("attack", damage=damage(9), hit=hit))]})
    t.do("damage", target=hero, amount=10)
    play(t, hero, "Drain", foe, "hit")
    assert wounds(t, hero) == 6
    assert "Drain, for Ditch Thing: Push it 5 feet." in t.said(hero)


def test_a_card_can_offer_a_choice():
    t = Table("dnd5e")
    options = [{"name": name, "then": [block("effect", condition=name)]} for name in ("blinded", "deafened")]
    hero, foe = duel(t, {"powers": [power("Hex", block("choose", options=options), cost="free")]})
    play(t, hero, "Hex", foe, choice="Deafened")
    assert list(t[foe]["conditions"]) == ["deafened"]
    assert "blinded and deafened" in t.refused("play_card", actor=hero, card="Hex", target=foe, choice="Slain")


def test_a_power_with_no_mechanics_plays_by_its_plain_fields():
    t = Table("dnd5e")
    bolt = {"name": "Bolt", "slot": 0, "attack": {"kind": "ranged"}, "damage": [{"dice": "1d10"}], "cost": "free"}
    others = [{"name": "Mend", "healing": "1d8+4", "cost": "free"}, {"name": "Shout", "cost": "free"}]
    hero, foe = duel(t, {"powers": [DAGGER, bolt, *others], **CASTER})
    assert play(t, hero, "Bolt", foe, dice=[10, 2]) == {"total": 17, "outcome": "hit", "dealt": 2}
    assert play(t, hero, "Dagger", foe, "hit", effects=[{"condition": "prone"}])["dealt"] == 5
    assert "prone" in t[foe]["conditions"]
    t.do("damage", target=hero, amount=10)
    assert play(t, hero, "Mend") == {"healed": 5}
    assert play(t, hero, "Shout", "nobody at all") == {}


def test_the_older_commands_apply_no_rider_that_they_are_not_given():
    t = Table("dnd5e")
    trip = DAGGER | power("Dagger", block("attack", hit=[block("effect", condition="prone")]))
    hero, foe = duel(t, {"powers": [trip]})
    t.do("attack", actor=hero, target=foe, power="Dagger", outcome="hit", dice=[1])
    assert (wounds(t, foe), t[foe]["conditions"]) == (5, {})


def test_a_reaction_resolves_a_card_again():
    t = Table("dnd5e")
    hero, foe = duel(t, foe={"powers": [BITE]})
    t.next()
    play(t, foe, "Bite", hero, dice=[7, 1])
    t.do("react", by=hero, actor=hero, how="defense", amount=5)
    assert (wounds(t, hero), t.prompts("saving-throw")) == (0, [])


def test_a_card_is_refused_with_its_reason():
    t = Table("dnd5e")
    finish = power("Finish", block("damage"), card={"only_if": [block("bloodied", who="target")]})
    hero, foe = duel(t, {"powers": [DAGGER, finish]})
    assert "no card called" in t.refused("play_card", Unknown, actor=hero, card="Spear", target=foe)
    assert t.refused("play_card", Malformed, actor=hero, card="Dagger") == "Choose a target first."
    assert (
        t.refused("play_card", actor=hero, card="Finish", target=foe) == "Finish works only if the target is bloodied."
    )
    t.refused("play_card", NotYours, by=hero, actor=foe, card="Dagger", target=hero)
    t.do("add_effect", target=hero, condition="charmed", source=foe)
    assert "charmed" in t.refused("play_card", actor=hero, card="Dagger", target=foe)
