"""Pathbuilder 2e characters. Feats and spells are names only."""

import re

from campaign.characters.importers.building import Fields
from campaign.characters.importers.damage import INITIALS, damage_list
from campaign.characters.importers.gear import starting_treasure
from campaign.characters.importers.pf2e.equipment import GRADES, critical_dice, hardness_of, reinforced, traits_of
from campaign.characters.importers.pf2e.pathbuilder_spells import spellcasting, spells
from campaign.characters.importers.pf2e.stat_block import SAVES, SKILLS, damage_kind, trained
from campaign.characters.importers.reading import ImportResult
from campaign.characters.importers.records import whole
from campaign.characters.importers.values import ABILITIES, dice, keyword, modifier, named_numbers, number, tidy

_SIZES = dict(enumerate(["Tiny", "Small", "Medium", "Large", "Huge", "Gargantuan"]))
_STRIKING = {"striking": 2, "greaterstriking": 3, "majorstriking": 4, "mythicstriking": 5}
_RESILIENT = {"resilient": 1, "greaterresilient": 2, "majorresilient": 3, "mythicresilient": 4}
_RANKS = {"trained": 2, "expert": 4, "master": 6, "legendary": 8}
_FIST = {"name": "Fist", "prof": "unarmed", "die": "d4", "damageType": "B"}
_RANGED = re.compile(r"(?i)bow\b|sling\b|pistol|musket|rifle|gun\b|cannon")
_IN_THE_TOTAL_AC = ("Light Armor", "Medium Armor", "Heavy Armor", "Unarmored")


def recognises(record: Fields) -> bool:
    return "attributes" in record and "proficiencies" in record and "ancestry" in record


def read(build: Fields, reading: ImportResult) -> None:
    build = build | {"level": whole(build, "level"), "proficiencies": _numbers(build["proficiencies"])}
    level, ranks, mods = build["level"], build["proficiencies"], dict(build.get("mods") or {})
    abilities = {key: modifier(whole(build, f"abilities.{key}")) for key in ABILITIES}
    features = [feat[0] for feat in build.get("feats") or []] + (build.get("specials") or [])
    worn = [armor for armor in build.get("armor") or [] if armor.get("worn")]
    resilient = max((_RESILIENT.get(_rune(armor.get("res")), 0) for armor in worn), default=0)

    from_items = {
        "ac": max((whole(armor, "pot", 0) for armor in worn), default=0),
        "saves": resilient,
        "perception": _numbers(mods.get("Perception", {})).get("Item Bonus", 0),
    }

    def attribute(name: str, default: int | None = None) -> int:
        return whole(build, f"attributes.{name}", default)

    def bonus(name: str, **known: int) -> int:
        """Newer files list the `known` ones too, and bonuses of one type never stack."""
        given = _numbers(mods.pop(name.title(), {}))
        for kind, amount in known.items():
            given[f"{kind.title()} Bonus"] = max(amount, given.get(f"{kind.title()} Bonus", 0))
        return sum(given.values())

    def total(name: str, ability: str, **known: int) -> int:
        return abilities[ability] + trained(level, ranks.get(name)) + bonus(name, **known)

    skills = {name: total(name, ability) for name, ability in SKILLS.items()}
    skills |= {f"{name} lore": abilities["int"] + trained(level, rank) for name, rank in build.get("lores") or []}
    per_level = attribute("classhp") + attribute("bonushpPerLevel", 0) + abilities["con"]
    powers = reading.each("A weapon", _weapons(build), lambda each: _strike(build, each, abilities, reading))
    with reading.entry("The spells"):
        powers += spells(build, abilities)
    resisted = named_numbers(",".join(build.get("resistances") or []))
    odd = [kind for kind in resisted if len(kind.split()) > 2]
    sheet = {
        "name": build["name"],
        "level": level,
        "starting_xp": number(build.get("xp")),
        "class": build.get("class"),
        "ancestry": build.get("ancestry"),
        "size": _SIZES.get(build.get("size", 2)),
        "max_hp": attribute("ancestryhp") + attribute("bonushp", 0) + level * per_level,
        "initiative": skills["perception"]
        + bonus("initiative", circumstance=2 if "Incredible Initiative" in features else 0),
        "speeds": {"walk": attribute("speed", 25) + attribute("speedBonus", 0)},
        "defenses": {"ac": whole(build, "acTotal.acTotal")},
        "abilities": abilities,
        "saves": {name: total(name, ability, item=resilient) for name, ability in SAVES.items()},
        "skills": skills,
        "included": {name: amount for name, amount in from_items.items() if amount},
        "resistances": {damage_kind(kind): amount for kind, amount in resisted.items() if kind not in odd},
        "features": features,
        "powers": powers,
        **_shield(build, worn, reading),
        **spellcasting(build, abilities),
    }
    left = [f"a bonus to {name}" for name in mods if name not in _IN_THE_TOTAL_AC]
    reading.not_applied(build["name"], [*left, *(f"resistance {resisted[kind]} from {kind}" for kind in odd)])
    if build.get("pets"):
        reading.skip(f"{build['name']}: the file has no numbers for companions. Add them as creatures.")
    gear = [(each[0], each[1] if each[1:] else 1) for each in build.get("equipment") or []]
    arms = [*(build.get("weapons") or []), *(build.get("armor") or [])]
    gear += [
        (each.get("display") or each.get("name"), each.get("qty", 1)) for each in arms if each.get("prof") != "unarmed"
    ]
    reading.add(sheet | starting_treasure(build.get("money"), gear), is_character=True)


