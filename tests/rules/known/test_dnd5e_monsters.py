import pytest

from tests.rules.known.playing import attack_roll, weapon
from tests.rules.mechanics.building import play, wounds
from tests.rules.table import Table

ROAR = {"name": "Dire Roar", "save": {"ability": "wis", "dc": 12}}
BREATH = {"name": "Ash Breath", "usage": "recharge", "recharge": 5, "save": {"ability": "dex", "dc": 12}}
POWERS = [weapon("Bite"), weapon("Claw"), weapon("Tail"), weapon("Spit", kind="ranged"), ROAR, BREATH]
MENDS = "It regains 10 hit points a turn. If it takes acid or fire damage, this trait doesn’t function once."


def monster(*features, traits=(), **sheet):
    t = Table("dnd5e")
    hero = t.character("Ansa", max_hp=200)
    traits = [{"name": name, "text": text} for name, text in dict(traits).items()]
    foe = t.foe("Ditch Thing", **{"features": features, "traits": traits, "powers": POWERS, **sheet})
    t.begin(foe, hero)
    return t, foe, hero


ROARING = "It can use its Dire Roar. It then makes three attacks: one with its bite and two with its claws."


@pytest.mark.parametrize(
    ("text", "attacks", "allowed", "refused"),
    [
        (ROARING, 3, "Dire Roar, Bite, Claw, Claw", "Claw"),
        (ROARING, 3, "Claw, Dire Roar, Bite", "Bite"),
        (ROARING, 3, "Dire Roar", "Dire Roar"),
        (ROARING, 3, "Bite", "Tail"),
        (ROARING, 3, "Bite", "Ash Breath"),
        (ROARING, 3, "Tail", "Claw"),
        ("It makes two attacks, only one of which can be a bite.", 2, "Bite, Tail", "Claw"),
        ("It makes two attacks, only one of which can be a bite.", 2, "Bite", "Bite"),
        (
            "It makes three Claw attacks. It can replace one attack with a use of Ash Breath.",
            3,
            "Ash Breath, Claw, Claw",
            "Claw",
        ),
        (
            "It makes three Claw attacks, each of which it can replace with one Dire Roar.",
            3,
            "Dire Roar, Dire Roar, Claw",
            "Claw",
        ),
        ("It makes three melee attacks or two ranged attacks.", 3, "Spit, Spit", "Spit"),
        ("It makes two Claw attacks or uses its Spit twice.", 2, "Spit, Spit", "Claw"),
        ("It makes one Bite and two Claw attacks. Alternatively, it can use Spit twice.", 3, "Spit, Spit", "Claw"),
        ("It makes one Bite and two Claw attacks. Alternatively, it can use Spit twice.", 3, "Claw, Bite", "Spit"),
        ("Es greift dreimal an.", 3, "Bite, Bite, Bite", "Bite"),
    ],
)
def test_multiattack_allows_what_it_says(text, attacks, allowed, refused):
    t, foe, hero = monster(traits={"Multiattack": text}, attacks=attacks)
    for _ in range(2 - ("Breath" in allowed)):
        for card in allowed.split(", "):
            play(t, foe, card, hero, "miss", "success")
        t.refused("play_card", actor=foe, card=refused, target=hero)
        t.next(2)


def bites(t, foe, hero):
    for count in range(20):
        if not t[foe]["actions"]["action"] and not any(
            "more attack" in n for p in t.controls(foe).panels for n in p.notes
        ):
            return count
        play(t, foe, "Bite", hero, "miss")
    return None


@pytest.mark.parametrize(("kind", "heads", "hurt"), [("slashing", 6, 10), ("fire", 4, 30)])
def test_a_hydra_bites_once_for_each_head(kind, heads, hurt):
    traits = {
        "Multiattack": "It makes as many bite attacks as it has heads.",
        "Multiple Heads": "It has five heads. 25 damage in a turn takes one, and it grows two heads for each.",
    }
    t, foe, hero = monster(traits=traits, max_hp=150, attacks=2)
    assert bites(t, foe, hero) == 5
    t.next()
    for _ in range(3):
        t.do("damage", target=foe, amount=10, damage_types=[kind])
    t.next()
    assert bites(t, foe, hero) == 4
    t.next(2)
    assert (bites(t, foe, hero), wounds(t, foe)) == (heads, hurt)


def test_pack_tactics_counts_an_ally_who_is_up_and_near():
    t, foe, hero = monster("Pack Tactics")
    assert attack_roll(t, foe, hero) == 10
    assert play(t, foe, "Bite", hero, extras=["Pack Tactics"], dice=[2, 12, 1])["total"] == 19
    friend = t.foe("Friend")
    t.do("engage", actor=friend, target=hero)
    assert attack_roll(t, foe, hero) == 15
    t.do("add_effect", target=friend, condition="stunned")
    assert attack_roll(t, foe, hero) == 10


def test_magic_resistance_is_only_against_magic():
    t, foe, _ = monster("Magic Resistance")
    save = {"target": foe, "ability": "wis", "dc": 12, "dice": [2, 15]}
    assert [t.do("saving_throw", **save, keywords=keywords)["total"] for keywords in ([], ["spell"])] == [2, 15]


