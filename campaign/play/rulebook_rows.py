"""What a campaign's rulebook is made from, and who plays whom. Each command and push needs it, so it is one query."""

from typing import Any, NamedTuple

from django.db.models import QuerySet, TextField, Value
from django.db.models.functions import Cast

from campaign.characters.models import Character
from campaign.homebrew.models import OwnRule
from campaign.houserules.models import RuleSetting
from campaign.houserules.services import StoredSettings
from campaign.prepared import Prepared

_COLUMNS = 4


class RulebookRows(NamedTuple):
    """As stored text, which is quick to compare."""

    own_rules: tuple[tuple[str, str], ...]
    settings: StoredSettings
    sheets: tuple[tuple[str, str], ...]
    seats: tuple[tuple[int, str], ...]
    """A membership's key, and the id of a creature that it plays."""


def rulebook_rows_of(campaign_id: str) -> RulebookRows:
    rows = sorted(_everything.rows(campaign_id))
    own_rules, settings, characters = ([row[2:] for row in rows if row[0] == kind] for kind in range(3))
    return RulebookRows(
        own_rules=tuple(row[:2] for row in own_rules),
        settings=tuple(settings),
        sheets=tuple(row[:2] for row in characters),
        seats=tuple((int(player), creature_id) for creature_id, _, player, _ in characters if player),
    )


@Prepared
def _everything(pk: str) -> QuerySet[Any, Any]:
    return _as_text(0, OwnRule.objects.filter(campaign=pk, deleted=False), "rule_id", "document").union(
        _as_text(1, RuleSetting.objects.filter(campaign=pk), "rule", "applies_to", "options", "characters"),
        _as_text(2, Character.objects.filter(campaign=pk), "creature_id", "sheet", "player_id"),
        all=True,
    )


def _as_text(kind: int, rows: QuerySet[Any], *fields: str) -> QuerySet[Any, Any]:
    columns: list[str | Value] = [*fields, *[Value("")] * (_COLUMNS - len(fields))]
    named = {f"text{place}": Cast(column, TextField()) for place, column in enumerate(columns)}
    return rows.order_by().annotate(source=Value(kind), **named).values_list("source", "pk", *named)
