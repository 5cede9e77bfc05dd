"""4e stat blocks as text, in the layouts of 2008 and 2010, and in Orcus's words."""

import re

from campaign.characters.importers.building import Fields
from campaign.characters.importers.dnd4e import phrases
from campaign.characters.importers.reading import ImportResult, Unreadable
from campaign.characters.importers.text import dnd4e_powers
from campaign.characters.importers.text.lines import SIZES, Line, first, labelled, proper_name
from campaign.characters.importers.values import ABILITIES, listed, modifier, number, speeds

_ROLES = "artillery|brute|controller|lurker|skirmisher|soldier|archer|blocker|skulker|spoiler|striker|wrecker"
_TITLE = re.compile(
    rf"(?i)(?:^|(.{{1,120}}?) )[\[(]?level (\d{{1,2}}),?((?: (?:{'|'.join(phrases.RANKS)}|{_ROLES})\b){{1,3}})"
    r"(?: ?\(leader\))?[\])]?(?: ?\(?(?:XP ?[\d,]+|[\d,]+ ?XP)\)?)?$"
)
_DEFENSES = {"ac": "AC", "fortitude": "Fort(?:itude)?", "reflex": "Ref(?:lex)?", "will": "Will"}
_LABELS = _DEFENSES | {
    "hp": "HP|Hit Points",
    "initiative": "Init(?:iative)?",
    "perception": "Perception",
    "speed": "Speed",
    "immune": "Immune",
    "resist": "Resist",
    "vulnerable": "Vulnerable",
    "saves": "Saving Throws",
    "action_points": "Action Points?",
    "regeneration": "Regeneration",
    "skills": "Skills",
    "other": "XP|Bloodied|Staggered|Senses|Alignment|Languages|Equipment|Str|Con|Dex|Int|Wis|Cha",
}
_WORDS_FOLLOW = "immune|resist|vulnerable|skills|senses|alignment|languages|equipment"
_NUMBERS = re.compile(rf"(?i)(?:{'|'.join(_LABELS.values())}) ?:? ?[+-]? ?\d|(?:{_WORDS_FOLLOW})\b|speed:? [a-z]+ \d")
_KIND = re.compile(rf"(?i)({SIZES}) ([a-z ]+?)(?= ?[(\[,●•\n]| XP|$)")


def starts(lines: list[Line]) -> list[int]:
    titles = ((place, _TITLE.match(line.text)) for place, line in enumerate(lines))
    return [place if title[1] else _name_above(lines, place) for place, title in titles if title]


def _name_above(lines: list[Line], place: int) -> int:
    """The Compendium prints the size between the name and the level."""
    return max(0, place - (2 if place > 1 and _KIND.match(lines[place - 1].text) else 1))


