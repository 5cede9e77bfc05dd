"""A rule's counters, triggers, tables and modifiers are mechanics, where each had a list and fields of its own."""

import re
from typing import Any

from rules.engine.upgrades import step
from rules.state import Document

_STATS = {"attack_or_save": ["attack", "saves"], "d20": ["attack", "saves", "checks"]}
_BUILT_IN = {
    "level": "their.level",
    "half_level": "(their.level / 2)",
    "quarter_hp": "(their.max_hp / 4)",
    "round": "round",
    "spent": "spent",
}
_FORMULAS = ("amount", "start", "maximum", "at_least", "reaches", "cost", "bonus", "per_extra")


@step("rule", to=2)
def parts_are_mechanics(rule: Document) -> None:
    mechanics = [
        *({"kind": "counter", **_fields(each)} for each in rule.pop("counters", [])),
        *_modifiers(rule.pop("modifiers", []), rule.get("title")),
        *map(_trigger, rule.pop("triggers", [])),
        *map(_table, rule.pop("tables", [])),
    ]
    if mechanics:
        rule["mechanics"] = [*mechanics, *rule.get("mechanics", [])]
    if "buttons" in rule:
        # In version 1, a creature that was down but alive could press any button.
        rule["buttons"] = [{"while_down": True, **_fields(each)} for each in rule["buttons"]]


def _formula(value: Any) -> Any:
    named = re.fullmatch(r"(-?)@(\w+)", value) if isinstance(value, str) else None
    return f"{named[1]}{_BUILT_IN.get(named[2], f'their.@{named[2]}')}" if named else value


def _fields(part: Document) -> Document:
    fields = {name: _formula(value) if name in _FORMULAS else value for name, value in part.items()}
    if "outcomes" in fields:
        fields["then"] = [_outcome(each) for each in fields.pop("outcomes")]
    return fields


def _stats(name: str) -> list[str]:
    return _STATS.get(name, [name])


def _outcome(part: Document) -> Document:
    fields = _fields(part)
    if "counter" in fields:
        fields["resource"] = fields.pop("counter")
    if damage_type := fields.pop("damage_type", None):
        fields["damage_types"] = [damage_type]
    if fields.get("kind") == "effect":
        amount, stat = fields.pop("amount", 0), fields.pop("stat", None)
        until, rounds = fields.pop("until", "target_turn_end"), fields.pop("rounds", 1)
        fields["modifiers"] = [{"to": each, "amount": amount} for each in _stats(stat)] if stat else []
        fields |= {"used": {"once": True}, "rounds": {"rounds": rounds}, "removed": {}}.get(until, {"until": until})
    elif re.search(r"d\s*[0-9]", amount := str(fields.get("amount")).lower()) and "@" not in amount:
        fields["separately"] = True
    return fields


def _modifiers(parts: list[Document], title: str | None) -> list[Document]:
    made, seen = [], []
    for fields in map(_fields, parts):
        seen.append(changes := fields.pop("changes", "attack"))
        bonus_type = fields.pop("bonus_type", None)
        # Some games do not add up two bonuses of one name.
        fields = {"amount": 1, **fields} | (
            {"name": f"{title} ({seen.count(changes)})"} if changes in seen[:-1] else {}
        )
        if changes in ("main", "move", "minor", "reaction"):
            made.append({"kind": "actions", "action": changes, **fields})
        else:
            made.append({"kind": "modifier", "to": _stats(changes), "type": bonus_type, **fields})
    return made


def _trigger(part: Document) -> Document:
    fields = _fields(part)
    when: Document = {"kind": fields.pop("event", "encounter_ends")}
    counter, reaches = fields.pop("counter", None), fields.pop("reaches", 1)
    if when["kind"].startswith("counter_"):
        when |= {"reaches": reaches} | ({"counter": counter} if counter else {})
    rank, first, last = (fields.pop(name, None) for name in ("rank", "from_round", "to_round"))
    only_if: list[Document] = [{"kind": "sheet", "line": "rank", "among": rank.split("_or_")}] if rank else []
    if first or last:
        only_if.append({"kind": "rounds", "first": first or 1, "last": last})
    whose = {"who": "foe"} if when["kind"] == "defeated" else {}
    return {"kind": "trigger", **fields, **whose, "when": when, "only_if": only_if}


def _table(part: Document) -> Document:
    return {"kind": "table", **part, "rows": [_fields(row) for row in part.get("rows", [])]}
