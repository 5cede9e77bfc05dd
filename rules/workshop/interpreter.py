"""Makes an ordinary optional rule from a document. Nothing in a document is ever run as code."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Annotated, Any

from pydantic import Field, create_model

from rules.core.words import plural
from rules.fields import Model, Whole
from rules.mechanics.house_rule import by_options
from rules.mechanics.kinds import roll_tables
from rules.mechanics.outcomes.questions import Ask
from rules.mechanics.outcomes.tables import RollOn
from rules.mechanics.sentences import sentence
from rules.offers import OddsTable
from rules.secrecy import veil
from rules.workshop import buttons
from rules.workshop.document import Button, Path, RuleDocument
from rules.workshop.outline import Line, outline, secret_paths
from rules.workshop.rule import WorkshopRule
from rules.workshop.walking import parts_in

POINTS_CHARTED = 3


def interpret(rule_id: str, document: RuleDocument, games: tuple[str, ...]) -> WorkshopRule:
    """The document must have passed `rules.workshop.checking`."""
    lines = outline(document)
    secret = secret_paths(document, lines)
    rule = WorkshopRule(
        id=rule_id,
        title=document.title,
        games=games,
        subject=document.subject,
        suits=document.suits,
        summary=document.summary,
        description=_description(document, lines, secret),
        credit=document.credit,
        options=_options_model(document),
        secret_options=frozenset(each.key for at, each in enumerate(document.options) if ("options", at) in secret),
        odds=partial(_odds, document, secret),
        document=document,
        mechanics=document.mechanics,
    )
    buttons.install(rule)
    return rule


def _options_model(document: RuleDocument) -> type[Model]:
    fields: dict[str, Any] = {
        each.key: Annotated[int, Field(each.default, ge=each.minimum, le=each.highest, title=each.label), Whole]
        for each in document.options
    }
    return create_model("Options", __base__=Model, **fields)


def _odds(document: RuleDocument, secret: set[Path], options: Model) -> list[OddsTable]:
    """A counter in a bonus counts as 0."""
    figure, charts = partial(by_options, options=options), []
    for index, table in enumerate(document.mechanics):
        if isinstance(table, roll_tables.RollTable):
            bonuses = dict(_ways_to_roll(document, table, figure)) or {table.dice: 0}
            columns = {name: roll_tables.chances(table, bonus, figure) for name, bonus in bonuses.items()}
            charts.append(OddsTable(table.label, columns, gm_only=("mechanics", index) in secret))
    return charts


def _ways_to_roll(
    document: RuleDocument, table: roll_tables.RollTable, figure: Callable[[int | str], int]
) -> Iterator[tuple[str, int]]:
    """Each way's name and bonus."""
    for _, part in parts_in(document):
        if isinstance(part, RollOn | Ask) and part.table == table.key:
            bonus = figure(part.bonus) if isinstance(part, RollOn) else 0
            yield f"{table.dice}{bonus:+}" if bonus else table.dice, bonus
        elif isinstance(part, Button) and part.table == table.key:
            extras = range(POINTS_CHARTED if part.counter and part.per_extra is not None else 1)
            for extra in extras:
                points = figure(part.cost) + extra
                name = f"{part.label}, {plural(points, 'point')}" if len(extras) > 1 else part.label
                yield name, figure(part.bonus) + extra * figure(part.per_extra or 0)


def _escaped(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>#&!|~+.-])", r"\\\1", text)


def _description(document: RuleDocument, lines: list[Line], secret: set[Path]) -> str:
    """Markdown, in which whatever the GM typed stays plain text."""
    text, labels = "\n\n".join(_escaped(line.strip()) for line in document.notes.splitlines()) + "\n", document.labels
    for line in lines:
        words = sentence(line.part, labels)
        words = words.removesuffix(".") if words.endswith(":.") else words
        bullet = f"\n{'    ' * (len(line.path) // 2 - 1)}- {_escaped(words)}"
        text += veil(bullet) if line.path in secret else bullet
    return text.strip("\n")
