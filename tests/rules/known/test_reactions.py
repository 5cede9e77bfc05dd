import pytest

from tests.rules.known.playing import effects, hero_with, weapon
from tests.rules.mechanics.building import play, wounds


def hit(t, foe, target, **fields):
    blow = {"damage": "20", "damage_types": ["slashing"], "cost": "free", "dice": [11]}
    t.do("attack", actor=foe, target=target, **blow | fields)


def buttons(t, creature):
    return [o.label for panel in t.controls(creature).panels if panel.id == "own-reactions" for o in panel.offers]


@pytest.mark.parametrize(
    ("game", "feature", "kind", "taken"),
    [
        ("dnd5e", "Uncanny Dodge", "melee", 10),
        ("dnd5e", "Deflect Missiles", "ranged", 20 - (4 + 3 + 5)),
        ("dnd5e 2024", "Deflect Attacks", "melee", 20 - (4 + 3 + 5)),
        ("pf2e", "Nimble Dodge", "melee", 0),
        ("pf2e", "Selfish Shield", "melee", 16),
    ],
)
def test_a_reaction_softens_one_hit(game, feature, kind, taken):
    t, hero, foe = hero_with(game, "monk", 5, feature)
    t.next()
    hit(t, foe, hero, kind=kind)
    t.do(**t.offer(hero, feature).command, by=hero, dice=[4])
    assert wounds(t, hero) == taken
    hit(t, foe, hero, kind=kind, damage="1", dice=[19])
    assert t.offer(hero, feature).refusal


def test_a_reaction_is_offered_only_for_a_blow_that_it_suits():
    t, hero, foe = hero_with("dnd5e", "monk", 5, "Deflect Missiles", "Uncanny Dodge", "Interception")
    hit(t, foe, hero)
    assert buttons(t, hero) == ["Uncanny Dodge"]
    t.refused("react", actor=hero, remedy="interception")
    t.do("saving_throw", target=hero, ability="dex", dc=30, damage="5")
    assert buttons(t, hero) == []


def test_a_monster_parries_by_its_own_number():
    parry = {"name": "Parry", "cost": "reaction", "text": "It adds 3 to its AC against a melee attack."}
    t, hero, foe = hero_with("dnd5e", "fighter", 1, foe={"powers": [parry]})
    hit(t, hero, foe, dice=[12])
    t.do(**t.offer(foe, "Parry").command)
    assert wounds(t, foe) == 0


def champion(reaction):
    t, hero, foe = hero_with("pf2e", "champion", 3, reaction, powers=[weapon("Sword")])
    friend = t.character("Birk")
    t.next()
    hit(t, foe, friend)
    t.do(**t.offer(hero, f"{reaction}, for Birk", by=hero).command, by=hero)
    assert (wounds(t, friend), t[hero]["actions"]["reaction"]) == (15, 0)
    return t, hero, foe


def test_retributive_strike_offers_its_strike():
    t, hero, foe = champion("Retributive Strike")
    t.answer("reaction", by=hero, card="Sword", dice=[10, 1])
    assert wounds(t, foe) == 5


@pytest.mark.parametrize(
    ("reaction", "left"),
    [("Glimpse of Redemption", ["enfeebled"]), ("Flash of Grandeur", ["dazzled"]), ("Liberating Step", [])],
)
def test_a_champion_protects_an_ally(reaction, left):
    t, _, foe = champion(reaction)
    assert list(t[foe]["conditions"]) == left


def test_bardic_inspiration_asks_for_someone_else():
    t, hero, _ = hero_with("dnd5e", "bard", 5, "Bardic Inspiration")
    (card,) = (each for each in t.controls(hero).cards if each.power.name == "Bardic Inspiration")
    whom = card.offers[0].inputs[0]
    assert (whom.label, whom.required, whom.aimed_at) == ("Whom", True, "other allies")


def test_bardic_inspiration_is_the_bards_die_and_is_used_up():
    t, hero, foe = hero_with("dnd5e", "bard", 5, "Bardic Inspiration")
    friend = t.character("Birk")
    t.refused("play_card", actor=hero, card="Bardic Inspiration", target=hero)
    play(t, hero, "Bardic Inspiration", friend)
    hit(t, friend, foe, dice=[2])
    t.do(**t.offer(friend, "Bardic Inspiration").command, dice=[8])
    assert (wounds(t, foe), effects(t, friend), t.has(hero, "bardic_inspiration")) == (20, [], 1)
    t.do("end_encounter")
    t.do("rest", kind="short")
    assert t.has(hero, "bardic_inspiration") == 2


def test_cutting_words_turn_a_hit():
    t, hero, foe = hero_with("dnd5e", "bard", 3, "Bardic Inspiration", "Cutting Words")
    hit(t, foe, hero)
    t.do(**t.offer(hero, "Cutting Words, for Ditch Thing").command, dice=[2])
    assert (wounds(t, hero), t.has(hero, "bardic_inspiration")) == (0, 1)


@pytest.mark.parametrize(
    ("game", "features", "die"),
    [
        ("dnd5e", ["Guided Strike", "Channel Divinity"], 1),
        ("dnd5e", ["Precision Attack", "Combat Superiority"], 4),
        ("dnd4e", ["Elven Accuracy"], 15),
        ("dnd4e", ["Heroic Effort"], 1),
    ],
)
def test_a_miss_can_be_mended(game, features, die):
    t, hero, foe = hero_with(game, "cleric", 3, *features)
    hit(t, hero, foe, dice=[6])
    t.do(**t.offer(hero, features[0]).command, dice=[die])
    assert wounds(t, foe) == 20


def test_indomitable_rolls_a_save_again():
    t, hero, _ = hero_with("dnd5e", "fighter", 9, "Indomitable")
    t.do("saving_throw", target=hero, ability="wis", dc=15, damage="10", on_success="none", dice=[2])
    t.do(**t.offer(hero, "Indomitable").command, dice=[18])
    assert (wounds(t, hero), t.has(hero, "indomitable")) == (0, 0)
