"""D&D 4e Character Builder files (.dnd4e). Their numbers are final."""

import re
from xml.etree.ElementTree import Element

from campaign.characters.importers.building import Fields
from campaign.characters.importers.dnd4e import builder_weapons, phrases
from campaign.characters.importers.gear import COINS, starting_treasure
from campaign.characters.importers.reading import ImportResult, Unreadable
from campaign.characters.importers.values import ABILITIES, ability_in, listed, modifier, number, tidy
from rules.systems.dnd4e.vocabulary import DAMAGE_TYPES

_DEFENSES = {"ac": "AC", "fortitude": "Fortitude Defense", "reflex": "Reflex Defense", "will": "Will Defense"}
_ENHANCED = {"ac": _DEFENSES["ac"], "saves": _DEFENSES["will"]}
_IN_A_FIGHT = {*_DEFENSES.values(), "Saving Throws", "Death Saving Throws", "Initiative", "Speed"}
_OWN_FIELDS = {"Power Usage", "Action Type", "Keywords", "Attack Type", "Target", "Trigger", "Hit", "Miss", "Effect"}
_BOOKKEEPING = {"Flavor", "Display", "Class", "Level", "Power Type", "InternalOnly"}
_TWICE = re.compile(r"(?i)twice per encounter|^(healing|inspiring|majestic) word|^(rune of mending|healing spirit)")


def read(root: Element, reading: ImportResult) -> None:
    with reading.entry("The character"):
        sheet = root.find("CharacterSheet")
        if sheet is None:
            raise Unreadable("it has no character sheet. Open it in the Character Builder and save it again.")
        reading.add(_character(sheet, reading) | _treasure(sheet), is_character=True)


def _treasure(sheet: Element) -> Fields:
    """A magic weapon or armor is listed as the plain item and then its enchantment."""
    money = ";".join(tidy(sheet.findtext(f"Details/{where}Money")) for where in ("Carried", "Stored")).replace(",", "")
    coins = {coin: sum(map(int, re.findall(rf"(\d{{1,9}}) ?{coin}", money))) for coin in COINS}
    gear = []
    for loot in sheet.iterfind("LootTally/loot"):
        *plain, name = [tidy(each.get("name")) for each in loot.iterfind("RulesElement")] or [""]
        # A ritual may have a consumable's name, as Brew Potion does.
        is_ritual = loot.find("RulesElement[@type='Ritual']") is not None
        name = f"Ritual: {name}" if is_ritual else name
        gear.append((f"{name} ({plain[0]})" if plain else name, loot.get("count")))
    return starting_treasure(coins, gear)


def _character(sheet: Element, reading: ImportResult) -> Fields:
    stats = {
        tidy(named.get("name")): number(stat.get("value")) or 0
        for stat in sheet.iterfind("StatBlock/Stat")
        for named in (stat, *stat.iterfind("alias"))
    }
    chosen: dict[str, list[str]] = {}
    for element in sheet.iterfind("RulesElementTally/RulesElement"):
        chosen.setdefault(element.get("type", ""), []).append(tidy(element.get("name")))
    hybrid = [name.removeprefix("Hybrid ") for name in chosen.get("Hybrid Class", [])]
    level = number(sheet.findtext("Details/Level")) or 1
    criticals = builder_weapons.critical_lines(sheet)
    powers = [_power(power, level, chosen, criticals, reading) for power in sheet.iterfind("PowerStats/Power")]
    item_powers, item_notes = _items(sheet)
    resisted = {kind: stats.get(f"resist:{kind}") for kind in (*DAMAGE_TYPES, "all")}
    if any(feature == "Spellbook" for feature in chosen.get("Class Feature", [])):
        reading.assume("Every spell in the spellbook has a button, prepared or not.")
    _name_what_is_not_applied(sheet, stats, reading)
    return {
        "name": tidy(sheet.findtext("Details/name")) or "Unnamed character",
        "level": level,
        "starting_xp": number(tidy(sheet.findtext("Details/Experience")).replace(",", "")),
        "class": "/".join(hybrid or chosen.get("Class", [])),
        "ancestry": "/".join(chosen.get("Race", [])),
        "role": "/".join(dict.fromkeys(chosen.get("Role", []))).lower(),
        "power_source": "/".join(dict.fromkeys(chosen.get("Power Source", []))).lower(),
        "size": chosen.get("Size", [""])[-1],
        "max_hp": stats["Hit Points"],
        "initiative": stats.get("Initiative"),
        "surges": stats.get("Healing Surges"),
        "surge_bonus": stats.get("Healing Surge Value"),
        "save_bonus": stats.get("Saving Throws"),
        "death_save_bonus": stats.get("Death Saving Throws"),
        "speeds": {"walk": 5 * stats.get("Speed", 6)},
        "defenses": {key: stats[name] for key, name in _DEFENSES.items() if name in stats},
        "included": {key: amount for key, name in _ENHANCED.items() if (amount := _enhancement(sheet, name))},
        "abilities": {key: modifier(stats.get(name.title(), 10)) for key, name in ABILITIES.items()},
        "skills": {name: stats[name] for name in chosen.get("Skill", []) if name in stats},
        "resistances": {kind: amount for kind, amount in resisted.items() if amount},
        "features": [name for kind in ("Paragon Path", "Class Feature", "Feat") for name in chosen.get(kind, [])],
        "powers": powers + item_powers,
        "traits": item_notes,
    }


def _enhancement(sheet: Element, defense: str) -> int:
    for stat in sheet.iterfind("StatBlock/Stat"):
        if defense in {tidy(named.get("name")) for named in (stat, *stat.iterfind("alias"))}:
            bonuses = stat.iterfind("statadd[@type='Enhancement']")
            return max((number(each.get("value")) or 0 for each in bonuses), default=0)
    return 0


