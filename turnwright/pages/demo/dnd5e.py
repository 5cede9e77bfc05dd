"""Four fifth-level heroes in a glassworks whose furnace has woken."""

from typing import Any

from rules import optional_rules
from rules.sheet import ABILITIES
from rules.workshop.recipes import recipes
from turnwright.pages.demo.building import Demo, Stagehand
from turnwright.pages.demo.powers import attack, blast


def _creature(name: str, max_hp: int, ac: int, modifiers: str, trained: str = "", **more: Any) -> dict[str, Any]:
    """`modifiers` has the six abilities in order, and `trained` the saves with proficiency."""
    abilities = dict(zip(ABILITIES, map(int, modifiers.split()), strict=True))
    saves = {ability: abilities[ability] + 3 for ability in trained.split()}
    numbers = {"max_hp": max_hp, "defenses": {"ac": ac}, "initiative": abilities["dex"], "abilities": abilities}
    return {"name": name, "level": 5, **numbers, "saves": saves, "proficient_saves": list(saves), **more}


def _bowls_over(dc: int) -> str:
    return f"Hit: the target must succeed on a DC {dc} Strength saving throw or be knocked prone."


LEADEN_LIMBS = (
    "The target must succeed on a Wisdom saving throw or be restrained for the duration. "
    "It can repeat the saving throw at the end of each of its turns, ending the effect on a success."
)
SHIELD = "You gain a +5 bonus to AC until the start of your next turn."

PARTY = [
    _creature("Dame Ysolde", 49, 18, "4 0 3 0 1 2", "str con", class_name="Fighter", ancestry="Human", attacks=2)
    | {
        "hit_dice": {"d10": 5},
        "features": ["Second Wind", "Action Surge"],
        "starting_treasure": {"items": {"Potion of Healing": 2}},
        "skills": {"athletics": 7, "intimidation": 5, "insight": 4},
        "powers": [
            attack("Longsword", "melee", 7, "1d8+4 slashing"),
            attack("Javelin", "ranged", 7, "1d6+4 piercing"),
            attack("Shield Rush", "melee", 7, "1d4+4 bludgeoning", text=_bowls_over(15)),
        ],
    },
    _creature("Pell", 27, 12, "-1 2 1 4 1 0", "int wis", class_name="Wizard", ancestry="Gnome")
    | {
        "spell_slots": {"1": 4, "2": 3, "3": 2},
        "skills": {"arcana": 7, "history": 7, "investigation": 7},
        "powers": [
            attack("Hailstone", "ranged", 7, "2d8 cold", slot=0, components="VS"),
            blast("Quenching Burst", "dex", 15, "7d6 cold", slot=3, components="VSM", range="A 20 ft sphere"),
            {"name": "Leaden Limbs", "slot": 2, "components": "VS", "keywords": ["concentration"]}
            | {"save": {"ability": "wis", "dc": 15}, "duration": "Up to 1 minute", "text": LEADEN_LIMBS},
            {"name": "Shield", "slot": 1, "cost": "reaction", "text": SHIELD},
        ],
    },
    _creature("Tamsin Rook", 42, 15, "1 4 2 0 2 0", "str dex", class_name="Ranger", ancestry="Elf", attacks=2)
    | {
        "features": ["Colossus Slayer"],
        "skills": {"perception": 5, "stealth": 7, "nature": 3},
        "powers": [
            attack("Longbow", "ranged", 9, "1d8+4 piercing"),
            attack("Hunting Knife", "melee", 7, "1d6+4 slashing"),
        ],
    },
    _creature("Brother Anselm", 38, 16, "0 4 2 0 2 1", "str dex", class_name="Monk", ancestry="Dwarf", attacks=2)
    | {
        "speeds": {"walk": 35},
        "features": ["Ki", "Stunning Strike"],
        "skills": {"acrobatics": 7, "medicine": 5, "religion": 3},
        "powers": [
            attack("Staff", "melee", 7, "1d8+4 bludgeoning"),
            attack("Elbow", "melee", 7, "1d6+4 bludgeoning", cost="bonus", keywords=["unarmed"]),
        ],
    },
]

