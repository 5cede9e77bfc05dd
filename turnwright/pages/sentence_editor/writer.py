"""A draft as sentences with a box in each gap, and each fault beside the box that it is about."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from rules.block import Mechanic
from rules.core.words import capital
from rules.mechanics.language import OutcomeBlock, Price, Requirement
from rules.mechanics.sentences import GAP
from rules.workshop.checking import Fault
from turnwright.pages.sentence_editor import menus, words
from turnwright.pages.sentence_editor.changes import Changes, list_id
from turnwright.pages.sentence_editor.drafts import Node, Path, name_of, typed_in
from turnwright.pages.sentence_editor.reading import as_shown
from turnwright.pages.sentence_editor.slots import Slot, clauses_of
from turnwright.pages.sentence_editor.vocabulary import Vocabulary

_STOPS = ".,:;)"


@dataclass
class Box:
    id: str
    """Also its name in the form."""
    label: str
    value: str
    holds: str
    choices: list[tuple[str, list[tuple[str, str]]]]
    """Under their headings. Empty for a box to type in."""
    placeholder: str
    fault: str
    stop: str = ""
    """The punctuation that must stay on its line."""

    @property
    def size(self) -> int:
        return max(3, min(len(self.value or self.placeholder), 40))


@dataclass
class Line:
    """Words and boxes, and then the parts that they lead to."""

    pieces: list[Box | str] = field(default_factory=list)
    group: "Group | None" = None

    @property
    def faults(self) -> list[Box]:
        return [each for each in self.pieces if isinstance(each, Box) and each.fault]


@dataclass(frozen=True)
class Sentence:
    id: str
    title: str
    """As in “Trigger 2, outcome 1”."""
    lines: list[Line]
    fault: str
    additions: Mapping[str, str]
    can_rise: bool
    is_open: bool
    chart: object


@dataclass(frozen=True)
class Group:
    id: str
    title: str
    noun: str
    sentences: list[Sentence]
    has_room: bool
    common: list[str]
    rare: list[str]
    is_open: bool
    removed: int | None
    fault: str

    @property
    def has_menu(self) -> bool:
        return bool(self.common or self.rare)

    @property
    def a_noun(self) -> str:
        return words.with_article("outcome" if self.noun.endswith(" outcome") else self.noun)

    @property
    def adding(self) -> str:
        """The whole label of its button."""
        where = f"{self.title.lower()}, {self.noun.removesuffix(' outcome')}" if " outcome" in self.noun else self.title
        return f"Add {self.a_noun} to {where.lower()}" if where else f"Add {self.a_noun}"


@dataclass
class Writer:
    vocabulary: Vocabulary
    changes: Changes
    faults: Sequence[Fault]
    form: Mapping[str, Any]
    charts: Mapping[str, object] = field(default_factory=dict)
    """By the key of the table."""
    marked: list[tuple[str, str]] = field(default_factory=list)
    """The id of each place that has been drawn with a fault, and the fault in full."""

    def group(self, node: Node, slot: Slot, above: str = "") -> Group:
        noun, counts, sentences = _noun(slot), Counter[str](), []
        for index, inner in enumerate(node.inside(slot)):
            own = words.KIND_NOUNS.get(inner.kind, words.plain(inner.kind)) if slot.part is Mechanic else noun
            counts[own] += 1
            title = capital(f"{above}{own} {counts[own]}")
            sentences.append(self._sentence(inner, title, _opening(node, slot, index), can_rise=index > 0))
        id, offered, removed = list_id(node, slot), menus.starters(self.vocabulary, slot), self.changes.removed
        return Group(
            id=id,
            title=capital(above.rstrip(", ")),
            noun=noun,
            sentences=sentences,
            has_room=len(sentences) < slot.most,
            common=[each.words for each in offered if each.is_common],
            rare=[each.words for each in offered if not each.is_common],
            is_open=self.changes.menu == id or (not node.path and not sentences),
            removed=removed[1] if removed and removed[0] == id else None,
            fault=self.claim((*node.path, slot.name), id, capital(f"{above}{slot.label}")),
        )

    def box(self, node: Node, slot: Slot, label: str) -> Box:
        return self._box(node, slot, node.value(slot), (*node.path, slot.name), label)

    def claim(self, path: Path, id: str, label: str, instead: str = "") -> str:
        """Takes the faults at or under a place that no box within it has taken, and gives the first."""
        own = [each for each in self.faults if each.path[: len(path)] == path]
        if not own:
            return ""
        self.faults = [each for each in self.faults if each not in own]
        problem = instead or own[0].problem
        self.marked.append((id, f"{label}: {problem}" if label else problem))
        return problem

    def _sentence(self, node: Node, title: str, opening: str | None, *, can_rise: bool) -> Sentence:
        lines = [Line()]
        self._write(node, f"{title}, ", lines)
        lines = [line for line in lines if line.pieces or line.group]
        if opening is not None:
            lines[0].pieces.insert(0, opening)
        elif lines and isinstance(first := lines[0].pieces[0], str):
            lines[0].pieces[0] = capital(first)
        return Sentence(
            id=node.id,
            title=title,
            lines=lines,
            fault=self.claim(node.path, f"{node.id}-part", title),
            additions=menus.additions(node),
            can_rise=can_rise and opening is None,
            is_open=self.changes.menu == node.id,
            chart=self.charts.get(node.values.get("key", "")) if node.kind == "table" else None,
        )

    def _write(self, node: Node, above: str, lines: list[Line], *, whole: bool = False) -> None:
        text = "".join(clause.text for clause in clauses_of(node.model) if whole or node.shows(clause))
        for index, piece in enumerate(GAP.split(text)):
            if index % 2 == 0:
                _say(lines[-1], piece)
                continue
            slot, path = node.slots[piece], (*node.path, piece)
            if slot.holds == "parts":
                _lead_to(slot, lines, node)
                lines[-1].group = self.group(node, slot, above)
                lines.append(Line())
            elif slot.stored_as == "list":
                for at, value in enumerate(node.value(slot) or [""]):
                    _say(lines[-1], "" if not at else " or " if slot.name == "among" else " and ")
                    label = f"{above}{slot.label} {at + 1}" if at else f"{above}{slot.label}"
                    lines[-1].pieces.append(self._box(node, slot, value, (*path, at), label))
            elif slot.holds == "block":
                self._write_block(node, slot, above, lines)
            else:
                lines[-1].pieces.append(self.box(node, slot, above + slot.label))

    def _write_block(self, node: Node, slot: Slot, above: str, lines: list[Line]) -> None:
        line, at = lines[-1], len(lines[-1].pieces)
        # Its own boxes come after its kind, but must take their faults first.
        for inner in (each for each in node.inside(slot) if each.slots):
            line.pieces.append(" ")
            self._write(inner, f"{above}{slot.label}, ", lines, whole=True)
        line.pieces.insert(at, self.box(node, slot, above + slot.label))

    def _box(self, node: Node, slot: Slot, value: Any, path: Path, label: str) -> Box:
        id, shown, instead = name_of(path), as_shown(self.vocabulary, slot, value), ""
        if slot.holds == "formula":
            shown, instead = self._formula(value, shown, self.form.get(id, ""))
        usual = slot.default if slot.stored_as == "one" else None
        blank = slot.choices.get(None) or words.BLANKS.get(slot.name, "as usual")
        return Box(
            id=id,
            label=label,
            value=shown,
            holds=slot.holds,
            choices=[] if typed_in(value) is not None else self._choices(node, slot, shown),
            placeholder="" if slot.is_needed else blank if usual in (None, "") else str(usual),
            fault=self.claim(path[:-1] if path[-1] == 0 else path, id, label, instead),
        )

    def _formula(self, value: Any, shown: str, sent: str) -> tuple[str, str]:
        """What was typed stays as it is while it means the same, so that no box changes under the cursor."""
        formulas = self.vocabulary.formulas
        if typed_in(value):
            try:
                formulas.read(shown)
            except ValueError as error:
                return shown, f"{error}."
        with suppress(ValueError):
            if sent != shown and sent.strip() and formulas.read(sent) == str(value):
                return sent, ""
        return shown, ""

    def _choices(self, node: Node, slot: Slot, shown: str) -> list[tuple[str, list[tuple[str, str]]]]:
        offered = self.vocabulary.choices(node, slot)
        groups = {name: {str(value): text for value, text in group.items()} for name, group in offered.items() if group}
        if not groups:
            return []
        first = {}
        if slot.is_needed and not shown:
            first[""] = "choose…"
        elif slot.stored_as == "list" or (slot.default is None and not slot.is_needed):
            usual = "none" if slot.stored_as == "list" else "as usual"
            first[""] = slot.choices.get(None) or words.BLANKS.get(slot.name, usual)
        if shown and not any(shown in group for group in groups.values()):
            first[shown] = self.vocabulary.words_for(slot, shown)
        groups = {"": first | groups.pop("", {}), **groups}
        return [(name, list(group.items())) for name, group in groups.items()]


def _noun(slot: Slot) -> str:
    family = {OutcomeBlock: "outcome", Requirement: "requirement"}.get(slot.part)
    return words.NOUNS.get(slot.name) or (f"{words.plain(slot.name)} {family}" if family else slot.label)


def _opening(node: Node, slot: Slot, index: int) -> str | None:
    """Requirements and prices go on with the sentence above them. Any other part starts its own."""
    if slot.part not in (Requirement, Price):
        return None
    return "" if not index else "or " if node.kind in ("any", "not") else "and "


def _lead_to(slot: Slot, lines: list[Line], node: Node) -> None:
    """Parts are indented, so they need no brackets, but something must say what they are."""
    pieces = lines[-1].pieces
    if pieces and isinstance(pieces[-1], str):
        pieces[-1] = pieces[-1].rstrip("( " if slot.part is OutcomeBlock else "(, ")
    if not any(pieces):
        opening = "when it is played" if node.kind == "card" and slot.name == "then" else slot.label
        pieces[:] = ["then" if slot.part is OutcomeBlock and len(lines) > 1 else opening]


def _say(line: Line, text: str) -> None:
    rest = text.lstrip(_STOPS)
    if not line.pieces:
        text = text.lstrip(f"{_STOPS} ")
    elif isinstance(last := line.pieces[-1], Box):
        last.stop, text = last.stop + text.removesuffix(rest), rest
    if text:
        line.pieces.append(text)