def _name_what_is_not_applied(sheet: Element, stats: dict[str, int], reading: ImportResult) -> None:
    if (failures := stats.get("Death Saves Count", 3)) != 3:
        reading.assume(f"The file allows {failures} failed death saves. The tracker allows 3.")
    for name, amount in stats.items():
        if amount and name.startswith("resist:") and name.removeprefix("resist:") not in (*DAMAGE_TYPES, "all"):
            reading.assume(f"Resist {amount} to {name.removeprefix('resist:')} is not applied.")
        elif amount and name.endswith("crit-range"):
            reading.assume("An item scores critical hits below 20. Choose that result by hand.")
    for stat in sheet.iterfind("StatBlock/Stat"):
        names = {tidy(named.get("name")) for named in (stat, *stat.iterfind("alias"))} & _IN_A_FIGHT
        for part in stat.iterfind("statadd[@conditional]") if names else ():
            bonus = f"{value:+}" if (value := number(part.get("value"))) and not part.get("statlink") else "A bonus"
            reading.assume(f"{bonus} to {min(names)} is not applied: {tidy(part.get('conditional'))}.")


def _power(
    power: Element, level: int, chosen: dict[str, list[str]], criticals: dict[str, str], reading: ImportResult
) -> Fields:
    name = tidy(power.get("name"))
    # A leading space marks a sub-heading, such as a secondary attack's own “ Hit”.
    pairs = [(line.get("name", ""), tidy(line.text)) for line in power.iterfind("specific")]
    lines = dict(reversed(pairs))
    rest = [
        f"{label.strip()}: {text}"
        for label, text in pairs
        if text and label not in _OWN_FIELDS | _BOOKKEEPING and not label.startswith("_")
    ]
    fields = {
        "name": name,
        **phrases.usage(lines.get("Power Usage", "")),
        **_origin(lines.get("Display", ""), chosen),
        "cost": phrases.cost(lines.get("Action Type", "")),
        "keywords": listed(lines.get("Keywords"))
        + phrases.timing(lines.get("Action Type", ""))
        + (["basic"] if name.endswith(" Basic Attack") else []),
        "range": lines.get("Attack Type"),
        "attack_ability": ability_in(lines.get("Attack", "")),
        "half_on_miss": phrases.halves(lines.get("Miss", "")),
        **{part: lines.get(part.title()) for part in ("target", "trigger", "hit", "miss", "effect")},
    }
    if fields["usage"] == "encounter" and _TWICE.search(f"{name} {lines.get('Special', '')}"):
        fields["uses"] = 3 if level >= 16 else 2
    weapons = [each for each in power.iterfind("Weapon") if phrases.defense(tidy(each.findtext("Defense")))]
    if weapons:
        best = max(weapons, key=lambda weapon: number(weapon.findtext("AttackBonus")) or 0)
        fields |= builder_weapons.attack(
            best, lines.get("Attack Type") or _likely_reach(name, best), criticals, reading
        )
        if "Attack Type" not in lines and "Basic Attack" not in name:
            reading.assume("Some powers have numbers but no rules text. Their range is a guess from the ability used.")
        rest += map(builder_weapons.summary, weapons)
        if sometimes := builder_weapons.conditional_bonuses(best):
            rest += (f"Sometimes: {line}" for line in sometimes)
            reading.assume("A bonus that an attack has only sometimes is in its text, and not in its numbers.")
        if len(weapons) > 1:
            reading.assume(
                "Each attack uses the weapon or implement with the highest bonus. Its text lists the others."
            )
    return {**fields, "text": "\n".join(rest)}


def _origin(display: str, chosen: dict[str, list[str]]) -> Fields:
    """From “Wizard Attack 3”."""
    found = re.fullmatch(r"(.+?) (Attack|Utility|Feature|Racial Power)(?: (\d{1,2}))?", display)
    if not found or found[1] == "Basic":
        return {}
    origin = {"class": found[1], "category": found[2].lower(), "level": number(found[3])}
    if found[1] in chosen.get("Paragon Path", []):
        origin |= {"path": found[1], "class": "" if "Hybrid Class" in chosen else chosen.get("Class", [""])[0]}
    return origin


def _likely_reach(name: str, weapon: Element) -> str:
    by_mind = ability_in(tidy(weapon.findtext("AttackStat"))) in ("int", "wis", "cha")
    with_a_bow = re.search(r"(?i)bow\b", weapon.get("name", "")) and "Melee" not in name
    at_a_distance = by_mind and phrases.defense(tidy(weapon.findtext("Defense"))) != "ac"
    return "ranged" if at_a_distance or with_a_bow else name


def _items(sheet: Element) -> tuple[list[Fields], list[Fields]]:
    """Equipped items' powers, and as text those of what is only carried or gets used up."""
    powers, notes = [], []
    for loot in sheet.iterfind("LootTally/loot"):
        if (number(loot.get("count")) or 0) < 1:
            continue
        for item in loot.iterfind("RulesElement"):
            name, text = tidy(item.get("name")), tidy(item.findtext("specific[@name='Power']"))
            for part in filter(None, re.split(r"\n(?=(?:Attack |Utility )?Power [(*])", text)):
                heading = re.split(r"[\n.]", part)[0]
                if (number(loot.get("equip-count")) or 0) < 1 or "Consumable" in heading:
                    notes.append({"name": name, "text": part})
                else:
                    cost = phrases.cost(heading)
                    powers.append({"name": name, "item": True, "cost": cost, "text": part, **phrases.usage(heading)})
    return powers, notes
