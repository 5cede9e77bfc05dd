"""Small invented files, in the shapes that the real programs write."""

import json
from io import BytesIO

from openpyxl import Workbook

from campaign.characters.importers import read_file

SCORES = {"strength": 16, "dexterity": 14, "constitution": 13, "intelligence": 6, "wisdom": 11, "charisma": 8}
TUSK = "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 10 (2d6 + 3) piercing damage."
BELCH = (
    "Each creature in a 15-foot cone must make a DC 12 Constitution saving throw, taking 14 (4d6) poison damage on a "
    "failed save, or half as much damage on a successful one."
)
MUNDANE = "bludgeoning, piercing, and slashing from nonmagical attacks"


def as_bytes(file):
    return file if isinstance(file, bytes) else (file if isinstance(file, str) else json.dumps(file)).encode()


def read(file, system=None, **corrections):
    return read_file(as_bytes(file), system=system, **corrections)


def sheets(file, system=None, **corrections):
    return [found.sheet for found in read(file, system, **corrections).sheets]


def sheet(file, system=None):
    (only,) = sheets(file, system)
    return only


def button(power):
    """What pressing it rolls, as in “+5 ac, 2d6+3 piercing”."""
    attack = power.attack and f"{power.attack.bonus:+} {power.attack.versus}"
    save = power.save and f"DC {power.save.dc} {power.save.ability} {power.save.on_success}"
    return ", ".join(filter(None, [attack, save, *(" ".join([d.dice, *d.damage_types]) for d in power.damage)]))


def workbook(*rows):
    book, file = Workbook(), BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


def five_e_bits(**changes):
    return {
        "index": "mire-hog",
        "name": "Mire Hog",
        "challenge_rating": 0.5,
        "hit_points": 22,
        "hit_points_roll": "4d8+4",
        "armor_class": [{"type": "natural", "value": 13}, {"type": "spell", "value": 16}],
        "speed": {"walk": "40 ft.", "swim": "20 ft.", "hover": True},
        **SCORES,
        "proficiencies": [{"value": 3, "proficiency": {"index": "saving-throw-con"}}],
        "damage_immunities": ["poison", MUNDANE],
        "actions": [
            {"name": "Tusk", "desc": TUSK},
            {"name": "Belch", "desc": BELCH, "usage": {"type": "recharge on roll", "min_value": 5}},
        ],
        "legendary_actions": [{"name": "Gore (Costs 2 Actions)", "desc": "The hog makes a tusk attack."}],
    } | changes


def open5e_v1(**changes):
    return {
        "slug": "mire-hog",
        "document__slug": "fens",
        "name": "Mire Hog",
        "challenge_rating": "1/2",
        "hit_points": 22,
        "hit_dice": "4d8+4",
        "armor_class": 13,
        "speed": {"walk": "40", "swim": 20, "notes": "10 ft. on ice"},
        **SCORES,
        "strength_save": None,
        "wisdom_save": "",
        "constitution_save": 3,
        "damage_immunities": f"poison; {MUNDANE}",
        "actions": [{"name": "Tusk", "desc": TUSK}, {"name": "Belch (Recharge 5–6)", "desc": BELCH}],
        "reactions": None,
        "legendary_actions": [
            {"name": "The hog can take 3 legendary actions", "desc": "One at a time."},
            {"name": "Gore (Costs 2 Actions)", "desc": "The hog makes a tusk attack."},
        ],
    } | changes


def open5e_v2(**changes):
    recharge, wrong = {"type": "RECHARGE_ON_ROLL", "param": 5}, [{"damage_type": {"key": "thunder"}}]
    gore = {"name": "Gore", "desc": "The hog makes a tusk attack.", "legendary_action_cost": 2}
    return {
        "key": "fens_mire-hog",
        "name": "Mire Hog",
        "challenge_rating": 0.5,
        "hit_points": 22,
        "hit_dice": "4d8+4",
        "armor_class": 13,
        "initiative_bonus": 2,
        "speed": {"walk": 40.0, "swim": 20.0, "unit": "feet"},
        "ability_scores": SCORES,
        "saving_throws_all": dict(zip(SCORES, (3, 2, 3, -2, 0, -1), strict=True)),
        "resistances_and_immunities": {"damage_immunities_display": f"poison; {MUNDANE}"},
        "actions": [
            {
                "name": "Belch",
                "desc": BELCH,
                "action_type": "ACTION",
                "order_in_statblock": 1,
                "usage_limits": recharge,
            },
            {**gore, "action_type": "LEGENDARY_ACTION"},
            {"name": "Tusk", "desc": TUSK, "action_type": "ACTION", "order_in_statblock": 0, "attacks": wrong},
        ],
    } | changes