def read(lines: list[Line], reading: ImportResult) -> None:
    place, title = first(_TITLE, lines)
    name, words = proper_name((title[1] or (lines[0].text if place else "")).strip(" -|,;:")), title[3].lower().split()
    top, rest = _numbers_and_rest([*lines[1:place], *lines[place + 1 :]])
    # Perception may stand among the skills, and must not cut them off.
    values = labelled(top, _LABELS) | labelled(top, {"skills": "Skills", "other": "Str|Alignment|Languages|Equipment"})
    if missing := [each for each in _DEFENSES if number(values.get(each)) is None]:
        raise Unreadable(f"it has no {'AC' if missing[0] == 'ac' else missing[0].title()}.")
    resistances, odd_resistances = phrases.susceptibilities(_parted(values.get("resist", "")))
    weaknesses, odd_weaknesses = phrases.susceptibilities(_parted(values.get("vulnerable", "")))
    kind, xp = _KIND.match(top), re.search(r"XP ?(\d[\d,]*)|(\d[\d,]*) ?XP", f"{lines[place].text}\n{top}")
    scores = re.findall(rf"(?i)\b({'|'.join(ABILITIES)}):? (\d{{1,2}})", top)
    powers, traits = dnd4e_powers.powers_and_traits(rest, name, reading)
    healed = next((each["text"] for each in traits if each["name"] == "Regeneration"), None)
    odd = {"Resist": [each for each in odd_resistances if each != "insubstantial"], "Vulnerable": odd_weaknesses}
    sheet = {
        "name": name,
        "level": int(title[2]),
        "role": " ".join(word for word in words if word not in phrases.RANKS),
        "rank": next((phrases.RANKS[word] for word in words if word in phrases.RANKS), None),
        "size": kind and kind[1].title(),
        "creature_type": kind and kind[2].lower(),
        "max_hp": number(values.get("hp", "").replace(",", "")),
        "xp": xp and number((xp[1] or xp[2]).replace(",", "")),
        "initiative": number(values.get("initiative")),
        "action_points": number(values.get("action_points")),
        "regeneration": number(values.get("regeneration") or healed),
        "save_bonus": number(values.get("saves")),
        "speeds": speeds(re.sub(r"\([^()]*\)", "", values.get("speed", "")), reading.assume, feet_each=5),
        "defenses": {each: number(values[each]) for each in _DEFENSES},
        "abilities": {key.lower(): modifier(score) for key, score in scores},
        "skills": _skills(values),
        "resistances": resistances,
        "vulnerabilities": weaknesses,
        "insubstantial": "insubstantial" in odd_resistances,
        "immunities": listed(values.get("immune")),
        "traits": traits + [{"name": label, "text": ", ".join(each)} for label, each in odd.items() if each],
        "powers": powers,
    }
    if sheet["initiative"] is None:
        reading.assume(f"{name}: no initiative was found, so it is +0.")
    if not sheet["role"] and sheet["rank"] != "minion":
        reading.assume(f"{name}: no role was found on the line with its level.")
    limited = [each for each in [*_DEFENSES, "saves", "regeneration"] if re.search(r"\d.*[a-z]", values.get(each, ""))]
    unread = [f"{label} {phrase}" for label, each in odd.items() for phrase in each]
    reading.not_applied(name, [*unread, *(f"the note in “{values[each]}”" for each in limited)])
    reading.add(sheet)


def _numbers_and_rest(lines: list[Line]) -> tuple[str, list[Line]]:
    """The lines of numbers stand above and below the powers."""
    top: list[str] = []
    rest: list[Line] = []
    in_numbers = False
    for place, line in enumerate(lines):
        if line.after_box:
            break
        opens = line.text[:1].isupper() and _NUMBERS.match(line.text) and not dnd4e_powers.is_heading(line.text)
        # Among the powers, a line that opens with a defense is the middle of a sentence.
        repeated = (
            opens and rest and re.match(r"(?i)AC|Fort|Ref|Will", line.text) and re.search(r"\bWill", " ".join(top))
        )
        runs_on = in_numbers and (top[-1].endswith((",", ";", "-")) or re.match(r"[\d+(]|[a-z]{2}[^.]*$", line.text))
        in_numbers = bool((opens and not repeated) or runs_on or (place < 2 and not top and _KIND.match(line.text)))
        if in_numbers:
            top.append(line.text)
            # So that what follows the closing lines does not join the last power.
            rest += [Line("Notes")] if rest and re.match("Alignment|Equipment|Str", line.text) else []
        else:
            rest.append(line)
    return "\n".join(top), rest


def _parted(text: str) -> str:
    """“Fire 10 Cold 5” has lost its commas."""
    return re.sub(r"(?<=\d) (?=[A-Za-z]+ \d)", ", ", text) if text[:1].isalpha() else text


def _skills(values: dict[str, str]) -> Fields:
    text = values.get("skills", "").lower()
    found = re.findall(r"([a-z]+) ([+-] ?\d{1,2})", text)
    if text.startswith(("+", "-")):
        found = [(name, total) for total, name in re.findall(r"([+-] ?\d{1,2}) ([a-z]+)", text)]
    noticed = {} if (perception := number(values.get("perception"))) is None else {"perception": perception}
    return noticed | {name: number(total) for name, total in found}
