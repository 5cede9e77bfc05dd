from collections import Counter
from dataclasses import replace

from campaign.characters.importers.building import Fields, build_power
from campaign.characters.importers.dnd5e import slots, stat_block
from campaign.characters.importers.dnd5e.foundry import powers
from campaign.characters.importers.dnd5e.foundry.actor import Actor, advancements, identifier
from campaign.characters.importers.dnd5e.foundry.effects import in_use
from campaign.characters.importers.gear import starting_treasure
from campaign.characters.importers.named_spells import filled_in, lookup_in, plain_name
from campaign.characters.importers.reading import ImportResult, Unreadable
from campaign.characters.importers.records import at, whole
from campaign.characters.importers.values import ABILITIES, FOUNDRY_SIZES, dice, listed, number, speeds
from rules.mechanics.known_files import shelf

_SKILL_KEYS = "ath acr slt ste arc his inv nat rel ani ins med prc sur dec itm prf per"
_SKILLS = dict(zip(_SKILL_KEYS.split(), stat_block.SKILLS, strict=True))
_UNARMORED = {"mage": (13, "dex"), "draconic": (13, "dex"), "unarmoredMonk": (10, "dex", "wis")}
_UNARMORED |= {"unarmoredBarb": (10, "dex", "con"), "unarmoredBard": (10, "dex", "cha")}
_BYPASSES = {"sil": "silvered", "ada": "adamantine"}
_LEVELS_PER_CASTER_LEVEL = {"full": 1, "half": 2, "artificer": 2, "third": 3}
_EXTRA_ATTACKS = {"Extra Attack": 2, "Two Extra Attacks": 3, "Three Extra Attacks": 4}
_GEAR = ("weapon", "equipment", "consumable", "tool", "loot", "container", "backpack")


def recognises(record: Fields) -> bool:
    return "items" in record and at(record, "system.abilities.str.value") is not None


def read(record: Fields, reading: ImportResult) -> None:
    if record.get("type") not in ("character", "npc"):
        raise Unreadable("only characters and NPCs can be read.")
    actor = Actor(record)
    training = {key: actor.number(f"abilities.{key}.proficient") * actor.proficiency for key in ABILITIES}
    saves = {key: actor.number(f"abilities.{key}.bonuses.save", "bonuses.abilities.save") for key in ABILITIES}
    far = {mode: actor.number(f"attributes.movement.{mode}") for mode in ("walk", "burrow", "climb", "fly", "swim")}
    unit = actor.get("attributes.movement.units") or "ft"
    sheet = {
        "name": record["name"],
        "max_hp": _hit_points(actor),
        "size": FOUNDRY_SIZES.get(actor.get("traits.size")),
        "initiative": _initiative(actor),
        "defenses": {"ac": _armor_class(actor)},
        "speeds": speeds(";".join(f"{mode} {each} {unit}" for mode, each in far.items() if each), reading.assume),
        "abilities": actor.abilities,
        "saves": {key: actor.abilities[key] + training[key] + saves[key] for key in ABILITIES},
        "proficient_saves": [key for key in ABILITIES if training[key]],
        "skills": {
            name: _skill(actor, key) for key, name in _SKILLS.items() if actor.is_character or _is_trained(actor, key)
        },
        **stat_block.susceptibilities(*(_damage_phrases(actor, part) for part in ("dr", "dv", "di", "ci"))),
    }
    if actor.of_type("spell"):
        sheet |= {f"spell_{name}": value for name, value in actor.spell.items()}
    (_add_character if actor.is_character else _add_creature)(actor, sheet, reading)
    reading.not_applied(record["name"], [name for name in actor.unapplied() if not shelf("dnd5e").named(name)])


def _add_creature(actor: Actor, sheet: Fields, reading: ImportResult) -> None:
    sheet |= stat_block.challenge(actor.level)
    sheet |= {"creature_type": actor.get("details.type.value"), "hp_dice": dice(actor.get("attributes.hp.formula"))}
    sheet = powers.with_creature_powers(actor, sheet, reading)
    caster_level = actor.number("details.spellLevel") or actor.number("attributes.spell.level")
    sheet["spell_slots"] = sheet.get("spell_slots") or _slots_with_overrides(actor, caster_level)
    named = {plain_name(power["name"]) for power in sheet["powers"]}
    spells = _spells(actor, actor.of_type("spell"), reading)
    sheet["powers"] += [each for each in spells if plain_name(each["name"]) not in named]
    reading.add(sheet)
    found = reading.sheets[-1]
    reading.sheets[-1] = replace(found, sheet=filled_in(found.sheet, lookup_in(map(build_power, spells))))


