"""Foundry's descriptions: HTML with links such as @Damage[2d6[fire]] and @Check[reflex|dc:20|basic]."""

import re
from collections.abc import Mapping
from typing import Any

from campaign.characters.importers.building import Fields
from campaign.characters.importers.formulas import worked_out
from campaign.characters.importers.pf2e.stat_block import SAVES
from campaign.characters.importers.records import at
from campaign.characters.importers.values import number, tidy, without_markup

_LINK = re.compile(r"@(\w+)\[((?:[^\[\]]|\[[^\[\]]{0,80}\]){0,400})\](?:\{([^{}]{0,200})\})?")
_ROLL = re.compile(r"\[\[/\w+ ((?:[^\[\]]|\[[^\[\]]{0,80}\]){0,200})\]\](?:\{([^{}]{0,200})\})?")
_HARM = re.compile(r"(?:^|,)([^\[\]]{1,120})\[([\w,-]+)\]")
_EFFECT = re.compile(r"<p>@UUID\[[^\[\]]{0,80}-effects\.[^\[\]]{0,120}\](?:\{[^{}]{0,200}\})?</p>")
_GLYPH = re.compile(r'<span class="action-glyph">(\w)</span>')
_ACTIONS = {"1": "[one-action]", "2": "[two-actions]", "3": "[three-actions]", "r": "[reaction]", "f": "[free-action]"}

Known = Mapping[str, int]


def ranks(rank: int, level: int | None = None) -> Known:
    """What a formula may refer to: the rank that a spell is cast at, and its owner's level."""
    return {"item.level": rank, "item.rank": rank} | ({} if level is None else {"actor.level": level})


def plain(html: Any, known: Known) -> str:
    text = _GLYPH.sub(lambda glyph: _ACTIONS.get(glyph[1].lower(), glyph[1]), _EFFECT.sub("", tidy(html)))
    text = _ROLL.sub(lambda roll: roll[2] or _amount(roll[1].split("#")[0], known), text)
    return without_markup(_LINK.sub(lambda link: _worded(link[1], link[2], link[3], known), text))


def _amount(formula: str, known: Known) -> str:
    return worked_out(formula, known) or re.sub(r"@[\w.]*?(\w+)\b(?!\.)", r"\1", formula)


def _worded(kind: str, body: str, label: str | None, known: Known) -> str:
    first, *rest = body.replace("type:", "").split("|")
    if label and not (kind == "Damage" and "@" in first and not re.search(r"\d", label)):
        return label
    if kind == "Damage":
        parts = [f"{_amount(amount, known)} {tags.replace(',', ' ')}" for amount, tags in _HARM.findall(first)]
        return " plus ".join(parts) or _amount(first, known)
    if kind == "Check":
        dc = re.search(r"dc:(\d+)", body)
        return " ".join(filter(None, [dc and f"DC {dc[1]}", "basic" if _is_basic(body) else "", first.title()]))
    if kind == "Template":
        return f"{number(''.join(rest))}-foot {first}"
    return "" if kind == "Localize" else first.rpartition(".")[2]


def _is_basic(check: str) -> bool:
    return bool(re.search(r"\bbasic(?!:false)", check))


def described(item: Fields, known: Known) -> Fields:
    """An item's name, traits and text."""
    html = at(item, "system.description.value")
    linked = item["type"] != "melee" and re.search(r"@Template\[|area-damage", tidy(html))
    area = ["area"] if at(item, "system.area.value") or linked else []
    return {"name": item["name"], "keywords": [*at(item, "system.traits.value", []), *area], "text": plain(html, known)}


def save_and_damage(html: Any, known: Known) -> Fields:
    """The first saving throw, with the first damage if the save is a basic one."""
    links = [(link[1], link[2]) for link in _LINK.finditer(tidy(html))]
    for kind, body in links:
        ability, dc = next((save for save in SAVES if save in body), None), re.search(r"dc:(\d{1,2})\b", body)
        if kind == "Check" and ability and dc:
            save = {"ability": ability, "dc": int(dc[1]), "on_success": "half" if _is_basic(body) else "none"}
            harm = next((text for other, text in links if other == "Damage"), "") if _is_basic(body) else ""
            return {"save": save, "damage": _rolls(harm, known)}
    return {}


def _rolls(link: str, known: Known) -> list[Fields]:
    rolls = []
    for amount, tags in _HARM.findall(link.split("|")[0]):
        kinds = [tag for tag in tags.split(",") if tag not in ("persistent", "untyped")]
        rolls.append({"dice": worked_out(amount, known), "damage_types": kinds, "persistent": "persistent" in tags})
    return rolls
