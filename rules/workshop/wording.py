"""The sentence that each part reads as. The editor puts a box in each gap; a rule's page puts the words in."""

import re
from collections.abc import Mapping
from typing import Any, get_args

from rules.fields import Model
from rules.workshop import parts
from rules.workshop.document import RuleDocument
from rules.workshop.values import BUILT_IN, reference
from rules.workshop.vocabulary import BLANKS, CHOICES, VALUE_FIELDS

GAP = re.compile(r"\{(\w+)\}")
_OUTCOMES = {
    parts.Change: "{amount} {counter}",
    parts.Damage: "{amount} {damage_type} damage",
    parts.GrantAction: "{action}",
    parts.RegainPower: "{usage}",
    parts.RollOn: "{table}[, adding {bonus}]",
}


def sentence(model: type[Model], values: Mapping[str, Any]) -> str:
    """`{name}` is a gap. A rule's page leaves out a clause in [brackets] if all its gaps are at their defaults."""

    def when(name: str, words: str, *among: str) -> str:
        return words if (values.get(name) in among if among else values.get(name)) else ""

    match model:
        case parts.Counter:
            return "{label} is {kept} and {seen}. It starts at {start}[, and runs from {minimum} to {maximum}]."
        case parts.Option:
            return "{label} is {default}, unless the GM sets it to something from {minimum} to {highest}."
        case parts.StandingModifier:
            return "Anyone with this rule adds {amount} to {changes}[, as a bonus that is {bonus_type}]."
        case parts.RollTable:
            return "{label} is rolled with {dice}:"
        case parts.Row:
            return "From {at_least}: {text}"
        case parts.Trigger:
            event = values.get("event", "encounter_ends")
            whose = "" if event == "defeated" else ", for {who}"
            rank = "[ {rank}]" if event in get_args(parts.Personal) or values.get("rank") else ""
            timeless = ("session" in event or "rest" in event) and not any(map(values.get, ("from_round", "to_round")))
            rounds = "" if timeless else "[, from round {from_round} to {to_round}]"
            crossing = when("event", " ({counter}, {reaches})", *get_args(parts.Crossing))
            return f"When {{event}}{crossing}{whose}{rank}{rounds}[, {{first_in}}]{when('first_in', ' {counted}')}:"
        case parts.Button:
            price = "[, and spends " + when("counter", "{cost} ") + "{counter}]"
            roll = "[ It rolls on {table}" + when("table", ", adding {bonus}") + ".]"
            each = " more on the roll for each" if values.get("per_extra") not in (None, "") else ""
            extra = when("counter", f"[ Extra points: {{per_extra}}{each}.]")
            pressing = "{label} can be pressed by {pressed_by}[, {once_per}]. It takes {takes}"
            return f"{pressing}{price}.{roll}{extra}[ {{note}}]"
        case parts.GiveEffect:
            numbers = "[, {stat}]" + when("stat", " by {amount}")
            condition = "[, with {condition}]" + when("condition", "[ {value}]")
            return f"{{whom}} {{kind}} {{name}}{numbers}{condition}, {{until}}{when('until', ' ({rounds})', 'rounds')}."
        case parts.Change if values.get("kind") == "set":
            return "{whom} {kind} {counter} to {amount}."
        case parts.Ask:
            return "{whom} {kind} {asked}: {text}[ It offers a roll on {table}.]"
        case parts.Heal:
            return f"{{whom}} {{kind}} {{amount}} {when('kind', 'temporary ', 'temp_hp')}hit points."
    return f"{{whom}} {{kind}} {_OUTCOMES[model]}."


def choices_for(name: str, event: str | None = None) -> dict[str, str]:
    """`event` is that of the trigger that the part belongs to, or else its section, such as `tables`."""
    them = dict.fromkeys((*get_args(parts.TableWide), *get_args(parts.Resting)), "each of them")
    them |= {"defeated": "that foe", "tables": "whoever rolled"}
    return CHOICES[name] | {"them": them[event]} if name == "whom" and event in them else CHOICES[name]


def value_words(value: object, names: Mapping[str, str]) -> str:
    """`names` has the labels of the rule's counters and options, by key."""
    if named := reference(value):
        return f"{'minus ' * (named[0] < 0)}{names.get(named[1]) or BUILT_IN.get(named[1], '')}"
    return str(value)


def _names(document: RuleDocument) -> dict[str, str]:
    return {each.key: each.label for each in document.counters} | {each.key: each.label for each in document.options}


def in_words(document: RuleDocument, part: Model, event: str | None = None) -> str:
    names = _names(document)
    values, given = dict(part), part.model_dump(exclude_defaults=True)

    def gap(found: re.Match[str]) -> str:
        name, value = found[1], values[found[1]]
        if name in CHOICES:
            return choices_for(name, event)[value or ""]
        if value is None:
            return BLANKS[name]
        if name in ("counter", "table"):
            return names[value] if name == "counter" else document.table(value).label
        return value_words(value, names) if name in VALUE_FIELDS else str(value)

    def clause(found: re.Match[str]) -> str:
        return found[1] if given.keys() & GAP.findall(found[1]) else ""

    template = re.sub(r"\[(.*?)\]", clause, sentence(type(part), values))
    if isinstance(part, parts.Change) and document.counter(part.counter).kept == "shared":
        template = template.replace("{whom}", "the party")
    if isinstance(part, parts.Trigger) and part.event in get_args(parts.Crossing):
        way = part.event.removeprefix("counter_")
        template = template.replace("{event} ({counter}, {reaches})", f"{{counter}} {way} to {{reaches}}")
    elif isinstance(part, parts.Trigger) and (happens := CHOICES["event"][part.event]).startswith("someone "):
        template = template.replace("{event}, for {who}", happens.replace("someone", "{who}"))
    return GAP.sub(gap, template)


def occasion(document: RuleDocument, trigger: parts.Trigger) -> str:
    """A trigger in a few words, for a ledger or a chain."""
    if trigger.counter and trigger.event in get_args(parts.Crossing):
        value = value_words(trigger.reaches, _names(document))
        return f"{document.counter(trigger.counter).label} {trigger.event.removeprefix('counter_')} to {value}"
    return CHOICES["event"][trigger.event]