def _add_character(actor: Actor, sheet: Fields, reading: ImportResult) -> None:
    levels = {each["name"]: whole(each, "system.levels") for each in actor.classes}
    hit_dice: Counter[str] = Counter()
    for each in actor.classes:
        hit_dice[f"d{_hit_die(each)}"] += levels[each["name"]]
    usable = reading.each("An item", actor.items, lambda item: list(powers.of_character(actor, item)))
    lent = [each for each in actor.of_type("spell") if at(each, "flags.dnd5e.cachedFor")]
    own = [each for each in actor.of_type("spell") if each not in lent and powers.is_castable(actor, each)]
    actor.unread += [f"{each['name']} cast from an item or a feature" for each in lent]
    features = [each["name"] for each in actor.of_type("feat", "subclass")]
    masteries = [f"Weapon Mastery: {each.title()}" for each in actor.get("traits.weaponProf.mastery.value", [])]
    attacks = [count for name, count in _EXTRA_ATTACKS.items() if name in features]
    attacks += [count for level, count in ((11, 3), (20, 4)) if levels.get("Fighter", 0) >= level]
    sheet |= {
        "level": actor.level,
        "starting_xp": number(actor.get("details.xp.value")),
        "class": "/".join(levels),
        "class_levels": levels if len(levels) > 1 else None,
        "ancestry": next((each["name"] for each in actor.of_type("race")), None),
        "hit_dice": dict(hit_dice),
        "attacks": max(attacks, default=1),
        "features": [
            *features,
            *(name.partition(": ")[2] for name in features if name.startswith("Fighting")),
            *masteries,
        ],
        "powers": [*{each["name"]: each for cards in usable for each in cards}.values(), *_spells(actor, own, reading)],
        **_class_slots(actor),
    }
    gear = [item for item in actor.of_type(*_GEAR) if at(item, "system.type.value") != "natural"]
    reading.assume("Foundry’s files hold no totals, so they were worked out.")
    carried = [(item["name"], at(item, "system.quantity", 1)) for item in gear]
    reading.add(sheet | starting_treasure(actor.get("currency"), carried), is_character=True)


def _spells(actor: Actor, items: list[Fields], reading: ImportResult) -> list[Fields]:
    found = reading.each("A spell", items, lambda item: powers.spell_cards(actor, item))
    return list({(card["name"], card.get("usage")): card for cards in found for card in cards}.values())


def _hit_die(taken: Fields) -> int:
    return number(at(taken, "system.hd.denomination") or at(taken, "system.hitDice")) or 8


