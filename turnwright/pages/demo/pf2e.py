"""Four third-level heroes in an orchard where the harvest has turned on its keepers."""

from typing import Any

from turnwright.pages.demo.building import Demo, Stagehand
from turnwright.pages.demo.powers import attack, blast


def _creature(name: str, max_hp: int, ac: int, saves: str, perception: int, **more: Any) -> dict[str, Any]:
    """`saves` has Fortitude, Reflex and Will in order."""
    bonuses = dict(zip(("fortitude", "reflex", "will"), map(int, saves.split()), strict=True))
    numbers = {"max_hp": max_hp, "defenses": {"ac": ac}, "saves": bonuses, "initiative": perception}
    return {"name": name, "level": 3, "speeds": {"walk": 25}, **numbers, **more}


MONTHS = "Thaw", "Sowing", "Haying", "Reaping", "Pressing", "Frost"
BARKCOAT = "You gain a +1 status bonus to AC."
VESPER_BELL = """\
The target must attempt a Will save.
Success The target is frightened 1.
Failure The target is frightened 2.
Critical Failure The target is frightened 2 and stunned 1."""

PARTY = [
    _creature("Hesper Vane", 44, 20, "9 8 6", 8, class_name="Fighter", ancestry="Human", shield_hardness=5)
    | {
        "abilities": {"str": 4, "dex": 1, "con": 2},
        "features": ["Reactive Strike", "Shield Block", "Vicious Swing", "Intimidating Strike"],
        "skills": {"athletics": 11, "intimidation": 6},
        "powers": [
            attack("Billhook", "melee", 11, "1d8+4 slashing"),
            attack("Shield Rim", "melee", 11, "1d4+4 bludgeoning", keywords=["agile"]),
        ],
    },
    _creature("Nettle", 33, 19, "6 11 8", 8, class_name="Rogue", ancestry="Goblin")
    | {
        "abilities": {"dex": 4, "con": 1, "cha": 2},
        "features": ["Sneak Attack", "Nimble Dodge"],
        "skills": {"acrobatics": 9, "deception": 7, "stealth": 11, "thievery": 9},
        "powers": [
            attack("Grafting Knife", "melee", 9, "1d6+4 piercing", keywords=["agile", "finesse"]),
            attack("Sling", "ranged", 9, "1d6 bludgeoning"),
        ],
    },
    _creature("Old Corvin", 29, 17, "6 7 8", 6, class_name="Wizard", ancestry="Elf", focus_points=1)
    | {
        "abilities": {"dex": 2, "con": 1, "int": 4},
        "spell_slots": {"1": 3, "2": 2},
        "skills": {"arcana": 11, "occultism": 9, "society": 9},
        "powers": [
            attack("Ember Seed", "ranged", 9, "3d4 fire", slot=0, count=2),
            blast("Stubble Fire", "reflex", 19, "4d6 fire", slot=2, count=2, range="A 15 ft cone"),
            {"name": "Barkcoat", "slot": 1, "count": 2, "duration": "1 hour", "text": BARKCOAT},
            attack("Flicked Pip", "ranged", 9, "1d4+1 force", keywords=["focus"]),
        ],
    },
    _creature("Sister Maud", 40, 18, "9 6 11", 9, class_name="Cleric", ancestry="Dwarf", speeds={"walk": 20})
    | {
        "abilities": {"str": 2, "con": 2, "wis": 4},
        "features": ["Battle Medicine"],
        "spell_slots": {"1": 3, "2": 2},
        "skills": {"medicine": 11, "nature": 9, "religion": 9},
        "powers": [
            attack("Cider Mallet", "melee", 7, "1d8+2 bludgeoning"),
            {"name": "Vesper Bell", "slot": 1, "count": 2, "save": {"ability": "will", "dc": 19}, "text": VESPER_BELL},
            {"name": "Poultice Prayer", "slot": 1, "count": 2, "healing": "1d8+8"},
        ],
    },
]

BESTIARY = [
    _creature("The Windfall King", 84, 21, "14 9 12", 12, level=5, size="Large", features=["Reactive Strike"])
    | {
        "skills": {"athletics": 13, "intimidation": 11},
        "resistances": {"piercing": 5},
        "vulnerabilities": {"fire": 5},
        "powers": [
            attack("Laden Bough", "melee", 14, "2d8+5 bludgeoning"),
            blast("Hail of Apples", "reflex", 21, "4d6 bludgeoning", usage="encounter", count=2),
        ],
    },
    _creature("Straw Reaper", 32, 17, "8 9 6", 7, level=2, vulnerabilities={"fire": 3}, immunities=["bleed"])
    | {"powers": [attack("Sickle", "melee", 10, "1d8+4 slashing", keywords=["agile"])]},
    _creature("Cider Wasp", 18, 16, "5 9 4", 6, level=1, speeds={"walk": 15, "fly": 40})
    | {"powers": [attack("Sting", "melee", 8, "1d6+1 piercing", keywords=["finesse"])]},
    _creature("Root Creeper", 45, 18, "11 7 8", 9, fast_healing=2, skills={"athletics": 10, "stealth": 10})
    | {"powers": [attack("Lashing Root", "melee", 11, "1d10+4 bludgeoning")]},
]

JOURNAL = [
    {
        "title": "Pippin Hollow",
        "kind": "place",
        "text": "Forty households, and an orchard that nobody has dared to pick.",
    },
    {
        "title": "Reeve Aldous",
        "kind": "npc",
        "text": "Speaks for [[Pippin Hollow]].",
        "gm_text": "He promised the orchard the next child born in the village.",
    },
    {
        "title": "Bring in the harvest",
        "kind": "quest",
        "text": "[[Reeve Aldous]] needs the orchard safe before the first frost.",
    },
]


def _opening(stage: Stagehand) -> None:
    """The party stands at the orchard gate, so this demo shows the table between fights."""
    stage.adopt("hero-point-on-critical", "party")
    stage.do("set_calendar", months=[{"name": name} for name in MONTHS])
    stage.do("set_clock", month="Reaping", day=17, hour=15)
    stage.play_first_session("The mill lane", "Straw Reaper", "Nettle", 30, "Jar of wasp honey")
    stage.do("start_session")
    stage.do("set_clock", hour=16, minute=20)
    stage.do("add_effect", target=stage.ids["Hesper Vane"], name="Lantern", rounds=600)
    stage.play("Old Corvin", "Barkcoat", "Old Corvin")
    stage.do("damage", target=stage.ids["Nettle"], amount=9)
    stage.do("pass_time", minutes=20)
    stage.show("Bring in the harvest")


demo = Demo(
    "The Bitter Harvest",
    PARTY,
    BESTIARY,
    {
        "The orchard": {"The Windfall King": 1, "Straw Reaper": 2},
        "The press house": {"Cider Wasp": 4, "Root Creeper": 1},
    },
    JOURNAL,
    _opening,
)
