"""`python -m tests.hosting.releases.make` keeps what this release writes, for every later one to open.

Run it once for each release. Never make an earlier release's again: that would hide what the test is there to find.
"""

import json
import re
import sqlite3
import tomllib
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from tests.server import ROOT, ServedCampaign, Server

PASSWORD = "owlbear-omelette"
ASKED = ("table/", "log/?limit=500", "ledger/?limit=500", "sessions/1/")
FURNISH = f"""
from importlib import import_module
from io import BytesIO
from PIL import Image
from campaign.characters.library import add_power
from campaign.characters.models import Character, Portrait
from campaign.journal.drafts import Draft
from campaign.journal.pictures import add_picture
from campaign.journal.services import write_entry
from campaign.models import User
from rules import Power
from rules.engine.catalogue import systems
from turnwright.pages.demo.building import build

gm, player = User.objects.create_user("gm", password={PASSWORD!r}), User.objects.create_user("player")
for system in systems():
    campaign = build(import_module(f"turnwright.pages.demo.{{system}}").demo, system, gm, player)
    Image.new("RGB", (8, 8), "plum").save(face := BytesIO(), "WEBP")
    Portrait.objects.create(character=Character.objects.filter(campaign=campaign).first(), webp=face.getvalue())
    add_power(campaign, Power(name="Gull Cry", usage="encounter", effect="The target is deafened."))
member = gm.memberships.first()
Image.new("RGB", (8, 8), "teal").save(image := BytesIO(), "PNG")
picture = add_picture(member, write_entry(member, Draft(title="A map")), image.getvalue())
print(f"/c/{{member.campaign_id}}/journal/pictures/{{picture.pk}}/", f"/display/{{member.campaign.display_code}}/")
"""
RECIPES = ("escalation-die", "gathering-dread", "lingering-injuries", "momentum", "table-luck")


def campaigns_of(server):
    return [ServedCampaign(server, each["id"]) for each in server.api("GET", "campaigns/")["results"]]


def answers_of(campaign):
    return {f"{user} {route}": campaign.api("GET", route, user=user) for route in ASKED for user in ("gm", "player")}


def undo_back_to(campaign, entry):
    campaign.do("undo", entry=entry, through=True)
    return campaign.table()


def tangle(campaign):
    """Adds what a demo's fight lacks: own rules, a zone, a waiting wave, a taught card, an undo, a fix, a prompt."""
    for recipe in RECIPES:
        campaign.rule(campaign.api("POST", "workshop/", campaign.api("GET", f"workshop/{recipe}/"))["id"])
    creatures = campaign.table()["creatures"]
    one, two, three, four = (key for key, each in creatures.items() if each["side"] == "party")
    if not campaign.table()["encounter"]:
        campaign.do("start_encounter")
        campaign.begin(one, two, three, four)
    foe = campaign.foe("Eel Shepherd", max_hp=90, powers=[{"name": "Crook", "attack": {"bonus": 7}}])
    campaign.do("set_initiative", creature=foe, value=1)
    campaign.do("start_prepared", join=True, foes=[{"sheet": {"name": "Eel", "max_hp": 9}, "count": 2, "wave": 2}])
    campaign.do("add_zone", actor=foe, name="Brackish Fog", inside=[two], damage="3", damage_type="poison")
    campaign.do("add_zone", actor=one, name="Lamp Light", inside=[three], modifies="ac", modifies_by=1, rounds=5)
    campaign.do("add_effect", target=three, source=foe, name="Burning", ongoing={"amount": 2, "damage_types": ["fire"]})
    campaign.do("add_effect", target=foe, name="Rattled", rounds=3, modifiers=[{"to": "attack", "amount": -1}])
    campaign.do("set_reach", creature=foe, within=[one, two])
    rider = {"name": "Hooked", "rounds": 2}
    campaign.do("play_card", actor=foe, card="Crook", target=two, outcome="hit", effects=[rider], overrule=True)
    campaign.do("teach_card", actor=foe)
    campaign.do("temp_hp", target=two, amount=4)
    campaign.do("damage", target=foe, amount=50)
    campaign.do("undo")
    hit = campaign.api("POST", "commands/", {"type": "damage", "target": foe, "amount": 12})["entry"]
    campaign.do("amend", entry=hit, amount=21)
    campaign.do("damage", target=four, amount=creatures[four]["hp"])
    for _ in range(40):
        campaign.do("next_turn")
        if any(prompt["kind"] == "death-save" for prompt in campaign.table()["prompts"]):
            break
    campaign.do("attack", actor=foe, target=one, bonus=20, damage="1d4", cost="free", dice=[15, 2], overrule=True)


def undone_tables(campaign):
    """The table after undoing back to every tenth command, and to the first."""
    log = campaign.api("GET", "log/?limit=500")["results"]
    entries = [entry["id"] for entry in log if entry["can_undo"]]
    return [[entry, undo_back_to(campaign, entry)] for entry in (*entries[:-1:10], entries[-1])]


def main(data, archive):
    data.mkdir()
    (data / "secret_key").write_text("This key guards nothing but a test's data folder, so it is no secret.")
    with Server(data, DATABASE_URL="") as server:
        addresses = server.python(FURNISH).split()
        server.meet("gm", "player")
        campaigns = campaigns_of(server)
        for campaign in campaigns:
            tangle(campaign)
            archive.writestr(f"exports/{campaign.id}.json", json.dumps(campaign.api("GET", "export/")))
        for recipe in RECIPES:
            archive.writestr(f"rules/{recipe}.json", json.dumps(campaign.api("GET", f"workshop/x-{recipe}/")))
        answers = {"addresses": addresses, "campaigns": {each.id: answers_of(each) for each in campaigns}}
        server.manage("backup", data.with_name("backup.zip"))
        archive.write(data.with_name("backup.zip"), "backup.zip")
        _keep_folder(data, archive)
        answers["undone"] = {each.id: undone_tables(each) for each in campaigns}
    archive.writestr("answers.json", json.dumps(answers))
    manual = (ROOT / "docs/adding-a-rule.md").read_text("utf-8")
    archive.writestr("example_rule.py", re.findall(r"```python\n(.*?)```", manual, re.DOTALL)[0])


def _keep_folder(data, archive):
    with closing(sqlite3.connect(data / "turnwright.sqlite3")) as database:
        database.execute("VACUUM INTO ?", [str(copy := data.with_name("copy.sqlite3"))])
    archive.write(copy, "data/turnwright.sqlite3")
    for file in (data / "secret_key", *sorted((data / "uploads").rglob("*"))):
        archive.write(file, "data" / file.relative_to(data))


if __name__ == "__main__":
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    target = Path(__file__).with_name(f"release-{version}.zip")
    with TemporaryDirectory() as folder, ZipFile(target, "x", ZIP_DEFLATED, compresslevel=9) as archive:
        main(Path(folder) / "data", archive)
