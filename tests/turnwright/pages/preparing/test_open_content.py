import os
import socket
from dataclasses import replace
from functools import partial
from hashlib import sha256
from http.server import HTTPServer, SimpleHTTPRequestHandler
from io import BytesIO
from threading import Thread

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from openpyxl import Workbook

from campaign.characters.library import search_library
from campaign.characters.models import BestiaryEntry, ContentSource
from campaign.characters.open_content import packs
from campaign.characters.open_content.packs import Pack, PinnedFile

MONSTERS = b"Name,Level,Role,HP,AC\nFen Troll,8,Brute,90,20\n"
POWERS = b"Name,List,Tier,Frequency,Category,Action,Hit\nEmber Lash,Cinder Road,3,Encounter,Attack,Standard,It burns.\n"


def classes():
    workbook, saved = Workbook(), BytesIO()
    workbook.active.append(["Name", "Tradition", "Role", "Class Disciplines - List"])
    workbook.active.append(["Stoker", "Arcane", "Striker", "Ash Walk, Cinder Road"])
    workbook.save(saved)
    return saved.getvalue()


class Mirror(SimpleHTTPRequestHandler):
    def do_GET(self):
        if not self.path.startswith(("/moved/", "/loop/")):
            return super().do_GET()
        self.send_response(302)
        self.send_header("Location", self.path.removeprefix("/moved"))
        return self.end_headers()


@pytest.fixture
def mirror(tmp_path, settings, monkeypatch):
    """The folder that a local server offers, with an invented pack in it."""
    folder = tmp_path / "fen" / "abc123"
    folder.mkdir(parents=True)

    def pinned(name, content):
        (folder / name).write_bytes(content)
        return PinnedFile("fen", "abc123", name, sha256(content).hexdigest())

    files = (pinned("Fen Monsters.csv", MONSTERS), pinned("powers.csv", POWERS))
    pack = Pack("fen", "dnd4e", "Fen Folio", "Fen Licence", "By the fen.", files, pinned("notice", b"Share it."))
    monkeypatch.setattr(packs, "PACKS", (replace(pack, classes=pinned("classes.xlsx", classes())),))
    monkeypatch.setenv("no_proxy", "*")
    with HTTPServer(("127.0.0.1", 0), partial(Mirror, directory=tmp_path)) as server:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        settings.OPEN_CONTENT_URL = f"http://127.0.0.1:{server.server_port}"
        yield folder
        server.shutdown()


@pytest.fixture
def press(as_gm, at, mirror):
    return lambda: as_gm.post(at("import/open-content/fen/")).text


def test_one_button_imports_the_content_with_its_licence(press, as_gm, at, campaign):
    assert "Imported 1 creature and 1 power." in press()
    press()
    assert "Fen Licence" in as_gm.get(at(f"bestiary/{BestiaryEntry.objects.get().pk}/")).text
    assert "Share it." in as_gm.get(at("import/licence/fen/")).text
    assert (
        search_library(campaign, class_name="Stoker", role="striker", power_source="arcane").get().name == "Ember Lash"
    )


@pytest.mark.parametrize(("path", "outcome"), [("moved", "Imported 1 creature"), ("loop", "redirects without end")])
def test_a_mirror_that_redirects(press, settings, path, outcome):
    settings.OPEN_CONTENT_URL += f"/{path}"
    assert outcome in press()


@pytest.mark.parametrize(("scheme", "outcome"), [("socks5", "seems to be offline"), ("socks4", "proxy or mirror")])
def test_a_socks_proxy_that_does_not_answer(press, monkeypatch, scheme, outcome):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("all_proxy", f"{scheme}://127.0.0.1:{deaf.getsockname()[1]}")
        assert outcome in press()


def test_a_changed_file_imports_nothing(press, mirror):
    (mirror / "powers.csv").write_bytes(POWERS + b"\n")
    assert "checksum differs" in press()
    assert not BestiaryEntry.objects.exists()
    assert not ContentSource.objects.exists()


def test_a_missing_file_is_named(press, mirror):
    (mirror / "notice").unlink()
    assert "notice answered with error 404" in press()


def test_offline_it_tells_how_to_upload_instead(press, settings):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        settings.OPEN_CONTENT_URL = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        text = press()
    assert "seems to be offline" in text
    assert "/fen/abc123/Fen%20Monsters.csv" in text


def test_the_same_files_can_be_uploaded_instead(mirror, as_gm, at, settings):
    def upload(paths):
        files = [SimpleUploadedFile("renamed", path.read_bytes()) for path in paths]
        return as_gm.post(at("import/open-content/fen/"), {"files": files}).text

    settings.OPEN_CONTENT_URL = ""
    assert "notice is not among those files" in upload(mirror.glob("*.*"))
    assert "Imported 1 creature and 1 power." in upload(mirror.iterdir())
    assert BestiaryEntry.objects.get().source.notice == "Share it."


def test_a_player_cannot_press_it(mirror, as_player, at):
    assert as_player.post(at("import/open-content/fen/")).status_code == 403
