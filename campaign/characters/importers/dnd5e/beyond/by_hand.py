"""What the player typed over the sheet: `characterValues`, and the lists of custom things."""

from enum import IntEnum
from typing import Any

from campaign.characters.importers.building import Fields


class Setting(IntEnum):
    AC = 1
    AC_MAGIC = 2
    AC_BONUS = 3
    AC_BASE = 4
    DAMAGE_BONUS = 10
    TO_HIT_BONUS = 12
    TO_HIT = 13
    DC_BONUS = 14
    DC = 15
    SKILL = 23
    SKILL_BONUS = 24
    SKILL_MAGIC = 25
    SKILL_TRAINING = 26
    SKILL_ABILITY = 27
    PACT_WEAPON = 28
    HEX_WEAPON = 29
    SAVE = 38
    SAVE_BONUS = 39
    SAVE_MAGIC = 40
    SAVE_TRAINING = 41


# Passive scores, names, notes, prices, weights, tools, languages, senses and the like.
_HARMLESS = {5, 6, 7, 8, 9, 16, 19, 22, 32, 34, 35, 36, *range(42, 48), 49, 50}
_UNREAD = {11: "a fixed damage", 18: "an off-hand weapon", 30: "a kind of die", 31: "a number of dice"}
_UNREAD |= {17: "a proficiency", 20: "a silvered weapon", 21: "an adamantine weapon", 33: "a weapon proficiency"}
_LISTS = {"customDefenseAdjustments": "resistances or immunities", "customActions": "actions"}


class ByHand:
    def __init__(self, record: Fields) -> None:
        self._record = record
        self._values = {
            (each["typeId"], each.get("valueId")): each["value"]
            for each in record.get("characterValues") or []
            if "value" in each
        }
        self._read: set[tuple[int, Any]] = set()

    def get(self, setting: Setting, of: Any = None) -> Any:
        """`of` is the id of a skill, an ability, an item or a spell."""
        self._read.add((setting, of))
        return self._values.get((setting, of))

    def total(self, worked_out: int, of: Any, override: Setting, *bonuses: Setting) -> int:
        added, typed = sum(self.get(bonus, of) or 0 for bonus in bonuses), self.get(override, of)
        return worked_out + added if typed is None else typed

    def unread(self) -> list[str]:
        kinds = [key[0] for key, value in self._values.items() if value and key not in self._read]
        names = [_UNREAD.get(kind, f"a value of type {kind}") for kind in kinds if kind not in _HARMLESS]
        names += [name for part, name in _LISTS.items() if self._record.get(part)]
        return [f"{name} set by hand" for name in names]
