"""Makes a valid sheet of what a format found, giving up a detail sooner than the whole creature."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from pydantic import ValidationError

from rules.sheet import Power, Sheet

Fields = dict[str, Any]

_PROSE = ("target", "trigger", "hit", "miss", "effect", "text", "notes")
_LONGEST = {"name": 110, "range": 300, "recharge_when": 300, **dict.fromkeys(_PROSE, 10_000)}
_MOST = {"powers": 400, "features": 400, "traits": 100}


def _given(fields: Fields) -> Fields:
    """Without empty values, so that the model's defaults apply, and with long text cut to fit."""
    given = {name: value for name, value in fields.items() if value not in (None, "", [], {})}
    for name in _LONGEST.keys() & given.keys():
        if isinstance(given[name], str):
            given[name] = given[name].strip()[: _LONGEST[name]]
    return given


def build_power(fields: Fields) -> Power:
    return Power.model_validate(_given(fields))


def build_sheet(fields: Fields, skip: Callable[[str], None]) -> Sheet:
    sheet = _given(fields)
    name = sheet.get("name", "A creature")
    for part, most in _MOST.items():
        if len(sheet.get(part, ())) > most:
            skip(f"{name}: only the first {most} {part} are kept.")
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


def _powers(found: list[Fields]) -> tuple[list[Power], list[Fields]]:
    """The powers, each with a name of its own, and those that can be no more than text."""
    powers, as_text = [], []
    seen: Counter[str] = Counter()
    for fields in found:
        try:
            power = build_power(fields)
        except ValidationError:
            text = "\n".join(str(fields[part]) for part in _PROSE if fields.get(part))
            as_text.append({"name": str(fields.get("name") or "Unnamed power"), "text": text})
            continue
        printed = power.name
        while seen[power.name.casefold()]:
            seen[printed.casefold()] += 1
            power.name = f"{printed} ({seen[printed.casefold()]})"
        seen[power.name.casefold()] += 1
        powers.append(power)
    return powers, as_text
