"""Better words than a field's own name. A field that is not listed here is still offered, under that name."""

from typing import Any

from pydantic import BaseModel

from rules.effect import Modifier, Ongoing, SimpleEffect
from rules.mechanics.outcomes.effects import UNTIL
from rules.optional_rule import SUBJECTS

LABELS = {
    "label": "name",
    "kept": "who keeps it",
    "seen": "who sees it",
    "returns": "when it returns",
    "default": "usual value",
    "highest": "maximum",
    "at_least": "at least",
    "whom": "who",
    "only_if": "only if",
    "wasted_if": "wasted if",
    "reaches": "value",
    "first_in": "how often",
    "counted": "counted for",
    "pressed_by": "who presses it",
    "takes": "action",
    "cost": "cost",
    "count": "number of actions",
    "once_per": "how often",
    "per_extra": "bonus for each extra point",
    "to": "what it changes",
    "until": "duration",
    "asked": "who is asked",
    "usage": "kind of power",
    "among": "which",
    "aim": "aimed at",
    "most_targets": "most targets",
    "also": "another condition",
    "modifiers": "a bonus or penalty",
    "ongoing": "ongoing damage",
    "damage_types": "damage type",
    "mechanics": "what it does",
    "separately": "rolled for each one",
    "independent": "outlasts its spell",
    "shares": "share of the damage",
    "reach": "kind of attack",
    "versus": "defense",
    "dc": "DC",
    "type": "type of bonus",
    "edge": "advantage or disadvantage",
    "then": "what happens",
    "of": "requirements",
    "policy": "base rule",
    "choice": "new rule",
    "resource": "counter",
    "prices": "a price",
}
INVITATIONS = {
    ("trigger", "who"): "for an ally, an enemy or anyone",
    ("trigger", "counted"): "count first times for the whole table",
    ("counter", "kept"): "shared by the party",
    ("counter", "seen"): "seen only by the GM",
    ("effect", "mechanics"): "triggers and modifiers while it lasts",
    ("damage", "then"): "and after the damage…",
    ("", "cost"): "it costs points",
    ("", "per_extra"): "more points buy a better roll",
    ("", "table"): "it rolls on a table",
    ("", "bonus"): "a bonus to that roll",
    ("card", "again"): "it can be played again",
}
"""By kind and field: what the button that opens a clause says."""
NOUNS = {"then": "outcome", "only_if": "requirement", "of": "requirement", "mechanics": "part", "modifiers": "bonus"}
NOUNS |= {"prices": "price", "rows": "row", "options": "option", "buttons": "button", "damage": "damage"}
KIND_NOUNS = {"policy": "base rule", "actions": "extra action", "after_roll": "roll change"}
BLANKS = {"maximum": "no limit", "last": "the last", "type": "untyped", "damage_types": "untyped", "name": "a name"}
BLANKS |= {"until": "until it is removed", "condition": "no condition", "table": "no table", "counter": "nothing"}
BLANKS |= {"first_in": "every time", "note": "a note", "text": "some words", "returns": "never returns"}
CHOICES: dict[str, dict[Any, str]] = {
    "until": UNTIL,
    "subject": {**SUBJECTS},
    "suits": {"party": "the party", "everyone": "everyone, foes too"},
    "aim": {"enemies": "enemies", "allies": "allies", "anyone": "anyone", "area": "an area", "self": "only its user"},
    "once": {False: "however often it is used", True: "until it is used"},
}
WHOM = {
    "card": {"them": "each target", "target": "the card’s target"},
    "extra": {"them": "the one who is hit"},
    "trigger": {"them": "that creature", "me": "whoever has this", "other_allies": "each of their allies"},
    "button": {"them": "whoever presses it", "target": "someone they choose", "other_allies": "each of their allies"},
    "offer": {"them": "whoever takes it", "target": "the target, or whom they choose"},
    "modifier": {"them": "whoever has this"},
    "policy": {"them": "whoever has this"},
    "after_roll": {"them": "whoever rolled", "me": "whoever has this"},
}
"""By the kind of mechanic that it stands in."""
USUALLY_ABOUT = {"who_sees_a_roll": "check", "action_cost": "potion"}
USUALLY_ABOUT |= dict.fromkeys(("rest_length", "rest_hit_points", "rest_reserves"), "long")
USUALLY_ABOUT |= dict.fromkeys(("rest_spell_slots", "rest_powers"), "short")
"""Base rules that are seldom changed for every case, each with the tag that its sentence starts out asking for."""
LISTS = {"condition": "conditions", "also": "conditions", "damage_types": "damage_types", "only": "tags"}
LISTS |= {"skill": "skills"}
"""For fields that do not say which of the game's lists they draw on."""
BY_DAMAGE_TYPE = ("resistances", "vulnerabilities")
SENTENCES: dict[type[BaseModel], str] = {
    SimpleEffect: "they get[ {name}][ {condition}][ {value}][ and {also}][, {modifiers}][, {ongoing}][ {until}]"
    "[ for {rounds} rounds][ {once}]",
    Modifier: "{amount} to {to}",
    Ongoing: "{amount}[ {damage_types}] damage each turn",
}


def plain(value: object) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else str(value).replace("_", " ")


def with_article(noun: str) -> str:
    return noun if noun.endswith("damage") else f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"