def _hit_points(actor: Actor) -> int:
    per_level, overall = actor.number("attributes.hp.bonuses.level"), actor.number("attributes.hp.bonuses.overall")
    if stated := actor.number("attributes.hp.max"):
        return stated
    total = overall
    for taken in actor.classes:
        die, chosen = _hit_die(taken), next(iter(advancements(taken, "HitPoints")), {}).get("value", {})
        for level in range(1, min(20, whole(taken, "system.levels")) + 1):
            roll = chosen.get(str(level), "avg")
            total += max(1, {"max": die, "avg": die // 2 + 1}.get(roll, roll) + actor.abilities["con"]) + per_level
    return total


def _check(actor: Actor, ability: str, training: float) -> int:
    training = max(training, 0.5 if actor.flag("jackOfAllTrades") else 0)
    bonus = actor.number(f"abilities.{ability}.bonuses.check", "bonuses.abilities.check")
    return actor.abilities[ability] + int(training * actor.proficiency) + bonus


def _is_trained(actor: Actor, key: str) -> bool:
    return bool(actor.get(f"skills.{key}.value") or actor.get(f"skills.{key}.bonuses.check"))


def _skill(actor: Actor, key: str) -> int:
    ability = actor.get(f"skills.{key}.ability") or stat_block.SKILLS[_SKILLS[key]]
    training = 0.5 if actor.get(f"skills.{key}.value") == 0.5 else actor.number(f"skills.{key}.value")
    return _check(actor, ability, training) + actor.number(f"skills.{key}.bonuses.check", "bonuses.abilities.skill")


def _initiative(actor: Actor) -> int:
    revised = any(str(at(item, "system.source.rules")) == "2024" for item in actor.of_type("class", "feat"))
    ability = actor.get("attributes.init.ability") or "dex"
    total = _check(actor, ability, 1 if actor.flag("initiativeAlert") and revised else 0)
    return total + actor.number("attributes.init.bonus") + (5 if actor.flag("initiativeAlert") and not revised else 0)


def _armor_class(actor: Actor) -> int:
    worn = {at(item, "system.type.value"): item["system"] for item in actor.of_type("equipment") if in_use(item)}

    def given_by(kind: str) -> int:
        return sum(
            actor.amount(at(worn[kind], path), f"{kind} armor") for path in ("armor.value", "armor.magicalBonus")
        )

    how, dexterity = actor.get("attributes.ac.calc", "default"), actor.abilities["dex"]
    if how == "flat":
        return actor.number("attributes.ac.flat")
    kind = next((kind for kind in ("heavy", "medium", "light") if kind in worn), None)
    most = at(worn[kind], "armor.dex", 2 if kind == "medium" else dexterity) if kind else dexterity
    armor, counted = given_by(kind) if kind else 10, 0 if kind == "heavy" else min(dexterity, most)
    actor.known |= {"attributes.ac.armor": armor, "attributes.ac.dex": counted, "attributes.ac.base": armor + counted}
    if how in _UNARMORED:
        base, *abilities = _UNARMORED[how]
        body = int(str(base)) + sum(actor.abilities[str(key)] for key in abilities)
    else:
        own = {"natural": "attributes.ac.flat", "custom": "attributes.ac.formula"}.get(how)
        body = (actor.number(own) if own else 0) or armor + counted
    shield = given_by("shield") if "shield" in worn else 0
    return max(body + shield + actor.number("attributes.ac.bonus"), actor.number("attributes.ac.min"))


def _damage_phrases(actor: Actor, part: str) -> list[str]:
    bypasses = actor.get(f"traits.{part}.bypasses", [])
    metals = " or ".join(_BYPASSES[each] for each in bypasses if each in _BYPASSES)
    limit = f" from {'nonmagical ' if 'mgc' in bypasses else ''}attacks" + (f" that aren't {metals}" if metals else "")
    kinds = actor.get(f"traits.{part}.value", [])
    physical = ("bludgeoning", "piercing", "slashing")
    custom = (
        str(actor.get(f"traits.{part}.custom", "")).split(";")
        if part != "ci"
        else listed(actor.get("traits.ci.custom"))
    )
    return [*(kind + (limit if bypasses and kind in physical else "") for kind in kinds), *filter(None, custom)]


def _slots_with_overrides(actor: Actor, caster_level: int) -> dict[str, int]:
    stated = {str(level): actor.number(f"spells.spell{level}.override") for level in range(1, 10)}
    return slots.of_caster_level(caster_level) | {level: count for level, count in stated.items() if count}


def _class_slots(actor: Actor) -> Fields:
    casters, warlock = [], 0
    for taken in actor.classes:
        subclasses = (
            each for each in actor.of_type("subclass") if at(each, "system.classIdentifier") == identifier(taken)
        )
        ways = {at(each, "system.spellcasting.progression") for each in (taken, *subclasses)}
        level = whole(taken, "system.levels")
        warlock += level if "pact" in ways else 0
        if way := next((each for each in _LEVELS_PER_CASTER_LEVEL if each in ways), None):
            early = way == "artificer" or (way == "half" and str(at(taken, "system.source.rules")) == "2024")
            casters.append(slots.Caster(level, _LEVELS_PER_CASTER_LEVEL[way], early))
    return {"spell_slots": _slots_with_overrides(actor, slots.caster_level(casters)), "pact_slots": slots.pact(warlock)}
