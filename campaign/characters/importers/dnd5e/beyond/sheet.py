from collections import Counter

from campaign.characters.importers.building import Fields
from campaign.characters.importers.dnd5e.beyond import powers, spells
from campaign.characters.importers.dnd5e.beyond.build import ABILITY_BY_ID, Build, features_of
from campaign.characters.importers.dnd5e.beyond.by_hand import Setting
from campaign.characters.importers.dnd5e.stat_block import SKILLS
from campaign.characters.importers.gear import starting_treasure
from campaign.characters.importers.reading import ImportResult
from campaign.characters.importers.records import at, whole
from campaign.characters.importers.values import ABILITIES, number

_SKILL_IDS = dict(zip(SKILLS, range(2, 20), strict=True))
_LIGHT, _MEDIUM, _HEAVY, _SHIELD = 1, 2, 3, 4
_ARMOR_IN_2018 = {"Light Armor": _LIGHT, "Medium Armor": _MEDIUM, "Heavy Armor": _HEAVY, "Shield": _SHIELD}
_MODES = {"walk": "walking", "burrow": "burrowing", "climb": "climbing", "fly": "flying", "swim": "swimming"}
_SIZES = {2: "Tiny", 3: "Small", 4: "Medium", 5: "Large"}


def recognises(record: Fields) -> bool:
    return "baseHitPoints" in record or ("stats" in record and "modifiers" in record)


def read(record: Fields, reading: ImportResult) -> None:
    build, race = Build(record), record.get("race") or {}
    classes = sorted(build.classes, key=lambda taken: -taken["level"])
    hit_dice: Counter[str] = Counter()
    for taken in classes:
        hit_dice[f"d{taken['definition'].get('hitDice') or 8}"] += taken["level"]
    training = {key: _save_training(build, stat) for stat, key in ABILITY_BY_ID.items()}
    class_levels = {taken["definition"]["name"]: taken["level"] for taken in classes}
    sheet = {
        "name": record["name"],
        "level": build.level,
        "starting_xp": number(record.get("currentXp")),
        "class": "/".join(taken["definition"]["name"] for taken in classes),
        "class_levels": class_levels if len(classes) > 1 else None,
        "ancestry": race.get("fullName"),
        "size": race.get("size") or _SIZES.get(race.get("sizeId") or 0),
        "max_hp": _hit_points(build),
        "hit_dice": dict(hit_dice),
        "initiative": build.abilities["dex"]
        + build.bonus("initiative", "ability-checks")
        + build.training("initiative"),
        "defenses": {"ac": _armor_class(build)},
        "speeds": _speeds(build, race),
        "abilities": build.abilities,
        "saves": {key: _save(build, stat, training[key]) for stat, key in ABILITY_BY_ID.items()},
        "proficient_saves": [key for key in ABILITIES if training[key] >= build.proficiency],
        "skills": {name: _skill(build, name) for name in SKILLS},
        "resistances": dict.fromkeys(build.subjects("resistance"), True),
        "vulnerabilities": dict.fromkeys(build.subjects("vulnerability"), True),
        "immunities": [subject.replace("-", " ") for subject in build.subjects("immunity")],
        "attacks": 1 + build.highest("extra-attacks"),
        "features": _features(build),
        "powers": [*powers.weapons(build, reading), *powers.features(build, reading), *spells.spells(build, reading)],
        **spells.slots(build),
        **spells.numbers(build),
    }
    reading.assume("D&D Beyond files hold no totals, so they were worked out.")
    reading.not_applied(record["name"], [*build.unapplied(), *build.by_hand.unread()])
    gear = [(item["definition"].get("name"), item.get("quantity", 1)) for item in build.inventory]
    gear += [(item.get("name"), item.get("quantity", 1)) for item in record.get("customItems") or []]
    reading.add(sheet | starting_treasure(record.get("currencies"), gear), is_character=True)


def _hit_points(build: Build) -> int:
    record = build.record
    total = whole(record, "baseHitPoints") + (record.get("bonusHitPoints") or 0) + build.level * build.abilities["con"]
    class_levels = {each["definition"]["id"]: taken["level"] for taken in build.classes for each in features_of(taken)}
    for each in build.modifiers("bonus", "hit-points-per-level"):
        from_class = each in (record["modifiers"].get("class") or [])
        total += build.amount(each) * (
            class_levels.get(each.get("componentId"), build.level) if from_class else build.level
        )
    return record.get("overrideHitPoints") or total


