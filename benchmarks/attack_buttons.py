"""How many attack actions in a 5e-bits monster file become buttons that the engine runs.

    python -m benchmarks.attack_buttons 5e-SRD-Monsters.json

The importer reads an action's prose. This script takes the right answer from the file's structured fields instead.
"""

import json
import re
import sys
from pathlib import Path
from typing import Any

from campaign.characters.importers import read_file
from rules import RulesError, Sheet
from tests.rules.table import Table

NATURAL = 15


def attack_actions(monster: dict[str, Any]) -> list[dict[str, Any]]:
    actions = monster.get("actions", [])
    return [each for each in actions if "attack_bonus" in each or re.match(r"[\w ]+ Attack:", each["desc"])]


def listed_damage(action: dict[str, Any]) -> list[tuple[str, str]]:
    """Without what depends on a saving throw. Of a choice, the first."""
    parts = [each["from"]["options"][0] if "from" in each else each for each in action.get("damage", [])]
    return [(each["damage_dice"].replace(" ", ""), each["damage_type"]["index"]) for each in parts if "dc" not in each]


def fault(sheet: Sheet, action: dict[str, Any]) -> str | None:
    """Presses the button in a real fight, against a target that it must hit."""
    table = Table("dnd5e")
    target = table.character("Target", max_hp=1000, defenses={"ac": 1})
    foe = table.foe(**sheet.model_dump(mode="json", exclude_unset=True))
    table.begin(foe, target)
    card = next((card for card in table.controls(foe).cards if card.power.name == action["name"]), None)
    button = card and next((offer for offer in card.offers if offer.rolls), None)
    if not card or not button:
        return "no attack button"
    try:
        result = table.do(**button.command, target=target, natural=NATURAL)
    except RulesError as error:
        return f"refused: {error.message}"
    if result["total"] != NATURAL + action.get("attack_bonus", 0):
        return f"rolled at {result['total'] - NATURAL:+}, and the file lists {action.get('attack_bonus')}"
    rolled = [(part.dice, "".join(part.damage_types)) for part in card.power.damage]
    if rolled != listed_damage(action):
        return f"deals {rolled}, and the file lists {listed_damage(action)}"
    return None if bool(rolled) == (table[target]["hp"] < 1000) else "the hit did not deal its damage"


def main(path: Path) -> None:
    sheets = {found.key: found.sheet for found in read_file(path.read_bytes(), system="dnd5e").sheets}
    monsters = json.loads(path.read_text(encoding="utf-8-sig"))
    attacks = [(monster, action) for monster in monsters for action in attack_actions(monster)]
    working = 0
    for monster, action in attacks:
        if why := fault(sheets[monster["index"]], action):
            print(f"{monster['name']}, {action['name']}: {why}")
        working += not why
    print(f"{working} of {len(attacks)} attack actions of {len(monsters)} monsters: {working / len(attacks):.1%}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
