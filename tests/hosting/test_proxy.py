"""The nginx block in docs/hosting.md, with only its addresses and paths changed."""

import json
import re
import shutil
import ssl
import subprocess
import time
from contextlib import suppress

import httpx
import pytest

from tests.postgres import free_port
from tests.server import ROOT, Server

NGINX = shutil.which("nginx")
CERTIFY = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"

pytestmark = pytest.mark.skipif(not NGINX, reason="nginx is not installed.")


def configuration(folder, port, server):
    block = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/hosting.md").read_text(), re.DOTALL)[1]
    block = block.replace("listen 443", f"listen 127.0.0.1:{port}").replace("http://127.0.0.1:8000", server.url)
    block = block.replace("/etc/ssl/games.example.org", f"{folder}/tls")
    paths = "".join(f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    process = f"daemon off; master_process off; pid {folder}/pid; error_log stderr; events {{}}"
    return f"{process} http {{ access_log off; {paths} {block} }}"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Its client goes through nginx."""
    folder, port = tmp_path_factory.mktemp("proxy"), free_port()
    certify = [*CERTIFY.split(), "-keyout", "tls.key", "-out", "tls.pem"]
    subprocess.run(certify, cwd=folder, check=True, capture_output=True)
    with Server(folder / "data", PUBLIC_URL=(url := f"https://127.0.0.1:{port}")) as server:
        (folder / "nginx.conf").write_text(configuration(folder, port, server))
        server.http.close()
        trust = ssl.create_default_context(cafile=folder / "tls.pem")
        server.http = httpx.Client(base_url=url, verify=trust, trust_env=False, timeout=30)
        with subprocess.Popen([NGINX, "-e", "stderr", "-c", folder / "nginx.conf"]) as nginx:
            for _ in range(300):
                with suppress(httpx.ConnectError):
                    server.http.get("/healthz")
                    break
                time.sleep(0.1)
            yield server
            nginx.terminate()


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
