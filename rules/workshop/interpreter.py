"""Makes an ordinary optional rule from a document. Nothing in a document is ever run as code."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Annotated, Any

from pydantic import Field, create_model

from rules.command import Result
from rules.fields import Model, Whole
from rules.game import Game
from rules.numbers import Quantity, Term
from rules.offers import OddsTable
from rules.optional_rule import RuleSetting
from rules.resource import Measure
from rules.secrecy import veil
from rules.state import Creature
from rules.workshop import buttons, happenings, outcomes, parts, questions, tables
from rules.workshop.counters import Tracked
from rules.workshop.document import Path, RuleDocument
from rules.workshop.rule import STATS, Occasion, WorkshopRule, action_kind, action_size
from rules.workshop.secrets import secret_paths
from rules.workshop.values import reference
from rules.workshop.vocabulary import CHOICES
from rules.workshop.wording import in_words

_QUANTITIES = {"defenses": "defense", "ac": "defense", "saves": "save", "checks": "check"}
POINTS_CHARTED = 3


def interpret(rule_id: str, document: RuleDocument, games: tuple[str, ...]) -> WorkshopRule:
    """The document must have passed `rules.workshop.checking`."""
    secret = secret_paths(document)
    rule = WorkshopRule(
        id=rule_id,
        title=document.title,
        games=games,
        summary=document.summary,
        description=_description(document, secret),
        credit=document.credit,
        options=_options_model(document),
        secret_options=frozenset(each.key for at, each in enumerate(document.options) if ("options", at) in secret),
        odds=partial(_odds, document, secret),
        document=document,
    )
    for counter in document.counters:
        rule.counters[counter.key] = _tracked(rule, counter)
        rule.keeps(rule.counters[counter.key])
    for modifier in document.modifiers:
        _install_modifier(rule, modifier)
    happenings.install(rule)
    buttons.install(rule)
    questions.install(rule, partial(_roll_when_asked, rule), partial(buttons.table_offer, rule))
    return rule


def _options_model(document: RuleDocument) -> type[Model]:
    fields: dict[str, Any] = {
        each.key: Annotated[int, Field(each.default, ge=each.minimum, le=each.highest, title=each.label), Whole]
        for each in document.options
    }
    return create_model("Options", __base__=Model, **fields)


def _by_options(value: int | str | None, options: Model) -> int:
    """What a value comes to away from the table, where only the options are known."""
    named = reference(value)
    return named[0] * getattr(options, named[1], 0) if named else int(value or 0)


def _tracked(rule: WorkshopRule, counter: parts.Counter) -> Tracked:
    def measure(value: int | str) -> Measure:
        def of(game: Game, creature: Creature) -> int:
            if counter.kept == "each" or isinstance(value, int):
                return rule.figure(game, value, creature)
            return _by_options(value, rule.read_options(game.rulebook.settings.get(rule.id, RuleSetting()).options))

        return of

    return Tracked(
        rule.public_name(counter.key),
        counter.label,
        start=measure(counter.start),
        maximum=None if counter.maximum is None else measure(counter.maximum),
        minimum=counter.minimum,
        shared=counter.kept == "shared",
        gm_only=counter.seen == "gm",
    )


def _install_modifier(rule: WorkshopRule, modifier: parts.StandingModifier) -> None:
    changes = modifier.changes
    is_action = changes in CHOICES["action"]

    def terms(game: Game, quantity: Quantity) -> Iterator[Term]:
        only = action_kind(game, changes) if is_action else "ac" if changes == "ac" else quantity.key
        if quantity.key == only and (amount := rule.figure(game, modifier.amount, quantity.subject)):
            size = action_size(game, quantity.subject, only) if is_action else 1
            yield Term(label, amount * size, type=modifier.bonus_type)

    # Some games do not add up two bonuses of one name.
    twins = [each for each in rule.document.modifiers if each.changes == changes]
    place = next(index for index, each in enumerate(twins) if each is modifier)
    label = f"{rule.title} ({place + 1})" if place else rule.title
    names = ["actions"] if is_action else [_QUANTITIES.get(stat, stat) for stat in STATS.get(changes, (changes,))]
    rule.modifies(*names)(terms)


def _roll_when_asked(rule: WorkshopRule, game: Game, roller: Creature, table: parts.RollTable) -> Result:
    return outcomes.roll_on(game, Occasion(rule, table.label, (roller,)), table, [], by_hand=True)


def _odds(document: RuleDocument, secret: set[Path], options: Model) -> list[OddsTable]:
    """A counter in a bonus counts as 0."""
    figure, charts = partial(_by_options, options=options), []
    for index, table in enumerate(document.tables):
        bonuses = dict(_ways_to_roll(document, table, figure)) or {table.dice: 0}
        columns = {name: tables.chances(table, bonus, figure) for name, bonus in bonuses.items()}
        charts.append(OddsTable(table.label, columns, gm_only=("tables", index) in secret))
    return charts


def _ways_to_roll(
    document: RuleDocument, table: parts.RollTable, figure: Callable[[int | str | None], int]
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


def _description(document: RuleDocument, secret: set[Path]) -> str:
    """Markdown, in which whatever the GM typed stays plain text."""

    def escaped(text: str) -> str:
        return re.sub(r"([\\`*_\[\]<>#&!|~+.-])", r"\\\1", text)

    text = "\n\n".join(escaped(line.strip()) for line in document.notes.splitlines()) + "\n"
    for path, part in document.parts():
        event = document.triggers[int(path[1])].event if path[0] == "triggers" else str(path[0])
        depth, words = len(path) // 2 - 1, in_words(document, part, event)
        line = f"\n{'    ' * depth}- {escaped(words[:1].upper() + words[1:])}"
        text += veil(line) if path in secret else line
    return text.strip("\n")
