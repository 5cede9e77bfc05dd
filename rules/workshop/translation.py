"""A document's parts, as the mechanics that they mean."""

from typing import Annotated, Any

from pydantic import TypeAdapter

from rules.block import Mechanic, OneOf
from rules.fields import Model
from rules.mechanics.action_names import ACTIONS
from rules.mechanics.language import Outcome, Outcomes
from rules.workshop import parts
from rules.workshop.document import RuleDocument
from rules.workshop.values import reference

Json = dict[str, Any]

_STATS = {"attack_or_save": ["attack", "saves"], "d20": ["attack", "saves", "checks"]}
_BUILT_IN = {
    "level": "their.level",
    "half_level": "(their.level / 2)",
    "quarter_hp": "(their.max_hp / 4)",
    "round": "round",
    "spent": "spent",
}
_MECHANIC: TypeAdapter[list[Mechanic]] = TypeAdapter(list[Annotated[Mechanic, OneOf(Mechanic)]])
_OUTCOMES: TypeAdapter[list[Outcome]] = TypeAdapter(Outcomes)


def mechanics_of(document: RuleDocument) -> list[Mechanic]:
    described = [
        *(_fields(each, "start", "maximum") | {"kind": "counter"} for each in document.counters),
        *(_modifier(document, each) for each in document.modifiers),
        *map(_trigger, document.triggers),
        *map(_table, document.tables),
    ]
    return [*_MECHANIC.validate_python(described), *document.mechanics]


def outcomes_of(outcomes: list[parts.Outcome]) -> list[Outcome]:
    return _OUTCOMES.validate_python([_outcome(each) for each in outcomes])


def formula(value: int | str) -> int | str:
    if not (named := reference(value)):
        return value
    sign, key = named
    return f"{'-' if sign < 0 else ''}{_BUILT_IN.get(key, f'their.@{key}')}"


def _fields(part: Model, *formulas: str) -> Json:
    return {name: formula(value) if name in formulas and value is not None else value for name, value in part}


def _outcome(part: parts.Outcome) -> Json:
    fields = _fields(part, "amount", "bonus")
    match part:
        case parts.Change():
            fields["resource"] = fields.pop("counter")
        case parts.Damage():
            fields["damage_types"] = list(filter(None, [fields.pop("damage_type")]))
        case parts.GiveEffect():
            amount, stat = fields.pop("amount"), fields.pop("stat")
            return fields | {
                "modifiers": [{"to": each, "amount": amount} for each in (_STATS.get(stat, [stat]) if stat else [])],
                "once": part.until == "used",
                "until": None if part.until in ("used", "rounds", "removed") else part.until,
                "rounds": part.rounds if part.until == "rounds" else None,
            }
    return fields | ({"separately": True} if "amount" in fields else {})


def _modifier(document: RuleDocument, part: parts.StandingModifier) -> Json:
    # Some games do not add up two bonuses of one name.
    twins = [each for each in document.modifiers if each.changes == part.changes]
    place = next(index for index, each in enumerate(twins) if each is part)
    shared = {"amount": formula(part.amount), "name": f"{document.title} ({place + 1})" if place else ""}
    if part.changes in ACTIONS:
        return shared | {"kind": "actions", "action": part.changes}
    return shared | {"kind": "modifier", "to": _STATS.get(part.changes, [part.changes]), "type": part.bonus_type}


def _trigger(part: parts.Trigger) -> Json:
    when: Json = {"kind": part.event}
    if part.event.startswith("counter_"):
        when |= {"counter": part.counter, "reaches": formula(part.reaches)}
    only_if: list[Json] = [{"kind": "sheet", "line": "rank", "among": part.rank.split("_or_")}] if part.rank else []
    if part.from_round or part.to_round:
        only_if.append({"kind": "rounds", "first": part.from_round or 1, "last": part.to_round})
    return {
        "kind": "trigger",
        "key": part.key,
        "when": when,
        "who": "foe" if part.event == "defeated" else part.who,
        "only_if": only_if,
        "first_in": part.first_in,
        "counted": part.counted,
        "then": outcomes_of(part.outcomes),
    }


def _table(part: parts.RollTable) -> Json:
    rows = [
        {"at_least": formula(row.at_least), "text": row.text, "then": outcomes_of(row.outcomes)} for row in part.rows
    ]
    return {"kind": "table", "key": part.key, "label": part.label, "dice": part.dice, "rows": rows}
