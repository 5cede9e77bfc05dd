"""An item's description, with tags such as [[/attack]] and [[lookup @name]] written out as Foundry shows them."""

import math
import re

from campaign.characters.importers.building import Fields
from campaign.characters.importers.dnd5e.actions import damage_types
from campaign.characters.importers.dnd5e.foundry import rolls
from campaign.characters.importers.dnd5e.foundry.actor import Actor
from campaign.characters.importers.formulas import worked_out
from campaign.characters.importers.records import at
from campaign.characters.importers.values import ABILITIES, ability_in, tidy, without_markup
from rules.dice import Formula

_TAG = re.compile(r"\[\[(/?[a-zA-Z]+ ?)?((?:[^\[\]]|\[[^\[\]]{0,40}\]){0,200})\]\](?:\{([^{}]{0,200})\})?")
_LINK = re.compile(r"(?:@|&(?:amp;)?)(\w{1,20})\[([^\[\]]{0,300})\](?:\{([^{}]{0,200})\})?")
_SECRET = re.compile(r'(?s)<section[^<>]{0,80}class="secret[^<>]{0,80}>(.*?)</section>')
_OPTION = re.compile(r"\b(?:\w+=\S+|average|extended|long|short)")


def description(actor: Actor, item: Fields) -> str:
    html = tidy(at(item, "system.description.value"))
    # The secret part of an NPC's is its stat block's text, and the rest a summary for players. Others' are advice.
    secret = None if actor.is_character or "activities" in item["system"] else _SECRET.search(html)
    html = secret[1] if secret else _SECRET.sub("", html) or html
    html = _TAG.sub(lambda tag: _written(actor, item, (tag[1] or "").strip("/ "), tag[2], tag[3]), html)
    return without_markup(_LINK.sub(_linked, html))


def _linked(link: re.Match[str]) -> str:
    return link[3] or (_OPTION.sub("", link[2]).strip() if link[1].lower() == "reference" else "")


def _written(actor: Actor, item: Fields, kind: str, body: str, label: str | None) -> str:
    named = re.search(r"activity=(\w+)", body)
    activity = at(item, "system.activities", {}).get(named[1] if named else "") or rolls.main_activity(item)
    known = actor.known | {"item.level": at(item, "system.level", 0)}
    if kind == "lookup":
        path = body.split()[0].lstrip("@")
        value = rolls.save_dc(actor, activity) if path == "save.dc.value" else known.get(path, at(activity, path))
        return str(value or label or "").lower() if "lowercase" in body else str(value or label or "")
    if label or kind == "item":
        return label or body
    if kind == "attack":
        attack = rolls.numbers(actor, item, activity).get("attack")
        return f"{attack['kind'].title()} Attack Roll: {attack['bonus']:+}" if attack else "an attack"
    if kind in ("damage", "heal", "healing"):
        return _damage(actor, item, activity, body)
    if kind in ("save", "check", "skill"):
        dc = re.search(r"dc=(\S+)|\b(\d{1,2})\b", body)
        total = worked_out(dc[1] or dc[2], known) if dc else kind == "save" and rolls.save_dc(actor, activity)
        ability = ability_in(body.replace("=", " ")) or ability_in(str(at(activity, "save.ability")))
        ending = (" saving throw" if kind == "save" else " check") if "long" in body else ""
        return f"{f'DC {total} ' if total else ''}{ABILITIES.get(ability or '', '').title()}{ending}"
    return worked_out(body.partition("#")[0], known) or body


def _damage(actor: Actor, item: Fields, activity: Fields, body: str) -> str:
    kinds = damage_types(body)
    formula = re.sub(rf"\b(?:{'|'.join([*kinds, 'healing', 'temp'])})\b", "", _OPTION.sub("", body)).strip()
    if formula:
        parts: list[Fields] = [{"dice": worked_out(formula, actor.known) or formula, "damage_types": kinds}]
    else:
        found = rolls.numbers(actor, item, activity)
        parts = (
            found.get("damage") or found.get("unrolled") or [{"dice": found.get("healing") or "", "damage_types": []}]
        )
    worded = [" ".join([_amount(part["dice"], "average" in body), *part["damage_types"]]) for part in parts]
    text = " damage plus ".join(worded)
    return f"{'Hit: ' if activity.get('type') == 'attack' else ''}{text} damage" if "extended" in body else text


def _amount(dice: str, with_average: bool) -> str:
    rolled = with_average and re.fullmatch(r"\d+d[\dd+-]+", dice)
    return f"{math.floor(Formula.parse(dice).average)} ({dice})" if rolled else dice
