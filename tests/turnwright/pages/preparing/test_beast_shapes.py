import pytest

from campaign.characters.bestiary import add_entry
from campaign.characters.library import add_power
from campaign.characters.models import ContentSource
from campaign.characters.roster import create_character
from rules import Power, Sheet


@pytest.fixture
def druid(campaign, player):
    campaign.system, campaign.edition = "dnd5e", "2014"
    campaign.save()
    sheet = Sheet(name="Oda", max_hp=20, level=2, class_name="Druid", features=["Wild Shape"])
    return create_character(campaign, sheet, campaign.members.get(user=player))


@pytest.fixture
def beasts(campaign, gm, druid):
    kinds = {"Mire Hog": "beast", "Secret Stoat": "beast", "Midge Cloud": "swarm of Tiny beasts"}
    found = {name: add_entry(campaign, Sheet(name=name, max_hp=9, creature_type=kind)) for name, kind in kinds.items()}
    found["Mire Hog"].source = ContentSource.objects.create(owner=gm, system="dnd5e", slug="srd-5-1")
    found["Mire Hog"].save()
    return found


def shapes_of(druid):
    druid.refresh_from_db()
    return [each.name for each in druid.read_sheet().shapes]


def test_a_player_picks_among_open_beasts_and_the_gm_among_all(as_gm, as_player, at, druid, beasts):
    page = at(f"characters/{druid.creature_id}/shapes/")
    assert page in as_player.get(at(f"characters/{druid.creature_id}/")).text
    assert [name for name in beasts if name in as_player.get(page).text] == ["Mire Hog"]
    assert [name for name in beasts if name in as_gm.get(page).text] == ["Mire Hog", "Secret Stoat"]
    assert as_player.post(page, {"beast": beasts["Secret Stoat"].pk}).status_code == 404
    for client, name in [(as_player, "Mire Hog"), (as_gm, "Mire Hog"), (as_gm, "Secret Stoat")]:
        client.post(page, {"beast": beasts[name].pk})
    assert shapes_of(druid) == ["Mire Hog", "Secret Stoat"]
    as_player.post(page, {"remove": "Mire Hog"})
    assert shapes_of(druid) == ["Secret Stoat"]


def test_only_its_own_player_changes_a_druids_shapes(as_player, at, druid, beasts):
    druid.player = None
    druid.save()
    reply = as_player.post(at(f"characters/{druid.creature_id}/shapes/"), {"beast": beasts["Mire Hog"].pk})
    assert (reply.status_code, shapes_of(druid)) == (403, [])


def test_beasts_and_spells_to_pick_from_name_their_book(as_gm, at, campaign, druid, beasts):
    add_power(campaign, Power(name="Glow", source="SRD 5.2"))
    assert " · SRD 5.1</span>" in as_gm.get(at(f"characters/{druid.creature_id}/shapes/")).text
    assert "SRD 5.2</span>" in as_gm.get(at(f"characters/{druid.creature_id}/library/")).text
