"""Four third-level heroes, in their second session, on a causeway at low tide."""

from typing import Any

from turnwright.pages.demo.building import Demo, Stagehand

A_TURN = "until the end of your next turn"


def _defenses(ac: int, fortitude: int, reflex: int, will: int) -> dict[str, int]:
    return {"ac": ac, "fortitude": fortitude, "reflex": reflex, "will": will}


def _attack(name: str, usage: str, roll: str, damage: str, hit: str = "", **more: Any) -> dict[str, Any]:
    """`roll` is as in “melee 9 ac”, and `damage` as in “2d6+4 fire”."""
    (kind, bonus, versus), (dice, *types) = roll.split(), damage.split()
    attack = {"kind": kind, "bonus": int(bonus), "versus": versus}
    text = f"{damage} damage{f', and {hit}' if hit else ''}."
    return {"name": name, "usage": usage, "attack": attack, "hit": text, **more} | {
        "damage": [{"dice": dice, "damage_types": types}]
    }


def _creature(name: str, max_hp: int, initiative: int, defenses: dict[str, int], **more: Any) -> dict[str, Any]:
    return {"name": name, "level": 3, "max_hp": max_hp, "initiative": initiative, "defenses": defenses, **more}


PARTY = [
    _creature("Brannoch", 43, 2, _defenses(20, 17, 14, 13), class_name="Fighter", ancestry="Dwarf", surges=12)
    | {
        "features": ["Combat Challenge"],
        "skills": {"athletics": 9, "endurance": 10, "intimidate": 5},
        "powers": [
            _attack("Boathook Swing", "at-will", "melee 9 ac", "1d10+5", keywords=["basic", "weapon"]),
            _attack(
                "Keelhaul", "encounter", "melee 9 ac", "2d10+5", f"the target is knocked prone and slowed {A_TURN}"
            ),
            _attack(
                "Breakwater",
                "encounter",
                "close 9 ac",
                "1d10+5",
                f"the target takes a -2 penalty to attack rolls {A_TURN}",
            ),
            _attack(
                "Anchor Drop", "daily", "melee 9 ac", "3d10+5", "the target is dazed (save ends)", half_on_miss=True
            ),
        ],
    },
    _creature("Ilsabet", 32, 3, _defenses(16, 12, 16, 16), class_name="Wizard", ancestry="Human", surges=7)
    | {
        "skills": {"arcana": 10, "history": 10, "insight": 8},
        "powers": [
            _attack("Lantern Spark", "at-will", "ranged 6 reflex", "1d8+5 fire", keywords=["implement"]),
            _attack(
                "Rime on the Rigging", "encounter", "area 6 fortitude", "1d10+5 cold", f"the target is slowed {A_TURN}"
            ),
            _attack(
                "Lighthouse Glare",
                "daily",
                "area 6 will",
                "2d8+5 radiant",
                "the target is blinded (save ends)",
                half_on_miss=True,
            ),
        ],
    },
    _creature("Wick", 35, 9, _defenses(18, 13, 18, 14), class_name="Rogue", ancestry="Halfling", surges=7)
    | {
        "features": ["Sneak Attack"],
        "skills": {"acrobatics": 12, "stealth": 10, "thievery": 12},
        "powers": [
            _attack("Oyster Knife", "at-will", "melee 10 ac", "1d4+6", keywords=["basic", "weapon"]),
            _attack("Cut the Purse Strings", "encounter", "melee 10 reflex", "2d4+6", f"the target is dazed {A_TURN}"),
            _attack("Undertow", "daily", "melee 10 ac", "3d4+6", "ongoing 5 damage (save ends)"),
        ],
    },
    _creature("Mother Oru", 36, 1, _defenses(18, 14, 12, 18), class_name="Cleric", ancestry="Elf", surges=8)
    | {
        "features": ["Healing Word"],
        "skills": {"heal": 10, "perception": 7, "religion": 6},
        "powers": [
            _attack("Bell Mace", "at-will", "melee 7 ac", "1d8+3", keywords=["basic", "weapon"]),
            _attack("Toll for the Drowned", "encounter", "ranged 6 will", "2d6+5 thunder"),
        ],
    },
]

BESTIARY = [
    _creature("Brine Hulk", 112, 3, _defenses(17, 18, 14, 15), level=4, rank="elite", role="Brute")
    | {
        "resistances": {"cold": 5},
        "vulnerabilities": {"fire": 5},
        "powers": [
            _attack("Barnacled Fist", "at-will", "melee 9 ac", "2d8+6"),
            _attack("Bilge Wave", "recharge", "close 7 fortitude", "2d6+5 cold", "the target falls prone", recharge=5),
        ],
    },
    _creature("Reef Skulker", 38, 7, _defenses(17, 14, 16, 14), role="Skirmisher")
    | {"powers": [_attack("Coral Spear", "at-will", "melee 8 ac", "1d10+5")]},
    _creature("Mudlark", 1, 4, _defenses(16, 13, 15, 13), rank="minion", role="Skirmisher")
    | {"powers": [_attack("Rusty Gaff", "at-will", "melee 8 ac", "5")]},
    _creature("Tide Witch", 44, 5, _defenses(17, 14, 15, 17), role="Controller")
    | {
        "powers": [
            _attack("Salt in the Eyes", "at-will", "ranged 6 will", "1d8+4", "the target is blinded (save ends)")
        ]
    },
    _creature("The Harbourmaster", 220, 6, _defenses(19, 19, 16, 17), level=5, rank="solo", role="Soldier")
    | {"powers": [_attack("Mooring Chain", "at-will", "melee 10 ac", "2d6+6", "the target is grabbed")]},
]

JOURNAL = [
    {
        "title": "Low Ebbing",
        "kind": "place",
        "text": "A salt town at the far end of a causeway that floods twice a day.",
    },
    {
        "title": "Tally Marrow",
        "kind": "npc",
        "text": "Keeps the tide tables in [[Low Ebbing]].",
        "gm_text": "She sells the convoy times to the wreckers.",
    },
    {
        "title": "The missing convoy",
        "kind": "quest",
        "text": "[[Tally Marrow]] pays **200 gp** for news of six salt wagons.",
    },
]


def _opening(stage: Stagehand) -> None:
    stage.adopt("escalation-die", "party")
    stage.play_first_session("The toll hut", "Reef Skulker", "Wick", 38, "Brass tide clock")
    stage.do("start_session")
    stage.do("start_encounter", name="The causeway")
    stage.add("Brine Hulk")
    stage.add("Reef Skulker", 2)
    stage.add("Mudlark", 3)
    stage.add("Tide Witch", hidden=True)
    stage.order({"Wick": 23, "Reef Skulker 1": 19, "Reef Skulker 2": 19, "Brannoch": 17, "Ilsabet": 14})
    stage.order({"Brine Hulk": 12, "Tide Witch": 11, "Mother Oru": 8, "Mudlark 1": 6, "Mudlark 2": 6, "Mudlark 3": 6})
    stage.do("next_turn")
    stage.play("Wick", "Undertow", "Reef Skulker 1", dice=[14, 4, 3, 4])
    for skulker, rolls in (("Reef Skulker 1", [15, 9]), ("Reef Skulker 2", [13, 6])):
        stage.do("next_turn")
        stage.play(skulker, "Coral Spear", "Brannoch", dice=rolls)
    stage.do("next_turn")


demo = Demo(
    "The Salt Road",
    PARTY,
    BESTIARY,
    {"The customs house": {"The Harbourmaster": 1}, "Wreckers": {"Tide Witch": 1, "Reef Skulker": 2, "Mudlark": 4}},
    JOURNAL,
    _opening,
)