def improved_initiative(**changes):
    return {
        "Name": "Mire Hog",
        "Challenge": "1/2 (100 XP)",
        "HP": {"Value": 22, "Notes": "(4d8+4)"},
        "AC": {"Value": 13, "Notes": "(hide)"},
        "Speed": ["40 ft.", "swim 20 ft."],
        "Abilities": {name[:3].title(): score for name, score in SCORES.items()},
        "Saves": [{"Name": "Con", "Modifier": 3}],
        "DamageImmunities": ["poison", *MUNDANE.split(", ")],
        "Actions": [{"Name": "Tusk", "Content": TUSK}, {"Name": "Belch (Recharge 5-6)", "Content": BELCH}],
        "LegendaryActions": [{"Name": "Gore (Costs 2 Actions)", "Content": "The hog makes a tusk attack."}],
    } | changes


def beyond(**changes):
    def granted(kind, subject, value=None):
        return {"type": kind, "subType": subject, "value": value, "isGranted": False}

    cleric = {"name": "Cleric", "hitDice": 8, "canCastSpells": True, "spellCastingAbilityId": 5}
    mace = {"name": "Mace", "type": "Mace", "attackType": 1, "categoryId": 1, "damageType": "Bludgeoning"}
    ember = {"name": "Ember", "level": 1, "saveDcAbilityId": 2, "description": "<p>It takes half as much.</p>"}
    higher = {"points": [{"level": 2, "die": {"diceString": "3d6"}}]}
    harm = {"type": "damage", "subType": "fire", "die": {"diceString": "2d6"}, "atHigherLevels": higher}
    return {
        "name": "Oda",
        "username": "secret-player",
        "campaign": {"characters": [{"username": "secret-friend"}]},
        "baseHitPoints": 28,
        "stats": [{"id": at, "value": score} for at, score in enumerate((14, 16, 13, 10, 16, 8), start=1)],
        "classes": [{"id": 1, "level": 5, "definition": cleric}],
        "modifiers": {
            "race": [granted("bonus", "constitution-score", 1), granted("bonus", "hit-points-per-level", 1)],
            "class": [granted("proficiency", "wisdom-saving-throws"), granted("proficiency", "simple-weapons")],
            "item": [granted("bonus", "armor-class", 3)],
        },
        "inventory": [
            {"equipped": True, "definition": {"name": "Scale", "armorTypeId": 2, "armorClass": 14}},
            {"equipped": True, "definition": {"name": "Shield", "type": "Shield", "armorClass": 2}},
            {"equipped": True, "definition": {**mace, "damage": {"diceString": "1d6"}}},
        ],
        "actions": {"class": [{"name": "Rebuke", "limitedUse": {"maxUses": 2, "resetType": 1}}]},
        "spells": {"race": [{"castAtLevel": 2, "definition": {**ember, "modifiers": [harm]}}]},
    } | changes


def pathbuilder(**changes):
    build = {
        "name": "Tamsin",
        "class": "Wizard",
        "ancestry": "Gnome",
        "level": 5,
        "abilities": {"str": 10, "dex": 16, "con": 14, "int": 19, "wis": 12, "cha": 10},
        "attributes": {"ancestryhp": 8, "classhp": 6, "bonushp": 0, "bonushpPerLevel": 1, "speed": 25},
        "proficiencies": {"perception": 2, "fortitude": 2, "reflex": 4, "will": 4, "unarmed": 2, "simple": 0},
        "specificProficiencies": {"trained": ["Staff"]},
        "acTotal": {"acTotal": 20, "shieldBonus": "2"},
        "feats": [["Incredible Initiative", None, "General Feat", 3]],
        "weapons": [{"name": "Staff", "prof": "simple", "die": "d4", "pot": 1, "str": "striking"}],
        "spellCasters": [{"name": "Wizard", "ability": "int", "proficiency": 2, "perDay": [5, 3, 3, 2, 0]}],
    }
    return {"success": True, "build": build | changes}


