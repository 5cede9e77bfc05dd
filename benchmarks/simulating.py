"""Five hundred fights of four against five, and an ordinary table beside them."""

import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks.fight import EVERYONE, Row, start_fight
from benchmarks.growth import milliseconds_per_command, ratio
from rules.simulation.plan import MAX_RUNS
from tests.server import ServedCampaign, Server

RUNS = 500


def weapon(name: str, bonus: int, dice: str, kind: str = "melee", **more: Any) -> dict[str, Any]:
    return {"name": name, "attack": {"bonus": bonus, "kind": kind}, "damage": [{"dice": dice}], **more}


def spell(name: str, slot: int, dice: str, **more: Any) -> dict[str, Any]:
    save = {"ability": "dex", "dc": 15, "on_success": "half" if slot else "none"}
    return {"name": name, "slot": slot, "save": save, "damage": [{"dice": dice}], **more}


SLOTS = {"1": 4, "2": 3, "3": 2}
MEND = {"name": "Mend", "slot": 1, "cost": "bonus", "healing": "1d4+4"}
PARTY = {
    "fighter": {
        "max_hp": 49,
        "attacks": 2,
        "features": ["Second Wind", "Action Surge"],
        "powers": [weapon("Axe", 7, "1d12+4")],
    },
    "rogue": {
        "max_hp": 38,
        "features": ["Sneak Attack", "Uncanny Dodge"],
        "powers": [weapon("Rapier", 7, "1d8+4", keywords=["finesse"])],
    },
    "cleric": {
        "max_hp": 43,
        "spell_slots": SLOTS,
        "powers": [spell("Glare", 0, "2d8"), weapon("Ray", 7, "4d6", "ranged", slot=1), MEND],
    },
    "wizard": {
        "max_hp": 32,
        "spell_slots": SLOTS,
        "powers": [spell("Spark", 0, "2d10"), spell("Blaze", 3, "8d6", target="Each creature in a sphere")],
    },
}
FOES = [
    {
        "count": 2,
        "sheet": {"name": "Brute", "max_hp": 59, "defenses": {"ac": 11}, "powers": [weapon("Club", 6, "2d8+4")]},
    },
    {
        "count": 3,
        "sheet": {"name": "Raider", "max_hp": 27, "defenses": {"ac": 15}, "powers": [weapon("Mace", 4, "2d8+2")]},
    },
]


def start(campaign: ServedCampaign, runs: int) -> str:
    return f"simulations/{campaign.api('POST', 'simulations/', {'foes': FOES, 'runs': runs, 'seed': 1})['id']}/"


def wait_for(campaign: ServedCampaign, route: str, runs: int) -> dict[str, Any]:
    while (progress := campaign.api("GET", route))["runs_done"] < runs:
        if progress["state"] != "running":
            raise RuntimeError(progress["failure"])
        time.sleep(0.1)
    return dict(progress)


def measure(data: Path) -> Iterator[Row]:
    with Server(data) as server:
        server.meet(*EVERYONE)
        campaign, ordinary = server.campaign("dnd5e"), start_fight(server)
        for role, sheet in PARTY.items():
            campaign.character(role.capitalize(), **{"class": role, "level": 5, "defenses": {"ac": 16}, **sheet})

        began, route = time.perf_counter(), start(campaign, RUNS)
        wait_for(campaign, route, 1)
        first = time.perf_counter() - began
        rounds = wait_for(campaign, route, RUNS)["result"]["mean_rounds"]
        whole = time.perf_counter() - began
        yield Row("A simulation's first figures", f"{first:.1f} s", "at most 3 s", first <= 3)
        yield Row(
            f"{RUNS} fights of four against five",
            f"{whole:.1f} s, at {rounds:.1f} rounds each",
            "at most 20 s",
            whole <= 20,
        )

        (alone,) = milliseconds_per_command(ordinary)
        wait_for(campaign, route := start(campaign, MAX_RUNS), 1)
        (beside,) = milliseconds_per_command(ordinary)
        campaign.api("DELETE", route)
        yield ratio("Another table's command during a simulation, against without", beside, alone, 1.5)
