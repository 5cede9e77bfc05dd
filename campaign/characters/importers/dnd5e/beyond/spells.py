"""Spells and slots. The file's own count of slots is always 0."""

import re

from campaign.characters.importers.building import Fields
from campaign.characters.importers.dnd5e.beyond.build import ABILITY_BY_ID, Build
from campaign.characters.importers.dnd5e.beyond.by_hand import Setting
from campaign.characters.importers.dnd5e.beyond.powers import COSTS, limits
from campaign.characters.importers.dnd5e.slots import Caster, caster_level, of_caster_level, pact
from campaign.characters.importers.reading import ImportResult
from campaign.characters.importers.values import dice, without_markup

_LEVELS_PER_CASTER_LEVEL = {"paladin": 2, "ranger": 2, "artificer": 2, "fighter": 3, "rogue": 3}
_PREPARING = ("cleric", "druid", "paladin", "wizard", "artificer")
_COMPONENTS = {1: "V", 2: "S", 3: "M"}


def _name(taken: Fields) -> str:
    return taken["definition"]["name"].lower()


def _definitions(taken: Fields) -> list[Fields]:
    return [taken["definition"], taken.get("subclassDefinition") or {}]


def _casting_stat(taken: Fields) -> int | None:
    return next(filter(None, (each.get("spellCastingAbilityId") for each in _definitions(taken))), None)


def slots(build: Build) -> Fields:
    casters = [taken for taken in build.classes if any(each.get("canCastSpells") for each in _definitions(taken))]
    warlock = sum(taken["level"] for taken in casters if _name(taken) == "warlock")
    level = caster_level([_caster(taken) for taken in casters if _name(taken) != "warlock"])
    return {"spell_slots": of_caster_level(level), "pact_slots": pact(warlock)}


def numbers(build: Build) -> Fields:
    """The spell attack, DC and modifier of the casting class with the most levels."""
    casters = [taken for taken in build.classes if _casting_stat(taken)]
    if not casters:
        return {}
    taken = max(casters, key=lambda each: each["level"])
    ability = build.ability(_casting_stat(taken))
    attack, dc = _attack_and_dc(build, ability, taken)
    return {"spell_attack": attack, "spell_dc": dc, "spell_modifier": ability}


def _attack_and_dc(build: Build, ability: int, taken: Fields | None) -> tuple[int, int]:
    """Some items help only one class's spells."""
    prefixes = ("", f"{_name(taken)}-") if taken else ("",)
    attack, dc = (build.bonus(*(each + what for each in prefixes)) for what in ("spell-attacks", "spell-save-dc"))
    return build.proficiency + ability + attack, 8 + build.proficiency + ability + dc


def _caster(taken: Fields) -> Caster:
    level, divisor = taken["level"], _LEVELS_PER_CASTER_LEVEL.get(_name(taken), 1)
    table = (taken["definition"].get("spellRules") or {}).get("levelSpellSlots") or []
    casts_from_the_start = _name(taken) == "artificer" or (divisor == 2 and len(table) > 1 and any(table[1]))
    return Caster(level, divisor, casts_from_the_start)


def spells(build: Build, reading: ImportResult) -> list[Fields]:
    classes = {taken.get("id"): taken for taken in build.classes}
    usual = next(filter(_casting_stat, build.classes), None)
    castable: list[tuple[Fields, Fields | None]] = []
    for book in build.record.get("classSpells") or []:
        taken = classes.get(book.get("characterClassId"), build.classes[0])
        known = book.get("spells") or []
        chooses = _name(taken) in _PREPARING and any(spell.get("prepared") for spell in known)
        for spell in known:
            if not chooses or spell.get("prepared") or spell.get("alwaysPrepared") or not spell["definition"]["level"]:
                castable.append((spell, taken))
    granted = (spell for source in (build.record.get("spells") or {}).values() for spell in source or [])
    castable += [(spell, usual) for spell in granted if spell.get("definition")]
    found = reading.each("A spell", castable, lambda each: _spell(build, *each))
    return list({(spell["name"], spell.get("usage")): spell for spell in found}.values())


def _spell(build: Build, spell: Fields, taken: Fields | None) -> Fields:
    definition = spell["definition"]
    ability = build.ability(spell.get("spellCastingAbilityId") or (_casting_stat(taken) if taken else None))
    bonus, dc = _attack_and_dc(build, ability, taken)
    text = re.sub(r"\[/?\w+\]", "", without_markup(definition.get("description")))
    limited = limits(build, spell.get("limitedUse"))
    power = {
        "name": definition["name"],
        "cost": COSTS.get((definition.get("activation") or {}).get("activationType") or 0, "none"),
        "level": definition["level"],
        "slot": 0 if limited or spell.get("usesSpellSlot") is False else definition["level"],
        "components": "".join(_COMPONENTS.get(each, "") for each in definition.get("components") or []),
        "keywords": ["spell", *(["concentration"] if definition.get("concentration") else [])],
        "duration": _duration(definition.get("duration") or {}),
        "text": text,
        **limited,
    }
    if definition.get("attackType") and definition.get("requiresAttackRoll") is not False:
        bonus = build.by_hand.total(bonus, spell.get("id"), Setting.TO_HIT, Setting.TO_HIT_BONUS)
        power["attack"] = {"bonus": bonus, "kind": "melee" if definition["attackType"] == 1 else "ranged"}
    elif definition.get("saveDcAbilityId"):
        power["save"] = {
            "ability": ABILITY_BY_ID[definition["saveDcAbilityId"]],
            "dc": build.by_hand.total(dc, spell.get("id"), Setting.DC, Setting.DC_BONUS),
            "on_success": "half" if "half as much" in text else "none",
        }
    if "attack" in power or "save" in power:
        power["damage"] = _damage(build, definition, ability, spell.get("castAtLevel"))
    return power | {"healing": _healing(definition, ability)}


def _duration(printed: Fields) -> str:
    count, unit = printed.get("durationInterval"), printed.get("durationUnit")
    if count and unit:
        return f"{count} {unit.lower()}{'' if count == 1 else 's'}"
    return "Instantaneous" if printed.get("durationType") == "Instantaneous" else ""


def _healing(definition: Fields, ability: int) -> str | None:
    modifiers = definition.get("modifiers") or []
    cure: Fields = next((each for each in modifiers if each.get("subType") == "hit-points"), {})
    rolled = (cure.get("die") or {}).get("diceString")
    return dice(f"{rolled}{ability if cure.get('usePrimaryStat') else 0:+}") if rolled else None


def _damage(build: Build, definition: Fields, ability: int, cast_at: int | None) -> list[Fields]:
    """The first damage listed. Any others are alternatives, or come later."""
    harm = next((each for each in definition.get("modifiers") or [] if each["type"] == "damage"), None)
    if not harm or not (die := harm.get("die")):
        return []
    if definition.get("scaleType") == "characterlevel":
        for step in (harm.get("atHigherLevels") or {}).get("higherLevelDefinitions") or []:
            if step.get("dice") and (step.get("level") or 0) <= build.level:
                die = step["dice"]
    elif cast_at:
        points = (harm.get("atHigherLevels") or {}).get("points") or []
        die = next((point["die"] for point in points if point.get("level") == cast_at and point.get("die")), die)
    extras = build.modifiers(definition["name"].lower().replace(" ", "-"), "bonus-damage")
    flat = (ability if harm.get("usePrimaryStat") else 0) + sum(map(build.amount, extras))
    roll = dice(f"{die.get('diceString')}{flat:+}")
    return [{"dice": roll, "damage_types": [harm["subType"]]}] if roll else []
