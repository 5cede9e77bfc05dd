"""What earlier releases wrote still opens, answers as it did, undoes, and plays on."""

import json
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.hosting.releases.make import PASSWORD, answers_of, undo_back_to
from tests.rules.table import Table
from tests.server import ServedCampaign, Server

RELEASES = sorted(Path(__file__).parent.glob("release-*.zip"))
PAGES = ("", "play/", "party/", "ledgers/", "journal/", "encounters/", "bestiary/", "rules/", "workshop/")


@pytest.fixture(params=RELEASES, ids=lambda path: path.stem)
def release(request, tmp_path):
    with ZipFile(request.param) as archive:
        archive.extractall(tmp_path)
    return tmp_path


@pytest.fixture
def then(release):
    return json.loads((release / "answers.json").read_text())


def cut_to(now, then):
    """A later release may add fields to an answer."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: cut_to(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(cut_to, now, then))
    return now


def play_a_round_and_undo_to_the_start(campaign, undone):
    table = campaign.table()
    (prompt, *_) = (each for each in table["prompts"] if each["kind"] == "death-save")
    campaign.do("answer", prompt=prompt["id"], dice=[15])
    for _ in table["encounter"]["order"]:
        campaign.do("next_turn")
    assert campaign.table()["encounter"]["round"] > table["encounter"]["round"]
    campaign.do("bring_wave")
    for entry, expected in undone:
        now = undo_back_to(campaign, entry) | {"revision": expected["revision"]}
        assert cut_to(now, expected) == expected


def check_everything(server, then):
    server.meet("gm", "player")
    campaigns = [ServedCampaign(server, each) for each in then["campaigns"]]
    assert cut_to({each.id: answers_of(each) for each in campaigns}, then["campaigns"]) == then["campaigns"]

    form = {"csrfmiddlewaretoken": server.http.get("/sign-in/").cookies["csrftoken"]}
    assert server.http.post("/sign-in/", data=form | {"username": "gm", "password": PASSWORD}).is_redirect
    addresses = then["addresses"] + [campaign.page + page for campaign in campaigns for page in PAGES]
    assert [each for each in addresses if server.http.get(each).status_code != 200] == []
    for campaign in campaigns:
        play_a_round_and_undo_to_the_start(campaign, then["undone"][campaign.id])


def test_a_data_folder(release, then):
    with Server(release / "data", DATABASE_URL="") as server:
        check_everything(server, then)


def test_a_backup(release, then):
    server = Server(release / "restored")
    server.start().kill()  # Whoever lost the folder has usually started the server once, which made today's tables.
    server.manage("restore", release / "backup.zip")
    with server:
        check_everything(server, then)


def test_exports_and_rule_files(release, then):
    with Server(release / "new") as server:
        for old_id, answers in then["campaigns"].items():
            export = json.loads((release / f"exports/{old_id}.json").read_text())
            campaign = ServedCampaign(server, server.api("POST", "campaigns/import/", export)["id"])
            assert cut_to(campaign.table(), answers["gm table/"]) == answers["gm table/"]
            play_a_round_and_undo_to_the_start(campaign, then["undone"][old_id])

        campaign = server.campaign()
        ada = campaign.character("Ada")
        for file in (release / "rules").iterdir():
            campaign.rule(campaign.api("POST", "workshop/", json.loads(file.read_text()))["id"])
        campaign.do("start_session")
        campaign.do("start_encounter")
        campaign.begin(ada)
        campaign.do("damage", target=ada, amount=40, dice=[1])
        assert "Rattled skull" in [effect["name"] for effect in campaign.table()["creatures"][ada]["effects"]]


def test_the_manuals_example_rule(release):
    exec((release / "example_rule.py").read_text("utf-8"), module := {"__name__": "grit"})
    t = Table("dnd4e", optional_rules=[module["rule"]])
    t.rule("grit", toughness=7)
    t.begin(a := t.character("A"))
    t.do("damage", target=a, amount=20)
    t.do(**t.offer(a, "Dig in").command, by=a)
    assert t[a]["temp_hp"] == 7
