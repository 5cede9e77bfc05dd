"""Pathbuilder 2e characters. Feats and spells are names only."""

import re
from collections import Counter

from campaign.characters.importers.building import Fields
from campaign.characters.importers.reading import ImportResult
from campaign.characters.importers.values import ABILITIES, dice, modifier, named_numbers, number, tidy

_SAVES = {"fortitude": "con", "reflex": "dex", "will": "wis"}
_SKILLS = {
    "str": ["athletics"],
    "dex": ["acrobatics", "stealth", "thievery"],
    "int": ["arcana", "crafting", "occultism", "society"],
    "wis": ["perception", "medicine", "nature", "religion", "survival"],
    "cha": ["deception", "diplomacy", "intimidation", "performance"],
}
_SIZES = dict(enumerate(["Tiny", "Small", "Medium", "Large", "Huge", "Gargantuan"]))
_STRIKING = {"striking": 2, "greaterstriking": 3, "majorstriking": 4}
_RESILIENT = {"resilient": 1, "greaterresilient": 2, "majorresilient": 3}
_DAMAGE_TYPES = {"B": "bludgeoning", "P": "piercing", "S": "slashing"}
_HARDNESS = {"buckler": 3, "wooden shield": 3, "steel shield": 5, "tower shield": 5}
_RANKS = {"trained": 2, "expert": 4, "master": 6, "legendary": 8}
_FIST = {"name": "Fist", "prof": "unarmed", "die": "d4", "damageType": "B"}
_RANGED = re.compile(r"(?i)bow\b|sling\b|dart|javelin|shuriken|blowgun|pistol|musket|arquebus|bomb")
_FINESSE = re.compile(r"(?i)dagger|shortsword|fist|rapier|sickle|kukri|whip|curve blade|spiked chain|dogslicer")
_AGILE = re.compile(r"(?i)dagger|shortsword|fist|claw|sickle|hatchet|light (hammer|mace|pick)|kukri|\bsap\b|gauntlet")


def recognises(record: Fields) -> bool:
    return "attributes" in record and "proficiencies" in record and "ancestry" in record


def read(build: Fields, reading: ImportResult) -> None:
    numbers = {part: _numbers(build[part]) for part in ("attributes", "proficiencies")}
    build = build | numbers | {"level": int(build["level"])}
    level, attributes, ranks = build["level"], build["attributes"], build["proficiencies"]
    abilities = {key: modifier(build["abilities"][key]) for key in ABILITIES}
    features = [feat[0] for feat in build.get("feats") or []] + (build.get("specials") or [])
    worn = [armor for armor in build.get("armor") or [] if armor.get("worn")]
    resilient = max((_RESILIENT.get(_rune(armor.get("res")), 0) for armor in worn), default=0)

    def total(name: str, ability: str) -> int:
        items = (build.get("mods") or {}).get(name.title()) or {}
        return abilities[ability] + _trained(level, ranks.get(name)) + sum(_numbers(items).values())

    skills = {name: total(name, ability) for ability, names in _SKILLS.items() for name in names}
    skills |= {f"{name} lore": abilities["int"] + _trained(level, rank) for name, rank in build.get("lores") or []}
    per_level = attributes["classhp"] + attributes.get("bonushpPerLevel", 0) + abilities["con"]
    powers = reading.each("A weapon", _weapons(build), lambda each: _strike(build, each, abilities, reading))
    with reading.entry("The spells"):
        powers += _spells(build, reading)
    sheet = {
        "name": build["name"],
        "level": level,
        "class": build.get("class"),
        "ancestry": build.get("ancestry"),
        "size": _SIZES.get(build.get("size", 2)),
        "max_hp": attributes["ancestryhp"] + attributes.get("bonushp", 0) + level * per_level,
        "initiative": skills["perception"] + (2 if "Incredible Initiative" in features else 0),
        "speeds": {"walk": attributes.get("speed", 25) + attributes.get("speedBonus", 0)},
        "defenses": {"ac": build["acTotal"]["acTotal"]},
        "abilities": abilities,
        "saves": {name: total(name, ability) + resilient for name, ability in _SAVES.items()},
        "skills": skills,
        "resistances": named_numbers(",".join(build.get("resistances") or [])),
        "shield_hardness": max((_HARDNESS.get(tidy(armor.get("name")).lower(), 0) for armor in worn), default=0),
        "features": features,
        "powers": powers,
        **_magic(build, abilities),
    }
    reading.add(sheet, is_character=True)


def _numbers(values: Fields) -> dict[str, int]:
    return {name: found for name, value in values.items() if (found := number(value)) is not None}


