"""Opens a campaign's table, for whoever is looking."""

import json
import logging
from contextlib import suppress
from functools import lru_cache
from typing import Any

from django.db.models import TextField
from django.db.models.functions import Cast

from campaign.characters.models import Character
from campaign.homebrew.services import interpreted
from campaign.houserules.services import StoredSettings, read_settings
from campaign.models import Campaign, Membership
from campaign.play.models import CopiedSheet, TableRow
from campaign.play.rulebook_rows import RulebookRows, rulebook_rows_of
from rules import GM, ONLOOKER, Rulebook, RulesError, Scene, Sheet, Viewer, optional_rules
from rules.engine.catalogue import systems
from rules.engine.seating import sheet_keys
from rules.game import Game
from rules.state import Document

logger = logging.getLogger(__name__)

_AS_TEXT = Cast("sheet", TextField())


def find_table(campaign_id: str) -> TableRow | None:
    """Fetches the campaign in the same query. None if there is no such campaign."""
    with suppress(TableRow.DoesNotExist):
        return TableRow.objects.select_related("campaign").get(pk=campaign_id)
    campaign = Campaign.objects.filter(pk=campaign_id).first()
    return TableRow(campaign=campaign) if campaign else None


def viewer_for(member: Membership | None) -> Viewer:
    """The shared display has no member."""
    if member is None:
        return ONLOOKER
    if member.is_gm:
        return GM
    played = Character.objects.filter(campaign=member.campaign_id, player=member)
    return Viewer(characters=frozenset(played.values_list("creature_id", flat=True)))


def table_of(campaign: Campaign) -> TableRow:
    """A campaign gets its row with its first change."""
    return TableRow.objects.filter(pk=campaign.pk).first() or TableRow(campaign_id=campaign.pk)


def load_rulebook(campaign: Campaign, document: Document | None = None, stored: RulebookRows | None = None) -> Rulebook:
    """Holds the sheets that `document` needs, by default the present table's. It is cached, so never change it."""
    stored = stored or rulebook_rows_of(campaign.pk)
    return _rulebook(
        campaign.pk,
        campaign.system,
        stored.own_rules,
        stored.settings,
        stored.sheets,
        frozenset(sheet_keys(table_of(campaign).document if document is None else document)),
        edition=campaign.edition,
        units="metres" if campaign.units == "metres" else "feet",
        approve_players=campaign.approve_players,
        open_rolls=campaign.open_rolls,
        automatic_riders=campaign.automatic_riders,
    )


@lru_cache(maxsize=256)
def _rulebook(
    campaign_id: str,
    system: str,
    own_rules: tuple[tuple[str, str], ...],
    settings: StoredSettings,
    sheets: tuple[tuple[str, str], ...],
    copies: frozenset[str],
    **options: Any,
) -> Rulebook:
    """The very same one for as long as all that is stored stays the same, which is how a screen knows."""
    return Rulebook(
        system=systems()[system],
        optional_rules=(*optional_rules(system), *(interpreted(*each, system) for each in own_rules)),
        settings=read_settings(settings),
        characters={creature_id: _parse(text) for creature_id, text in sheets},
        copied_sheets=CopiedSheets(campaign_id, copies),
        **options,
    )


def open_scene(campaign: Campaign) -> Scene:
    document = table_of(campaign).document
    return Scene(document, load_rulebook(campaign, document))


def open_game(campaign: Campaign) -> Game:
    """Unfiltered, to ask whom a rule applies to. Show a player nothing of it without asking their `Viewer`."""
    document = table_of(campaign).document
    return Game(document, load_rulebook(campaign, document))


def is_playable(document: Document, rulebook: Rulebook) -> bool:
    """Whether a table that the engine did not write itself can be shown. What each rule keeps in it has no schema."""
    try:
        scene = Scene(document, rulebook)
        scene.outline(ONLOOKER)
        for creature_id in scene.picture(GM).creatures:
            scene.panels(GM, creature_id)
            scene.ways_to_end_turn(GM, creature_id)
            # Every card reads the same parts of the table, so opening one is check enough.
            for power in scene.sheet(GM, creature_id).powers[:1]:
                scene.card(GM, creature_id, power.name)
    except (RulesError, ArithmeticError, AssertionError, AttributeError, LookupError, TypeError, ValueError):
        logger.warning("An imported table cannot be opened.", exc_info=True)
        return False
    return True


class CopiedSheets(dict[str, Sheet]):
    """Sheets on the table are read at once, and any other when a command that looks back asks for it."""

    def __init__(self, campaign_id: str, keys: frozenset[str]) -> None:
        self._campaign_id = campaign_id
        super().__init__(_copies(campaign_id, keys))

    def __missing__(self, key: str) -> Sheet:
        return self.setdefault(key, _copies(self._campaign_id, frozenset([key]))[key])


@lru_cache(maxsize=1024)
def _copies(campaign_id: str, keys: frozenset[str]) -> dict[str, Sheet]:
    """A copy never changes. One that is missing raises `KeyError`, so that its absence is not remembered."""
    texts = dict(CopiedSheet.objects.filter(campaign=campaign_id, key__in=keys).values_list("key", _AS_TEXT))
    return {key: _parse(texts[key]) for key in keys}


@lru_cache(maxsize=1024)
def _parse(text: str) -> Sheet:
    """Cached by the stored text itself, so no edit, in any process, can leave it stale."""
    return Sheet.model_validate(json.loads(text))