@pytest.mark.parametrize(
    ("kind", "outcome", "die", "state"),
    [
        ("cold", "hit", 15, "up"),
        ("cold", "hit", 14, "dead"),
        ("radiant", "hit", 20, "dead"),
        ("cold", "critical", 20, "dead"),
    ],
)
def test_undead_fortitude(kind, outcome, die, state):
    t, foe, hero = monster("Undead Fortitude", max_hp=5)
    t.next()
    t.do("attack", actor=hero, target=foe, outcome=outcome, damage="10", damage_types=[kind], dice=[die])
    assert (t[foe]["state"], t[foe]["hp"]) == (state, int(state == "up"))


@pytest.mark.parametrize(("kind", "hp", "state"), [("slashing", 10, "up"), ("acid", 0, "dead")])
def test_a_troll_dies_only_when_it_cannot_regenerate(kind, hp, state):
    t, foe, _ = monster(traits={"Regeneration": f"{MENDS} It dies only if it starts its turn at 0."}, regeneration=10)
    t.next()
    t.do("damage", target=foe, amount=100, damage_types=[kind])
    assert t[foe]["state"] == "stable"
    t.next()
    assert (t[foe]["hp"], t[foe]["state"]) == (hp, state)


def test_regeneration_is_stopped_for_one_turn():
    t, foe, _ = monster(traits={"Regeneration": MENDS}, regeneration=10)
    t.next()
    t.do("damage", target=foe, amount=20, damage_types=["fire"])
    t.next()
    assert wounds(t, foe) == 20
    t.next(2)
    assert wounds(t, foe) == 10


@pytest.mark.parametrize("name", ["Sneak Attack", "Martial Advantage"])
def test_a_monsters_extra_dice_are_its_own(name):
    t, foe, hero = monster(traits={f"{name} (1/Turn)": "It deals 14 (4d6) more."}, level=1)
    assert play(t, foe, "Bite", hero, "hit", extras=[name], situation=["ally-near"])["dealt"] == 9


def test_a_monster_gets_no_class_feature_from_a_name():
    t, foe, _ = monster("Rage")
    assert t.has(foe, "rage") is None


def test_relentless_takes_only_a_small_blow():
    for amount, state in ((7, "up"), (8, "dead")):
        t, foe, _ = monster(traits={"Relentless": "A blow of 7 damage or less leaves it 1 hit point."}, max_hp=5)
        t.do("damage", target=foe, amount=amount)
        assert t[foe]["state"] == state


def test_blood_frenzy_and_nimble_escape():
    t, foe, hero = monster("Blood Frenzy", "Nimble Escape")
    assert attack_roll(t, foe, hero) == 10
    t.do("damage", target=hero, amount=1)
    play(t, foe, "Nimble Escape")
    assert (attack_roll(t, foe, hero), t[foe]["effects"][0]["name"]) == (15, "Disengaged")


def test_a_fire_aura_burns_those_inside_and_those_who_strike():
    text = "1d4 fire damage, at the start of each of its turns and to one that hits it with a melee attack."
    t, foe, hero = monster(traits={"Fire Aura": text})
    t.do("set_zone", zone=t[foe]["effects"][0]["id"], inside=[hero])
    t.next()
    t.do("attack", actor=hero, target=foe, outcome="hit", dice=[3])
    t.do("next_turn", dice=[4])
    assert wounds(t, hero) == 7


@pytest.mark.parametrize(("total", "asked_again"), [(13, 1), (14, 0)])
def test_a_fear_aura_asks_until_it_is_resisted(total, asked_again):
    t, foe, hero = monster(traits={"Fear Aura": "Whoever starts its turn near: DC 14 Wisdom, or frightened."})
    t.do("set_zone", zone=t[foe]["effects"][0]["id"], inside=[hero])
    t.next()
    t.answer("saving-throw", total=total)
    assert ("frightened" in t[hero]["conditions"]) == bool(asked_again)
    t.next(2)
    assert len(t.prompts("saving-throw")) == asked_again


@pytest.mark.parametrize(
    ("told", "whole", "wounded"),
    [
        (", or 3 (1d6) piercing damage if the swarm has half of its hit points or fewer.", 4, 1),
        (", or 4 (1d6 + 1) Piercing damage if the midge cloud is Bloodied.", 4, 2),
        ("—or 3 (1d6) Piercing damage if the swarm is Bloodied—plus 7 (2d6) Poison damage.", 6, 3),
        (", or 3 (1d6) piercing damage if the target is Bloodied.", 4, 4),
        (", or 3 (1d6) piercing damage if the swarm is Bloodied and in sunlight.", 4, 4),
    ],
)
def test_a_swarm_at_half_its_hit_points_deals_its_lesser_damage(told, whole, wounded):
    t, text = Table("dnd5e"), f"Melee Weapon Attack: +7 to hit, reach 0 ft. Hit: 14 (4d6) piercing damage{told}"
    bites = weapon("Bites", "4d6", type="piercing", text=text)
    hero, swarm = t.character("Ansa"), t.foe("Midge Cloud", max_hp=21, powers=[bites])
    dealt = []
    for wound in (10, 1):
        t.do("damage", target=swarm, amount=wound)
        dealt.append(play(t, swarm, "Bites", hero, "hit", cost="free")["dealt"])
    assert dealt == [whole, wounded]
