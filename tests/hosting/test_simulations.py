import json

import pytest

from tests.server import Server
from tests.waiting import eventually

JAB = {"name": "Jab", "attack": {"bonus": 5}, "damage": [{"dice": "1d6"}]}
FOES = [{"sheet": {"name": "Rival", "max_hp": 9, "powers": [JAB]}, "count": 2}]
ENDLESS = {"foes": [{"sheet": {"name": "Wall", "max_hp": 9000}}], "runs": 10_000}
KEEN = {"format": "turnwright-rule", "version": 1, "title": "Keen", "modifiers": [{"amount": 9, "changes": "attack"}]}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("simulations")) as server:
        yield server


def seated(server):
    t = server.campaign("dnd5e")
    t.character("Ansa", max_hp=14, powers=[JAB])
    return t


def progress(t, key):
    return t.api("GET", f"simulations/{key}/")


def finished(t, **body):
    key = t.api("POST", "simulations/", body)["id"]
    eventually(lambda: progress(t, key)["state"] != "running")
    return progress(t, key)


def test_workers_play_a_rule_that_is_not_adopted_and_leave_the_campaign_alone(server):
    t = seated(server)
    rule, before = t.api("POST", "workshop/", KEEN)["id"], t.table()
    found = finished(t, foes=FOES, runs=60, seed=3, compare={rule: {"applies_to": "party"}})
    assert (found["state"], found["runs_done"]) == ("done", 60)
    assert found["compared"]["party_wins"] > found["result"]["party_wins"]
    assert finished(t, foes=FOES, runs=60, seed=3)["result"] == found["result"]
    assert t.table() == before


def test_the_next_waits_its_turn_and_cancel_frees_the_queue_and_a_restart_fails_the_rest(server):
    first, second = seated(server), seated(server)
    running, waiting = (t.api("POST", "simulations/", ENDLESS)["id"] for t in (first, second))
    eventually(lambda: progress(first, running)["result"])
    assert progress(second, waiting)["runs_done"] == 0
    assert first.api("DELETE", f"simulations/{running}/")["state"] == "cancelled"
    eventually(lambda: progress(second, waiting)["runs_done"])
    server.kill()
    server.start()
    assert (progress(first, running)["state"], progress(second, waiting)["state"]) == ("cancelled", "failed")


def test_the_command_plays_from_files(server, tmp_path):
    for name, text in {
        "party.csv": "Name,HP,AC,Attack,Damage\nAnsa,20,14,+5,1d8+3\n",
        "foes.csv": "Name,HP,AC,Attack,Damage\nRat,6,12,+3,1d4\nOgre,90,11,+6,2d8+4\n",
        "keen.json": json.dumps(KEEN),
    }.items():
        (tmp_path / name).write_text(text)
    files = ["--party", tmp_path / "party.csv", "--foes", tmp_path / "foes.csv", "--compare", tmp_path / "keen.json"]
    said = server.manage(
        "simulate", "--system", "dnd5e", *map(str, files), "--pick", "rat=2", "--runs", "40", "--log", "worst"
    )
    assert said.startswith("The party wins")
    assert "It moves the number of rounds" in said
    assert "Rat 2" in said
    assert "Ogre" not in said
