"""5e stat blocks as text, in the layouts of 2014 and 2024."""

import re
from collections import deque
from dataclasses import replace

from campaign.characters.importers.building import Fields
from campaign.characters.importers.dnd5e import stat_block
from campaign.characters.importers.reading import ImportResult
from campaign.characters.importers.text.lines import (
    SIZES,
    TITLE,
    Line,
    ends_sentence,
    first,
    labelled,
    paragraph,
    proper_name,
)
from campaign.characters.importers.values import ABILITIES, DICE, dice, named_numbers, number, speeds

_LABELS = {
    "ac": "Armou?r Class|AC",
    "hp": "Hit Points|HP",
    "initiative": "Initiative",
    "speed": "Speed",
    "saves": "Saving Throws|Saves",
    "skills": "Skills",
    "vulnerable": "(?:Damage )?Vulnerabilit(?:ies|y)",
    "resistant": "(?:Damage )?Resistances?",
    "conditions": "Condition Immunit(?:ies|y)",
    "immune": "(?:Damage )?Immunit(?:ies|y)",
    "challenge": "Challenge(?: Rating)?|CR",
    "other": "Senses|Languages|Gear|Proficiency Bonus|Habitat|Treasure|(?:STR|Str|Strength)(?! ?[+-])|MOD|Mod|STAT",
}
_SECTIONS = {
    "traits": None,
    "special traits": None,
    "actions": "action",
    "bonus actions": "bonus",
    "reactions": "reaction",
    "legendary actions": "legendary",
    "mythic actions": "legendary",
    "villain actions": "none",
    "lair actions": "none",
    "regional effects": None,
}
_ARMOR = re.compile(rf"(?i)(?:{_LABELS['ac']}) ?:? ?\d")
_HIT_POINTS = re.compile(rf"(?i)\b(?:{_LABELS['hp']}) ?:? ?\d")
_ABOVE_ARMOR = re.compile(r"(?i)(?:initiative|hit points|hp) ?:? ?[+-]?\d")
# Sites put a book, a page or a label between the name and the size.
_BADGE = re.compile(
    r"Legacy|p\.? ?\d+|[A-Z]{2,3}(?:['’]\d\d)? p\.? ?\d+|X?(?:MM|PHB|DMG)(?:['’]\d\d)?|(?:Family|Source):.*"
)
_KIND = re.compile(rf"(?i)({SIZES})(?: or (?:{SIZES}))? ([^,(]+)")
_ANOTHER = re.compile(
    rf"(?:{SIZES}) [\w ()]{{3,40}}, [\w ]{{3,30}}$|(?:Armor Class|Hit Points) \d[^.]*$|(?i:description)$"
    r"|(?:Monster Tags|Environment|Habitat|Source):"
)
_OWN_LINE = re.compile(r"(?i)• |cantrips\b[^:]{0,20}:|at[ -]will ?:|\d ?/ ?day\b[^:]{0,8}:|\d\w\w[ -]level[^:]{0,20}:")
_NAME = re.compile(rf"({TITLE}(?: ?\([^()]{{1,80}}\))?) ?[.:!](?: |$)")
_LOOSE_NAME = re.compile(r"([A-Z][\w'’-]+(?: [\w'’-]+){0,2}(?: \([^()]{1,80}\))?)\. (?=[A-Z])")
_NOT_A_NAME = re.compile(
    r"(?i)(?:(?:hit|miss|hit or miss|trigger|response|(?:\w+ )?failure[\w ]*|success|\w+ saving throw|"
    r"(?:melee|ranged)[\w ]* attack(?: roll)?|legendary action uses) ?:|(?:it|if|on|otherwise|they|this) )"
)
_ROLLS = re.compile(r"(?i)(?:melee|ranged)[\w ]{0,30} attack|\w+ saving throw:")
_USES = re.compile(r"(?i)\((?:recharge|costs \d|\d/day)")
# A longer line was not broken by a page's layout, so it is a whole paragraph, with or without its full stop.
_WIDEST_COLUMN = 150
_SCORES = re.compile(rf"(?i)\b({'|'.join([*ABILITIES.values(), *ABILITIES])}|save)\b|([+-] ?\d{{1,2}}|\b\d{{1,2}})\b")


