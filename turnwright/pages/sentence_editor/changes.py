"""Adds, removes and moves a draft's parts. A new part starts as something that works."""

from collections.abc import Container, Iterable, Iterator
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

from rules.block import MAX_DEPTH
from rules.mechanics.formulas import names_in
from turnwright.pages.sentence_editor import menus
from turnwright.pages.sentence_editor.drafts import TYPED, Node, Values, name_of
from turnwright.pages.sentence_editor.slots import Slot, clauses_of
from turnwright.pages.sentence_editor.vocabulary import NEW, OTHER, Vocabulary

NEW_KEY = "new_"
MADE_FOR = {"resources": "counter", "tables": "table"}

_LABELS = {"counter": "Points", "table": "Fortunes", "buttons": "Use it", "options": "Amount"}
_STAND_INS = {"text": "Something happens", "name": "Something", "amount": "5"}
_FIRST_VALUES: dict[str, Values] = {"damage": {"amount": "1d6", "damage_types": []}, "modifiers": {"amount": 2}}
_FIRST_VALUES |= {name: {"condition": "prone", "until": "save_ends"} for name in ("aftereffect", "first_failed_save")}


def list_id(node: Node, slot: Slot) -> str:
    return f"{node.id_of(slot)}-list"


@dataclass
class Changes:
    """Carries out an order, which is a button's value, such as `add mechanics-0-then-list Damage`."""

    vocabulary: Vocabulary
    menu: str = ""
    """The id of the sentence or the list whose menu is open."""
    focus: str = ""
    removed: tuple[str, int] | None = None
    """A list's id, and the place in it."""

    def carry_out(self, order: str) -> None:
        verb, place, what = [*order.split(" ", 2), "", ""][:3]
        self.make_what_was_chosen()
        if verb == "menu":
            self.menu, self.focus = ("", f"{place}-opener") if self.menu == place else (place, f"{place}-menu")
            return
        for node in list(self.vocabulary.draft.walk()):
            if verb == "say" and node.id == place and what in menus.additions(node):
                self._say(node, node.slots[what])
                return
            for slot in (each for each in node.slots.values() if each.holds == "parts"):
                if verb == "add" and list_id(node, slot) == place:
                    self._add_from_menu(node, slot, what)
                    return
                ids = [each.id for each in node.inside(slot)] if verb in ("remove", "raise") else []
                if place in ids:
                    (self._remove if verb == "remove" else self._raise)(node, slot, ids.index(place))
                    return

    def offer_to_put_back(self) -> None:
        """For when the whole draft has been replaced."""
        root = self.vocabulary.draft
        self.focus, self.removed = "put-back", (list_id(root, root.slots["mechanics"]), 0)

    def make_what_was_chosen(self) -> None:
        root = self.vocabulary.draft
        for node, slot in list(root.filled()):
            if slot.names in MADE_FOR and node.values[slot.name] == NEW:
                mechanics, kind = root.slots["mechanics"], MADE_FOR[slot.names]
                starter = next(
                    each for each in menus.starters(self.vocabulary, mechanics) if each.values["kind"] == kind
                )
                made = self.add(root, mechanics, starter.values)
                node.values[slot.name], self.focus = made.values["key"], f"{made.id}-part"

    def drop_stray_counter(self, named_before: Container[str]) -> None:
        """One that was made for a box goes again, if it is untouched and the box has since named another."""
        root = self.vocabulary.draft
        last = (root.values.get("mechanics") or [{}])[-1]
        key = last.get("key", "")
        is_as_made = last == {"kind": "counter", "maximum": None, "key": key, "label": _LABELS["counter"]}
        if is_as_made and key.startswith(NEW_KEY) and key in named_before and key not in counters_named(root):
            root.values["mechanics"].pop()

    def add(self, node: Node, slot: Slot, values: Values) -> Node:
        node.values.setdefault(slot.name, []).append(deepcopy(values))
        self.complete(made := node.inside(slot)[-1])
        return made

    def complete(self, made: Node) -> None:
        """Fills each gap that needs a value."""
        for node in made.walk():
            for slot in node.slots.values():
                if slot.name not in node.values and (slot.is_needed or slot.holds == "key"):
                    node.values[slot.name] = self._first_value(node, slot)

    def _add_from_menu(self, node: Node, slot: Slot, what: str) -> None:
        offered = {each.words: each.values for each in menus.starters(self.vocabulary, slot)}
        values = offered.get(what) if slot.is_family else self._next_part(node, slot)
        if values is not None and len(node.value(slot)) < slot.most and len(node.path) < 4 * MAX_DEPTH:
            made = self.add(node, slot, values)
            self.make_what_was_chosen()
            said = (made.slots[gap] for clause in clauses_of(made.model) if made.shows(clause) for gap in clause.gaps)
            empty = (each for each in said if each.holds == "parts" and each.is_family and not made.value(each))
            self.menu, self.focus = next((list_id(made, each) for each in empty), ""), f"{made.id}-part"

    def _next_part(self, node: Node, slot: Slot) -> Values:
        if slot.name == "buttons":
            counters = (each for each in node.walk() if each.kind == "counter" and each.values.get("seen") != "gm")
            return next(({"counter": each.values["key"]} for each in counters), {}) | {"then": []}
        if slot.name != "rows":
            return _FIRST_VALUES.get(slot.name, {})
        totals = [str(row.get("at_least")) for row in node.value(slot)]
        return {"at_least": max((int(each) for each in totals if each.isdecimal()), default=0) + 1}

    def _say(self, node: Node, slot: Slot) -> None:
        self.menu, self.focus = "", node.id_of(slot)
        held = node.value(slot)
        if slot.holds == "parts":
            node.values[slot.name] = held
            if slot.is_family:
                self.menu, self.focus = list_id(node, slot), f"{list_id(node, slot)}-menu"
            else:
                self._add_from_menu(node, slot, "")
        elif slot.stored_as == "list":
            node.values[slot.name] = [*held, ""]
            self.focus = name_of((*node.path, slot.name, len(held)))
        else:
            node.values[slot.name] = held
            clause = next(each for each in clauses_of(node.model) if slot.name in each.gaps)
            for each in (node.slots[gap] for gap in clause.gaps):
                if each.holds in ("word", "choice", "block") and node.value(each) is None:
                    node.values[each.name] = self._first_value(node, each)
                elif len(each.choices) == 2 and each is slot and held == slot.default:
                    node.values[slot.name] = next(other for other in slot.choices if other != held)
            self.make_what_was_chosen()

    def _raise(self, node: Node, slot: Slot, index: int) -> None:
        siblings = node.values[slot.name]
        siblings.insert(max(0, index - 1), siblings.pop(index))
        self.menu, self.focus = "", f"{node.inside(slot)[max(0, index - 1)].id}-opener"

    def _remove(self, node: Node, slot: Slot, index: int) -> None:
        leaving = node.inside(slot)[index]
        if "label" in leaving.slots and leaving.path[0] != "buttons":
            self._forget(leaving)
        del node.values[slot.name][index]
        self.menu, self.focus, self.removed = "", "put-back", (list_id(node, slot), index)

    def _forget(self, leaving: Node) -> None:
        """A box that named it keeps its words, or is emptied, and so shows what needs mending."""
        key = leaving.values.get("key")
        for node, slot in self.vocabulary.draft.filled():
            value = node.values[slot.name]
            if slot.names in MADE_FOR and (MADE_FOR[slot.names], value) == (leaving.kind, key):
                node.values[slot.name] = ""
            elif slot.holds == "formula" and leaving.kind != "table" and f"@{key}" in names_in(value or ""):
                node.values[slot.name] = {TYPED: self.vocabulary.formulas.show(value)}

    def _first_value(self, node: Node, slot: Slot) -> Any:
        everything = list(self.vocabulary.draft.walk())
        if slot.holds == "key":
            return _unused((f"{NEW_KEY}{n}" for n in count(1)), (each.values.get("key") for each in everything))
        if slot.name == "label":
            label = _LABELS.get(node.kind or str(node.path[0]), "Something")
            labels = (each.values.get("label") for each in everything)
            return _unused((f"{label} {n}" if n > 1 else label for n in count(1)), labels)
        if slot.holds == "parts":
            return [] if slot.is_family else [{} for _ in range(max(1, slot.least))]
        offered = [value for group in replace(self.vocabulary).choices(node, slot).values() for value in group]
        # A house rule's points are usually its own, and a card's are usually the sheet's.
        passed_over = (OTHER,) if self.vocabulary.is_a_rule or slot.names == "tables" else (NEW, OTHER)
        first = next((each for each in offered if each not in passed_over), None)
        if first is None:
            first = 1 if slot.holds in ("formula", "number") else _STAND_INS.get(slot.name, "something")
        return {"kind": first} if slot.holds == "block" else [first] if slot.stored_as == "list" else first


def counters_named(draft: Node) -> set[str]:
    """In a box for a counter, or in a formula."""
    filled = [(slot, node.values[slot.name]) for node, slot in draft.filled()]
    written = (value for slot, value in filled if slot.holds == "formula" and isinstance(value, str))
    in_formulas = {name.removeprefix("@") for value in written for name in names_in(value)}
    return in_formulas | {value for slot, value in filled if slot.names == "resources" and isinstance(value, str)}


def sort_rows(draft: Node) -> None:
    """A table with a formula among its totals stays as it was written."""
    for rows in (node.values.get("rows", []) for node in draft.walk()):
        with suppress(ValueError):
            rows.sort(key=lambda row: int(row["at_least"]))


def _unused(candidates: Iterator[str], taken: Iterable[object]) -> str:
    used = set(taken)
    return next(each for each in candidates if each not in used)
