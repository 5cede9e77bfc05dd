"""Foundry's descriptions: HTML with links such as @Damage[2d6[fire]] and @Check[reflex|dc:20|basic]."""

import re
from typing import Any

from campaign.characters.importers.building import Fields
from campaign.characters.importers.values import DICE, dice, number, tidy, without_markup

_LINK = re.compile(r"@(\w+)\[((?:[^\[\]]|\[[^\[\]]{0,80}\]){0,400})\](?:\{([^{}]{0,200})\})?")
_ROLL = re.compile(r"\[\[/\w+ ((?:[^\[\]]|\[[^\[\]]{0,80}\]){0,200})\]\](?:\{([^{}]{0,200})\})?")
_SAVES = ("fortitude", "reflex", "will")


def plain(html: Any) -> str:
    text = _ROLL.sub(lambda roll: roll[2] or roll[1].split("#")[0], tidy(html))
    return without_markup(_LINK.sub(lambda link: link[3] or _worded(link[1], link[2]), text))


def _worded(kind: str, body: str) -> str:
    first, *rest = body.replace("type:", "").split("|")
    if kind == "Damage":
        return re.sub(r"[\[\](),]+", " ", first).strip()
    if kind == "Check":
        dc = re.search(r"dc:(\d+)", body)
        return " ".join(filter(None, [dc and f"DC {dc[1]}", "basic" * _is_basic(body), first.title()]))
    if kind == "Template":
        return f"{number(''.join(rest))}-foot {first}"
    return "" if kind == "Localize" else first.rpartition(".")[2]


def _is_basic(check: str) -> bool:
    return bool(re.search(r"\bbasic(?!:false)", check))


def save_and_damage(html: Any) -> Fields:
    """The first saving throw, with the first damage if the save is a basic one."""
    links = [(link[1], link[2]) for link in _LINK.finditer(tidy(html))]
    for kind, body in links:
        ability, dc = next((save for save in _SAVES if save in body), None), re.search(r"dc:(\d{1,2})\b", body)
        if kind == "Check" and ability and dc:
            save = {"ability": ability, "dc": int(dc[1]), "on_success": "half" if _is_basic(body) else "none"}
            harm = next((text for other, text in links if other == "Damage"), "") if _is_basic(body) else ""
            return {"save": save, "damage": _rolls(harm)}
    return {}


def _rolls(link: str) -> list[Fields]:
    rolls = []
    for amount, tags in re.findall(rf"(?:^|,)\(?({DICE}|\d+)\)?\[([\w,-]+)\]", link.split("|")[0]):
        kinds = [tag for tag in tags.split(",") if tag not in ("persistent", "untyped")]
        rolls.append({"dice": dice(amount), "damage_types": kinds, "persistent": "persistent" in tags})
    return rolls
