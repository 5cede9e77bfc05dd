"""Powers in a spreadsheet: a row each in a library, or a group of columns each beside a creature."""

import re

from campaign.characters.importers.building import Fields
from campaign.characters.importers.damage import damage_list
from campaign.characters.importers.dnd4e import phrases
from campaign.characters.importers.dnd5e.actions import powers_in
from campaign.characters.importers.reading import ImportResult
from campaign.characters.importers.values import DICE, ability_in, keyword, listed, number, without_markup

_LABELLED = ("requirement", "special", "secondary attack", "higher levels", "sustain action", "sustain")
_PROSE = ("target", "trigger", "hit", "miss", "effect")
_DISTANCE = re.compile(r"(?i)((?:\d|weapon|touch|burst|blast|wall)[^,]{0,40}), ")
_WORDED_ATTACK = re.compile(r"([+-]\d{1,2}) vs\.? (AC|Fort\w*|Ref\w*|Will)[;:,.] ")


def _common(cells: dict[str, str]) -> Fields:
    text = {field: without_markup(cell) for field, cell in cells.items()}
    if text.get("range", "").replace(" ", "").isalpha() and (distance := _DISTANCE.match(text.get("target", ""))):
        text |= {"range": f"{text['range']} {distance[1]}", "target": text["target"][distance.end() :]}
    return {
        "name": text.get("name"),
        **phrases.usage(text.get("usage", "")),
        **{part: text.get(part) for part in _PROSE},
        "cost": phrases.cost(text.get("cost", "")),
        "keywords": listed(text.get("keywords")) + phrases.timing(text.get("cost", "")),
        "range": f"{text.get('kind', '').removeprefix('Basic')} {text.get('range', '')}".strip(),
        "half_on_miss": phrases.halves(text.get("miss", "")),
        "text": "\n".join(f"{field.capitalize()}: {text[field]}" for field in _LABELLED if field in text),
    }


def library_power(cells: dict[str, str]) -> Fields:
    """Its attack bonus and damage depend on who uses it, so they stay as printed."""
    power = _common(cells)
    line = " vs. ".join(without_markup(cells[part]) for part in ("attack", "versus") if part in cells)
    is_path = "path" in cells.get("source", "").lower()
    power |= {
        "level": number(cells.get("level")),
        "class": cells.get("class"),
        "path": cells.get("path") or (cells.get("class") if is_path else None),
        "category": keyword(cells.get("category", "attack" if line else "")),
        "attack_ability": ability_in(cells.get("attack", "")),
        "text": "\n".join(filter(None, [line and f"Attack: {line}", power["text"]])),
    }
    if versus := phrases.defense(line):
        power["attack"] = {"versus": versus, "kind": phrases.attack_kind(power["range"])}
    return power


def _main_attack(record: dict[str, str]) -> dict[str, str]:
    """An Attack column holds a bonus, a name, or all of “Bite +5 (1d6+3 piercing)”."""
    cell = record.get("attack", "")
    if re.search("to hit|DC", cell) and ":" in cell:
        name, _, prose = cell.partition(". ")
        return {"name": name, "hit": prose} if ":" not in name else {"hit": cell}
    rolled = re.search(rf"(?:(?<![\d+-])\d+ \()?{DICE}", cell)
    opening = cell[: rolled.start()] if rolled else cell
    bonus = re.search(r"[+-] ?\d+|^\d+$", opening)
    cells = {
        "name": (opening[: bonus.start()] if bonus else opening).strip(" :,("),
        "attack": record.get("attack_bonus") or (opening[bonus.start() :] if bonus else ""),
        "hit": record.get("damage") or (cell[rolled.start() :] if rolled else ""),
    }
    if cells["hit"].count(")") > cells["hit"].count("("):
        cells["hit"] = cells["hit"].removesuffix(")")
    return {part: text for part, text in cells.items() if text}


def monster_powers(record: dict[str, str], game: str, reading: ImportResult) -> tuple[list[Fields], list[Fields]]:
    """Powers and traits."""
    groups: dict[str, dict[str, str]] = {}
    if record.keys() & {"attack", "attack_bonus", "damage"}:
        groups[""] = _main_attack(record)
    numbered = [(*field.split(" ", 2)[1:], cell) for field, cell in record.items() if field.startswith("power ")]
    for position, part, cell in sorted(numbered, key=lambda each: int(each[0])):
        groups.setdefault(position, {})[part] = cell
    powers, traits = [], []
    for position, cells in groups.items():
        power = _common({"name": f"Attack {position}".strip(), **cells})
        if game == "dnd5e" and re.search("to hit|DC", prose := power["hit"] or power["effect"] or ""):
            powers += powers_in(power["name"], prose, None)
        elif cells.keys() & {"attack", "cost", "usage", "hit"}:
            powers.append(armed := _armed(power, cells, game))
            if not armed.get("damage") and re.match(rf"\W*(?:{DICE}|\d)", armed["hit"] or ""):
                reading.skip(f"{record['name']}: the damage “{armed['hit'][:60]}” is kept as text, and is not rolled.")
        else:
            traits.append({"name": power["name"], "text": power["effect"]})
    return powers, traits


def _armed(power: Fields, cells: dict[str, str], game: str) -> Fields:
    if game != "dnd4e":
        power["cost"] = None
    elif "attack" not in cells and len(worded := list(_WORDED_ATTACK.finditer(power["effect"] or ""))) == 1:
        # As in “It charges: +13 vs AC; 3d6+5 damage.”
        cells = cells | {"attack": worded[0][1], "versus": worded[0][2]}
        power["damage"] = phrases.damage(power["effect"][worded[0].end() :])
    if (bonus := number(cells.get("attack"))) is not None:
        versus = phrases.defense(f"{cells.get('versus', '')} {cells['attack']}") or "ac"
        power["attack"] = {"bonus": bonus, "versus": versus, "kind": phrases.attack_kind(power["range"])}
        if not power["hit"] and "damage" not in power:
            power["hit"], power["effect"] = power["effect"], None
        power["half_on_miss"] |= "miss: half damage" in (power["hit"] or "").lower()
    if hit := power["hit"]:
        power["damage"] = (phrases.damage(hit) if game == "dnd4e" else []) or damage_list(hit)[0]
    if power.get("damage") and game != "dnd4e":
        power.setdefault("attack", {"kind": phrases.attack_kind(power["range"])})
    if cells.get("kind", "").lower().startswith("basic"):
        power["keywords"].append("basic")
    return power
