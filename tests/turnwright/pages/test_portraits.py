import json
import re
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaign.characters.bestiary import add_entry, copy_entry
from campaign.characters.models import Portrait
from campaign.characters.portraits import portrait_id_of, portraits_in
from campaign.journal import pictures
from campaign.templatetags.portraits import portrait
from rules import Malformed, Sheet
from tests.campaign.play.playing import Playing
from tests.scraping import forms_in
from turnwright.pages.transfer.exporting import export_campaign
from turnwright.pages.transfer.importing import import_campaign


@pytest.fixture
def t(campaign, gm):
    return Playing(campaign, gm)


@pytest.fixture
def ada(t, player):
    return f"/c/{t.campaign.pk}/characters/{t.character('Ada', player)}/portrait/"


@pytest.fixture
def ogre(campaign, as_gm):
    entry = add_entry(campaign, Sheet(name="Ogre", max_hp=59))
    upload(as_gm, f"/c/{campaign.pk}/bestiary/{entry.pk}/portrait/", "green")
    return entry


def upload(client, page, colour="red", **fields):
    Image.new("RGB", (1200, 1800), colour).save(file := BytesIO(), "PNG")
    return client.post(page, {"picture": SimpleUploadedFile("a.png", file.getvalue()), **fields})


def shown(client, page):
    return set(re.findall(r'<img src="([^"]*/portraits/[^"]*)"', client.get(page).text))


def test_a_player_gives_their_character_a_portrait_that_every_screen_shows(t, ada, as_gm, as_player, client):
    upload(as_player, ada)
    home, display = f"/c/{t.campaign.pk}/", f"/display/{t.campaign.display_code}/"
    screens = [(as_gm, home + "play/"), (client, display)]
    for viewer, page in screens + [(as_player, home + each) for each in ("play/", "party/", "characters/")]:
        (address,) = shown(viewer, page)
        assert Image.open(BytesIO(viewer.get(address).content)).size == (600, 900)
    as_player.post(ada, {"remove": ""})
    assert not shown(client, display) and as_player.get(address).status_code == 404


def test_a_foes_portrait_is_served_only_while_players_see_it_by_that_name(t, ogre, player, as_gm, as_player, client):
    table, display = f"/c/{t.campaign.pk}/play/", f"/display/{t.campaign.display_code}/"
    end = f"portraits/{portrait_id_of(ogre)}/"
    for_members = f"/c/{t.campaign.pk}/{end}"

    def reaches_the_players():
        drawn = [bool(shown(as_player, table)), bool(shown(client, display))]
        served = [as_player.get(for_members).status_code == 200, client.get(display + end).status_code == 200]
        (answer,) = set(drawn + served)
        return answer

    assert not reaches_the_players()
    first, _ = t.foe("Ogre", hidden=True), t.foe("Ogre", hidden=True)
    assert shown(as_gm, table) == {for_members} and not reaches_the_players()
    t.do("reveal", creature=first)
    assert reaches_the_players()
    t.do("edit_creature", creature=first, name="Hooded stranger")
    assert not reaches_the_players()
    assert not any("portrait" in entry.text for entry in t.log(player))


def test_a_bad_picture_or_a_full_campaign_leaves_the_old_portrait(ada, as_player, monkeypatch):
    upload(as_player, ada)
    before = Portrait.objects.get().pk
    assert "damaged, or is not" in as_player.post(ada, {"picture": SimpleUploadedFile("a.png", b"<svg/>")}).text
    monkeypatch.setattr(pictures, "MAX_STORED", 10)
    assert "in all" in upload(as_player, ada, "blue").text
    assert Portrait.objects.get().pk == before


def test_an_old_page_does_not_remove_a_newer_portrait(ada, as_player, as_gm):
    upload(as_player, ada)
    (form,) = (each for each in forms_in(as_player.get(ada)) if "seen" in each.data)
    upload(as_gm, ada, "blue")
    assert "Things have changed" in as_player.post(ada, {"seen": form.data["seen"], "remove": ""}).text
    assert Portrait.objects.exists()


def test_portraits_travel_in_an_export_and_with_a_copy(t, ada, ogre, as_player, stranger):
    def by_name(campaign):
        return {str(each): bytes(each.webp) for each in portraits_in(campaign)}

    upload(as_player, ada)
    copy_entry(ogre)
    export = export_campaign(t.member())
    assert len(by_name(t.campaign)) == 3
    assert by_name(import_campaign(stranger, export)) == by_name(t.campaign)

    damaged = json.loads(export)
    for each in damaged["parts"]["portraits"]["portraits"]:
        each["data"] = "AAAA"
    with pytest.raises(Malformed, match="Ada’s portrait cannot be read"):
        import_campaign(stranger, json.dumps(damaged).encode())


@pytest.mark.parametrize(
    ("name", "monogram"),
    [("Þórunn «the Bold»", "ÞB"), ("Goblin Boss 12", "G12"), ("jill", "J"), ("<>", "?"), ("7", "7"), ("Ka’el", "K")],
)
def test_a_monogram(name, monogram):
    assert f'data-monogram="{monogram}"' in portrait(name)
