import json
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace
from zipfile import ZipFile

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from campaign.backups.backup import MANIFEST
from tests.server import ServedCampaign, Server

ADD_A_PORTRAIT = """
from campaign.characters.models import Character, Portrait
Portrait.objects.create(id="face", character=Character.objects.get(), webp=bytes(range(256)))
"""


def contents(backup):
    """Rows are compared as values, because PostgreSQL reorders the keys of stored JSON."""
    with ZipFile(backup) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    return {
        name: sorted(json.dumps(json.loads(row), sort_keys=True) for row in data.splitlines())
        if name.startswith("tables/")
        else data
        for name, data in files.items()
    }


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """A backup taken while commands keep arriving."""
    folder = tmp_path_factory.mktemp("backup")
    with Server(folder / "data") as server, ThreadPoolExecutor() as background:
        campaign = server.campaign()
        hero = campaign.character("Þórunn «the Bold»", player="player", max_hp=100_000)
        campaign.do("damage", target=hero, amount=1)
        server.python(ADD_A_PORTRAIT)
        (server.data / "uploads/journal").mkdir(parents=True)
        (server.data / "uploads/journal/map.webp").write_bytes(b"a map")
        backing_up = background.submit(server.manage, "backup", folder / "backup.zip")
        while not backing_up.done():
            campaign.do("damage", target=hero, amount=1)
        backing_up.result()
        return SimpleNamespace(file=folder / "backup.zip", people=server.people, campaign=campaign.id, hero=hero)


@pytest.mark.parametrize("database", ["SQLite", "PostgreSQL"])
def test_a_live_backup_comes_back_whole_and_play_goes_on(original, tmp_path, request, database):
    url = request.getfixturevalue("empty_postgres") if database == "PostgreSQL" else ""
    server = Server(tmp_path / "restored", DATABASE_URL=url)
    server.manage("restore", original.file)
    server.manage("backup", tmp_path / "again.zip")
    assert contents(tmp_path / "again.zip") == contents(original.file)
    assert (server.data / "uploads/journal/map.webp").read_bytes() == b"a map"

    with server:
        server.people = original.people
        campaign = ServedCampaign(server, original.campaign)
        campaign.do("damage", target=original.hero, amount=1)
        blows = sum("damaged" in row for row in contents(original.file)["tables/play_logentry.jsonl"]) + 1
        assert campaign.table("player")["creatures"][original.hero]["hp"] == 100_000 - blows
        server.http.cookies.update(original.people["gm"]["cookies"])
        assert server.http.get("/account/").status_code == 200
        assert server.http.get(f"{campaign.page}portraits/face/").content == bytes(range(256))


@pytest.mark.parametrize("database", ["SQLite", "PostgreSQL"])
def test_phones_stay_signed_in_through_an_empty_server_and_a_restore(original, tmp_path, request, database):
    url = request.getfixturevalue("empty_postgres") if database == "PostgreSQL" else ""
    with Server(tmp_path / "lost", DATABASE_URL=url) as server:
        server.http.cookies.update(original.people["gm"]["cookies"])
        turned_away = server.http.get("/account/", follow_redirects=True)
        assert turned_away.url.path == "/sign-in/"
        assert not any("sessionid" in str(each.headers) for each in (*turned_away.history, turned_away))
        assert "Stop it, then restore" in server.run("restore", original.file).stderr
        server.kill()
        server.manage("restore", original.file)
        assert server.start().http.get("/account/").status_code == 200


def test_signing_out_still_deletes_the_cookie(as_gm):
    assert as_gm.post(reverse("accounts:sign_out")).cookies["sessionid"]["max-age"] == 0


def test_a_backup_is_private(original):
    assert original.file.stat().st_mode & 0o077 == 0


def test_restore_never_overwrites_accounts(original, gm):
    with pytest.raises(CommandError, match="already in use"):
        call_command("restore", original.file)


@pytest.mark.parametrize("spoil", [lambda data: data[:-200], lambda data: data[:60] + b"xx" + data[62:], lambda _: b""])
def test_a_damaged_backup_is_refused(original, tmp_path, spoil):
    (tmp_path / "spoilt").write_bytes(spoil(original.file.read_bytes()))
    with pytest.raises(CommandError, match="is damaged"):
        call_command("restore", tmp_path / "spoilt")


def test_a_later_releases_backup_is_refused(tmp_path):
    with ZipFile(tmp_path / "later", "w") as archive:
        archive.writestr(MANIFEST, json.dumps({"format": 1, "migrations": [["campaign", "9999_later"]]}))
    with pytest.raises(CommandError, match="later release"):
        call_command("restore", tmp_path / "later")


def test_backup_overwrites_no_other_kind_of_file(tmp_path):
    (tmp_path / "notes").write_text("Session notes")
    with pytest.raises(CommandError, match="is not a backup"):
        call_command("backup", tmp_path / "notes")
    assert (tmp_path / "notes").read_text() == "Session notes"


def test_backup_overwrites_no_other_zip(tmp_path):
    with ZipFile(tmp_path / "photos.zip", "w") as archive:
        archive.writestr("owlbear.jpg", "A photo")
    with pytest.raises(CommandError, match="is not a backup"):
        call_command("backup", tmp_path / "photos.zip")
    assert contents(tmp_path / "photos.zip") == {"owlbear.jpg": b"A photo"}
