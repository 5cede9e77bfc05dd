"""Lays what the form's boxes hold over the draft that they were drawn from."""

from collections.abc import Mapping
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from typing import Any

from rules.core.policies import POLICIES
from turnwright.pages.sentence_editor import words
from turnwright.pages.sentence_editor.changes import Changes
from turnwright.pages.sentence_editor.drafts import TYPED, Node, name_of, typed_in
from turnwright.pages.sentence_editor.slots import Slot
from turnwright.pages.sentence_editor.vocabulary import OTHER, Vocabulary


def as_shown(vocabulary: Vocabulary, slot: Slot, value: Any) -> str:
    """A value as its box holds it."""
    if slot.holds == "block":
        return str(value["kind"]) if value else ""
    if (typed := typed_in(value)) is not None:
        return typed
    return "" if value is None else vocabulary.formulas.show(value) if slot.holds == "formula" else str(value)


def read_boxes(now: Vocabulary, form: Mapping[str, Any]) -> None:
    """A box that was left alone keeps its value, however its counter has been renamed since."""
    _read(replace(now, draft=replace(now.draft, values=deepcopy(now.draft.values))), now.draft, form)
    for node, slot in now.draft.filled():
        if slot.holds == "formula" and (typed := typed_in(node.values[slot.name])):
            with suppress(ValueError):
                node.values[slot.name] = now.formulas.read(typed)


def _read(vocabulary: Vocabulary, node: Node, form: Mapping[str, Any]) -> None:
    earlier = dict(node.values)
    for slot in node.slots.values():
        if slot.holds == "parts":
            for inner in node.inside(slot):
                _read(vocabulary, inner, form)
        elif slot.holds == "block":
            _read_block(vocabulary, node, slot, form)
        elif slot.stored_as == "list":
            _read_list(vocabulary, node, slot, form)
        elif slot.holds != "key" and (value := _value(vocabulary, slot, node.value(slot), form.get(node.id_of(slot)))):
            node.values[slot.name] = value[0]
    _follow(vocabulary, node, earlier)
    if node.kind == "policy":
        _fit_base_rule(vocabulary, node, earlier)


def _read_block(vocabulary: Vocabulary, node: Node, slot: Slot, form: Mapping[str, Any]) -> None:
    held, kind = node.value(slot), form.get(node.id_of(slot))
    if kind in slot.part.family and kind != as_shown(vocabulary, slot, held):
        shared = slot.part.family[kind].model_fields
        node.values[slot.name] = {name: value for name, value in (held or {}).items() if name in shared} | {
            "kind": kind
        }
        Changes(vocabulary).complete(node.inside(slot)[0])
    elif kind == "" and slot.name in node.values and slot.default is None and not slot.is_needed:
        node.values[slot.name] = None
    for inner in node.inside(slot) if slot.name in node.values else ():
        _read(vocabulary, inner, form)


def _read_list(vocabulary: Vocabulary, node: Node, slot: Slot, form: Mapping[str, Any]) -> None:
    held = node.value(slot) or [""]
    sent = [form.get(name_of((*node.path, slot.name, at))) for at in range(len(held))]
    changed = [_value(vocabulary, slot, each, text) for each, text in zip(held, sent, strict=True)]
    if any(changed):
        items = (new[0] if new else each for each, new in zip(held, changed, strict=True))
        node.values[slot.name] = [each for each in items if each not in (None, "")]


def _value(vocabulary: Vocabulary, slot: Slot, held: Any, sent: str | None) -> tuple[Any] | None:
    """The new value, unless the box was left alone."""
    if sent is None or (text := sent.replace("\r\n", "\n")) == as_shown(vocabulary, slot, held):
        return None
    if slot.holds == "formula" and text.strip():
        try:
            return (vocabulary.formulas.read(text),)
        except ValueError:
            return ({TYPED: text},)
    if slot.holds == "choice":
        return (next((each for each in slot.choices if str(each) == text), text),)
    if slot.holds == "number":
        return (text.replace("−", "-").replace("–", "-"),)
    if slot.holds == "word" and text == OTHER:
        return ({TYPED: ""},)
    is_typed = typed_in(held) is not None if slot.holds == "word" else slot.stored_as == "list"
    return ({TYPED: text} if is_typed and text else text,)


def _follow(vocabulary: Vocabulary, node: Node, earlier: Mapping[str, Any]) -> None:
    """Where one box decides what another offers, a choice that is offered no longer gives way to the first."""
    if node.values == earlier:
        return
    then = replace(node, values=dict(earlier))
    for slot in node.slots.values():
        if slot.holds in ("word", "text") and slot.name in earlier and node.value(slot) == earlier[slot.name]:
            offered = vocabulary.choices(node, slot)
            if offered != vocabulary.choices(then, slot) and (first := next(iter(offered.get("", ())), None)):
                node.values[slot.name] = [first] if slot.stored_as == "list" else first


def _fit_base_rule(vocabulary: Vocabulary, node: Node, earlier: Mapping[str, Any]) -> None:
    """A newly chosen base rule shows the boxes that it needs: what it is about, and its number."""
    values, was = node.values, earlier.get("policy", "")
    if not (policy := POLICIES.get(values.get("policy", ""))):
        return
    if policy.id != was and values.get("only_if", []) in ([], _usually_about(vocabulary, was)):
        values.pop("only_if", None)
        values |= {"only_if": about} if (about := _usually_about(vocabulary, policy.id)) else {}
    chosen = policy.choices(vocabulary.system).get(values.get("choice", ""))
    if chosen and (policy.id, values["choice"]) != (was, earlier.get("choice")):
        if chosen.for_number:
            values.setdefault("amount", 1)
        else:
            values.pop("amount", None)


def _usually_about(vocabulary: Vocabulary, policy: str) -> list[dict[str, Any]]:
    tag = words.USUALLY_ABOUT.get(policy)
    if tag == "short" and tag not in vocabulary.system.rests:
        tag = "long"
    return [{"kind": "tag", "among": [tag]}] if tag else []
