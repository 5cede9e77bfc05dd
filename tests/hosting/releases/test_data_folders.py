import json
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.hosting.releases.make import ANSWERS, PASSWORD, answers_of
from tests.server import ServedCampaign, Server

PAGES = ("", "play/", "party/", "ledgers/", "journal/", "encounters/", "bestiary/", "rules/", "workshop/")


def cut_to(now, then):
    """A later release may add fields to an answer."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: cut_to(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(cut_to, now, then))
    return now


@pytest.mark.parametrize("release", ["0.1.0"])
def test_a_releases_data_folder_opens_whole_and_play_goes_on(tmp_path, release):
    with ZipFile(Path(__file__).with_name(f"data-{release}.zip")) as archive:
        archive.extractall(tmp_path)
    then = json.loads((tmp_path / ANSWERS).read_text())
    with Server(tmp_path / "data", DATABASE_URL="") as server:
        server.meet("gm", "player")
        assert cut_to(answers_of(server), then["campaigns"]) == then["campaigns"]

        form = {"csrfmiddlewaretoken": server.http.get("/sign-in/").cookies["csrftoken"]}
        assert server.http.post("/sign-in/", data=form | {"username": "gm", "password": PASSWORD}).is_redirect
        campaigns = [ServedCampaign(server, each) for each in then["campaigns"]]
        addresses = then["addresses"] + [campaign.page + page for campaign in campaigns for page in PAGES]
        assert [each for each in addresses if server.http.get(each).status_code != 200] == []

        for campaign in campaigns:
            turn = campaign.table()["encounter"]["turn"]
            campaign.do("next_turn")
            assert campaign.table()["encounter"]["turn"] != turn
