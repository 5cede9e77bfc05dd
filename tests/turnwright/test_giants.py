"""A table at the limits does no more work than it shows, so that it does not hold up the others."""

import json
import tracemalloc

import pytest
from django.db import connection
from django.urls import reverse
from pydantic import ValidationError

from rules import Malformed, Refusal, Sheet
from rules.mechanics.kinds import roll_tables
from rules.view import scene
from rules.workshop.checking import read_rule
from tests import giants
from tests.campaign.play.playing import Playing
from turnwright.pages.characters.services import add_character
from turnwright.pages.transfer import importing
from turnwright.pages.transfer.document import Export
from turnwright.pages.transfer.exporting import export_campaign
from turnwright.pages.workshop.services import add_rule


@pytest.fixture
def t(campaign, gm):
    return Playing(campaign, gm)


@pytest.fixture
def cards_made(monkeypatch):
    made, card = [], scene.read_card
    monkeypatch.setattr(scene, "read_card", lambda viewer, each: made.append(each) or card(viewer, each))
    return made


def test_an_import_tries_one_card_of_each_creature_before_its_transaction(t, gm, cards_made, monkeypatch):
    t.do("start_encounter")
    t.do("add_creature", sheet=giants.long_sheet("Hydra"), count=5)
    depths, is_playable = [], importing.is_playable

    def noting_the_depth(*table):
        depths.append(len(connection.atomic_blocks))
        return is_playable(*table)

    monkeypatch.setattr(importing, "is_playable", noting_the_depth)
    importing.import_campaign(gm, export_campaign(t.member()))
    assert (len(cards_made), depths) == (5, [len(connection.atomic_blocks)])


@pytest.mark.parametrize("value", [b"{}", b"[]", b"0", b'{"a":0}'])
def test_millions_of_empty_values_are_refused_unparsed(gm, value):
    data = b'{"format":"turnwright-campaign","log":[%b]}' % b",".join([value] * 1_100_000)
    tracemalloc.start()
    try:
        with pytest.raises(Malformed, match="over 1,000,000 values"):
            importing.import_campaign(gm, data)
        assert tracemalloc.get_traced_memory()[1] < len(data)
    finally:
        tracemalloc.stop()


def test_only_the_first_faulty_row_of_an_export_is_described(t):
    export = json.loads(export_campaign(t.member()))
    with pytest.raises(ValidationError) as refusal:
        Export.model_validate(export | {name: [{}] * 100 for name in ("log", "ledger", "sessions")})
    assert {fault["loc"][1] for fault in refusal.value.errors()} == {0}


def test_the_books_make_no_cards(t, as_gm, cards_made):
    t.character(**giants.long_sheet("Ada"))
    t.do("start_session")
    for page in ("books:party", "books:end_session"):
        assert "Ada" in as_gm.get(reverse(page, args=[t.campaign.pk])).text
    assert not cards_made


def test_odds_that_are_too_many_to_show_are_not_worked_out(t, as_gm, monkeypatch):
    t.character("Ada")
    t.rule(add_rule(t.member(), read_rule(giants.rule_of_long_tables(1))).rule_id)
    monkeypatch.setattr(roll_tables, "chances", lambda *_: pytest.fail("The odds were worked out."))
    assert "Ada" in as_gm.get(reverse("books:party", args=[t.campaign.pk])).text


def test_a_character_cannot_join_a_full_table(t):
    t.do("start_encounter")
    for count in giants.GROUPS_OF_FOES:
        t.do("add_creature", sheet={"name": "Raider", "max_hp": 9}, count=count)
    add_character(t.member(), Sheet(name="Ada", max_hp=9))
    with pytest.raises(Refusal, match="at most 200 creatures"):
        add_character(t.member(), Sheet(name="Bram", max_hp=9))