BESTIARY = [
    _creature("The Furnace Mother", 138, 16, "4 0 4 1 2 3", "con wis", level=7, attacks=2, size="Huge")
    | {
        "legendary_actions": 3,
        "legendary_resistances": 2,
        "immunities": ["fire", "poisoned"],
        "powers": [
            attack("Iron Tongs", "melee", 7, "2d8+4 bludgeoning"),
            blast("Molten Breath", "dex", 15, "6d6 fire", usage="recharge", recharge=5, range="A 30 ft cone"),
            attack("Spit Slag", "ranged", 7, "1d8+2 fire", cost="legendary"),
            blast("Bellows Roar", "con", 15, "2d6 thunder", cost="legendary", count=2),
            blast("Rain of Shards", "dex", 13, "2d4 slashing", cost="lair"),
        ],
    },
    _creature("Kiln Warden", 52, 17, "3 0 3 -2 0 -1", level=3, features=["Stand Still"])
    | {
        "resistances": {"fire": True},
        "powers": [attack("Raking Pole", "melee", 5, "2d6+3 piercing", text=_bowls_over(13))],
    },
    _creature("Glass Hound", 19, 13, "1 3 1 -3 1 -2", level=0.5, speeds={"walk": 40})
    | {"vulnerabilities": {"thunder": True}, "traits": [{"name": "Pack Tactics"}]}
    | {"powers": [attack("Splinter Bite", "melee", 5, "1d6+3 piercing")]},
    _creature("Cinder Moth", 9, 12, "-2 2 0 -3 0 -1", level=0.25, speeds={"walk": 10, "fly": 40})
    | {"powers": [attack("Ember Dust", "ranged", 4, "1d6 fire")]},
    _creature("Soot Cantor", 33, 12, "0 2 1 1 3 2", "wis", level=2, spell_slots={"1": 3})
    | {"powers": [blast("Choking Hymn", "con", 13, "3d6 poison", slot=1, components="VS")]},
]

JOURNAL = [
    {"title": "Vael", "kind": "place", "text": "A hill town whose furnaces have not gone out in ninety years."},
    {
        "title": "Orsolya Finch",
        "kind": "npc",
        "text": "The last master glassblower of [[Vael]].",
        "gm_text": "Her apprentice woke the furnace, and she is hiding him.",
    },
    {
        "title": "Put out the fire",
        "kind": "quest",
        "text": "[[Orsolya Finch]] wants the great furnace cold by midwinter.",
    },
]


def _opening(stage: Stagehand) -> None:
    for rule in optional_rules("dnd5e"):
        if rule.id not in recipes():
            stage.adopt(rule.id, "everyone")
    stage.adopt("max-plus-roll-crits", "everyone")
    stage.adopt("potion-bonus-action", "party")
    stage.play_first_session("The sand pits", "Glass Hound", "Dame Ysolde", 50, "Smoked lens")
    stage.do("start_session")
    stage.do("start_encounter", name="The glassworks")
    stage.add("The Furnace Mother")
    stage.add("Kiln Warden")
    stage.add("Glass Hound", 2)
    stage.add("Soot Cantor", hidden=True)
    stage.order({"Pell": 22, "Glass Hound 1": 21, "Glass Hound 2": 21, "Dame Ysolde": 20, "Tamsin Rook": 15})
    stage.order({"The Furnace Mother": 12, "Brother Anselm": 10, "Kiln Warden": 7, "Soot Cantor": 5})
    hounds = "Glass Hound 1", "Glass Hound 2"
    stage.do("next_turn")
    stage.play("Pell", "Quenching Burst", *hounds, "Kiln Warden", dice=[13, 20, 4, 3, 2, 5, 1, 4, 3, 2])
    for hound in hounds:
        stage.do("next_turn")
        stage.play(hound, "Splinter Bite", "Dame Ysolde", called=["hit"])
    stage.do("next_turn")


demo = Demo(
    "The Glassworks of Vael",
    PARTY,
    BESTIARY,
    {"The cooling yard": {"Glass Hound": 4, "Cinder Moth": 3}, "The choir loft": {"Soot Cantor": 2, "Kiln Warden": 2}},
    JOURNAL,
    _opening,
)
