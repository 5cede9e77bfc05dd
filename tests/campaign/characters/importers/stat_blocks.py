"""Invented stat blocks as text, with random numbers. Each comes with what its sheet must hold."""

import re
import textwrap

ABILITIES = ("str", "dex", "con", "int", "wis", "cha")


def _scores(random):
    scores = {key: random.randint(1, 30) for key in ABILITIES}
    return scores, {key: (score - 10) // 2 for key, score in scores.items()}


def fifth_edition(random, layout):
    (scores, mods), ac, hp = _scores(random), random.randint(5, 25), random.randint(1, 600)
    bonus, dc, dice = (
        random.randint(-1, 17),
        random.randint(9, 24),
        f"{random.randint(1, 9)}d6 + {random.randint(1, 9)}",
    )
    saves, initiative = mods | {"str": mods["str"] + 3}, mods["dex"] + (3 if layout == "2024" else 0)
    cells = [f"{scores[key]} ({mods[key]:+})" for key in ABILITIES]
    top = f"Armor Class {ac} (natural armor)\nHit Points {hp}\nSpeed 30 ft., fly 50 ft.\n"
    rest = f"Saving Throws Str {saves['str']:+}\nDamage Immunities fire, poison\nChallenge 1/2 (100 XP)\n"
    tusk = f"Melee Weapon Attack: {bonus:+} to hit, reach 5 ft., one target. Hit: 9 ({dice}) piercing damage."
    numbers = {
        "row": f"{top}STR DEX CON INT WIS CHA\n{' '.join(cells)}\n{rest}",
        "column": top + "".join(f"{key.upper()}\n{cell}\n" for key, cell in zip(ABILITIES, cells, strict=True)) + rest,
        "2024": f"AC {ac} Initiative {initiative:+} ({10 + initiative})\nHP {hp}\nSpeed 30 ft., Fly 50 ft.\nMOD SAVE\n"
        + "\n".join(f"{key.title()} {scores[key]} {mods[key]:+} {saves[key]:+}" for key in ABILITIES)
        + "\nImmunities Fire, Poison\nCR 1/2 (XP 100; PB +2)\nTraits\n",
    }
    text = (
        f"MIRE HOG\nLarge beast, unaligned\n{numbers[layout]}"
        "Firm Footing. The hog ignores difficult terrain that is made of mud, and it floats on any marsh.\nActions\n"
        f"Multiattack. The hog makes two Tusk attacks.\nTusk. {tusk}\n"
        f"Foul Belch (Recharge 5-6). Each creature in a 15-foot cone must make a DC {dc} Constitution saving throw, "
        "taking 14 (4d6) poison damage on a failed save, or half as much damage on a successful one.\n"
    )
    sheet = {"name": "Mire Hog", "level": 0.5, "max_hp": hp, "defenses": {"ac": ac}, "abilities": mods, "saves": saves}
    sheet |= {
        "initiative": initiative,
        "speeds": {"walk": 30, "fly": 50},
        "immunities": ["fire", "poison"],
        "attacks": 2,
    }
    return text, sheet, {"Tusk": (bonus, None, [dice.replace(" ", "")]), "Foul Belch": (None, dc, ["4d6"])}


def pathfinder(random, glyph):
    level, ac, hp, perception = (
        random.randint(-1, 24),
        random.randint(10, 50),
        random.randint(1, 500),
        random.randint(0, 40),
    )
    mods, saves = _scores(random)[1], {name: random.randint(-1, 40) for name in ("fortitude", "reflex", "will")}
    bonus, dc, dice = random.randint(1, 40), random.randint(12, 48), f"{random.randint(1, 4)}d8+{random.randint(1, 19)}"
    text = (
        f"REED WYRM CREATURE {level}\nN LARGE DRAGON\nPerception {perception:+}; darkvision\nSkills Stealth +9\n"
        f"{', '.join(f'{key.title()} {mod:+}' for key, mod in mods.items())}\n"
        f"AC {ac}; Fort {saves['fortitude']:+}, Ref {saves['reflex']:+}, Will {saves['will']:+}\n"
        f"HP {hp}; Immunities paralyzed, sleep; Weaknesses cold iron 5; Resistances fire 10, "
        "physical 3 (except silver)\n"
        "Firm Footing The wyrm ignores difficult terrain that is made of reeds, and it floats on any marsh.\n"
        f"Speed 25 feet, fly 50 feet\nMelee {glyph[0]} barb {bonus:+} (agile, finesse, reach 10 feet), Damage {dice} "
        f"piercing plus 1d4 persistent bleed and Grab\nFoul Spit {glyph[1]} (acid, primal) "
        "The wyrm deals 5d6 acid damage "
        f"in a 30-foot line (DC {dc} basic Reflex save). It can't spit again for 1d4 rounds.\n"
    )
    sheet = {
        "name": "Reed Wyrm",
        "level": level,
        "max_hp": hp,
        "defenses": {"ac": ac},
        "abilities": mods,
        "saves": saves,
    }
    sheet |= {"initiative": perception, "speeds": {"walk": 25, "fly": 50}, "vulnerabilities": {"cold iron": 5}}
    sheet |= {"resistances": {"fire": 10, "physical except silver": 3}, "immunities": ["paralyzed", "sleep"]}
    return text, sheet, {"Barb": (bonus, None, [dice, "1d4"]), "Foul Spit": (None, dc, ["5d6"])}


def fourth_edition(random, layout):
    level, hp, initiative = random.randint(1, 35), random.randint(2, 900), random.randint(-2, 25)
    defenses = {name: random.randint(10, 48) for name in ("ac", "fortitude", "reflex", "will")}
    (scores, mods), bonus, dice = (
        _scores(random),
        random.randint(3, 38),
        f"{random.randint(1, 4)}d8 + {random.randint(1, 20)}",
    )
    rider = "and the target is slowed until the end of the first turn that it spends on firm ground."
    powers = {
        "2008": f"m Mud Fist (standard; at-will) ✦ Weapon\nReach 2; +{bonus} vs. AC; {dice} damage, {rider}\n"
        f"C Fling Filth (minor; recharge ⚄ ⚅) ✦ Acid\nClose blast 3; +{bonus - 2} vs. Reflex; 2d6 acid damage. "
        "Miss: Half damage.\n",
        "2010": f"Standard Actions\nm Mud Fist (weapon) • At-Will\nAttack: Melee 2 (one creature); +{bonus} vs. AC\n"
        f"Hit: {dice} damage, {rider}\nMinor Actions\nC Fling Filth (acid) • Recharge 5 6\n"
        f"Attack: Close blast 3 (enemies in the blast); +{bonus - 2} vs. Reflex\n"
        "Hit: 2d6 acid damage.\nMiss: Half damage.\n",
    }
    text = (
        f"Fen Troll Level {level} Elite Brute\nLarge natural humanoid XP 700\nHP {hp}; Bloodied {hp // 2} "
        f"Initiative {initiative:+}\nAC {defenses['ac']}; Fortitude {defenses['fortitude']}, "
        f"Reflex {defenses['reflex']}, "
        f"Will {defenses['will']}\nSpeed 6, fly 10\nResist 10 poison; Vulnerable 5 fire\n{powers[layout]}"
        + "\n".join(f"{key.title()} {score} (+3)" for key, score in scores.items())
    )
    sheet = {
        "name": "Fen Troll",
        "level": level,
        "max_hp": hp,
        "defenses": defenses,
        "abilities": mods,
        "rank": "elite",
    }
    sheet |= {
        "initiative": initiative,
        "speeds": {"walk": 30, "fly": 50},
        "resistances": {"poison": 10},
        "role": "brute",
    }
    return text, sheet, {"Mud Fist": (bonus, None, [dice.replace(" ", "")]), "Fling Filth": (bonus - 2, None, ["2d6"])}


def as_copied(text, random):
    """With some of what PDFs, web pages and Windows do to text."""
    width = random.randint(45, 100)
    habits = [
        lambda text: re.sub(r"(?m)^(Armor Class|Hit Points|AC|HP|Speed|Challenge|CR|Perception) ", r"\1\n", text),
        lambda text: re.sub(r"(?m)(?<!ft)\.\n(?=[A-Z])", ".\n113\n", text),
        lambda text: "\n".join(part for line in text.splitlines() for part in textwrap.wrap(line, width)),
        lambda text: text.replace("d6 + ", "d6\n+ "),
        lambda text: text.replace("difficult", "diffi-\ncult").replace("piercing", "pierc-\ning"),
        lambda text: text.replace("fi", "ﬁ").replace("fl", "ﬂ"),
        lambda text: re.sub(r"-(?=\d)", random.choice("–−‑—"), text),
        lambda text: text.replace("1d", "Id"),
        lambda text: text.replace(" +", "\u00a0+").replace(", ", ",  "),
        lambda text: "\n".join(f"> {line}  " for line in text.splitlines()),
        lambda text: f"Chapter 3: The Fen\n\nThings live here.\n\n{text}",
        lambda text: text.replace("\n", "\r\n"),
        lambda text: f'"{text}"',
    ]
    for habit in habits:
        text = habit(text) if random.random() < 0.5 else text
    return text
