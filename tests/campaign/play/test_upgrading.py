"""With invented steps, which must reach every place where such data is kept."""

import json
from collections import defaultdict

import pytest
from django.apps import apps

from campaign.characters.bestiary import add_entry, bestiary_of
from campaign.characters.library import add_power, library_of
from campaign.homebrew.services import own_rules
from campaign.houserules.services import settings_of
from campaign.play import reading
from campaign.play.models import LogEntry, TableRow
from campaign.play.reading import open_game
from campaign.play.upgrading import upgrade_database
from combat.encounters.models import Group, PreparedEncounter
from rules import Power, Refusal, Sheet
from rules.engine import upgrades
from rules.engine.seating import load_table
from rules.state import FORMAT_VERSION
from rules.workshop.checking import read_rule
from tests.campaign.play.playing import Playing
from turnwright.pages.transfer.exporting import export_campaign
from turnwright.pages.transfer.importing import import_campaign
from turnwright.pages.workshop.services import add_rule

OLD = FORMAT_VERSION - 1
RULE = {"format": "turnwright-rule", "title": "Keen"}


@pytest.fixture
def old(t, monkeypatch):
    ada = t.character("Ada", powers=[{"name": "Jab"}])
    t.begin(ada, t.foe("Orc"))
    t.rule("power-recharge", daily_dc=30)
    add_rule(t.member(), read_rule(RULE))
    add_power(t.campaign, Power(name="Jab"))
    entry = add_entry(t.campaign, Sheet(name="Rat", max_hp=3))
    Group.objects.create(encounter=PreparedEncounter.objects.create(campaign=t.campaign, name="Cellar"), entry=entry)
    t.do("gain_treasure", coins={"gp": 5})
    t.do("damage", target=ada, amount=3)
    t.do("damage", target=ada, amount=9)
    t.do("undo")
    t.do("damage", target=ada, amount=4)
    TableRow.objects.update(document=t.document | {"version": OLD})
    LogEntry.objects.update(format_version=OLD)

    def double_damage(table):
        for creature in table.get("creatures", {}).values():
            creature |= {"damage": creature["damage"] * 2} if "damage" in creature else {}

    upgrades.upgrade("table", {}, OLD)  # The real steps are found before they are set aside.
    monkeypatch.setattr(upgrades, "_STEPS", defaultdict(list))
    for *what, change in [
        ("table", double_damage),
        ("slot", "treasure", lambda slot: slot.update(json.loads(json.dumps(slot).replace("5", "7")))),
        ("sheet", lambda sheet: sheet.update(notes="Upgraded")),
        ("power", lambda power: power.update(text="Upgraded")),
        ("rule", lambda rule: rule.update(summary="Upgraded")),
        ("setting", "power-recharge", lambda setting: setting["options"].update(daily_dc=31)),
        ("entry", lambda entry: entry["events"][0].update(text="Upgraded")),
    ]:
        upgrades.step(*what, to=FORMAT_VERSION)(change)
    return t


def by_migration(old):
    upgrade_database(apps, to=FORMAT_VERSION)
    for remembered in (reading._copies, reading._rulebook):  # A real upgrade runs before anything is read.
        remembered.cache_clear()
    assert library_of(old.campaign).get().power["text"] == "Upgraded"
    return old


def by_import(old):
    export = json.loads(export_campaign(old.member())) | {"version": OLD}
    export["parts"]["homebrew"]["rules"][0]["document"]["version"] = OLD
    return Playing(import_campaign(old.gm, json.dumps(export).encode()), old.gm)


@pytest.mark.parametrize("upgraded", [by_migration, by_import])
def test_steps_reach_everything_and_undo_lands_on_upgraded_tables(old, upgraded):
    t = upgraded(old)
    ada, orc = open_game(t.campaign).creatures.values()
    assert (ada.sheet.notes, orc.sheet.notes, ada.sheet.powers[0].text) == ("Upgraded",) * 3
    assert bestiary_of(t.campaign).latest("pk").sheet["notes"] == own_rules(t.campaign)[0].summary == "Upgraded"
    assert settings_of(t.campaign)["power-recharge"].options["daily_dc"] == 31
    assert t.log()[0].text == "Upgraded"
    assert "7" in json.dumps(t.document["slots"]["treasure"])
    assert t[ada.id]["hp"] == 26
    t.do("undo")
    assert t[ada.id]["hp"] == 34
    while any(entry.is_latest for entry in t.log()):
        t.do("undo")
    assert t.document == {"version": FORMAT_VERSION}


def test_a_damaged_log_costs_only_the_undo_behind_it(old):
    LogEntry.objects.filter(command__amount=3).update(reverse_patch=[{"op": "remove", "path": "/nothing"}])
    by_migration(old).do("undo")
    with pytest.raises(Refusal, match="older version"):
        old.do("undo")


def test_the_engine_opens_an_older_table_and_refuses_a_newer(t):
    rulebook = open_game(t.campaign).rulebook
    assert load_table({"version": 1, "session": 3}, rulebook).document() == {"version": FORMAT_VERSION, "session": 3}
    with pytest.raises(Refusal, match="newer version"):
        load_table({"version": FORMAT_VERSION + 1}, rulebook)
