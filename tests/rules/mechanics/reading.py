"""Playing one card that has only its prose."""

from tests.rules.mechanics.building import duel, play
from tests.rules.table import Table

CASTER = {"spell_attack": 7, "spell_dc": 15, "spell_modifier": 4, "abilities": {"wis": 4, "str": 3}}


def played(system, *called, foe=(), hero=(), slot=None, **power):
    t = Table(system)
    ansa, thing = duel(t, hero={**CASTER, **dict(hero), "powers": [{"name": "Trick", **power}]}, foe=foe)
    play(t, ansa, "Trick", thing, *called, **({"slot": slot} if slot else {}))
    return t, ansa, thing


def fourth(hit, *called, **power):
    return played("dnd4e", *called, attack={"bonus": 9}, damage=[{"dice": "1d8+4"}], hit=hit, **power)


def lasting(t, creature):
    return [(*each["conditions"], each["until"] or each["rounds"]) for each in t[creature]["effects"]]


def spell(text, level=1, **fields):
    return {"text": text, "level": level, "keywords": ["spell", *fields.pop("keywords", ())], **fields}


def cast(system, *called, at=None, hero=(), **power):
    t = Table(system)
    powers = [{"name": "Trick", "slot": power["level"], **power}]
    ansa, thing = duel(t, hero={**CASTER, **dict(hero), "powers": powers})
    play(t, ansa, "Trick", thing, *called, **({"slot": at} if at else {}))
    return t, ansa, thing


def modifiers(t, creature):
    return {each["to"]: each["amount"] for effect in t[creature]["effects"] for each in effect["modifiers"]}
