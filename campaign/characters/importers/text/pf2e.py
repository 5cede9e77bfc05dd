"""Pathfinder stat blocks as text."""

import re
from collections import Counter

from campaign.characters.importers.building import Fields
from campaign.characters.importers.pf2e.stat_block import creature_type, damage_kind, healing, susceptibility
from campaign.characters.importers.reading import ImportResult, Unreadable
from campaign.characters.importers.text import pf2e_abilities as abilities
from campaign.characters.importers.text.lines import SIZES, Line, ends_sentence, first, labelled, paragraph, proper_name
from campaign.characters.importers.values import named_numbers, number, speeds

_TITLE = re.compile(r"(?i)(?:^|(.{1,120}?) )(?:creature|npc) (-? ?\d{1,2})\W{0,3}$")
_PARTS = {
    "perception": r"Perception:? [+-]",
    "skills": r"Skills\b",
    "abilities": r"Str:? [+-]",
    "defenses": r"AC:? \d",
    "hp": r"HP:? \d",
    "speed": r"Speed:? (?:[a-z]+ )?\d",
    "languages": r"Languages?\b",
    "items": r"Items\b",
    "strike": r"(?:Melee|Ranged):? [^.;]{0,90}?[+-]\d",
    "spells": r"(?:\w+ ){1,3}(?:Spells|Cantrips)\b[^.]{0,40}?DC \d",
    "rituals": r"(?:\w+ )?Rituals\b",
}
_REPEATED = ("strike", "spells")
_DEFENSES = {"ac": "AC", "fortitude": "Fort(?:itude)?", "reflex": "Ref(?:lex)?", "will": "Will"}
_HEALTH = {"hp": "HP", "hardness": "Hardness", "immune": "Immunities", "weak": "Weakness(?:es)?"}
_HEALTH |= {"resistant": "Resistances?"}
_NOT_A_TYPE = re.compile(rf"(?i){SIZES}|common|uncommon|rare|unique|[lnc][gne]|n")
_SAVES = ("fortitude", "reflex", "will")


def starts(lines: list[Line]) -> list[int]:
    titles = ((place, _TITLE.match(line.text)) for place, line in enumerate(lines))
    return [
        place if title[1] else max(0, place - 1)
        for place, title in titles
        if title and any(re.match(f"(?i){_PARTS['perception']}", each.text) for each in lines[place : place + 30])
    ]


def read(lines: list[Line], reading: ImportResult) -> None:
    place, title = first(_TITLE, lines)
    name = proper_name((title[1] or (lines[0].text if place else "")).strip(" -|,"))
    found = _parts(lines[place + 1 :])
    part = dict(reversed(found))
    defenses, health = labelled(part.get("defenses", ""), _DEFENSES), labelled(part.get("hp", ""), _HEALTH)
    if missing := [each for each in _DEFENSES if number(defenses.get(each)) is None]:
        raise Unreadable(f"it has no {'AC' if missing[0] == 'ac' else f'{missing[0].title()} save'}.")
    tags = _tags(part["tags"])
    perception = number(part["perception"]) or 0
    sheet: Fields = {
        "name": name,
        "level": number(title[2]),
        "size": next((tag.title() for tag in tags if re.fullmatch(SIZES, tag.title())), None),
        "creature_type": creature_type(tag for tag in tags[:12] if not _NOT_A_TYPE.fullmatch(tag)),
        "max_hp": number(health.get("hp")),
        "initiative": perception,
        "speeds": speeds(part.get("speed", "").partition(";")[0], reading.assume),
        "defenses": {"ac": number(defenses["ac"])},
        "abilities": named_numbers(re.sub(r"(?<=\d) ", ", ", part.get("abilities", ""))),
        "saves": {save: number(defenses[save]) for save in _SAVES},
        "skills": {"perception": perception, **named_numbers(re.sub(r"^\w+:?|\([^()]*\)", "", part.get("skills", "")))},
        "immunities": [damage_kind(each) for each in abilities.listed(health.get("immune", "").lower())],
        "vulnerabilities": _amounts(health.get("weak", ""), name, reading),
        "resistances": _amounts(health.get("resistant", ""), name, reading),
        **healing(health.get("hp", "").lower()),
    }
    if hardness := number(health.get("hardness")):
        sheet["resistances"].setdefault("all", hardness)
        reading.assume(f"{name}: Hardness {hardness} counts as resistance to all damage.")
    if shield := re.search(r"(?i)shield \(Hardness (\d{1,2})", part.get("items", "")):
        sheet["shield_hardness"] = int(shield[1])
    remarks = {key.replace("ac", "AC"): text for key, text in defenses.items() if len(re.findall(r"\d+", text)) > 1}
    reading.not_applied(name, [f"{key} {text}" for key, text in remarks.items()])
    _add_powers(sheet, found, reading)
    sheet["traits"] += [{"name": "Defenses", "text": part["defenses"]}] if remarks else []
    reading.add(sheet)