def _shield(build: Fields, worn: list[Fields], reading: ImportResult) -> Fields:
    shield = next((each for each in worn if each.get("prof") == "shield"), None)
    if shield is None:
        return {}
    name, runes = keyword(shield.get("name")), keyword(shield.get("runes"))
    hardness = hardness_of(name)
    if hardness is None:
        reading.skip(
            f"{build['name']}: the Hardness of “{shield.get('name')}” is not in the file. Set it on the sheet."
        )
    grade = next((grade for grade in GRADES if f"reinforcing ({grade})" in runes), None)
    bonus = whole(build, "acTotal.shieldBonus", 1 if "buckler" in name else 2)
    return {"shield_hardness": hardness and reinforced(hardness, grade), "shield_bonus": bonus}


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


def _strike(build: Fields, weapon: Fields, abilities: dict[str, int], reading: ImportResult) -> Fields:
    name, known = weapon["name"], traits_of(weapon["name"])
    traits = [trait for trait in known or [] if trait != "ranged"]
    half = keyword(name).rpartition(" - ")[2]
    ranged = half != "melee" and (half == "ranged" or ("ranged" in known if known else bool(_RANGED.search(name))))
    bonus, extra = weapon.get("attack"), weapon.get("damageBonus")
    if bonus is None:
        finesse = max(abilities["dex"], abilities["str"]) if "finesse" in traits else abilities["str"]
        training = trained(build["level"], _weapon_rank(build, weapon))
        bonus = (abilities["dex"] if ranged else finesse) + training + whole(weapon, "pot", 0)
        extra = 0 if ranged and "thrown" not in traits else abilities["str"]
    if weapon is not _FIST:
        reading.assume("The file has no weapon traits. Those such as agile and deadly were told by the weapons’ names.")
        if known is None:
            reading.skip(f"The traits of “{name}” are not known. Add any such as agile or deadly d8 to its card.")
        if weapon.get("attack") is None:
            reading.assume("This older export has no attack totals, so they were worked out. Check them.")
    count = _STRIKING.get(_rune(weapon.get("str")), 1)
    roll = dice(f"{count}{weapon.get('die')}{extra or 0:+}")
    kind = INITIALS.get(keyword(weapon.get("damageType"))[:1])
    damage: list[Fields] = [{"dice": roll, "damage_types": [kind] if kind else []}] if roll else []
    extras = [tidy(each) for each in weapon.get("extraDamage") or []]
    for each in extras:
        rolls, rest = damage_list(each)
        if rest or "precision" in each.lower():
            reading.not_applied(name, [each])
        else:
            damage += rolls
    magical = ["magical"] if weapon.get("pot") else []
    material = re.findall(r"silver|cold iron|adamantine|ghost touch", keyword([weapon.get("mat"), weapon.get("runes")]))
    return {
        "name": weapon.get("display") or name,
        "attack": {"bonus": bonus, "kind": "ranged" if ranged else "melee"},
        "included": {"enhancement": whole(weapon, "pot", 0)} if magical else {},
        "damage": damage,
        "critical_dice": critical_dice(traits, count),
        "keywords": [*traits, *magical, *material],
        "text": ", ".join(extras),
    }
