"""Who is in the sandbox, and what the GM can make happen to them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from rules import Sheet
from rules.mechanics.requirements.creatures import OnSheet
from rules.system import System
from rules.view.picture import Picture
from rules.workshop.document import RuleDocument
from rules.workshop.walking import parts_in

HERO, FRIEND = "hero", "friend"
FOE_NAME = "Ogre"
DEADLY = 1000

_DEFENSES = {"ac": 15, "fortitude": 15, "reflex": 15, "will": 15}
_POWERS = [{"name": "Sweeping Blow", "usage": "encounter"}, {"name": "Last Stand", "usage": "daily"}]
_CHARACTER = {"max_hp": 40, "level": 4, "surges": 9, "defenses": _DEFENSES, "powers": _POWERS}
CHARACTERS = {
    key: Sheet.model_validate({"name": name, **_CHARACTER}) for key, name in ((HERO, "Hero"), (FRIEND, "Friend"))
}


@dataclass(frozen=True)
class Move:
    """`commands` are sent in order. In them, an `actor`, `target` or `creature` of None is the foe just added."""

    group: str
    label: str
    commands: list[dict[str, Any]]


def moves(picture: Picture, document: RuleDocument, system: System) -> Iterator[Move]:
    session = "end" if picture.session else "start"
    yield Move("Time", f"{session.capitalize()} session", [{"type": f"{session}_session"}])
    if picture.encounter:
        yield Move("Time", "End fight", [{"type": "end_encounter"}])
        yield Move("Time", "Next turn", [{"type": "next_turn"}])
        living = [each.id for each in picture.encounter.order if each.state != "dead"]
        acting = picture.encounter.turn.id if picture.encounter.turn else ""
        to_come = len(living) - (living.index(acting) if acting in living else 0)
        yield Move("Time", "Next round", [{"type": "next_turn"}] * to_come)
        yield from _fighting(picture, document)
    else:
        places = [
            {"type": "set_initiative", "creature": who, "value": 20 - 5 * n}
            for n, who in enumerate((HERO, FRIEND, None))
        ]
        start = [{"type": "start_encounter"}, _foe(FOE_NAME, "standard", 200), *places, {"type": "next_turn"}]
        yield Move("Time", "Start fight", start)
        yield from (Move("Time", label, [{"type": "rest", "kind": kind}]) for kind, label in system.rests.items())
    yield from _fortunes(picture)


def _foe(name: str, rank: str, max_hp: int) -> dict[str, Any]:
    return {"type": "add_creature", "sheet": {"name": name, "rank": rank, "max_hp": max_hp, "defenses": _DEFENSES}}


def _fighting(picture: Picture, document: RuleDocument) -> Iterator[Move]:
    attack = {"type": "attack", "bonus": 6, "damage": "1d8+3", "cost": "none"}
    for foe in (each.id for each in picture.creatures.values() if each.name == FOE_NAME):
        at_foe = attack | {"actor": HERO, "target": foe}
        yield Move("Hero", "Attacks", [at_foe])
        yield Move("Hero", "Rolls a 20", [at_foe | {"natural": 20}])
        yield Move("Hero", "Rolls a 1", [at_foe | {"natural": 1}])
        yield Move("Foes", f"{FOE_NAME} attacks", [attack | {"actor": foe, "target": HERO}])
    named = (part.among[0] for _, part in parts_in(document) if isinstance(part, OnSheet) and part.line == "rank")
    for rank in dict.fromkeys(("standard", *named)):
        name = "Goblin" if rank == "standard" else f"{rank.capitalize()} foe"
        falls: list[dict[str, Any]] = [
            {"type": "damage", "target": None, "amount": DEADLY},
            {"type": "remove_creature", "creature": None},
        ]
        yield Move("Foes", f"{name} falls", [_foe(name, rank, 1), *falls])


def _fortunes(picture: Picture) -> Iterator[Move]:
    hero = picture.creatures[HERO]
    if hero.state == "dead" or not (numbers := hero.numbers):
        return
    if unspent := [name for name, left in numbers.powers.items() if left]:
        using = [{"type": "adjust", "target": HERO, "resource": f"power:{name}", "change": -1} for name in unspent]
        yield Move("Hero", "Spends powers", using)
    for label, left in (("Is bloodied", numbers.max_hp // 2), ("Drops", 0), ("Dies", -DEADLY)):
        if numbers.hp > left:
            yield Move(
                "Hero", label, [{"type": "damage", "target": HERO, "amount": numbers.hp + numbers.temp_hp - left}]
            )
    if numbers.hp < numbers.max_hp:
        yield Move("Hero", "Is healed", [{"type": "heal", "target": HERO, "amount": numbers.max_hp}])