def _tags(text: str) -> list[str]:
    """A web page's are copied with no spaces, as in “CEMediumBeast”."""
    printed = re.split(r"(?i)source|recall knowledge", text)[0]
    return re.findall(r"[\w-]+", re.sub(r"(?<=[A-Za-z])(?=[A-Z][a-z])", " ", printed).lower())


def _parts(lines: list[Line]) -> list[tuple[str, str]]:
    """Each paragraph with its kind: one of `_PARTS`, the tags that come first, or an ability."""
    found: list[tuple[str, list[Line]]] = [("tags", [])]
    for line in lines:
        kind, held = found[-1]
        if line.after_box or (line.is_heading and len(found) > 1) or _TITLE.match(line.text):
            break
        line = Line(abilities.with_plain_glyphs(line.text), line.bold, after_gap=line.after_gap)
        seen = {each for each, _ in found}.difference(_REPEATED)
        opens = next((key for key, form in _PARTS.items() if key not in seen and _opens(form, line.text)), None)
        last = held[-1].text if held else ""
        unfinished = re.search(r"(?:[,;-]|\b(?:plus|and|or))$", last) or last.count("(") > last.count(")")
        finished = not unfinished and (line.after_gap or kind != "ability" or ends_sentence(last))
        if not opens and kind != "tags" and abilities.name_of(line, after_an_end=finished):
            opens = "ability"
        if opens:
            found.append((opens, [line]))
        else:
            held.append(line)
    return [
        (kind, _ability_text(held) if kind == "ability" else paragraph(held, abilities.OWN_LINE).replace("\n", " "))
        for kind, held in found
    ]


def _opens(form: str, text: str) -> bool:
    return bool(text[:1].isupper() and re.match(f"(?i){form}", text))


def _ability_text(lines: list[Line]) -> str:
    """Puts the ability's name on a line of its own."""
    name = abilities.name_of(lines[0], after_an_end=True) or ""
    return f"{name}\n{paragraph([Line(lines[0].text.removeprefix(name).strip()), *lines[1:]], abilities.OWN_LINE)}"


def _amounts(text: str, owner: str, reading: ImportResult) -> dict[str, int]:
    """“cold 10, physical 10 (except silver)”."""
    amounts: dict[str, int] = {}
    for phrase in abilities.listed(text.lower()):
        if not (found := re.match(r"([a-z -]+) (\d{1,3})(?: \((.*)\))?", phrase)):
            reading.not_applied(owner, [phrase])
            continue
        but = re.search(r"except ([^;]*)", found[3] or "")
        exceptions = re.split(r",? (?:or|and) |, ", but[1]) if but else []
        doubled = re.findall(r"double.*(non-magical)", found[3] or "")
        amounts |= susceptibility(found[1], int(found[2]), exceptions, doubled)
        if (found[3] and not but and not doubled) or any(each.startswith("magic ") for each in exceptions):
            reading.not_applied(owner, [f"the note in “{phrase}”"])
    return amounts


def _add_powers(sheet: Fields, parts: list[tuple[str, str]], reading: ImportResult) -> None:
    sheet |= {"powers": [], "traits": [], "features": []}
    has_glyphs, on_its_turn = any(abilities.GLYPH.search(text) for _, text in parts), False
    slots: Counter[str] = Counter()
    for kind, text in parts:
        on_its_turn |= kind == "speed"
        if kind == "strike":
            sheet["powers"].append(abilities.strike(text))
        elif kind == "spells":
            caster = abilities.caster(text)
            if "attack" not in text.partition(";")[0].lower():
                reading.assume("Where a stat block prints no spell attack, it is 8 below the spell DC.")
            for name, value in caster.items():
                sheet.setdefault(f"spell_{name}", value)
            own = {} if all(sheet[f"spell_{name}"] == value for name, value in caster.items()) else caster
            sheet["powers"] += [spell | {"caster": own} for spell in abilities.spells(text, slots)]
            if focus := re.search(r"(?i)(\d) focus point", text):
                sheet["focus_points"] = int(focus[1])
            title = re.split(r",? ?(?:DC|\d|\()", text)[0]
            sheet["traits"].append({"name": title, "text": text.removeprefix(title).lstrip(", ")})
        elif kind == "ability":
            power = abilities.ability(*text.split("\n", 1))
            sheet["features"].append(power["name"])
            if on_its_turn and not has_glyphs and abilities.may_be_an_action(power):
                power["cost"] = "action"
                reading.assume(
                    f"{sheet['name']}: “{power['name']}” takes one action, since the text has lost its icons."
                )
            if power["cost"] != "none" or "save" in power or "usage" in power:
                sheet["powers"].append(power)
            else:
                sheet["traits"].append({"name": power["name"], "text": text.partition("\n")[2]})
    sheet["spell_slots"] = dict(slots)
