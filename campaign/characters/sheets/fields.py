"""Fields for the parts of a sheet that have a notation of their own."""

import re
from typing import Any

from django import forms

from campaign.web.typed_fields import ListField, NumberField, PairsField, TypedField, read_number, split_list
from rules.dice import Formula
from rules.sheet import ABILITIES

_AMOUNT = r"(?:[0-9]*\s*d\s*[0-9]+|[0-9]+)"
_DAMAGE = re.compile(rf"(?P<dice>{_AMOUNT}(?:\s*[-+−–]\s*{_AMOUNT})*)(?P<words>(?:\s+[^\W\d][^\d]*)?)")
_PRINTED_AVERAGE = re.compile(r"[0-9]+ ?\(([^()]*)\)")
_NEXT_DAMAGE = re.compile(r"[;\n]|(?:,|\bplus\b|\band\b|(?<=[a-z]) ?\+)\s*(?=[0-9]|d[0-9]|persistent|ongoing)")
_LASTING = re.compile(r"\b(?:persistent|ongoing)\b")
_SPEED = re.compile(r"(?P<mode>[^\W\d]+)?[ :]*(?P<number>[0-9]+(?:\.[0-9]+)?) ?(?P<unit>[a-z]*)\.?")
_FEET_IN = {"feet": 1, "ft": 1, "squares": 5, "square": 5, "sq": 5, "metres": 2.5, "meters": 2.5, "m": 2.5}
_LOWEST_LIKELY_SCORE = 8


class DamageField(TypedField):
    """As in “2d6 + 3 slashing, 1d6 persistent fire”."""

    max_length = 500

    def read(self, typed: str) -> list[dict[str, Any]]:
        parts = _NEXT_DAMAGE.split(_PRINTED_AVERAGE.sub(r"\1", typed.lower()))
        return [self._read_roll(part.strip(" ,.")) for part in parts if part.strip(" ,.")]

    def _read_roll(self, part: str) -> dict[str, Any]:
        found = _DAMAGE.fullmatch(_LASTING.sub("", part).strip())
        if not found or found["words"].split()[:1] == ["d"]:
            raise forms.ValidationError(f"“{part}” is not damage. Write it like 2d6+3 fire.")
        try:
            dice = Formula.parse(found["dice"])
        except ValueError as error:
            raise forms.ValidationError(f"{error}.") from None
        types = [word for word in re.findall(r"[\w-]+", found["words"]) if word not in ("and", "damage")]
        return {"dice": str(dice), "damage_types": types, "persistent": bool(_LASTING.search(part))}

    def write(self, value: list[dict[str, Any]]) -> str:
        return ", ".join(map(write_damage, value))


def write_damage(roll: dict[str, Any]) -> str:
    words = [roll["dice"], "persistent" if roll.get("persistent") else "", " and ".join(roll.get("damage_types", []))]
    return " ".join(filter(None, words))


class SpeedsField(TypedField):
    """As in “30 ft., fly 60 ft.”. A bare number is in `unit`, and the value is in feet."""

    max_length = 500

    def __init__(self, *, unit: str, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.unit = unit

    def read(self, typed: str) -> dict[str, int]:
        speeds = {}
        for part in split_list(typed.lower()):
            found = _SPEED.fullmatch(part)
            if not found or (unit := found["unit"] or self.unit) not in _FEET_IN:
                example = self.write({"walk": 30, "fly": 60})
                raise forms.ValidationError(f"“{part}” is not a speed. Write it like {example}.")
            speeds[found["mode"] or "walk"] = round(read_number(found["number"]) * _FEET_IN[unit])
        return speeds

    def write(self, value: dict[str, int]) -> str:
        return write_speeds(value, self.unit)


def write_speeds(speeds: dict[str, int], unit: str, suffix: str = "") -> str:
    walk_first = sorted(speeds.items(), key=lambda speed: speed[0] != "walk")
    each = (f"{mode} {feet / _FEET_IN[unit]:g}{suffix}" for mode, feet in walk_first)
    return ", ".join(each).removeprefix("walk ")


class ModifierField(NumberField):
    def read(self, typed: str) -> int | float:
        number = super().read(typed)
        if number >= _LOWEST_LIKELY_SCORE and not typed.startswith("+"):
            modifier = (int(number) - 10) // 2
            raise forms.ValidationError(f"{number} looks like a score. Type its modifier, {modifier:+}, with the sign.")
        return number


class LevelField(NumberField):
    def read(self, typed: str) -> int | float:
        return super().read(re.sub(r"(?i)^(?:cr|level)\s*", "", typed))


class AbilitiesField(ListField):
    def read(self, typed: str) -> list[str]:
        words = [word for word in re.findall(r"\w+", typed.lower()) if word != "and"]
        for word in words:
            if word[:3] not in ABILITIES:
                raise forms.ValidationError(f"“{word}” is not an ability. Write it like Str, Con.")
        return [word[:3] for word in words]


class HitDiceField(PairsField):
    """As in “3d10 + 2d6”."""

    def read(self, typed: str) -> dict[str, int | bool]:
        try:
            formula = Formula.parse(typed.replace(",", "+"))
        except ValueError:
            formula = Formula()
        if formula.flat or not formula.groups:
            raise forms.ValidationError(f"“{typed}” is not hit dice. Write it like 3d10 + 2d6.")
        return {f"d{die}": sum(n for n, sides in formula.groups if sides == die) for _, die in formula.groups}

    def write(self, value: dict[str, int | bool]) -> str:
        return " + ".join(f"{count}{die}" for die, count in value.items() if count)


class SlotsField(PairsField):
    """As in “4, 3, 2”, from the first level up."""

    def read(self, typed: str) -> dict[str, int | bool]:
        counts = re.findall(r"[^\s,;/]+", typed)
        if not all(re.fullmatch(r"[0-9]{1,3}", count) for count in counts):
            raise forms.ValidationError("Give the number of slots from the lowest up, like 4, 3, 2.")
        return {str(level): int(count) for level, count in enumerate(counts, 1) if int(count)}

    def write(self, value: dict[str, int | bool]) -> str:
        highest = max((level for level in range(1, 13) if str(level) in value), default=0)
        return ", ".join(str(value.get(str(level), 0)) for level in range(1, highest + 1))
