"""A rule as it stands in the editor: a document's shape, holding whatever was typed, right or wrong."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, get_args

from rules.fields import Model
from rules.workshop import parts
from rules.workshop.document import Path, RuleDocument
from rules.workshop.vocabulary import VALUE_FIELDS
from rules.workshop.wording import GAP, sentence
from turnwright.pages.workshop.editor.numbers import NumberNames

Draft = dict[str, Any]

HEADINGS = ("title", "summary", "notes", "credit")
SECTIONS = ("counters", "triggers", "buttons", "modifiers", "tables", "options")
INSIDE = {"triggers": "outcomes", "buttons": "outcomes", "tables": "rows", "rows": "outcomes"}
MEANT = "_meant"
"""Ends the name of a hidden field: what a number's box referred to, and the words that it showed for that."""

_MODELS: dict[str, type[Model]] = {
    "counters": parts.Counter,
    "triggers": parts.Trigger,
    "buttons": parts.Button,
    "modifiers": parts.StandingModifier,
    "tables": parts.RollTable,
    "options": parts.Option,
    "rows": parts.Row,
}
_OUTCOMES: dict[str, type[Model]] = {
    kind: model for model in get_args(parts.Outcome) for kind in get_args(model.model_fields["kind"].annotation)
}
_WHOLE_NUMBERS = {"minimum", "default", "highest", "from_round", "to_round", "value", "rounds"}


def model_of(section: str, part: Mapping[str, Any]) -> type[Model]:
    return _MODELS.get(section) or _OUTCOMES.get(part.get("kind", ""), parts.Change)


def template_of(section: str, part: Mapping[str, Any]) -> str:
    """The part's whole sentence, with every optional clause."""
    return re.sub(r"[][]", "", sentence(model_of(section, part), part))


def name_of(path: Path) -> str:
    return "-".join(map(str, path))


def walk(parent: Draft, sections: tuple[str, ...] = SECTIONS, above: Path = ()) -> Iterator[tuple[Path, str, Draft]]:
    """Every part at any depth, with its place and its section."""
    for section in sections:
        for index, part in enumerate(parent[section]):
            yield (*above, section, index), section, part
            if section in INSIDE:
                yield from walk(part, (INSIDE[section],), (*above, section, index))


def blank_draft() -> Draft:
    return dict.fromkeys(HEADINGS, "") | {section: [] for section in SECTIONS}


def draft_of(document: RuleDocument) -> Draft:
    draft = document.model_dump(mode="json", exclude={"format", "version"})
    for _, _, part in walk(draft):
        part |= {name: "" if value is None else str(value) for name, value in part.items() if type(value) is not list}
    return draft


def read_draft(form: Mapping[str, Any]) -> Draft:
    draft = {name: form.get(name, "") for name in HEADINGS}
    draft |= {section: _read_parts(form, (section,), section) for section in SECTIONS}
    names = NumberNames(draft)
    for path, _, part in walk(draft):
        for name in part.keys() & VALUE_FIELDS:
            part[name] = names.read(part[name], form.get(name_of((*path, name)) + MEANT, ""))
    return draft


def _read_parts(form: Mapping[str, Any], path: Path, section: str) -> list[Draft]:
    found: list[Draft] = []
    while True:
        place = (*path, len(found))
        fields = model_of(section, {"kind": form.get(name_of((*place, "kind")))}).model_fields
        part = {name: form[name_of((*place, name))] for name in fields if name_of((*place, name)) in form}
        if not part:
            return found
        if inside := INSIDE.get(section):
            part[inside] = _read_parts(form, (*place, inside), inside)
        found.append(part)


def body_of(draft: Draft) -> dict[str, Any]:
    """What to check and store. Only what the sentences show counts, and an empty box has its usual value."""
    return {name: draft[name] for name in HEADINGS} | {section: _bodies(draft, section) for section in SECTIONS}


def _bodies(parent: Draft, section: str) -> list[dict[str, Any]]:
    bodies = []
    for part in parent[section]:
        shown = ("key", *GAP.findall(template_of(section, part)))
        body = {name: _typed(name, part[name]) for name in shown if part.get(name, "").strip()}
        bodies.append(body | ({INSIDE[section]: _bodies(part, INSIDE[section])} if section in INSIDE else {}))
    return bodies


def _typed(name: str, text: str) -> str:
    return re.sub("[−–]", "-", text.strip()) if name in _WHOLE_NUMBERS else text