def foundry(*more_items):
    rolls = {"x1": {"damage": "2d8+4", "damageType": "piercing"}}
    rolls["x2"] = {"damage": "1d4", "damageType": "bleed", "category": "persistent"}
    spit = (
        "<p>@Damage[5d6[acid]|options:area-damage] in a @Template[line|distance:30] (@Check[reflex|dc:21|basic]). "
        "It can't spit again for [[/gmr 1d4 #Spit]]{1d4 rounds}.</p>"
    )
    action = {"actionType": {"value": "action"}, "actions": {"value": 2}, "description": {"value": spit}}
    barb = {"bonus": {"value": 13}, "damageRolls": rolls}
    return {
        "name": "Reed Wyrm",
        "type": "npc",
        "system": {
            "details": {"level": {"value": 4}},
            "perception": {"mod": 11},
            "skills": {"stealth": {"base": 14}},
            "initiative": {"statistic": "stealth"},
            "saves": {"fortitude": {"value": 12}, "reflex": {"value": 10}, "will": {"value": 8}},
            "attributes": {
                "ac": {"value": 21},
                "hp": {"max": 60, "details": "regeneration 5 (deactivated by fire or cold)"},
                "resistances": [{"type": "physical", "value": 3, "exceptions": ["slashing"]}],
                "weaknesses": [{"type": "area-damage", "value": 5}],
            },
        },
        "items": [
            {"name": "Barb", "type": "melee", "system": barb},
            {"name": "Barb", "type": "melee", "system": {**barb, "traits": {"value": ["thrown-20"]}}},
            {"name": "Spit", "type": "action", "system": action},
            *more_items,
        ],
    }


CHARACTER_BUILDER = """<D20Character game-system="D&amp;D4E"><CharacterSheet>
<Details><name> Bréa </name><Level> 6 </Level><Player> secret-player </Player></Details>
<AbilityScores><Strength score="14"/></AbilityScores>
<StatBlock>
  <Stat value="19"><alias name="Strength"/></Stat><Stat name="Hit Points" value="55"/>
  <Stat value="21"><alias name="AC"/></Stat><Stat value="18"><alias name="Will Defense"/></Stat>
  <Stat value="9"><alias name="Healing Surges"/></Stat><Stat value="4"><alias name="Hybrid Healing Surges"/></Stat>
  <Stat value="5"><alias name="resist:cold"/></Stat>
</StatBlock>
<RulesElementTally><RulesElement name="Warlord" type="Class"/></RulesElementTally>
<PowerStats>
  <Power name="Kettle Smash">
    <specific name="Power Usage"> Encounter </specific><specific name="Action Type"> Standard action </specific>
    <specific name="Display"> Warlord Attack 3 </specific><specific name="Attack Type"> Melee weapon </specific>
    <specific name="Hit"> 2[W] + Strength modifier damage. </specific><specific name="Miss"> Half damage. </specific>
    <Weapon name="Unarmed"><AttackBonus> 7 </AttackBonus><Damage> 2d4+4 </Damage><Defense> AC </Defense></Weapon>
    <Weapon name="Flail"><AttackBonus> 11 </AttackBonus><Damage> 2d10+6 </Damage><Defense> AC </Defense></Weapon>
  </Power>
  <Power name="Hard Stare"><specific name="Power Usage"> Daily </specific>
    <Weapon name="Rod"><AttackBonus> 6 </AttackBonus><AttackStat> Charisma </AttackStat>
      <Defense> Will </Defense></Weapon>
  </Power>
  <Power name="Rallying Word"><specific name="Power Usage"> Encounter (Special) </specific>
    <specific name="Special"> Usable twice per encounter. </specific></Power>
</PowerStats></CharacterSheet></D20Character>"""

ADVENTURE_TOOLS = """<?xml version="1.0"?><Monster>
<Powers><MonsterPower>
  <Name>Cinder Lash</Name><Usage>Recharge</Usage><UsageDetails>5</UsageDetails><Action>Minor 1/round</Action>
  <Attacks><MonsterAttack><Range>Ranged 10</Range>
    <AttackBonuses><MonsterPowerAttackNumber FinalValue="12"><Defense><ReferencedObject>
      <DefenseName>Reflex</DefenseName></ReferencedObject></Defense></MonsterPowerAttackNumber></AttackBonuses>
    <Hit><Damage><Expression>1d10 + 5</Expression></Damage>
      <Description>fire damage, and ongoing 5 fire damage.</Description></Hit>
  </MonsterAttack></Attacks>
</MonsterPower>
<MonsterTrait><Name>Heat</Name><Range FinalValue="2"/><Details>It is warm.</Details></MonsterTrait></Powers>
<Name>Kiln Imp</Name><Level>7</Level><HitPoints FinalValue="126"/><Initiative FinalValue="9"/>
<GroupRole><ReferencedObject><Name>Elite</Name></ReferencedObject></GroupRole>
<Defenses><Values><Number FinalValue="21"><Name>AC</Name></Number></Values></Defenses>
<Resistances>
  <Each><ReferencedObject><Name>Fire</Name></ReferencedObject><Amount FinalValue="10"/></Each>
  <Each><ReferencedObject><Name>Insubstantial</Name></ReferencedObject><Amount FinalValue="0"/></Each>
</Resistances></Monster>"""
