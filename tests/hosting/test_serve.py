import re
import signal
import sys
import time
from http.client import HTTPConnection
from pathlib import Path

import pytest

from tests.postgres import free_port
from tests.server import Server
from turnwright.public_url import public_url


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("serve") / "data", DATABASE_URL="") as server:
        yield server


def test_plain_http_works_at_any_address_with_no_settings(server):
    at_home = {"Host": "laptop.example:8000", "Origin": "http://laptop.example:8000"}
    link = re.search(r"/link/\S+", server.output)[0]
    page = server.http.get(link, headers=at_home)
    assert page.headers["Content-Security-Policy"].count("unsafe") == 0
    assert "Secure" not in page.headers["Set-Cookie"]

    token = re.search(r"csrftoken=(\w+)", page.headers["Set-Cookie"])[1]
    form = {"username": "Gwen", "password": "owlbear-omelette", "password_again": "owlbear-omelette"}
    headers = at_home | {"Cookie": f"csrftoken={token}", "X-CSRFToken": token}
    elsewhere = server.http.post(link, data=form, headers=headers | {"Origin": "https://games.example.org"})
    assert elsewhere.status_code == 403 and "PUBLIC_URL" in elsewhere.text
    assert server.http.post(link, data=form, headers=headers).status_code == 302


def test_pages_and_static_files_are_compressed(server):
    for path in ("/sign-in/", "/static/css/base.css"):
        assert (reply := server.http.get(path)).headers["Content-Encoding"] == "gzip"
    assert server.http.get(path, headers={"If-Modified-Since": reply.headers["Last-Modified"]}).status_code == 304


def test_an_oversized_body_is_refused_before_it_is_sent(server):
    connection = HTTPConnection("127.0.0.1", server.port, timeout=30)
    connection.request("POST", "/api/v1/campaigns/", headers={"Content-Length": str(10**9)})
    with connection.getresponse() as reply:
        assert reply.status == 413 and b"too_large" in reply.read()
    connection.close()


def test_what_cannot_work_is_refused_with_the_reason(server):
    assert "need PostgreSQL" in server.run("serve", "--workers", 2).stderr
    assert "Try another --port" in server.run("serve", "--port", server.port).stderr
    assert "Another server" in server.run("serve", "--port", free_port()).stderr


def test_two_workers_serve_streams_and_stop_cleanly(tmp_path, empty_postgres):
    with Server(tmp_path / "data", "--workers", "2", DATABASE_URL=empty_postgres) as server:
        stream = f"/api/v1/campaigns/{server.campaign().id}/stream/"
        with server.http.stream("GET", stream, headers=server.headers()) as reply:
            server.process.send_signal(signal.SIGTERM)
            reply.read()  # Raises if the stream is cut and not ended.
        assert server.process.wait(60) == 0
        assert "Traceback" not in server.output


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux deals connections between sockets.")
def test_each_worker_listens_on_its_own_socket_and_no_other_server_can_join_them(tmp_path, empty_postgres):
    with Server(tmp_path / "data", "--workers", "2", DATABASE_URL=empty_postgres) as server:
        listening, deadline = f":{server.port:04X} 00000000:0000 0A", time.monotonic() + 120
        while (sockets := Path("/proc/net/tcp").read_text().count(listening)) < 2 and time.monotonic() < deadline:
            time.sleep(0.1)
        assert sockets == 2
        assert "Try another --port" in server.run("serve", "--port", server.port, "--workers", 2).stderr


def test_public_url_is_spelt_as_browsers_spell_it():
    assert public_url(" HTTPS://Games.Example.org:443/") == "https://games.example.org"
    assert public_url("http://[::1]:8000") == "http://[::1]:8000"
    for wrong in ("games.example.org", "https://example.org/games", "https://example.org:99999"):
        with pytest.raises(SystemExit, match="must look like"):
            public_url(wrong)
