"""An evening with no terminal. With TURNWRIGHT_PACKAGE=dist/turnwright it tries a copy of the built folder."""

import os
import re
import shlex
import shutil
import socket
import subprocess
import sys
from io import BytesIO
from pathlib import Path
from urllib.parse import urljoin
from zipfile import ZipFile

import httpx
import pytest

from campaign.management.commands.start import free_port
from tests.server import ROOT
from tests.waiting import eventually

PACKAGE = os.environ.get("TURNWRIGHT_PACKAGE")
BROWSER = "import sys; print(sys.argv[1], file=open(sys.argv[0] + '.log', 'a'))"
ACCOUNT = {"username": "Gwen", "password": "owlbear-omelette", "password_again": "owlbear-omelette"}
FOUND_BY_NAME = """
from importlib import import_module
from pathlib import Path
from django.conf import settings
for name in map(Path, Path("expected.txt").read_text().splitlines()):
    if name.suffix == ".py":
        import_module(".".join(name.with_suffix("").parts).removesuffix(".__init__"))
    else:
        assert (settings.BASE_DIR / name).is_file(), name
"""


class Computer:
    def __init__(self, folder):
        self.folder, self.started = folder, []
        self.program, self.click = [sys.executable, ROOT / "manage.py"], ["start"]
        (folder / "browser.py").write_text(BROWSER)
        browser = shlex.join([Path(sys.executable).as_posix(), (folder / "browser.py").as_posix(), "%s"])
        self.env = {name: value for name, value in os.environ.items() if not name.startswith(("DATABASE", "PYTHON"))}
        self.env |= {"TURNWRIGHT_DATA": str(folder / "data"), "BROWSER": browser}
        if PACKAGE:
            copy = shutil.copytree(PACKAGE, folder / "My games" / "Turnwright", symlinks=True)
            self.program, self.click = [shutil.which("turnwright", path=copy)], []
            self.env["PATH"] = ""
        self.http = httpx.Client(trust_env=False, follow_redirects=True, timeout=60)

    def opened(self):
        log = self.folder / "browser.py.log"
        return log.read_text().split() if log.exists() else []

    def double_click(self):
        """Gives the process, and the address that it opened."""
        before = len(self.opened())
        self.started.append(subprocess.Popen([*self.program, *self.click], cwd=self.folder, env=self.env))
        return self.started[-1], eventually(lambda: self.opened()[before:])[0]

    def run(self, *arguments):
        subprocess.run([*self.program, *arguments], cwd=self.folder, env=self.env, check=True, timeout=300)

    def post(self, address, data=None, **options):
        page = self.http.get(address if "/link/" in address else "/")
        token = {"csrfmiddlewaretoken": re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page.text)[1]}
        return self.http.post(address, data=token | (data or {}), **options).raise_for_status()

    def api(self, route, body=None):
        reply = self.http.request("POST" if body else "GET", f"/api/v1/{route}", json=body, headers=self.bearer)
        return reply.raise_for_status().json()

    def wait_for_restart(self):
        return eventually(lambda: (page := self.http.get("/host/waiting/")).url.path != "/host/waiting/" and page)

    def stop(self):
        assert "is stopping" in self.post("/host/stop/").text
        assert [process.wait(60) for process in self.started] == [0] * len(self.started)


@pytest.fixture
def computer(tmp_path):
    yield (computer := Computer(tmp_path))
    for process in computer.started:
        process.kill()
    computer.http.close()


def test_play_back_up_restore_stop_and_move_to_a_new_computer(computer):
    http = computer.http
    _, link = computer.double_click()
    http.base_url = home = urljoin(link, "/")
    page = http.get(link)
    assert "Create your account" in page.text
    assets = re.findall(r'<(?:script|link)[^>]* (?:src|href)="([^"]+)"', page.text)
    assert len(assets) >= 4 and all(http.get(asset).is_success for asset in assets)
    computer.post(link, ACCOUNT)

    second, opened = computer.double_click()
    assert (opened, second.wait(60)) == (home, 0)

    token = re.search(r'id="new-token" readonly value="([^"]+)"', computer.post("/account/tokens/").text)[1]
    computer.bearer = {"Authorization": f"Bearer {token}"}
    campaign = computer.api("campaigns/", {"name": "The Salt Road", "system": "dnd5e"})["id"]
    asha = computer.api(f"campaigns/{campaign}/characters/", {"name": "Asha", "max_hp": 40})["id"]

    def hit():
        computer.api(f"campaigns/{campaign}/commands/", {"type": "damage", "target": asha, "amount": 7})
        return computer.api(f"campaigns/{campaign}/table/")["creatures"][asha]["hp"]

    assert hit() == 33
    assert "Asha" in http.get(f"/c/{campaign}/play/").text
    backup = {"backup": ("tonight.zip", http.get("/host/backup/").content)}
    assert hit() == 26

    question = computer.post("/host/restore/", files=backup)
    assert "Replace everything" in question.text and "The Salt Road" in question.text
    assert hit() == 19
    assert "Restoring" in computer.post(question.url.path).text
    assert "was restored" in computer.wait_for_restart().text
    assert hit() == 26
    [replaced] = (computer.folder / "data/backups").glob("before-restore-*.zip")
    assert log_lines(replaced.read_bytes()) == log_lines(backup["backup"][1]) + 2
    computer.stop()

    computer.env["TURNWRIGHT_DATA"] = str(computer.folder / "new")
    _, link = computer.double_click()
    http.base_url = urljoin(link, "/")
    action = re.search(r'action="(/host/first/[^"]+)"', http.get(link).text)[1]
    token = {"csrfmiddlewaretoken": http.cookies["csrftoken"]}
    assert "Restoring" in http.post(action, data=token, files=backup).text
    assert computer.wait_for_restart().url.path == "/host/"  # The sign-in came back too.
    assert hit() == 26
    computer.stop()


def log_lines(backup):
    with ZipFile(BytesIO(backup)) as archive:
        return archive.read("tables/play_logentry.jsonl").count(b"\n")


def test_nothing_is_left_out(computer):
    folders = [ROOT / name for name in ("turnwright", "campaign", "combat", "rules", "templates", "static")]
    files = [file for folder in folders for file in folder.rglob("*.*") if file.suffix != ".pyc"]
    (computer.folder / "expected.txt").write_text("\n".join(str(file.relative_to(ROOT)) for file in files))
    computer.run("shell", "--no-imports", "--command", FOUND_BY_NAME)


def test_a_start_that_fails_says_why_in_the_browser(computer):
    (computer.folder / "data").mkdir()
    (computer.folder / "data/turnwright.sqlite3").write_text("Not a database, " * 100)
    process, opened = computer.double_click()
    assert process.wait(60) == 1 and opened.endswith("/could-not-start.txt")
    assert "not a database" in (computer.folder / "data/could-not-start.txt").read_text("utf-8")


def test_a_port_that_is_taken_is_passed_over():
    with socket.create_server(("127.0.0.1", 0)) as other_program:
        taken = other_program.getsockname()[1]
        assert taken < free_port(taken) < taken + 20
