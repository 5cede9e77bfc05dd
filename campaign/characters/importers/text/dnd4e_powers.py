"""The powers and traits of a 4e stat block in text."""

import re

from campaign.characters.importers.building import Fields
from campaign.characters.importers.dnd4e import phrases
from campaign.characters.importers.reading import ImportResult
from campaign.characters.importers.text.lines import TITLE, Line, labelled, paragraph
from campaign.characters.importers.values import DICE, listed, number

_SECTION = re.compile(r"(?i)(traits|other powers|(?:standard|move|minor|swift|free|triggered) actions?):?$")
# Icons are copied as a letter of their font, a picture's name or a symbol.
_ICON = re.compile(
    r"(?:\S{1,30}\.(?:png|gif|svg) |\[\w\] |\(\W\) |[bBmMrRcCO] (?=[A-Z])|[aA] (?=[A-Z][^.]*$)|[\u1400-\u167f] "
    r"|[^\w\s+(\[“\"-]{1,3} ?){1,3}"
)
_BASIC_ICON = re.compile(r"(?i:basic)|\b[mr]\b|[‡⤢(]")
_ACTION = "standard|move|minor|swift|free|immediate|opportunity|no action"
_USAGE = r"at[ -]will|encounter|daily|re(?:charge|fresh)"
_NAME = r"(?P<name>[A-Z][^().•●♦◆✦|:;]{0,60}?)"
_BULLET = r"[•●♦◆✦|·*]"
_WHEN = rf"(?i:[^()]*(?:{_USAGE})[^()]*|(?:{_ACTION})\b[^()]*)"
_HEADINGS = (
    re.compile(rf"{_NAME} ?\((?P<usage>{_WHEN})\)(?: ?{_BULLET}? ?(?P<keywords>[\w, ]+))?$"),
    re.compile(
        rf"{_NAME}(?: ?\((?P<keywords>[^()]*)\))? ?(?:{_BULLET} ?| )(?P<usage>(?:\d/)?(?=[AEDR])(?i:{_USAGE}).*)$"
    ),
    re.compile(rf"{_NAME}(?: ?\((?P<keywords>[^()]*)\))? ?{_BULLET} ?(?P<usage>(?i:{_USAGE}).*)$"),
)
_AURA = re.compile(
    rf"(?P<name>{TITLE}?)(?: ?\([^()]*\))? ?{_BULLET}? ?\b[Aa]ura (?P<size>\d{{1,2}})\b[;:,]? ?(?P<text>.*)"
)
_TRAIT = re.compile(rf"(?P<name>{TITLE})(?: ?\([^()]*\))?(?: ?{_BULLET} ?[\w, ]+)?$")
_PARTS = {name: f"{label}(?= ?[:(])" for name, label in {"attack": "Attack", "trigger": "Trigger"}.items()}
_PARTS |= {"hit": "Hit(?= ?:)", "miss": "Miss(?= ?:)", "effect": "Effect(?= ?[:(])"}
_LATER = re.compile(
    r"(?:Attack|Hit|Miss|Effect|Trigger|Requirements?|Special|Aftereffect|Sustain \w+|Secondary Attack|"
    r"\w+ Failed Sav[\w ]+)\b ?[:(]"
)
_ROLL = re.compile(r"(?i)([+-] ?\d{1,2}) vs\.? (AC|Fort(?:itude)?|Ref(?:lex)?|Will)\b")
_RANGE = re.compile(r"(?i)\b(?:melee|reach|ranged?|close|area|near|far)(?: [a-z]+)? \d[\d/]*(?: within \d+)?")
_REACH_BY_ICON = {"r": "ranged", "↗": "ranged", "⤢": "ranged", "c": "close", "a": "area"}


def _heading(text: str) -> re.Match[str] | None:
    return next(filter(None, (form.match(text[:300]) for form in _HEADINGS)), None)


def is_heading(text: str) -> bool:
    return bool(_heading(text))


def powers_and_traits(lines: list[Line], owner: str, reading: ImportResult) -> tuple[list[Fields], list[Fields]]:
    found: list[tuple[Fields, list[Line]]] = [({"name": "Notes"}, [])]
    section = ""
    for line in _with_whole_headings(lines):
        icon = _ICON.match(line.text)
        text = line.text[icon.end() :] if icon else line.text
        if heading := _SECTION.match(line.text):
            section = heading[1]
        elif not _LATER.match(text) and (title := _heading(text)):
            found.append((title.groupdict() | {"section": section, "icon": icon[0] if icon else ""}, []))
        elif (aura := _AURA.match(text)) and aura["name"] not in ("A", "An", "The") and not text.startswith("Aura"):
            found.append(({"name": f"{aura['name']} (aura {aura['size']})"}, [Line(aura["text"])]))
        elif (trait := _TRAIT.match(text)) and not _runs_on(found[-1][1]):
            found.append(({"name": trait["name"]}, []))
        else:
            found[-1][1].append(line)
    powers, traits = [], []
    for head, body in found:
        text = paragraph(body, _LATER)
        if "usage" in head:
            powers.append(power := _power(head, text))
            if not re.search(f"(?i){_USAGE}", head["usage"]):
                reading.assume(f"{owner}: a power that does not say how often it can be used is at-will.")
            if "attack" in power and not power["damage"] and re.search(DICE, power["hit"]):
                reading.skip(f"{owner}: the damage of “{power['name']}” is kept as text, and is not rolled.")
        elif aura := re.match(r"(?i)aura (\d{1,2})[;:,] ", text):
            traits.append({"name": f"{head['name']} (aura {aura[1]})", "text": text[aura.end() :]})
        elif text:
            traits.append({"name": head["name"], "text": text})
    return powers, traits


