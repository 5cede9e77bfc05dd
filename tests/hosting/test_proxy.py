"""The nginx and Caddy recipes in docs/hosting.md, with only their addresses and paths changed."""

import json
import os
import re
import shutil
import ssl
import subprocess

import httpx
import pytest

from tests.postgres import free_port
from tests.server import ROOT, Server
from tests.waiting import eventually

CERTIFY = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"


def recipe(language):
    return re.search(rf"```{language}\n(.*?)```", (ROOT / "docs/hosting.md").read_text(), re.DOTALL)[1]


def nginx(folder, port, server):
    block = recipe("nginx").replace("listen 443", f"listen 127.0.0.1:{port}")
    block = block.replace("http://127.0.0.1:8000", server.url).replace("/etc/ssl/games.example.org", f"{folder}/tls")
    paths = "".join(f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    process = f"daemon off; master_process off; pid {folder}/pid; error_log stderr; events {{}}"
    (folder / "nginx.conf").write_text(f"{process} http {{ access_log off; {paths} {block} }}")
    return ["nginx", "-e", "stderr", "-c", folder / "nginx.conf"]


def caddy(folder, port, server):
    """It is given our certificate, and keeps to one port on loopback."""
    site = recipe("caddyfile").replace("games.example.org", f"https://:{port}")
    site = site.replace("127.0.0.1:8000", f"127.0.0.1:{server.port}")
    options = "{\nadmin off\nauto_https off\n}\n"
    (folder / "Caddyfile").write_text(f"{options}{site}bind 127.0.0.1\ntls {folder}/tls.pem {folder}/tls.key\n")
    return ["caddy", "run", "--config", folder / "Caddyfile"]


@pytest.fixture(scope="module", params=[nginx, caddy])
def server(request, tmp_path_factory):
    """Its client goes through the proxy."""
    if not shutil.which(request.param.__name__):
        pytest.skip(f"{request.param.__name__} is not installed.")
    folder, port = tmp_path_factory.mktemp("proxy"), free_port()
    certify = [*CERTIFY.split(), "-keyout", "tls.key", "-out", "tls.pem"]
    subprocess.run(certify, cwd=folder, check=True, capture_output=True)
    with Server(folder / "data", PUBLIC_URL=(url := f"https://127.0.0.1:{port}")) as server:
        server.http.close()
        trust = ssl.create_default_context(cafile=folder / "tls.pem")
        server.http = httpx.Client(base_url=url, verify=trust, trust_env=False, timeout=30)
        environment = {"PATH": os.environ["PATH"], "HOME": str(folder)}
        with subprocess.Popen(request.param(folder, port, server), env=environment) as proxy:
            try:
                eventually(lambda: server.http.get("/healthz"))
                yield server
            finally:
                proxy.terminate()


def test_forms_work_and_cookies_are_secure(server):
    link = re.search(r"https://\S+/link/\S+", server.output)[0]
    form = {"username": "Gwen", "password": "owlbear-omelette", "password_again": "owlbear-omelette"}
    form["csrfmiddlewaretoken"] = server.http.get(link).cookies["csrftoken"]
    reply = server.http.post(link, data=form, headers={"Origin": server.env["PUBLIC_URL"]})
    assert reply.headers["Location"] == "/"
    assert {cookie.name for cookie in reply.cookies.jar if cookie.secure} == {"csrftoken", "sessionid"}
    assert "max-age" in reply.headers["Strict-Transport-Security"]


def test_each_change_is_streamed_as_it_happens(server):
    campaign = server.campaign()
    with server.http.stream("GET", f"/api/v1/campaigns/{campaign.id}/stream/", headers=server.headers()) as reply:
        tables = (json.loads(line[5:]) for line in reply.iter_lines() if line.startswith("data:"))
        assert next(tables)["session"] is None
        campaign.do("start_session")
        assert any(table["session"] == 1 for table in tables)


def test_other_addresses_lead_to_the_public_one(server):
    assert httpx.get(server.url, trust_env=False).headers["Location"] == server.env["PUBLIC_URL"] + "/"
    wrong_name = server.http.get("/", headers={"Host": "other.example.org"})
    assert wrong_name.status_code == 400 and "PUBLIC_URL" in wrong_name.text


def test_djangos_deployment_check_is_clean(server):
    assert "no issues" in server.manage("check", "--deploy", "--fail-level", "WARNING")
