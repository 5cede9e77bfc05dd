"""An effect as it is said at the table: `daz`, `frightened 2`, `slowed and ongoing 5 fire`, `Bless, +1d4 attack`."""

import re

from django.http import QueryDict

from combat.forms.amounts import split_amount
from combat.forms.fields import Body
from rules import Malformed
from rules.system import Condition, System

MAX_LENGTH = 300
BONUS_TYPES = ("power", "item", "feat", "racial", "shield", "armor", "circumstance", "status")

_PARTS = re.compile(r"\s*[,;]\s*|\s+and\s+")
_ONGOING = re.compile(r"(?:ongoing|persistent) (.*[0-9].*)|(.*[0-9].*) (?:ongoing|persistent)(.*)")
_SUSCEPTIBLE = re.compile(r"(resist|vuln|weak)[a-z]* (.*[0-9].*)")
_REGENERATION = re.compile(r"regen[a-z]* ([0-9]{1,4})")
_MODIFIER = re.compile(r"([+-] ?(?:[0-9]*d)?[0-9]+|advantage|disadvantage)\b(.*)")
_VALUED = re.compile(r"(.*?)(?: ?([0-9]{1,4}))?")
_ROUNDS = re.compile(r"\b(?:for )?([0-9]{1,5}) rounds?$", re.IGNORECASE)
_SAID_DURATIONS = {
    "save ends(?: both| all)?": "save_ends",
    "until (?:the )?end of (?:my|your) next turn": "source_turn_end",
    "until (?:(?:the )?start of )?(?:my|your) next turn": "source_turn_start",
    "until (?:the )?end of (?:its|their) next turn": "target_turn_end",
    "until (?:(?:the )?start of )?(?:its|their) next turn": "target_turn_start",
    "until (?:the )?end of (?:the )?encounter": "encounter_end",
    "(?:while )?sustained": "sustained",
}
_FILLER = {"to", "on", "bonus", "penalty", "all", "roll", "rolls", "throw", "throws"}


def modifiable(system: System) -> dict[str, str]:
    general = {"attack": "Attacks", "damage": "Damage", "defenses": "All defenses", "saves": "Saves"}
    return general | {**system.defenses, **system.saves} | {"checks": "Checks", "speed": "Speed"}


def read_effect_form(form: QueryDict, system: System) -> Body:
    """The typed effect, with what the editor's boxes add to it."""
    phrases = [form.get("effect", "")]
    if amount := form.get("bonus", "").strip():
        signed = amount if amount[0] in "+-−–" else f"+{amount}"
        phrases.append(f"{signed} {form.get('bonus_type', '')} {form.get('bonus_to', '')}")
    if ongoing := form.get("ongoing", "").strip():
        phrases.append(f"ongoing {ongoing}")
    effect = lasting(read_effect(", ".join(phrases), system), form.get("until", ""), system)
    for stage in ("aftereffect", "first_failed_save"):
        if typed := form.get(stage, "").strip():
            effect[stage] = lasting(read_effect(typed, system), system.ongoing_until or "usual", system)
    return effect


def lasting(effect: Body, until: str, system: System) -> Body:
    """A duration that was typed out comes before the one in the list."""
    if effect.keys() & {"until", "rounds"}:
        return effect
    if until == "usual":
        condition = system.condition(effect.get("condition", ""))
        until = (condition and condition.usually) or (system.ongoing_until if "ongoing" in effect else "") or ""
    return effect if until in ("", "rounds") else effect | {"until": until}


def read_effect(typed: str, system: System) -> Body:
    if len(typed) > MAX_LENGTH:
        raise Malformed(f"An effect can be at most {MAX_LENGTH} characters long.")
    typed, effect = _without_duration(" ".join(typed.split()))
    names = []
    for part in filter(None, _PARTS.split(typed)):
        text = part.lower().replace("−", "-").replace("–", "-")
        if not (_add_number(effect, text, system) or _add_condition(effect, text, system)):
            names.append(part)
    if names:
        effect["name"] = " and ".join(names)
    if not effect.keys() - {"until", "rounds"}:
        raise Malformed("Type a condition, a name or a number, such as prone or +2 attack.")
    return effect


def _without_duration(typed: str) -> tuple[str, Body]:
    text = typed.replace("(", "").replace(")", "")
    if match := _ROUNDS.search(text):
        return text[: match.start()].strip(), {"rounds": int(match[1])}
    for words, until in _SAID_DURATIONS.items():
        if match := re.search(rf"\b{words}$", text, re.IGNORECASE):
            return text[: match.start()].strip(), {"until": until}
    return typed, {}


def _add_number(effect: Body, text: str, system: System) -> bool:
    if match := _ONGOING.fullmatch(text):
        formula, types = split_amount(" ".join(filter(None, match.groups())), system)
        effect["ongoing"] = {"amount": str(formula) if formula.groups else formula.flat, "damage_types": types}
    elif match := _SUSCEPTIBLE.fullmatch(text):
        formula, types = split_amount(match[2].replace(" to ", " "), system)
        table = effect.setdefault("resistances" if match[1] == "resist" else "vulnerabilities", {})
        table.update(dict.fromkeys(types or ["all"], formula.flat))
    elif match := _REGENERATION.fullmatch(text):
        effect["regeneration"] = int(match[1])
    elif match := _MODIFIER.fullmatch(text):
        effect.setdefault("modifiers", []).append(_modifier(match[1].replace(" ", ""), match[2], system))
    elif "ongoing" in effect and text in system.damage_types and not system.condition(text):
        effect["ongoing"]["damage_types"].append(text)
    elif "modifiers" in effect and not system.condition(text) and (to := _modified(text, system)):
        effect["modifiers"].append(effect["modifiers"][-1] | {"to": to})  # As in “+2 attack and damage”.
    else:
        return False
    return True


def _modifier(size: str, rest: str, system: System) -> Body:
    words = [word for word in rest.split() if word not in _FILLER]
    bonus_type = next((word for word in words if word in BONUS_TYPES), None)
    if not (to := _modified(" ".join(word for word in words if word != bonus_type), system)):
        raise Malformed(f"Say what {size} is for: attack, damage, defenses, saves, checks or one defense.")
    amount: Body = {"edge": size} if size.isalpha() else {"dice": size} if "d" in size else {"amount": int(size)}
    return {"to": to, **amount} | ({"type": bonus_type} if bonus_type else {})


def _modified(text: str, system: System) -> str | None:
    text = {"attacks": "attack", "hit": "attack", "dmg": "damage", "saving": "saves"}.get(text, text)
    text = text.replace("defence", "defense").removesuffix(" saves").removesuffix(" save")
    known = [*modifiable(system), "initiative", "dc", *system.skills]
    return next((each for each in known if len(text) > 1 and each.startswith(text)), None)


def _add_condition(effect: Body, text: str, system: System) -> bool:
    match = _VALUED.fullmatch(text)
    if not match or not (condition := find_condition(match[1], system)):
        return False
    if "condition" in effect:
        effect.setdefault("also", []).append(condition.id)
    else:
        effect["condition"] = condition.id
    if match[2]:
        if effect.get("value", int(match[2])) != int(match[2]):
            raise Malformed("Add conditions with different values one at a time.")
        effect["value"] = int(match[2])
    return True


def find_condition(letters: str, system: System) -> Condition | None:
    """The first in the alphabet that starts with them, which is also the one that the editor highlights."""
    start = letters.replace(" ", "-")
    matches = (system.conditions[name] for name in sorted(system.conditions) if start and name.startswith(start))
    return system.condition(letters) or next(matches, None)
