"""What a campaign's rulebook is made from, and who plays whom. Each command and push needs it, so it is one query."""

from typing import NamedTuple

from django.db import connection

from campaign.characters.models import Character
from campaign.homebrew.models import OwnRule
from campaign.houserules.models import RuleSetting
from campaign.houserules.services import StoredSettings

_QUERY = f"""
SELECT 'own rule', id, rule_id, CAST(document AS text), '', ''
FROM {OwnRule._meta.db_table} WHERE campaign_id = %(campaign)s AND NOT deleted
UNION ALL
SELECT 'setting', id, rule, applies_to, CAST(options AS text), CAST(characters AS text)
FROM {RuleSetting._meta.db_table} WHERE campaign_id = %(campaign)s
UNION ALL
SELECT 'character', id, creature_id, CAST(sheet AS text), CAST(player_id AS text), ''
FROM {Character._meta.db_table} WHERE campaign_id = %(campaign)s
ORDER BY 2
"""


class RulebookRows(NamedTuple):
    """What a rulebook is built from, kept as its stored text, which is quick to compare."""

    own_rules: tuple[tuple[str, str], ...]
    settings: StoredSettings
    sheets: tuple[tuple[str, str], ...]
    seats: tuple[tuple[int, str], ...]
    """A membership's key, and the id of a creature that it plays."""


def rulebook_rows_of(campaign_id: str) -> RulebookRows:
    with connection.cursor() as cursor:
        cursor.execute(_QUERY, {"campaign": campaign_id})
        rows = cursor.fetchall()
    own_rules, settings, characters = (
        [row[2:] for row in rows if row[0] == kind] for kind in ("own rule", "setting", "character")
    )
    return RulebookRows(
        own_rules=tuple(row[:2] for row in own_rules),
        settings=tuple(settings),
        sheets=tuple(row[:2] for row in characters),
        seats=tuple((int(player), creature_id) for creature_id, _, player, _ in characters if player),
    )