def starts(lines: list[Line]) -> list[int]:
    """Each block's name stands above its size, which stands above its numbers."""
    found = []
    for place, line in enumerate(lines):
        if not _ARMOR.match(line.text) or re.search(r"\bFort(?:itude)?:? [+\d]", line.text):
            continue
        top = _start_of_numbers(lines, place)
        sizes = [at for at in range(max(0, top - 3), top) if _KIND.match(lines[at].text)]
        # A web or a wall has “AC 10; HP 5” on one line too, but no size above that.
        shares_line = sizes and sizes[-1] == top - 1 and _HIT_POINTS.search(line.text)
        if shares_line or any(_HIT_POINTS.match(each.text) for each in lines[top : place + 6]):
            name = max(0, (sizes[-1] if sizes else top) - 1)
            while name and _BADGE.fullmatch(lines[name].text) and name > top - 8:
                name -= 1
            found.append(name)
    return found


def _start_of_numbers(lines: list[Line], armor: int) -> int:
    """Some sites print initiative or hit points above the armor class."""
    top = armor
    while top > max(0, armor - 3) and _ABOVE_ARMOR.match(lines[top - 1].text):
        top -= 1
    return top


def read(lines: list[Line], reading: ImportResult) -> None:
    start = _start_of_numbers(lines, first(_ARMOR, lines)[0])
    kind = next(filter(None, (_KIND.match(line.text) for line in reversed(lines[:start]))), None)
    has_name = start > (1 if kind else 0)
    end = _end_of_numbers(lines, start)
    top = "\n".join(line.text for line in lines[start:end])
    values = labelled(top, _LABELS)
    scores, saves = _scores(top)
    saves |= {name[:3]: total for name, total in named_numbers(values.get("saves")).items()}
    xp = re.search(r"(?i)(\d[\d,]*) ?XP|XP (\d[\d,]*)", values.get("challenge", ""))
    hp_dice = re.search(DICE, values.setdefault("hp", ""))
    sheet = {
        "name": proper_name(lines[0].text) if has_name else "",
        "xp": xp and number((xp[1] or xp[2]).replace(",", "")),
        **stat_block.challenge(values.get("challenge")),
        "max_hp": number(values["hp"].replace(",", "")),
        "hp_dice": hp_dice and dice(hp_dice[0]),
        "size": kind and kind[1].title(),
        "creature_type": kind and kind[2].strip().lower(),
        "defenses": stat_block.armor_class(values["ac"]),
        "speeds": speeds(values.get("speed"), reading.assume),
        "skills": named_numbers(values.get("skills")),
        **stat_block.abilities_and_saves(scores, saves),
        **stat_block.susceptibilities(*map(values.get, ("resistant", "vulnerable", "immune", "conditions"))),
    }
    if (initiative := number(values.get("initiative"))) is not None:
        sheet["initiative"] = initiative
    if missing := [name for key, name in ABILITIES.items() if key not in scores]:
        reading.assume(f"{sheet['name']}: no score was found for {', '.join(missing)}, so each is 10.")
    reading.not_applied(sheet["name"], [f"AC {values['ac']}"] if len(re.findall(r"\d+", values["ac"])) > 1 else [])
    entries, introduction = _entries(lines[end:], sheet["name"], reading)
    reading.add(stat_block.with_abilities(sheet, entries, reading, introduction))


def _section(line: Line) -> str | None:
    return title if (title := line.text.lower().strip(":")) in _SECTIONS else None


def _end_of_numbers(lines: list[Line], start: int) -> int:
    rated = False
    for place, line in enumerate(lines[start:], start=start):
        label = re.match(rf"(?i)(?:{'|'.join(_LABELS.values())}|{'|'.join(ABILITIES)})\b", line.text)
        named = _NAME.match(line.text) and not (label and re.match(r" ?:", line.text[label.end() :]))
        if _section(line) or (named and (rated or not label)) or (rated and not label and len(line.text) > 25):
            return place
        rated |= bool(re.match(rf"(?i)(?:{_LABELS['challenge']})\b", line.text))
    return len(lines)


