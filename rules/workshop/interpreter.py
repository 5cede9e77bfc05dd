"""Makes an ordinary optional rule from a document. Nothing in a document is ever run as code."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Annotated, Any

from pydantic import Field, create_model

from rules.block import Mechanic
from rules.fields import Model, Whole
from rules.mechanics.house_rule import by_options
from rules.mechanics.kinds import roll_tables
from rules.mechanics.sentences import sentence
from rules.offers import OddsTable
from rules.secrecy import veil
from rules.workshop import buttons, parts
from rules.workshop.document import Path, RuleDocument
from rules.workshop.rule import WorkshopRule
from rules.workshop.secrets import is_secret, secret_paths
from rules.workshop.translation import formula, mechanics_of
from rules.workshop.wording import in_words

POINTS_CHARTED = 3


def interpret(rule_id: str, document: RuleDocument, games: tuple[str, ...]) -> WorkshopRule:
    """The document must have passed `rules.workshop.checking`."""
    secret, mechanics = secret_paths(document), mechanics_of(document)
    rule = WorkshopRule(
        id=rule_id,
        title=document.title,
        games=games,
        summary=document.summary,
        description=_description(document, secret),
        credit=document.credit,
        options=_options_model(document),
        secret_options=frozenset(each.key for at, each in enumerate(document.options) if ("options", at) in secret),
        odds=partial(_odds, document, mechanics, secret),
        document=document,
        mechanics=mechanics,
    )
    for mechanic in document.mechanics:
        line = f"\n- {_escaped(sentence(mechanic, rule.labels))}"
        rule.description += veil(line) if is_secret(mechanic, mechanics) else line
    buttons.install(rule)
    return rule


def _options_model(document: RuleDocument) -> type[Model]:
    fields: dict[str, Any] = {
        each.key: Annotated[int, Field(each.default, ge=each.minimum, le=each.highest, title=each.label), Whole]
        for each in document.options
    }
    return create_model("Options", __base__=Model, **fields)


def _odds(document: RuleDocument, mechanics: list[Mechanic], secret: set[Path], options: Model) -> list[OddsTable]:
    """A counter in a bonus counts as 0."""
    figure, charts = partial(by_options, options=options), []
    for index, table in enumerate(each for each in mechanics if isinstance(each, roll_tables.RollTable)):
        bonuses = dict(_ways_to_roll(document, table, lambda value: figure(formula(value or 0)))) or {table.dice: 0}
        columns = {name: roll_tables.chances(table, bonus, figure) for name, bonus in bonuses.items()}
        hidden = ("tables", index) in secret if index < len(document.tables) else is_secret(table, mechanics)
        charts.append(OddsTable(table.label, columns, gm_only=hidden))
    return charts


def _ways_to_roll(
    document: RuleDocument, table: roll_tables.RollTable, figure: Callable[[int | str | None], int]
) -> Iterator[tuple[str, int]]:
    """Each way's name and bonus."""
    for _, part in document.parts():
        if isinstance(part, parts.RollOn | parts.Ask) and part.table == table.key:
            bonus = figure(part.bonus) if isinstance(part, parts.RollOn) else 0
            yield f"{table.dice}{bonus:+}" if bonus else table.dice, bonus
        elif isinstance(part, parts.Button) and part.table == table.key:
            extras = range(POINTS_CHARTED if part.counter and part.per_extra is not None else 1)
            for extra in extras:
                points = figure(part.cost) + extra
                name = f"{part.label}, {points} point{'s' * (points != 1)}" if len(extras) > 1 else part.label
                yield name, figure(part.bonus) + extra * figure(part.per_extra)


def _escaped(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>#&!|~+.-])", r"\\\1", text)


def _description(document: RuleDocument, secret: set[Path]) -> str:
    """Markdown, in which whatever the GM typed stays plain text."""
    text = "\n\n".join(_escaped(line.strip()) for line in document.notes.splitlines()) + "\n"
    for path, part in document.parts():
        event = document.triggers[int(path[1])].event if path[0] == "triggers" else str(path[0])
        depth, words = len(path) // 2 - 1, in_words(document, part, event)
        line = f"\n{'    ' * depth}- {_escaped(words[:1].upper() + words[1:])}"
        text += veil(line) if path in secret else line
    return text.strip("\n")
