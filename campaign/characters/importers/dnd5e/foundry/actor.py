"""An actor with its effects applied, and the numbers that its formulas refer to."""

import re
from typing import Any

from campaign.characters.importers.building import Fields
from campaign.characters.importers.dnd5e.foundry import effects
from campaign.characters.importers.dnd5e.stat_block import proficiency_bonus
from campaign.characters.importers.formulas import whole_number
from campaign.characters.importers.records import at, whole
from campaign.characters.importers.values import ABILITIES, keyword, modifier, rating

_CHANGES_A_FIGHT = re.compile(r"system\.(?:abilities|attributes\.(?:ac|hp|init|death|conc)|bonuses|skills|traits\.dm)")


def advancements(item: Fields, kind: str) -> list[Fields]:
    found = at(item, "system.advancement", [])
    return [each for each in (found.values() if isinstance(found, dict) else found) if each.get("type") == kind]


def identifier(item: Fields) -> str:
    return str(at(item, "system.identifier") or keyword(item["name"]).replace(" ", "-"))


class Actor:
    def __init__(self, record: Fields) -> None:
        self.record, self.items = record, record["items"]
        self.is_character = record.get("type") == "character"
        self.classes = sorted(self.of_type("class"), key=lambda each: -whole(each, "system.levels"))
        levels = sum(whole(each, "system.levels") for each in self.classes)
        self.level = levels or 1 if self.is_character else rating(at(record, "system.details.cr"))
        self.proficiency = proficiency_bonus(self.level or 0)
        self.unread: list[str] = []
        self._read: set[str] = set()
        for item in self.items:
            effects.enchant(item)
        self._take_speeds_from_race()
        self._changes = effects.lasting_changes(record)
        for _, change in self._changes:
            effects.apply(record, change)
        self.known: dict[str, Any] = {"prof": self.proficiency, "attributes.prof": self.proficiency}
        self.known |= {"details.level": levels, "name": record["name"], **self._class_numbers()}
        self.abilities = {key: modifier(self.number(f"abilities.{key}.value") or 10) for key in ABILITIES}
        for key, mod in self.abilities.items():
            self.known |= {f"abilities.{key}.mod": mod, f"abilities.{key}.dc": 8 + self.proficiency + mod}
        walk = self.number("attributes.movement.walk")
        self.known |= {"attributes.movement.walk": walk, "attributes.movement.speed": walk}
        self.spell = self._spell_numbers()
        self.known |= {f"attributes.spell.{name}": value for name, value in self.spell.items()}
        self.known |= {"attributes.spelldc": self.spell["dc"], "attributes.spell.mod": self.spell["modifier"]}

    def of_type(self, *kinds: str) -> list[Fields]:
        return [item for item in self.items if item.get("type") in kinds]

    def get(self, path: str, default: Any = None) -> Any:
        self._read.add(f"system.{path}")
        return at(self.record["system"], path, default)

    def number(self, *paths: str) -> int:
        """The sum of these fields' formulas."""
        return sum(self.amount(self.get(path), path.replace(".", " ")) for path in paths)

    def amount(self, formula: Any, what: str) -> int:
        found = 0 if formula in (None, "") else whole_number(formula, self.known)
        if found is None:
            self.unread.append(f"{what} {formula}")
        return found or 0

    @property
    def duels(self) -> bool:
        """The fighting style, unless an effect already adds its bonus."""
        feats = (each for each in self.of_type("feat") if re.search(r"\bDuell?ing$", each["name"]))
        return any(all(name != feat["name"] for name, _ in self._changes) for feat in feats)

    def flag(self, name: str) -> bool:
        return at(self.record, f"flags.dnd5e.{name}") in (True, "true", 1)

    def unapplied(self) -> list[str]:
        left = ((name, str(change.get("key"))) for name, change in self._changes)
        return [*self.unread, *(name for name, key in left if _CHANGES_A_FIGHT.match(key) and key not in self._read)]

    def _take_speeds_from_race(self) -> None:
        movement = self.record["system"].setdefault("attributes", {}).setdefault("movement", {})
        for race in self.of_type("race"):
            for mode, far in at(race, "system.movement", {}).items():
                movement[mode] = movement.get(mode) or far

    def _class_numbers(self) -> dict[str, Any]:
        levels = {identifier(each): whole(each, "system.levels") for each in self.classes}
        known: dict[str, Any] = {f"classes.{name}.levels": level for name, level in levels.items()}
        for item in self.of_type("class", "subclass", "race"):
            level = levels.get(at(item, "system.classIdentifier") or identifier(item), self.level or 0)
            for scale in advancements(item, "ScaleValue"):
                steps = at(scale, "configuration.scale", {})
                if reached := [int(each) for each in steps if int(each) <= level]:
                    step = steps[str(max(reached))]
                    name = at(scale, "configuration.identifier") or keyword(scale.get("title")).replace(" ", "-")
                    value = f"{step.get('number', 1)}d{step['faces']}" if "faces" in step else step.get("value")
                    known[f"scale.{identifier(item)}.{name}"] = value
        return known

    def _spell_numbers(self) -> dict[str, int]:
        by_class = (at(each, "system.spellcasting.ability") for each in [*self.classes, *self.of_type("subclass")])
        ability = next(filter(None, by_class), None) or self.get("attributes.spellcasting")
        mod = self.abilities.get(ability, 0)
        attack = self.proficiency + mod + min(self.number(f"bonuses.{kind}.attack") for kind in ("msak", "rsak"))
        return {"attack": attack, "dc": 8 + self.proficiency + mod + self.number("bonuses.spell.dc"), "modifier": mod}
