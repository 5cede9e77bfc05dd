"""The prose of a 5e action, as buttons. Every format prints the same sentences, and some get their own data wrong."""

import re

from campaign.characters.importers.building import Fields
from campaign.characters.importers.values import DICE, dice, number
from rules.engine.catalogue import systems
from rules.mechanics.reader import read
from rules.sheet import AttackRoll, Power

_LONGEST_READ = 1000
"""In characters. Reading every long action would slow an import."""

# The Spanish stems serve Improved Initiative's Spanish library.
_TYPES = {
    "acid": "ácido",
    "bludgeoning": "contundente",
    "cold": "frío",
    "fire": "fuego",
    "force": "fuerza",
    "lightning": "relámpago",
    "necrotic": "necrótico",
    "piercing": "perforante",
    "poison": "veneno",
    "psychic": "psíquico",
    "radiant": "radiante",
    "slashing": "cortante",
    "thunder": "trueno",
}
DAMAGE_TYPES = tuple(_TYPES)
_SAVES = {"strength": "str", "dexterity": "dex", "constitution": "con", "intelligence": "int", "wisdom": "wis"}
_SAVES |= {"charisma": "cha", "fuerza": "str", "destreza": "dex", "constitución": "con", "inteligencia": "int"}
_SAVES |= {"sabiduría": "wis", "carisma": "cha"}
_SAVES |= {short: short for short in _SAVES.values()}
_ABILITY = f"(?P<ability>{'|'.join(_SAVES)})"
_SAVE_FORMS = (
    re.compile(rf"(?i)\bDC ?(?P<dc>\d{{1,2}}) {_ABILITY} sav"),
    re.compile(rf"(?i)\b{_ABILITY}(?: sav(?:e|ing throw):? \(?DC| CD) ?(?P<dc>\d{{1,2}})"),
)
_ATTACK = re.compile(r"(?i)(?:attack(?: roll)?|ataque[^:.]{0,50})[:.] ?([+-] ?\d{1,2})\b|([+-]\d{1,2}) to hit")
_HIT = re.compile(r"(?i)\b(?:hit|impacto) ?:")
_DAMAGE = re.compile(
    rf"(?i)(?:(?:\b\d{{1,4}} ?)?\( ?(?P<average>{DICE}) ?\)|\b(?P<bare>{DICE}|\d{{1,4}}))"
    r"(?P<kind>(?: [a-z]+){0,3}? damage|(?: puntos?)? de daño(?: de| por)? \w+"
    rf"|(?<=\)) (?:{'|'.join(_TYPES)})\b)"
)


def damage_types(text: str) -> list[str]:
    return [kind for kind, spanish in _TYPES.items() if re.search(rf"(?i)\b({kind}|{spanish})\b", text)]


def powers_in(name: str, text: str, cost: str | None) -> list[Fields]:
    """The action's button, and one more for a two-handed grip or for a save that the attack does not force."""
    plain_name, limits = limits_in(name)
    power = {"name": plain_name, "cost": cost, "text": text, **limits}
    attack = _ATTACK.search(text[:120])
    if not attack:
        return _choices(power) or [power | _forced_save(text)]
    opening = text[: attack.end()].lower()
    ranged = re.search("ranged|distancia", opening) and not re.search("melee|cuerpo", opening)
    thrown = ["thrown"] if re.search("melee or ranged|cuerpo o a distancia", opening) else []
    hit = _HIT.split(text, maxsplit=1)[-1].strip()
    power |= {
        "attack": {"bonus": number(attack[1] or attack[2]), "kind": "ranged" if ranged else "melee"},
        "keywords": ["spell" if re.search("spell|conjuro", opening) else "weapon", *thrown],
        "damage": _damage(re.split(r"(?i)saving throw|salvación|\bDC\b|\. (?=[A-Z]\w+ )", hit)[0]),
    }
    powers = [power]
    two_hands = next((each for each in _DAMAGE.finditer(hit) if "two hands" in hit[each.end() :][:27]), None)
    if two_hands and power["damage"] and not limits:
        damage = [_roll(two_hands), *power["damage"][1:]]
        powers.append(power | {"name": f"{plain_name} (two hands)", "damage": damage})
    if (rider := _forced_save(hit)) and not _attack_forces_it(text):
        powers.append({"name": f"{plain_name}: saving throw", "cost": "none", "text": hit, **rider})
    return powers


