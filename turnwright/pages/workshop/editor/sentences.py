"""A draft as sentences with a box in each gap, and each fault beside the box that it is about."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from rules.system import System
from rules.workshop import vocabulary, wording
from rules.workshop.checking import Fault
from rules.workshop.document import Path
from rules.workshop.values import reference
from turnwright.pages.house_rules.odds import Chart
from turnwright.pages.workshop.editor.changes import NEW, room_in
from turnwright.pages.workshop.editor.drafts import INSIDE, MEANT, Draft, model_of, name_of, template_of
from turnwright.pages.workshop.editor.numbers import NumberNames, label_of

_FREE_TEXT = {"label", "name", "text", "note"}
_PLACEHOLDERS = vocabulary.BLANKS | {"note": "a note for the players, if you like"}
_QUIET_WHEN_EMPTY = {*_PLACEHOLDERS, "rank", "first_in", "once_per", "takes", "stat"}


@dataclass(frozen=True)
class Box:
    id: str
    """Also its name in the form."""
    label: str
    value: str
    choices: Mapping[str, str]
    """Empty for a box to type in."""
    placeholder: str
    suggestions: str
    """The id of a list of names that it takes."""
    meant: tuple[str, str] | None
    is_wrong: bool
    is_quiet: bool
    """It is optional, and unused."""
    is_text: bool

    @property
    def size(self) -> int:
        return max(3, min(len(self.value or self.placeholder), 40))


@dataclass(frozen=True)
class Sentence:
    id: str
    title: str
    """As faults name it: “trigger 2, outcome 1”."""
    key: str
    pieces: list[tuple[Box | None, str, str]]
    """Each box, the punctuation that must stay on its line, and the words after that."""
    faults: list[str]
    can_rise: bool
    inside: "Group | None"
    chart: Chart | None


@dataclass(frozen=True)
class Group:
    id: str
    section: str
    noun: str
    sentences: list[Sentence]
    has_room: bool

    @property
    def next_id(self) -> str:
        return f"{self.id}-{len(self.sentences)}"


@dataclass
class Writer:
    draft: Draft
    system: System
    faults: Sequence[Fault]
    charts: Mapping[str, Chart]
    """By the key of the table."""
    typed: Mapping[str, Any]
    names: NumberNames = field(init=False)

    def __post_init__(self) -> None:
        self.names = NumberNames(self.draft)

    def group(self, parent: Draft, path: Path, event: str = "") -> Group:
        section = str(path[-1])
        sentences = [self._sentence(part, (*path, index), event) for index, part in enumerate(parent[section])]
        return Group(
            name_of(path), section, vocabulary.PART_NAMES[section], sentences, len(sentences) < room_in(section)
        )

    def _sentence(self, part: Draft, path: Path, event: str) -> Sentence:
        section, event = str(path[-2]), event or part.get("event") or str(path[0])
        opening, *rest = wording.GAP.split(template_of(section, part))
        pieces: list[tuple[Box | None, str, str]] = [(None, "", opening)]
        for name, after in zip(rest[::2], rest[1::2], strict=True):
            words = after.lstrip(".,:)")
            pieces.append((self._box(part, path, name, event), after.removesuffix(words), words))
        own = (fault for fault in self.faults if path in (fault.path, fault.path[:-1]))
        return Sentence(
            id=name_of(path),
            title=Fault(path, "").place,
            key=part.get("key", ""),
            pieces=pieces,
            faults=[str(Fault(fault.path[len(path) :], fault.problem)) for fault in own],
            can_rise=section == "outcomes" and path[-1] != 0,
            inside=self.group(part, (*path, INSIDE[section]), event) if section in INSIDE else None,
            chart=self.charts.get(part["key"]) if section == "tables" else None,
        )

    def _box(self, part: Draft, path: Path, name: str, event: str) -> Box:
        section, place, value = str(path[-2]), name_of((*path, name)), part[name]
        declared = model_of(section, part).model_fields[name]
        shown, meant, suggestions = value, None, ""
        if name in vocabulary.VALUE_FIELDS:
            shown = self.names.show(value, self.typed.get(place, ""))
            meant = (place + MEANT, f"{value}={shown}") if reference(value) else None
            suggestions = "option-names" if section in ("counters", "rows") else "number-names"
        is_needed = declared.is_required() or (section, name) == ("triggers", "counter")
        choices = self._choices(name, event, is_needed=is_needed)
        if name == "whom" and "{counter}" in template_of(section, part) and self._is_shared(part["counter"]):
            choices = {**choices, "them": "the party"}
        if choices and value not in choices:
            # A condition of another game, say, or a counter that has been removed.
            words = vocabulary.CHOICES.get(name, {}).get(value) or value
            choices = {value: f"choose a {name}…" if name in ("counter", "table") else words, **choices}
        return Box(
            id=place,
            label=Fault((*path, name), "").place,
            value=shown,
            choices=choices,
            placeholder=_PLACEHOLDERS.get(name, "" if is_needed else str(declared.default)),
            suggestions=suggestions,
            meant=meant,
            is_wrong=any(fault.path == (*path, name) for fault in self.faults),
            is_quiet=not value and not is_needed and name in _QUIET_WHEN_EMPTY,
            is_text=name in _FREE_TEXT,
        )

    def _is_shared(self, counter: str) -> bool:
        return any((each["key"], each["kept"]) == (counter, "shared") for each in self.draft["counters"])

    def _choices(self, name: str, event: str, *, is_needed: bool) -> Mapping[str, str]:
        blank = {} if is_needed else {"": vocabulary.BLANKS.get(name, "")}
        match name:
            case "counter" | "table":
                made = {each["key"]: label_of(each) for each in self.draft[f"{name}s"]}
                return blank | made | ({NEW: f"a new {name}…"} if len(made) < room_in(f"{name}s") else {})
            case "condition":
                return blank | {key: each.label.lower() for key, each in sorted(self.system.conditions.items())}
            case "damage_type":
                return blank | {each: each for each in sorted(self.system.damage_types)}
            case "event" if "short" not in self.system.rests:
                return {key: words for key, words in vocabulary.CHOICES[name].items() if key != "short_rest"}
            case "whom" if event not in ("critical_hit", "buttons", "tables"):
                return {key: words for key, words in wording.choices_for(name, event).items() if key != "target"}
        return wording.choices_for(name, event) if name in vocabulary.CHOICES else {}