def _with_whole_headings(lines: list[Line]) -> list[Line]:
    """A heading may have been broken inside its brackets, or at its bullet."""
    whole: list[Line] = []
    for line in lines:
        last = whole[-1].text if whole else ""
        broken = last.count("(") > last.count(")") or re.search(rf"{_BULLET}$", last) or re.match(_BULLET, line.text)
        joined = f"{last} {line.text}"
        icon = _ICON.match(joined)
        if whole and broken and _heading(joined[icon.end() if icon else 0 :]):
            whole[-1] = Line(joined)
        else:
            whole.append(line)
    return whole


def _runs_on(body: list[Line]) -> bool:
    return bool(body and re.search(r"(?:[,;:]|\b(?:vs\.?|the|an?|its|of|to|with|and|or|uses))$", body[-1].text))


def _power(head: Fields, text: str) -> Fields:
    usage = head["usage"]
    often = re.search(rf"(?i)(?:\d ?/ ?)?(?:{_USAGE}).*", usage)
    action, _, trigger = usage[: often.start() if often else None].strip(" ,;").partition(", ")
    parts = _parts(text)
    # In the later layout a triggered power names its action in brackets, after Attack or Effect.
    bracketed = re.search(r"(?:Attack|Effect) ?\(([^()]*)\) ?:", text)
    cost = phrases.cost(bracketed[1] if bracketed else "") or phrases.cost(action) or phrases.cost(head["section"])
    keywords = listed(head["keywords"]) + (["basic"] if _BASIC_ICON.search(head["icon"]) else [])
    power: Fields = {
        "name": head["name"].strip(),
        **phrases.usage(often[0].split(";")[0] if often else ""),
        "cost": cost or ("immediate" if "trigger" in parts else None),
        "keywords": keywords,
        "trigger": parts.get("trigger") or trigger,
        **{part: parts.get(part, "") for part in ("hit", "miss", "effect", "text")},
        "half_on_miss": phrases.halves(parts.get("miss", "")),
    }
    line = parts.get("attack", "")
    if roll := _ROLL.search(line):
        reach, target = _RANGE.search(line), re.search(r"\(([^()]*)\)", line[: roll.start()])
        kind = phrases.attack_kind(reach[0] if reach else _REACH_BY_ICON.get(head["icon"].strip().lower(), ""))
        power["attack"] = {"bonus": number(roll[1]), "versus": phrases.defense(roll[2]), "kind": kind}
        power |= {"range": reach and reach[0], "target": target and target[1], "damage": _damage(power["hit"])}
        others = _RANGE.sub("", _ROLL.sub("", line)).replace(target[0] if target else "", "")
        if re.search(r"\w", others):
            power["text"] = f"Attack: {line}\n{power['text']}".strip()
    elif line:
        power["text"] = f"Attack: {line}\n{power['text']}".strip()
    return power


def _parts(text: str) -> dict[str, str]:
    """By label. The earlier layout has none: what follows the attack roll is the hit."""
    if not re.search(r"(?m)^(?:Attack ?[:(]|Hit ?:)", text) and (roll := _ROLL.search(text)):
        end = re.compile(r"(?: ?\([^()]*\))?[^;:.\n]{0,80}?[;:.,] ?").match(text, roll.end())
        cut = end.end() if end else roll.end()
        before, _, attack = text[:cut].rpartition("\n")
        text = f"{before}\nAttack: {attack.strip(' ;:,')}\nHit: {text[cut:]}"
    first, *second = re.split(r"(?=Secondary Attack ?[:(])", text, maxsplit=1)
    parts: dict[str, str] = {}
    name = "text" if re.search("Attack|Effect|Trigger", first) else "effect"
    for line in re.sub(r"(?<=[.;]) (?=(?:Hit|Miss|Effect):)", "\n", first).strip().splitlines():
        label = next(iter(labelled(line[:12], _PARTS)), None) if _LATER.match(line) else None
        if label and label not in parts:
            name, line = label, line.partition(":")[2].strip()
        elif line.startswith(("Require", "Special")):
            name = "text"
        parts[name] = f"{parts.get(name, '')}\n{line}".strip()
    parts["text"] = "\n".join([parts.get("text", ""), *second]).strip()
    return parts


def _damage(hit: str) -> list[Fields]:
    """Homebrew leaves out the word: “2d6+5 and push 1”."""
    bare = re.match(rf"{DICE}(?=,| and |;| \()", hit)
    return phrases.damage(hit) or phrases.damage(bare[0] if bare else "")
