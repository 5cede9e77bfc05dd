import json
import re
from io import BytesIO, StringIO
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.test import Client

from campaign.accounts import tokens
from campaign.accounts.owner import make_owner
from campaign.backups import kept
from campaign.hosting import daily_backups
from campaign.models import User
from tests.conftest import signed_in
from tests.scraping import forms_in, text_of
from tests.server import ROOT, Server
from tests.waiting import eventually

PASSWORD = "owlbear-omelette"


def new_account(name):
    return {"username": name, "password": PASSWORD, "password_again": PASSWORD}


def owners():
    return [user.username for user in User.objects.filter(is_owner=True)]


def link_on(page):
    return re.search(r'id="new-link" readonly value="http://testserver([^"]+)"', page.text)[1]


@pytest.fixture
def as_owner(db, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    make_owner(owner := User.objects.create_user("Olive", password=PASSWORD))
    return signed_in(owner)


def test_only_the_link_that_serve_prints_makes_an_owner(db, client, settings):
    settings.OPEN_SIGN_UP = True
    link = tokens.owner_path()
    Client().post("/sign-up/", new_account("Early"))
    Client().post(tokens.sign_up_path(), new_account("Invited"))
    assert User.objects.count() == 2 and owners() == []
    assert "Host</a>" in client.post(link, new_account("Gwen"), follow=True).text
    assert owners() == ["Gwen"]


def test_an_existing_install_names_its_owner_by_link_or_command(gm, client):
    User.objects.create_user("Olive", password=PASSWORD)
    link = tokens.owner_path()
    page = client.get(link)
    assert "sign in to make that one the owner" in page.text and "restore a backup" not in page.text
    page = client.post("/sign-in/", {"username": "Olive", "password": PASSWORD, "next": link}, follow=True)
    assert "Make Olive the owner" in page.text and owners() == []
    assert client.post(link).url == "/host/" and owners() == ["Olive"]

    call_command("set_owner", "GM", stdout=StringIO())
    assert owners() == ["gm"]
    assert client.get("/host/", REMOTE_ADDR="127.0.0.1").status_code == 403


def test_the_page_shows_the_address_and_the_folder(as_owner, tmp_path):
    page = as_owner.get("/host/", HTTP_HOST="laptop.example:8000").text
    assert 'alt="QR code of http://laptop.example:8000"' in page and str(tmp_path) in page
    assert "Phones cannot reach" in as_owner.get("/host/", HTTP_HOST="localhost").text


def test_a_double_tap_invites_one_gm_who_is_no_owner(as_owner, client):
    [form] = [form for form in forms_in(as_owner.get("/host/")) if form.action == "/host/invite/"]
    for _ in range(2):
        as_owner.post(form.action, form.data)
    assert "1 link has not been used" in text_of(page := as_owner.get("/host/"))
    assert client.post(link_on(page), new_account("Ada")).url == "/"
    assert client.get("/host/").status_code == 403

    link = link_on(as_owner.post("/host/invite/", follow=True))
    as_owner.post("/host/revoke-links/")
    assert Client().get(link).status_code == 404


def test_a_reset_signs_them_out_and_gives_a_link(as_owner, gm, client):
    elsewhere = signed_in(gm)
    link = link_on(as_owner.post("/host/reset-password/", {"account": gm.pk}, follow=True))
    assert elsewhere.get("/account/").status_code == 302
    assert client.post(link, follow=True).context["user"] == gm
    for wrong in ("", User.objects.get(is_owner=True).pk):
        assert "Choose whose" in as_owner.post("/host/reset-password/", {"account": wrong}, follow=True).text


def test_a_file_that_is_no_backup_is_named_and_not_kept(as_owner):
    page = as_owner.post("/host/restore/", {"backup": SimpleUploadedFile("photos.zip", b"PK")}, follow=True)
    assert "photos.zip is damaged, or is not a Turnwright backup" in page.text
    assert kept.newest_first() == []
    assert as_owner.post("/host/backups/..%5Csecret_key/").status_code == 404


def test_a_link_restores_nothing_over_existing_data(gm, client):
    for link in (tokens.owner_path(), tokens.sign_up_path()):
        assert client.post(f"/host/first/{link.split('/')[2]}/restore/").status_code == 403


def test_one_backup_a_day_keeps_the_last_few_and_an_empty_server_makes_none(db, settings, tmp_path, monkeypatch):
    settings.DATA_DIR, settings.DAILY_BACKUPS, written = tmp_path, 3, []
    monkeypatch.setattr(daily_backups, "write_backup", written.append)
    for name in ("daily-2020-01-01", "daily-2020-01-02", "daily-2020-01-03", "daily-mine"):
        (kept.folder() / f"{name}.zip").touch()
    daily_backups.back_up_if_due()
    assert (written, len(kept.newest_first())) == ([], 4)

    User.objects.create_user("Gwen")
    daily_backups.back_up_if_due()
    assert {each.name for each in kept.newest_first()} == {
        "daily-2020-01-02.zip",
        "daily-2020-01-03.zip",
        "daily-mine.zip",
    }
    written[0].touch()
    daily_backups.back_up_if_due()
    assert len(written) == 1


def with_a_bad_row(backup):
    """It passes every check that is made before the old tables are dropped."""
    with ZipFile(BytesIO(backup)) as whole, ZipFile(spoilt := BytesIO(), "w") as archive:
        for name in whole.namelist():
            rows = whole.read(name)
            if name.endswith("campaign_membership.jsonl"):
                rows = json.dumps(json.loads(rows.splitlines()[0]) | {"user_id": 99999})
            archive.writestr(name, rows)
    return spoilt.getvalue()


@pytest.mark.parametrize("database", ["SQLite", "PostgreSQL"])
def test_a_restore_that_fails_changes_nothing_and_the_first_releases_backup_restores(tmp_path, request, database):
    url = request.getfixturevalue("empty_postgres") if database == "PostgreSQL" else ""
    with Server(tmp_path / "data", "--workers", "2" if url else "1", DATABASE_URL=url) as server:
        http, campaign = server.http, server.campaign()
        server.manage("set_owner", "gm")
        http.cookies.update(server.person("gm")["cookies"])
        (picture := server.data / "uploads/map.webp").parent.mkdir(exist_ok=True)
        picture.write_bytes(b"a map")

        def restore(backup):
            headers = {"X-CSRFToken": http.get("/host/").cookies["csrftoken"]}
            question = http.post("/host/restore/", files={"backup": backup}, headers=headers)
            assert http.post(question.headers["Location"], headers=headers).headers["Location"] == "/host/waiting/"
            return eventually(lambda: http.get("/host/waiting/").headers.get("Location"))

        assert restore(with_a_bad_row(http.get("/host/backup/").content)) == "/host/"
        assert "the data is as it was" in http.get("/host/").text
        campaign.do("start_session")
        assert picture.exists()
        eventually(lambda: list(server.data.glob("backups/daily-*.zip")))

        with ZipFile(ROOT / "tests/hosting/releases/release-0.1.0.zip") as released:
            assert restore(released.read("backup.zip")) == "/"
        assert server.call("GET", f"campaigns/{campaign.id}/table/").status_code == 401
        assert "was restored" in server.output and not picture.exists()
        assert http.get(re.findall(r"/link/\S+", server.output)[-1]).is_success
        assert "Traceback" not in server.output
