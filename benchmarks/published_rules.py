"""Prints the manual's table of what each published rule does to one fight of the demo."""

import os
from importlib import import_module
from tempfile import TemporaryDirectory

import django

from rules import optional_rules
from rules.simulation import verdicts
from rules.simulation.plan import Plan
from rules.simulation.report import Difference, findings
from rules.simulation.workers import play_in_workers
from rules.workshop.recipes import recipes

RUNS = 300
FIGHTS = {
    "dnd4e": {"Brine Hulk": 1, "Tide Witch": 1, "Reef Skulker": 3},
    "dnd5e": {"The Furnace Mother": 1, "Kiln Warden": 1, "Glass Hound": 2},
    "pf2e": {"The Windfall King": 1, "Straw Reaper": 2},
}


def plan_for(system: str, rule_id: str) -> Plan:
    demo = import_module(f"turnwright.pages.demo.{system}").demo
    bestiary = {sheet["name"]: sheet for sheet in demo.bestiary}
    fields = {
        "characters": {f"pc{place}": sheet for place, sheet in enumerate(demo.party)},
        "foes": [{"sheet": bestiary[name], "count": count} for name, count in FIGHTS[system].items()],
        "compare": {rule_id: {"applies_to": "party"}},
    }
    return Plan.model_validate(fields | {"system": system, "runs": RUNS, "rested": True})


def cell(difference: Difference) -> str:
    change = "noise" if difference.is_noise else verdicts.change_in_words(difference)
    return f"{verdicts.before_and_after(difference)} ({change})"


def main() -> None:
    for system in FIGHTS:
        for rule in [each for each in optional_rules(system) if each.id not in recipes()]:
            *_, series = play_in_workers(plan_for(system, rule.id))
            found = findings(series)
            assert found
            cells = [cell(each) for each in found.differences if each.label != "Rounds"]
            print(f"| {rule.title} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        os.environ.update(DJANGO_SETTINGS_MODULE="turnwright.settings", TURNWRIGHT_DATA=folder)
        django.setup()
        main()