def _scores(top: str) -> tuple[dict[str, int], Fields]:
    """Scores, and the saves of the 2024 layout. In a row, a column or a table, the names are in the scores' order."""
    table = re.search(r"(?is)\bstr(?:ength)?\b(?! ?[+-]).*?(?=\n(?:saving|skills|senses|lang|challenge|cr\b)|\Z)", top)
    waiting: deque[str] = deque()
    scores: dict[str, int] = {}
    after: dict[str, list[int]] = {}
    for name, digits in _SCORES.findall(table[0] if table else ""):
        if name.lower() == "save":
            waiting += [] if len(scores) < len(ABILITIES) else scores
        elif name:
            waiting.append(name[:3].lower())
        elif waiting and waiting[0] in scores:
            after[waiting.popleft()] = [0, number(digits) or 0]
        elif waiting and digits.isdecimal():
            key = waiting.popleft()
            scores[key], after[key] = int(digits), []
        elif scores:
            after[next(reversed(scores))].append(number(digits) or 0)
    return scores, {key: numbers[1] for key, numbers in after.items() if len(numbers) == 2}


def _entries(lines: list[Line], owner: str, reading: ImportResult) -> tuple[list[stat_block.Entry], str]:
    """The entries, and what introduces the legendary actions."""
    found: list[tuple[str, str, list[Line]]] = [("", "traits", [])]
    marked = any(line.bold and _NAME.match(line.text) for line in lines)
    for place, line in enumerate(lines):
        above, section, held = found[-1]
        if title := _section(line):
            found.append(("", title, []))
        elif line.after_box or line.is_heading or _ANOTHER.match(line.text):
            reading.skip(f"{owner}: what follows the stat block, from “{line.text[:40]}”.")
            break
        elif name := _name(line, lines[place + 1 : place + 2], held, marked=marked):
            if _is_an_option(name, above, held):
                held.append(replace(line, is_item=True))
                continue
            rest = line.text[len(name) :].lstrip(" .:!") if line.text.startswith(name) else ""
            found.append((name, section, [Line(rest)]))
        else:
            held.append(line)
    entries, introduction = [], ""
    for name, section, held in found:
        text = paragraph(held, _OWN_LINE)
        if name:
            entries.append(stat_block.entry(name, text, _SECTIONS[section]))
        elif section == "legendary actions":
            introduction = text
        elif text:
            entries.append(stat_block.entry(section.title(), text, None))
    return entries, introduction


def _is_an_option(name: str, above: str, held: list[Line]) -> bool:
    """Fire Breath belongs to the Breath Weapons above it, whose recharge it shares."""
    introduction = " ".join(line.text for line in held[:8])
    return name.split()[-1] in above and bool(re.search("one of the following|detailed below", introduction))


def _name(line: Line, following: list[Line], held: list[Line], *, marked: bool) -> str | None:
    """Plain text marks no names. One is a few capitalised words and a full stop, where a sentence may begin."""
    if _NOT_A_NAME.match(line.text) or _OWN_LINE.match(line.text):
        return None
    name = _NAME.match(line.text)
    if marked and line.bold:
        return name[1] if name else line.bold.strip(" .:")
    if marked and not (name and _ROLLS.match(line.text, name.end())):
        return None
    finished = not held or ends_sentence(held[-1].text) or len(held[-1].text) > _WIDEST_COLUMN
    if not name and finished and len(line.text.split()) > 3:
        name = _LOOSE_NAME.match(line.text)
    if not name or not (line.text[name.end() :] or (following and finished)):
        return None
    listing = any(_OWN_LINE.match(each.text) for each in held[-3:]) and not held[-1].text.endswith(",")
    is_plainly_one = _USES.search(name[1]) or _ROLLS.match(line.text, name.end())
    return name[1] if finished or listing or line.after_gap or is_plainly_one else None
