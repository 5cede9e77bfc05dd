"""Streams, races and crashes, against `manage.py serve`."""

import resource
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import count
from threading import Event

import httpx
import pytest

from campaign.play.live.hub import MAX_STREAMS_AT_A_TABLE
from tests.campaign.play.live.listening import listening
from tests.postgres import INITDB, Cluster
from tests.server import Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data")) as server:
        yield server


def award(c, key):
    """One command that writes the table, the log and the ledger."""
    return c.server.call("POST", f"campaigns/{c.id}/commands/", {"type": "award_xp", "amount": 1, "key": str(key)})


def counted(c, character):
    """How many awards count, on which the table, the log and the ledger must agree."""
    xp = c.table()["creatures"][character]["resources"]["xp"]
    entries = [entry for entry in c.api("GET", "log/?limit=500")["results"] if entry["kind"] == "command"]
    balances = [line["balance"] for line in c.api("GET", "ledger/?resource=xp&limit=500")["results"]]
    assert (len(entries), balances) == (xp, list(range(1, xp + 1)))
    return xp


def award_until_it_fails(c, disaster):
    """Strikes while four senders are busy. Gives the keys that were sent, and how many were acknowledged."""
    keys, sent, acknowledged, under_way, over = count(), [], [], Event(), Event()

    def send():
        while not over.is_set():
            sent.append(key := next(keys))
            try:
                reply = award(c, key)
            except httpx.TransportError:
                return
            if reply.status_code != 200:
                assert (reply.status_code, reply.json()["code"]) == (503, "unavailable")
                return
            acknowledged.append(key)
            if len(acknowledged) >= 12:
                under_way.set()

    with ThreadPoolExecutor(4) as threads:
        senders = [threads.submit(send) for _ in range(4)]
        try:
            assert under_way.wait(60)
            disaster()
        finally:
            over.set()
    for sender in senders:
        sender.result()
    return sent, len(acknowledged)


def assert_nothing_lost(c, character, sent, acknowledged):
    assert acknowledged <= counted(c, character) <= len(sent)
    assert {award(c, key).status_code for key in sent} == {200}
    assert counted(c, character) == len(sent)


def test_simultaneous_commands_each_count_once_and_every_screen_ends_current(server):
    c = server.campaign()
    ada = c.character("Ada", "player")
    with listening(c) as gm, listening(c, "player") as phone, ThreadPoolExecutor(8) as threads:
        replies = list(threads.map(lambda n: award(c, n // 2).json(), range(40)))
        assert replies[::2] == replies[1::2]
        assert counted(c, ada) == 20
        assert gm.at(c.table()["revision"]) == c.table()
        assert phone.at(c.table()["revision"]) == c.table("player")


def test_a_stream_past_the_limit_is_refused_and_others_are_not(server):
    c = server.campaign()
    c.character("Ada", "player")
    with ExitStack() as open_streams:
        *allowed, extra = [open_streams.enter_context(listening(c)) for _ in range(MAX_STREAMS_AT_A_TABLE + 1)]
        assert {each.response.status_code for each in allowed} == {200}
        assert (extra.response.status_code, b"too many" in extra.response.read()) == (429, True)
        assert open_streams.enter_context(listening(c, "player")).first() == c.table("player")


def test_someone_removed_from_outside_the_server_gets_nothing_more(server):
    c = server.campaign()
    c.character("Ada", "player")
    with listening(c, "player") as phone:
        phone.first()
        server.python(
            f"from campaign.models import Membership as M; M.objects.filter(campaign='{c.id}', role='player').delete()"
        )
        c.do("start_session")
        assert list(phone) == []


def test_kill_9_during_a_run_of_commands_loses_none_that_was_acknowledged(server):
    c = server.campaign()
    ada = c.character("Ada")
    sent, acknowledged = award_until_it_fails(c, server.kill)
    server.start()
    assert_nothing_lost(c, ada, sent, acknowledged)
    c.do("undo")
    assert c.table()["creatures"][ada]["resources"]["xp"] == len(sent) - 1


def test_open_streams_do_not_hold_up_a_shutdown(server):
    with listening(server.campaign()) as gm:
        gm.first()
        server.process.send_signal(signal.SIGTERM)
        assert list(gm) == []
    server.process.wait(30)
    assert "timeout graceful shutdown exceeded" not in server.output


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="Only Linux can limit a running process.")
def test_a_full_disk_refuses_commands_whole_and_play_goes_on_once_there_is_room(tmp_path):
    """A limit on the size of files stands in for the disk: a write past it fails, part done."""
    with Server(tmp_path / "data", DATABASE_URL="") as server:
        c = server.campaign()
        ada = c.character("Ada")

        def limit_files_to(size):
            resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

        with listening(c) as gm:
            sent, acknowledged = award_until_it_fails(c, lambda: limit_files_to(50_000))
            assert award(c, "refused").status_code == 503
            limit_files_to(resource.RLIM_INFINITY)
            assert counted(c, ada) == acknowledged
            assert_nothing_lost(c, ada, sent, acknowledged)
            assert gm.at(c.table()["revision"]) == c.table()


@pytest.mark.skipif(not INITDB, reason="PostgreSQL is not installed.")
def test_postgresql_crashes_and_a_screen_on_another_server_catches_up(tmp_path):
    with (
        Cluster() as database,
        Server(tmp_path / "one", DATABASE_URL=database.url) as one,
        Server(tmp_path / "other", DATABASE_URL=database.url) as other,
    ):
        c = one.campaign()
        ada = c.character("Ada")
        with listening(c, server=other) as gm:
            sent, acknowledged = award_until_it_fails(c, lambda: (database.stop(), database.start()))
            assert gm.at(c.table()["revision"]) == c.table()
            assert_nothing_lost(c, ada, sent, acknowledged)
            assert gm.at(c.table()["revision"]) == c.table()
            assert award(c, "afterwards").status_code == 200
            assert gm.at(c.table()["revision"]) == c.table()