def _attack_forces_it(text: str) -> bool:
    if len(text) > _LONGEST_READ:
        return False
    return read(systems()["dnd5e"], Power(name="Attack", attack=AttackRoll(), text=text)).forces_a_save


def _choices(power: Fields) -> list[Fields]:
    """“One of the following breath weapons”: the first has the uses, and the others are rolled once it is spent."""
    introduction, *rest = re.split(r"\n(?=[A-Z][\w' ]{2,30}\. )", power["text"])
    if "one of the following" not in introduction or len(rest) < 2:
        return []
    choices = [(name, _forced_save(text), text) for name, _, text in (each.partition(". ") for each in rest[:6])]
    others = [
        {"name": f"{name}: saving throw", "cost": "none", **save, "text": f"Spend {power['name']} first. {text}"}
        for name, save, text in choices[1:]
        if save
    ]
    return [power | choices[0][1], *others]


def limits_in(name: str) -> tuple[str, Fields]:
    """“Fire Breath (Recharge 5-6)” is called Fire Breath, and recharges."""
    limits: Fields = {}

    def take(note: re.Match[str]) -> str:
        text = note[1].lower()
        if roll := re.search(r"rec(?:harge|arga)s? (?:on )?([2-6])", text):
            limits.update(usage="recharge", recharge=int(roll[1]))
        elif times := re.search(r"([1-9]\d?) ?/ ?(day|día|long|short|rest)", text):
            limits.update(usage="encounter" if times[2] in ("short", "rest") else "daily", uses=int(times[1]))
        elif re.search(r"(recharge|recarga).*(rest|descanso)", text):
            limits.update(usage="encounter" if re.search("short|corto", text) else "daily")
        elif actions := re.search(r"([1-9]) ac[tc]ion", text):
            limits.update(count=int(actions[1]))
        else:
            return note[0]
        return ""

    return re.sub(r" ?\(([^()]*)\)", take, name[:200]).strip(" .:") or name, limits


def _roll(found: re.Match[str]) -> Fields:
    """Where there is a choice, as in “lightning or thunder damage”, takes the first type."""
    kinds = damage_types(found["kind"].split(" or ")[0])
    return {"dice": dice(found["average"] or found["bare"]), "damage_types": kinds}


def _damage(text: str) -> list[Fields]:
    """The first damage and what is plainly added to it. Alternatives and conditional extras stay as text."""
    rolls: list[Fields] = []
    for found in _DAMAGE.finditer(text):
        before, after = text[max(0, found.start() - 8) : found.start()], text[found.end() :][:12]
        added = re.search(r"\b(plus|and|más) $", before) and not re.match(r",? (if|when|while|against) ", after)
        if not rolls or added:
            rolls.append(_roll(found))
    return rolls[:8]


def _forced_save(text: str) -> Fields:
    found = next(filter(None, (form.search(text) for form in _SAVE_FORMS)), None)
    if not found:
        return {}
    # Damage belongs to the save if it is in the same sentence, or in one that tells of failing.
    own, *later = re.split(r"(?<=[.!])\s", text[found.end() :])
    failing = [sentence for sentence in later[:3] if re.search(r"(?i)on a fail|failure:|fails the sav", sentence)]
    damage = next(filter(None, map(_damage, [own, *failing])), [])
    half = damage and re.search(r"(?i)half (as much|the|that|damage)|mitad", text)
    save = {"ability": _SAVES[found["ability"].lower()], "dc": int(found["dc"])}
    return {"save": {**save, "on_success": "half" if half else "none"}, "damage": damage}
