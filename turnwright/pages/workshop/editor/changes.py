"""Adds, removes and moves a draft's parts. A new part starts as something that works."""

from collections.abc import Iterable, Iterator
from itertools import count
from typing import Any

from pydantic_core import PydanticUndefined

from rules.workshop import parts
from rules.workshop.document import Path, RuleDocument
from rules.workshop.values import reference
from rules.workshop.vocabulary import VALUE_FIELDS
from turnwright.pages.workshop.editor.drafts import INSIDE, SECTIONS, Draft, model_of, name_of, walk
from turnwright.pages.workshop.editor.numbers import NumberNames

NEW = "+"
"""The choice of a counter or a table that is yet to be made."""
NEW_KEY = "new_"

_LABELS = {"counters": "Points", "buttons": "Use it", "tables": "Fortunes", "options": "Amount"}


def room_in(section: str) -> int:
    fields = RuleDocument.model_fields | parts.Trigger.model_fields | parts.RollTable.model_fields
    return int(fields[section].metadata[0].max_length)


def carry_out(draft: Draft, order: str) -> Path:
    """`order` is a button's value, such as `add triggers-0-outcomes`. It gives the place that should get the focus."""
    verb, _, place = order.partition(" ")
    _complete(draft)
    focus = _make_what_was_chosen(draft)
    for path, section, parent in list(_lists(draft)):
        siblings = parent[section]
        if verb == "add" and name_of(path) == place and len(siblings) < room_in(section):
            focus = (*path, _add(draft, parent, section))
        elif (index := {name_of((*path, at)): at for at in range(len(siblings))}.get(place)) is None:
            continue
        elif verb == "remove":
            _spell_out_references(draft, siblings[index] if section in ("counters", "options") else {})
            del siblings[index]
            focus = (*path, index)
        elif verb == "raise" and index:
            siblings.insert(index - 1, siblings.pop(index))
            focus = (*path, index - 1)
    _complete(draft)
    return focus


def _lists(draft: Draft) -> Iterator[tuple[Path, str, Draft]]:
    yield from (((section,), section, draft) for section in SECTIONS)
    for path, section, part in walk(draft):
        if inside := INSIDE.get(section):
            yield (*path, inside), inside, part


def _make_what_was_chosen(draft: Draft) -> Path:
    focus: Path = ()
    for _, _, part in list(walk(draft)):
        for name, section in (("counter", "counters"), ("table", "tables")):
            if part.get(name) == NEW:
                focus = (section, _add(draft, draft, section))
                part[name] = draft[section][-1]["key"]
    return focus


def _add(draft: Draft, parent: Draft, section: str) -> int:
    part = _starter(draft, parent, section)
    if "key" in model_of(section, part).model_fields:
        # A key that a dangling part still names must not give that part a new meaning.
        named = (each.get(name, "") for _, _, each in walk(draft) for name in ("key", "counter", "table"))
        part["key"] = _unused((f"{NEW_KEY}{n}" for n in count(1)), named)
    if label := _LABELS.get(section):
        labels = (each.get("label", "") for _, _, each in walk(draft))
        part["label"] = _unused((f"{label} {n}" if n > 1 else label for n in count(1)), labels)
    parent[section].append(part)
    return len(parent[section]) - 1


def _unused(candidates: Iterator[str], taken: Iterable[str]) -> str:
    used = set(taken)
    return next(each for each in candidates if each not in used)


def _starter(draft: Draft, parent: Draft, section: str) -> Draft:
    outcome = {"kind": "gain" if draft["counters"] else "effect"}
    match section:
        case "outcomes":
            return outcome
        case "triggers":
            return {"outcomes": [outcome]}
        case "buttons":
            counter = next((each.get("key", "") for each in draft["counters"] if each.get("seen") != "gm"), "")
            return {"counter": counter, "outcomes": [{"kind": "effect", "until": "used"}]}
        case "tables":
            rows = {"1": "Nothing much", "11": "Something good"}
            return {"rows": [{"at_least": total, "text": text, "outcomes": []} for total, text in rows.items()]}
        case "rows":
            totals = [
                int(row["at_least"])
                for row in parent["rows"]
                if row["at_least"].isdecimal() and len(row["at_least"]) < 5
            ]
            return {"at_least": str(max(totals, default=0) + 1), "text": "Something else", "outcomes": []}
    return {}


def _complete(draft: Draft) -> None:
    """Fills each gap that a sentence is about to show for the first time."""
    counter, table = (next((each.get("key", "") for each in draft[name]), "") for name in ("counters", "tables"))
    starters: dict[type, dict[str, Any]] = {
        parts.Change: {"counter": counter},
        parts.Trigger: {"counter": counter},
        parts.RollOn: {"table": table},
        parts.GiveEffect: {"name": "Boost", "stat": "attack", "amount": "2"},
        parts.Ask: {"text": "What happens?"},
    }
    for _, section, part in walk(draft):
        model = model_of(section, part)
        for name, field in model.model_fields.items():
            usual = "" if field.default in (None, PydanticUndefined) else str(field.default)
            part.setdefault(name, starters.get(model, {}).get(name, usual))


def _spell_out_references(draft: Draft, leaving: Draft) -> None:
    """A box that named what is removed keeps its words, and so shows the GM what needs mending."""
    names = NumberNames(draft)
    for _, _, part in walk(draft):
        for name in part.keys() & VALUE_FIELDS:
            if (named := reference(part[name])) and named[1] == leaving.get("key"):
                part[name] = names.show(part[name])