def _weapons(build: Fields) -> list[Fields]:
    """Everyone has a fist, which the file lists only if the player added it."""
    weapons = build.get("weapons") or []
    return weapons if any("fist" in tidy(each.get("name")).lower() for each in weapons) else [*weapons, _FIST]


def _weapon_rank(build: Fields, weapon: Fields) -> int:
    named = build.get("specificProficiencies") or {}
    ranks = [rank for title, rank in _RANKS.items() if weapon["name"] in (named.get(title) or [])]
    return max([build["proficiencies"].get(weapon.get("prof"), 0), *ranks])


def _rune(name: str | None) -> str:
    return tidy(name).lower().replace(" ", "")


def _trained(level: int, rank: int | None) -> int:
    return level + rank if rank else 0


def _strike(build: Fields, weapon: Fields, abilities: dict[str, int], reading: ImportResult) -> Fields:
    name, ranged = weapon["name"], bool(_RANGED.search(tidy(weapon["name"])))
    bonus, extra = weapon.get("attack"), weapon.get("damageBonus")
    if bonus is None:
        finesse = max(abilities["dex"], abilities["str"]) if _FINESSE.search(name) else abilities["str"]
        training = _trained(build["level"], _weapon_rank(build, weapon))
        bonus = (abilities["dex"] if ranged else finesse) + training + (number(weapon.get("pot")) or 0)
        extra = 0 if ranged else abilities["str"]
    if weapon is not _FIST:
        reading.assume("The file has no weapon traits. Ranged, agile and finesse weapons were told by their names.")
        if weapon.get("attack") is None:
            reading.assume("This older export has no attack totals, so they were worked out. Check them.")
    roll = dice(f"{_STRIKING.get(_rune(weapon.get('str')), 1)}{weapon.get('die')}{extra or 0:+}")
    kind = _DAMAGE_TYPES.get(weapon.get("damageType") or "")
    damage = [{"dice": roll, "damage_types": [kind] if kind else []}] if roll else []
    extras = [tidy(each) for each in weapon.get("extraDamage") or []]
    runes = filter(None, (re.fullmatch(r"(\d+d\d+) (\w+)", each) for each in extras))
    return {
        "name": weapon.get("display") or name,
        "attack": {"bonus": bonus, "kind": "ranged" if ranged else "melee"},
        "damage": damage
        + [{"dice": rune[1], "damage_types": [rune[2]]} for rune in runes if "precision" not in rune[2]],
        "keywords": (["agile"] if _AGILE.search(name) else []),
        "text": ", ".join(extras),
    }


def _magic(build: Fields, abilities: dict[str, int]) -> Fields:
    slots: Counter[str] = Counter()
    traits, casters = [], build.get("spellCasters") or []
    for caster in casters:
        slots.update({str(rank): count for rank, count in enumerate(caster.get("perDay") or []) if rank and count})
        attack = abilities.get(caster.get("ability"), 0) + _trained(build["level"], number(caster.get("proficiency")))
        name = tidy(caster.get("name")).removesuffix(" Spells")
        traits.append({"name": f"{name} spells", "text": f"DC {10 + attack}, attack {attack:+}"})
    focus = build.get("focusPoints") or number((build.get("focus") or {}).get("focusPoints"))
    focus = focus or sum(caster.get("focusPoints") or 0 for caster in casters)
    return {"spell_slots": dict(slots), "focus_points": min(3, focus), "traits": traits}


def _spells(build: Fields, reading: ImportResult) -> list[Fields]:
    """One card for each name. A spell that is listed at several ranks takes a slot of the lowest, or any higher."""
    cards: dict[str, Fields] = {}
    for caster in build.get("spellCasters") or []:
        lists = [*(caster.get("spells") or []), *(caster.get("prepared") or [])]
        for each in sorted(lists, key=lambda each: int(each["spellLevel"])):
            rank = int(each["spellLevel"])
            innate = {"usage": "daily"} if rank and caster.get("innate") else {}
            for name in each.get("list") or []:
                cards.setdefault(name, {"slot": rank, "keywords": ["spell"], **innate})
    traditions = [each for each in (build.get("focus") or {}).values() if isinstance(each, dict)]
    for known in (each for tradition in traditions for each in tradition.values()):
        cards |= {name: {"keywords": ["spell", "focus"]} for name in known.get("focusSpells") or []}
        cards |= {name: {"slot": 0, "keywords": ["spell", "cantrip"]} for name in known.get("focusCantrips") or []}
    if cards:
        reading.assume("The file has only spells’ names. Each takes two actions and rolls nothing until you edit it.")
    return [{"name": name, "count": 2, **card} for name, card in cards.items()]
