import re
import subprocess
import sys

from tests.server import ROOT, Server


def test_the_installed_command_serves_the_demo_outside_the_checkout(tmp_path):
    install = ["install", "--quiet", "--no-deps", "--no-index", "--no-build-isolation", "--no-compile"]
    subprocess.run([sys.executable, "-m", "pip", *install, "--target", tmp_path / "site", ROOT], check=True)
    installed = {path.name for path in (tmp_path / "site").iterdir() if path.suffix != ".dist-info"}
    assert installed == {"bin", "turnwright", "campaign", "combat", "rules"}

    program = [tmp_path / "site/bin/turnwright"]
    with Server(
        tmp_path / "data", "--demo", program=program, folder=tmp_path, PYTHONPATH=str(tmp_path / "site")
    ) as server:
        first_account, demo, *_ = re.findall(r"http://\S+/link/\S+", server.output)
        assert "Create your account" in server.http.get(first_account).text
        token = server.http.get(demo).cookies["csrftoken"]
        page = server.http.post(demo, data={"csrfmiddlewaretoken": token}, follow_redirects=True)
        assert page.status_code == 200
        assets = re.findall(r'<(?:script|link)[^>]* (?:src|href)="([^"]+)"', page.text)
        assert len(assets) >= 4
        assert all(asset.startswith("/static/") and server.http.get(asset).is_success for asset in assets)
        campaign_pages = set(re.findall(r'href="(/c/[^/"]+/)', page.text))
        assert sum('id="next-turn"' in server.http.get(f"{each}play/").text for each in campaign_pages) == 2
