"""Opens a campaign's table, for whoever is looking."""

import json
import logging
from functools import lru_cache
from typing import Any

from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast

from campaign.characters.models import Character
from campaign.houserules.services import rules_on_offer, settings_of
from campaign.models import Campaign, Membership
from campaign.play.models import CopiedSheet, TableRow
from rules import GM, ONLOOKER, Rulebook, RulesError, Scene, Sheet, Viewer
from rules.catalogue import systems
from rules.game import Game
from rules.seating import sheet_keys
from rules.state import Document

logger = logging.getLogger(__name__)


def viewer_for(member: Membership | None) -> Viewer:
    """The shared display has no member."""
    if member is None:
        return ONLOOKER
    if member.is_gm:
        return GM
    return Viewer(characters=frozenset(Character.objects.filter(player=member).values_list("creature_id", flat=True)))


def table_of(campaign: Campaign) -> TableRow:
    """A campaign gets its row with its first change."""
    return TableRow.objects.filter(pk=campaign.pk).first() or TableRow(campaign_id=campaign.pk)


def load_rulebook(campaign: Campaign, document: Document | None = None) -> Rulebook:
    """With the sheets that this table needs: by default, the campaign's present one."""
    keys = set(sheet_keys(table_of(campaign).document if document is None else document))
    return Rulebook(
        system=systems()[campaign.system],
        optional_rules=rules_on_offer(campaign),
        settings=settings_of(campaign),
        characters=_sheets(Character.objects.filter(campaign=campaign).order_by("pk"), "creature_id"),
        copied_sheets=CopiedSheets(campaign, keys),
        edition=campaign.edition,
        units="metres" if campaign.units == "metres" else "feet",
        approve_players=campaign.approve_players,
        open_rolls=campaign.open_rolls,
    )


def open_scene(campaign: Campaign) -> Scene:
    document = table_of(campaign).document
    return Scene(document, load_rulebook(campaign, document))


def open_game(campaign: Campaign) -> Game:
    """Unfiltered, to ask whom a rule applies to. Show a player nothing of it without asking their `Viewer`."""
    document = table_of(campaign).document
    return Game(document, load_rulebook(campaign, document))


def is_playable(campaign: Campaign, document: Document) -> bool:
    """Whether a table that the engine did not write itself can be shown. What each rule keeps in it has no schema."""
    try:
        scene = Scene(document, load_rulebook(campaign, document))
        scene.picture(ONLOOKER)
        for creature_id in scene.picture(GM).creatures:
            scene.controls(GM, creature_id)
    except (RulesError, ArithmeticError, AssertionError, AttributeError, LookupError, TypeError, ValueError):
        logger.warning("A table of campaign %s cannot be opened.", campaign.pk, exc_info=True)
        return False
    return True


class CopiedSheets(dict[str, Sheet]):
    """Those on the table are read at once. A command that looks back may ask for one that has left."""

    def __init__(self, campaign: Campaign, keys: set[str]) -> None:
        self._rows = CopiedSheet.objects.filter(campaign=campaign)
        super().__init__(_sheets(self._rows.filter(key__in=keys), "key") if keys else {})

    def __missing__(self, key: str) -> Sheet:
        return self.setdefault(key, _sheets(self._rows.filter(key=key), "key")[key])


def _sheets(rows: QuerySet[Any], by: str) -> dict[str, Sheet]:
    return {key: _parse(text) for key, text in rows.values_list(by, Cast("sheet", TextField()))}


@lru_cache(maxsize=1024)
def _parse(text: str) -> Sheet:
    """Cached by the stored text itself, so no edit, in any process, can leave it stale."""
    return Sheet.model_validate(json.loads(text))
