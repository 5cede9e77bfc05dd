"""Does work again only when something that it read from the table has changed.

No rule says what it depends on. The table's fields note who reads them, and each answer is kept with those readings.
"""

from collections.abc import Callable, Hashable
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import wraps
from operator import itemgetter
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, cast

from rules.fields import Model
from rules.state import Creature, Encounter, Keeper, Table, follow

if TYPE_CHECKING:
    from rules.game import Game

T = TypeVar("T")
Question = tuple[Hashable, ...]
Path = tuple[str, ...]

MOST_QUESTIONS = 3000
ANSWERS_KEPT = 2
"""Most things swing between two states, such as on and off a creature's turn."""


class Finding(NamedTuple):
    answer: Any
    fields: list[tuple[Hashable, Callable[[dict[str, Any]], Any], Any]]
    """For each part of the table: how to get the fields that were read, and what they held."""
    inner: dict[Question, Any]


Findings = dict[Question, list[Finding]]
"""They hold for one rulebook."""


@dataclass(slots=True)
class _Reads:
    fields: set[tuple[int, str | Path]] = field(default_factory=set)
    inner: dict[Question, Any] = field(default_factory=dict)


class _Values(dict[Any, Any]):
    """A model's fields by name, and what is within them by its path."""

    def __missing__(self, path: Path) -> Any:
        return self.setdefault(path, follow(self, path))


_reads: ContextVar[_Reads | None] = ContextVar("reads", default=None)


class Inquiry:
    """The questions asked of one table, which must not change meanwhile. Without `findings`, none outlast it."""

    def __init__(self, table: Table, findings: Findings | None, work_out: Callable[..., Any]) -> None:
        self._findings, self._work_out = findings, work_out
        self._answers: dict[Question, Any] = {}
        if findings is None:
            return
        parts: dict[Hashable, Model | None] = {Table: table, Encounter: table.encounter}
        parts.update(table.creatures.items())
        self._owners = {id(part): owner for owner, part in parts.items() if part}
        self._values = {owner: _Values(vars(part)) for owner, part in parts.items() if part}
        # What is inside these two is noted when it is read.
        self._values[Table].update(creatures=list(table.creatures), encounter=bool(table.encounter))
        for part in filter(None, parts.values()):
            object.__setattr__(part, "__class__", _WATCHED[type(part)])

    def answer(self, question: Question) -> Any:
        """`work_out(*question)`, which may depend on nothing but the question, the table and the rulebook."""
        answer = self._settle(question)
        if (reads := _reads.get()) is not None:
            reads.inner[question] = answer
        return answer

    def _settle(self, question: Question) -> Any:
        if (answer := self._answers.get(question, self)) is self:
            found = self._work_out(*question) if self._findings is None else self._find(question, self._findings)
            answer = self._answers[question] = found
        return answer

    def _find(self, question: Question, findings: Findings) -> Any:
        earlier = findings.get(question, [])
        for finding in earlier:
            if self._still_holds(finding):
                if finding is not earlier[0]:
                    earlier.sort(key=lambda each: each is not finding)
                return finding.answer
        token = _reads.set(reads := _Reads())
        try:
            answer = self._work_out(*question)
        finally:
            _reads.reset(token)
        findings.pop(question, None)
        findings[question] = [Finding(answer, self._noted(reads), reads.inner), *earlier][:ANSWERS_KEPT]
        if len(findings) > MOST_QUESTIONS:
            del findings[next(iter(findings))]
        return answer

    def _still_holds(self, finding: Finding) -> bool:
        for owner, read, held in finding.fields:
            if (values := self._values.get(owner)) is None or read(values) != held:
                return False
        # In the order in which they were asked, because a later one may make sense only after the same earlier answers.
        for question, then in finding.inner.items():
            if (now := self._settle(question)) is not then and now != then:
                return False
        return True

    def _noted(self, reads: _Reads) -> list[tuple[Hashable, Callable[[dict[str, Any]], Any], Any]]:
        names: dict[Hashable, list[str | Path]] = {}
        for part, name in reads.fields:
            if part in self._owners:
                names.setdefault(self._owners[part], []).append(name)
        return [(owner, read := itemgetter(*each), read(self._values[owner])) for owner, each in names.items()]


def steady(question: Callable[["Game", Creature], T]) -> Callable[["Game", Creature], T]:
    """For a question whose answer changes less often than what it reads. Those who ask depend on the answer alone."""

    @wraps(question)
    def ask(game: "Game", creature: Creature) -> T:
        return cast(T, game.recall(question, creature)) if game.recall else question(game, creature)

    return ask


def _watched(model: type[Model]) -> type[Model]:
    def noted(name: str) -> property:
        def read(part: Model) -> Any:
            if (reads := _reads.get()) is not None:
                reads.fields.add((id(part), name))
            return part.__dict__[name]

        return property(read)

    def remembered(part: Keeper, *path: str) -> Any:
        if (reads := _reads.get()) is not None:
            reads.fields.add((id(part), path))
        return follow(part.__dict__, path)

    watched = type(model.__name__, (model,), {"__module__": __name__, "remembered": remembered})
    for name in model.model_fields.keys() - {"id"}:
        setattr(watched, name, noted(name))
    return watched


_WATCHED: dict[type[Model], type[Model]] = {model: _watched(model) for model in (Table, Encounter, Creature)}
