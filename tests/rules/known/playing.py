"""Sheets that only name their features. Every die shows 1, so a weapon deals 5 and each added die 1 more."""

from tests.rules.mechanics.building import duel
from tests.rules.table import Table


def weapon(name, dice="1d8+4", *keywords, kind="melee", bonus=7, type="slashing", **fields):
    damage = [{"dice": dice, "damage_types": [type]}]
    attack = {"bonus": bonus, "kind": kind}
    return {"name": name, "attack": attack, "damage": damage, "keywords": ["weapon", *keywords], **fields}


AXE, DAGGER = weapon("Axe", "1d12+4"), weapon("Dagger", "1d4+4", "finesse", "agile", bonus=6, type="piercing")
BOW, FIST = weapon("Bow", kind="ranged", type="piercing"), weapon("Fist", "1d6+4", "agile", bonus=5, type="bludgeoning")
ABILITIES = {"str": 4, "dex": 3, "con": 2, "int": 5, "wis": 3, "cha": 2}


def hero_with(game, cls, level, *features, foe=(), **sheet):
    """`game` is as in `dnd5e` or `dnd5e 2024`. Gives the table, the hero whose turn it is, and a foe."""
    system, _, edition = game.partition(" ")
    t = Table(system, edition=edition)
    usual = {"powers": [AXE, DAGGER, BOW, FIST], "abilities": ABILITIES, "spell_dc": 15}
    hero = {"cls": cls, "level": level, "features": list(features), **usual, **sheet}
    return t, *duel(t, hero, {"max_hp": 200, **dict(foe)})


def effects(t, creature):
    return [each["name"] for each in t[creature]["effects"]]


def attack_roll(t, actor, target, **fields):
    """10 as a plain roll, 15 with advantage, and 10 with disadvantage too unless the dice are given."""
    return t.do("attack", actor=actor, target=target, bonus=0, cost="free", **{"dice": [10, 15], **fields})["total"]
