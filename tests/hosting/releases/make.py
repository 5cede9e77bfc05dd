"""`python -m tests.hosting.releases.make` keeps a data folder of this release, for every later one to open.

Run it once for each release. Never make an earlier release's again: that would hide what the test is there to find.
"""

import json
import sqlite3
import tomllib
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from tests.server import ROOT, ServedCampaign, Server

PASSWORD = "owlbear-omelette"
ANSWERS = "answers.json"
ASKED = ("table/", "log/?limit=500", "ledger/?limit=500", "sessions/1/")
FURNISH = f"""
from importlib import import_module
from io import BytesIO
from PIL import Image
from campaign.homebrew.services import add_own_rule
from campaign.journal.drafts import Draft
from campaign.journal.pictures import add_picture
from campaign.journal.services import write_entry
from campaign.models import User
from campaign.pages.demo.building import build
from campaign.play.house_rules import set_rule
from rules.catalogue import systems
from rules.workshop.recipes import recipes

gm, player = User.objects.create_user("gm", password={PASSWORD!r}), User.objects.create_user("player")
for system in systems():
    build(import_module(f"campaign.pages.demo.{{system}}").demo, system, gm, player)
member = gm.memberships.first()
set_rule(member.campaign, gm, add_own_rule(member.campaign, recipes()["momentum"]).rule_id, dict(applies_to="party"))
Image.new("RGB", (8, 8), "teal").save(image := BytesIO(), "PNG")
picture = add_picture(member, write_entry(member, Draft(title="A map")), image.getvalue())
print(f"/c/{{member.campaign_id}}/journal/pictures/{{picture.pk}}/", f"/display/{{member.campaign.display_code}}/")
"""


def answers_of(server):
    campaigns = [ServedCampaign(server, each["id"]) for each in server.api("GET", "campaigns/")["results"]]
    return {
        campaign.id: {
            f"{user} {route}": campaign.api("GET", route, user=user) for route in ASKED for user in server.people
        }
        for campaign in campaigns
    }


def main(data):
    data.mkdir()
    (data / "secret_key").write_text("This key guards nothing but a test's data folder, so it is no secret.")
    with Server(data, DATABASE_URL="") as server:
        addresses = server.python(FURNISH).split()
        server.meet("gm", "player")
        answers = {"addresses": addresses, "campaigns": answers_of(server)}
    with closing(sqlite3.connect(data / "turnwright.sqlite3")) as database:
        database.executescript("DELETE FROM django_session; DELETE FROM campaign_apitoken; VACUUM")
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    with ZipFile(Path(__file__).with_name(f"data-{version}.zip"), "w", ZIP_DEFLATED, compresslevel=9) as archive:
        archive.writestr(ANSWERS, json.dumps(answers))
        for file in sorted(data.rglob("*")):
            archive.write(file, "data" / file.relative_to(data))


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        main(Path(folder) / "data")
