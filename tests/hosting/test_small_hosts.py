"""A Raspberry Pi, a memory stick, IPv6 and a container."""

import os
import re
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from packaging.requirements import Requirement

from campaign.web import addresses
from tests.server import ROOT, Server
from turnwright.data_folder import secret_key


@pytest.mark.parametrize(
    ("system", "machine", "has_wheel"),
    [
        ("linux", "x86_64", True),
        ("linux", "aarch64", True),
        ("darwin", "arm64", True),
        ("win32", "AMD64", True),
        ("linux", "armv7l", False),
        ("linux", "armv6l", False),
        ("win32", "ARM64", False),
    ],
)
def test_the_compiled_driver_is_asked_for_only_where_it_has_a_wheel(system, machine, has_wheel):
    lines = re.findall(r"^psycopg.*binary.*", (ROOT / "requirements.txt").read_text(), re.MULTILINE)
    [marker] = [Requirement(line).marker for line in lines]
    assert marker.evaluate({"sys_platform": system, "platform_machine": machine}) == has_wheel


def test_sqlite_serves_without_postgresqls_driver(tmp_path):
    (tmp_path / "psycopg.py").write_text("raise ImportError('no pq wrapper available')")
    with Server(tmp_path / "data", DATABASE_URL="", PYTHONPATH=str(tmp_path)) as server:
        assert server.campaign().do("start_session") is not None


def test_the_secret_key_is_made_once_on_a_disk_without_links(tmp_path, monkeypatch):
    monkeypatch.delattr(os, "link")
    with ThreadPoolExecutor(8) as starts:
        [key] = set(starts.map(secret_key, [tmp_path] * 8))
    assert len(key) > 50 and secret_key(tmp_path) == key
    assert (tmp_path / "secret_key").stat().st_mode & 0o077 == 0


def test_every_address_includes_the_one_that_is_printed(tmp_path):
    with Server(tmp_path / "data", "--host", "::") as server:
        assert f"Turnwright is at {server.url}/" in server.output
        assert httpx.get(f"http://[::1]:{server.port}/healthz", trust_env=False).is_success


def test_a_container_never_offers_its_own_address(as_gm, campaign, settings, monkeypatch):
    settings.IN_CONTAINER = True
    monkeypatch.setenv(addresses.LISTENING_ON, "0.0.0.0")
    monkeypatch.setattr(addresses, "network_addresses", lambda: ["192.0.2.7"])
    invite = f"/c/{campaign.pk}/members/invite/"
    page = as_gm.get(invite, HTTP_HOST="localhost:8000").text
    assert "192.0.2.7" not in page and "A container cannot see" in page
    assert "http://laptop.example:8000/join/" in as_gm.get(invite, HTTP_HOST="laptop.example:8000").text
