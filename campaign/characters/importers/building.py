"""Makes a valid sheet of what a format found, giving up a detail sooner than the whole creature."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from pydantic import ValidationError

from campaign.characters.importers.values import number
from rules.dice import Formula
from rules.sheet import Power, Sheet

Fields = dict[str, Any]

_PROSE = ("target", "trigger", "hit", "miss", "effect", "text", "notes")
_PHRASES = ("range", "recharge_when", "components", "duration", "source")
_LONGEST = {"name": 110, **dict.fromkeys(_PHRASES, 300), **dict.fromkeys(_PROSE, 10_000)}
_MOST = {"powers": 400, "features": 400, "traits": 100}


def _given(fields: Fields) -> Fields:
    """Without empty values, so that the model's defaults apply, and with long text cut to fit."""
    given = {name: value for name, value in fields.items() if value not in (None, "", [], {})}
    for name in _LONGEST.keys() & given.keys():
        if isinstance(given[name], str | int):
            given[name] = str(given[name]).strip()[: _LONGEST[name]]
    return given


def build_power(fields: Fields) -> Power:
    return Power.model_validate(_given(fields))


def build_sheet(fields: Fields, skip: Callable[[str], None]) -> Sheet:
    sheet = _given(fields)
    name = sheet.get("name", "A creature")
    for part, most in _MOST.items():
        if len(sheet.get(part, ())) > most:
            skip(f"{name}: only the first {most} {part} are kept.")
    if "hp_dice" in sheet and not _rolls_about(sheet["hp_dice"], sheet.get("max_hp")):
        del sheet["hp_dice"]
    sheet["powers"], as_text = _powers(sheet.get("powers", [])[: _MOST["powers"]])
    for trait in as_text:
        skip(f"{name}: the numbers of “{trait['name']}” could not be read, so it is kept as text.")
    traits = [trait for trait in [*sheet.get("traits", []), *as_text] if trait.get("name") or trait.get("text")]
    sheet["traits"] = [{"name": "Trait", **_given(trait)} for trait in traits[: _MOST["traits"]]]
    features = dict.fromkeys(feature.strip()[:120] for feature in sheet.get("features", []) if feature)
    sheet["features"] = list(filter(None, features))[: _MOST["features"]]
    try:
        return Sheet.model_validate(sheet)
    except ValidationError as error:
        faulty = {str(fault["loc"][0]) for fault in error.errors() if fault["loc"]}
        if not faulty or faulty & {"name", "max_hp"}:
            raise
    for part in sorted(faulty):
        skip(f"{name}: the value for {part.replace('_', ' ')} is not one that a sheet can hold, and is left out.")
    return Sheet.model_validate({part: value for part, value in sheet.items() if part not in faulty})


def _rolls_about(hp_dice: str, max_hp: Any) -> bool:
    """Files keep a placeholder such as 1d1, or the old dice, beside hit points that were typed over."""
    stated = number(max_hp) or 0
    return abs(Formula.parse(hp_dice).average - stated) <= max(1, stated // 5)


def _distinction(power: Power, namesake: Power) -> str | None:
    if power.attack and namesake.attack and power.attack.kind != namesake.attack.kind:
        return power.attack.kind
    if power.usage != namesake.usage:
        return "spell slot" if power.slot else power.usage
    return power.cost if power.cost not in (namesake.cost, "none", "action") else None


def _powers(found: list[Fields]) -> tuple[list[Power], list[Fields]]:
    """The powers, each with a name of its own, and those that can be no more than text."""
    powers: dict[str, Power] = {}
    as_text = []
    seen: Counter[str] = Counter()
    for fields in found:
        try:
            power = build_power(fields)
        except ValidationError:
            text = "\n".join(str(fields[part]) for part in _PROSE if fields.get(part))
            as_text.append({"name": str(fields.get("name") or "Unnamed power"), "text": text})
            continue
        printed = power.name
        if (namesake := powers.get(printed.casefold())) and (distinction := _distinction(power, namesake)):
            power.name = f"{printed[:100]} ({distinction})"
        while power.name.casefold() in powers:
            seen[printed.casefold()] += 1
            power.name = f"{printed} ({seen[printed.casefold()] + 1})"
        powers[power.name.casefold()] = power
    return list(powers.values()), as_text
