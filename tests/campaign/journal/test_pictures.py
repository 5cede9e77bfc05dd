import json
from io import BytesIO
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaign.journal import pictures
from campaign.journal.models import Entry, Picture, Recap
from campaign.play.models import GameSession
from campaign.play.services import perform
from rules import Malformed
from turnwright.pages.transfer.importing import import_campaign


@pytest.fixture
def upload(url):
    def send(client, entry, data, **fields):
        return client.post(url("add_picture", entry.pk), {"picture": SimpleUploadedFile("a.png", data), **fields})

    return send


def test_a_photograph_is_turned_upright_and_loses_its_metadata(write, upload, url, photograph, gm, as_player):
    upload(as_player, write(gm, "Map"), photograph)
    served = as_player.get(url("picture", Picture.objects.get().pk))
    assert served["Content-Type"] == "image/webp" and "private" in served["Cache-Control"]
    assert Image.open(BytesIO(served.content)).size == (20, 40) and b"Secret camera" not in served.content


@pytest.mark.parametrize(("audience", "fields"), [("gm", {}), ("everyone", {"gm_only": "on"})])
def test_a_picture_is_served_only_to_its_readers(
    write, upload, url, photograph, gm, as_gm, as_player, as_stranger, audience, fields
):
    upload(as_gm, write(gm, "Map", audience=audience), photograph, **fields)
    address = url("picture", Picture.objects.get().pk)
    assert [client.get(address).status_code for client in (as_gm, as_player, as_stranger)] == [200, 404, 404]


def test_what_is_no_picture_is_refused(write, upload, photograph, gm, as_gm):
    entry = write(gm, "Map")
    for data in (b"<svg xmlns='http://www.w3.org/2000/svg'/>", photograph[:-40]):
        assert "damaged, or is not" in upload(as_gm, entry, data).text
    assert not Picture.objects.exists()


@pytest.mark.parametrize(
    ("limit", "why"), [("MAX_UPLOAD", "larger"), ("MAX_PIXELS", "pixels"), ("MAX_STORED", "in all")]
)
def test_limits_are_kept(write, upload, photograph, gm, as_gm, monkeypatch, limit, why):
    monkeypatch.setattr(pictures, limit, 10)
    page = upload(as_gm, write(gm, "Map"), photograph)
    assert page.status_code == 400 and why in page.text and not Picture.objects.exists()


def test_files_go_with_their_campaign(
    campaign, write, upload, photograph, gm, as_gm, django_capture_on_commit_callbacks
):
    upload(as_gm, write(gm, "Map"), photograph)
    file = Path(Picture.objects.get().file.path)
    assert file.exists()
    with django_capture_on_commit_callbacks(execute=True):
        campaign.delete()
    assert not file.exists()


def test_an_export_carries_the_journal_but_not_others_private_entries(
    campaign, write, upload, photograph, gm, player, as_gm, stranger
):
    upload(as_gm, write(gm, "Map", gm_text="Trapped"), photograph, gm_only="on")
    write(player, "Diary", audience="private")
    for command in ({"type": "start_session"}, {"type": "gain_treasure", "coins": {"gp": 1}}):
        perform(campaign, gm, command)
    Recap.objects.create(session=GameSession.objects.get(), text="We won.", published=True)
    export = json.loads(b"".join(as_gm.get(f"/c/{campaign.pk}/export/download/")))
    copy = import_campaign(stranger, json.dumps(export).encode())
    assert list(copy.journal_entries.values_list("title", "gm_text")) == [("Map", "Trapped")]
    original, copied = Picture.objects.all()
    assert pictures.read(copied) == pictures.read(original) and copied.gm_only
    assert copy.game_sessions.get().recap.text == "We won."

    export["parts"]["journal"]["entries"][0]["pictures"][0]["data"] = "AAAA"
    with pytest.raises(Malformed, match="“Map” cannot be read"):
        import_campaign(stranger, json.dumps(export).encode())
    assert Entry.objects.count() == 3


def test_a_16_bit_grey_picture_keeps_its_shades():
    Image.new("I;16", (8, 8), 0x4000).save(file := BytesIO(), "PNG")
    stored = Image.open(BytesIO(pictures.encode(pictures.decode(file.getvalue()))))
    assert stored.getpixel((4, 4)) == pytest.approx((64, 64, 64), abs=2)