def _worn(build: Build) -> dict[int, int]:
    """The armour class of what is worn, by its kind."""
    worn: dict[int, int] = {}
    for item in build.inventory:
        definition = item["definition"]
        kind = definition.get("armorTypeId") or _ARMOR_IN_2018.get(definition.get("type"))
        if kind and item.get("equipped"):
            worn[kind] = max(worn.get(kind, 0), definition.get("armorClass") or 0)
    return worn


def _armor_class(build: Build) -> int:
    worn, dexterity = _worn(build), build.abilities["dex"]
    shield = worn.pop(_SHIELD, 0)
    natural, unarmored = _natural_armor(build), build.bonus("unarmored-armor-class")
    added = {_LIGHT: dexterity, _MEDIUM: min(dexterity, max(2, build.highest("ac-max-dex-armored-modifier")))}
    armored = build.bonus("armored-armor-class")
    choices = [armor + added.get(kind, 0) + armored for kind, armor in worn.items()]
    if not worn:
        choices = [natural + unarmored]
    elif build.modifiers("ignore", "unarmored-while-armored"):
        choices.append(natural)
    body = build.by_hand.get(Setting.AC_BASE) or max(choices)
    total = body + shield + build.bonus("armor-class")
    return build.by_hand.total(total, None, Setting.AC, Setting.AC_MAGIC, Setting.AC_BONUS)


def _natural_armor(build: Build) -> int:
    """A shell takes no Dexterity, and some hides take only so much of it."""
    dexterity = build.abilities["dex"]
    counted = min(dexterity, build.highest("ac-max-dex-modifier", default=dexterity))
    if build.modifiers("ignore", "unarmored-dex-ac-bonus"):
        counted = 0
    natural = max(10 + counted + build.highest("unarmored-armor-class"), build.highest("minimum-base-armor"))
    return max(natural, 10 + dexterity)


def _speeds(build: Build, race: Fields) -> dict[str, int]:
    speeds = {"walk": 30} | {mode: far for mode, far in at(race, "weightSpeeds.normal", {}).items() if far}
    unarmored = build.bonus("unarmored-movement")
    faster = build.bonus("speed") + (0 if _worn(build) else unarmored)
    typed = {each.get("movementId"): each.get("distance") for each in build.record.get("customSpeeds") or []}
    for movement, (mode, moving) in enumerate(_MODES.items(), start=1):
        # A granted speed with no distance equals the walking speed.
        granted = build.modifiers("set", f"innate-speed-{moving}", f"speed-{moving}")
        own = [speeds[mode] + faster] if mode in speeds else []
        if far := own + [(amount + faster if (amount := build.amount(each)) else speeds["walk"]) for each in granted]:
            speeds[mode] = max(far) + build.bonus(f"speed-{moving}")
        if typed.get(movement):
            speeds[mode] = typed[movement]
    return speeds


def _save_training(build: Build, stat: int) -> int:
    typed = build.training_set_by_hand(Setting.SAVE_TRAINING, stat)
    return (
        build.training(f"{ABILITIES[ABILITY_BY_ID[stat]]}-saving-throws", "saving-throws") if typed is None else typed
    )


def _save(build: Build, stat: int, training: int) -> int:
    bonus = build.bonus(f"{ABILITIES[ABILITY_BY_ID[stat]]}-saving-throws", "saving-throws")
    total = build.ability(stat) + training + bonus
    return build.by_hand.total(total, stat, Setting.SAVE, Setting.SAVE_BONUS, Setting.SAVE_MAGIC)


def _skill(build: Build, name: str) -> int:
    skill = _SKILL_IDS[name]
    key = ABILITY_BY_ID.get(build.by_hand.get(Setting.SKILL_ABILITY, skill), SKILLS[name])
    subjects = (name.replace(" ", "-"), "ability-checks", f"{ABILITIES[key]}-ability-checks")
    typed = build.training_set_by_hand(Setting.SKILL_TRAINING, skill)
    total = build.abilities[key] + (build.training(*subjects) if typed is None else typed) + build.bonus(*subjects)
    return build.by_hand.total(total, skill, Setting.SKILL, Setting.SKILL_BONUS, Setting.SKILL_MAGIC)


def _features(build: Build) -> list[str]:
    record = build.record
    options = [each for chosen in (record.get("options") or {}).values() for each in chosen or []]
    features = [each for taken in build.classes for each in features_of(taken)]
    return [each["definition"]["name"] for each in [*features, *options, *(record.get("feats") or [])]]
