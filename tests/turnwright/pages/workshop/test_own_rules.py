import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.homebrew import services as homebrew
from campaign.homebrew.models import OwnRule
from campaign.houserules.services import find_rule, setting_of
from rules import Malformed, Refusal
from rules.workshop.checking import read_rule
from rules.workshop.recipes import recipes
from tests.campaign.play.playing import Playing
from tests.rules.workshop.building import document
from tests.scraping import text_of
from turnwright.pages.transfer.exporting import export_campaign
from turnwright.pages.transfer.importing import import_campaign
from turnwright.pages.workshop.services import delete_rule, edit_rule

DANGLING = {"key": "roll", "label": "Roll", "table": "gone"}
LUCK = recipes()["table-luck"].stored()
RULE, POINTS = "x-table-luck", "x-table-luck:luck"


@pytest.fixture
def hero(t, write, player):
    """Has spent one of three points of a home-made luck."""
    hero = t.character("Hero", player)
    t.rule(write(**LUCK))
    t.do("start_session")
    t.do("x-table-luck:spend_luck", by=player, actor=hero)
    return hero


def test_a_download_uploads_as_the_same_rule_and_only_once(write, as_gm, url):
    download = as_gm.get(url("download", write(**LUCK)))
    assert 'filename="table-luck.json"' in download["Content-Disposition"]
    saved_by_notepad = b"\xef\xbb\xbf" + download.content.replace(b"\n", b"\r\n")
    as_gm.post(url("delete", RULE))
    for name in ("luck.json", "luck (1).json"):
        page = as_gm.post(url("list"), {"file": SimpleUploadedFile(name, saved_by_notepad)}, follow=True)
    assert "You have Table luck already." in page.text
    assert dict(OwnRule.objects.values_list("rule_id", "document")) == {RULE: LUCK, f"{RULE}-2": LUCK}


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"\x89PNG", "not a rule downloaded from"),
        (json.dumps(LUCK | {"version": 99}).encode(), "a newer version"),
        (json.dumps(LUCK | {"buttons": [DANGLING]}).encode(), "Button 1, table: That table is not in this rule"),
        (b" " * 600_001, "at most 600 kB"),
    ],
    ids=["picture", "newer", "dangling", "large"],
)
def test_a_bad_upload_is_refused_with_the_reason(as_gm, url, content, reason):
    response = as_gm.post(url("list"), {"file": SimpleUploadedFile("rule.json", content)})
    assert (response.status_code, reason in text_of(response), OwnRule.objects.count()) == (400, True, 0)


def test_an_edit_takes_effect_at_once_and_fits_the_options_that_were_set(t, hero):
    t.rule(RULE, characters={hero: {"options": {"bonus": 9, "each_session": 12}}}, bonus=5)
    revision = t.view()["revision"]
    options = [{"key": "each_session", "label": "Luck each session", "highest": 4}]
    edit_rule(t.member(), RULE, read_rule(LUCK | {"options": options, "buttons": []}))
    setting = setting_of(t.campaign, find_rule(t.campaign, RULE))
    assert (setting.options, setting.characters[hero].options) == ({}, {"each_session": 4})
    assert (t.view()["revision"], t[hero]["resources"][POINTS]) == (revision + 1, 2)
    t.do("undo")
    assert t[hero]["resources"][POINTS] == 3
    t.do("start_encounter")
    outdated = {RULE: {"enabled": True, "options": {"bonus": 9}}}
    assert t[t.do("add_creature", sheet={"name": "Imp", "max_hp": 5}, rules=outdated).result["id"]]["name"] == "Imp"


def test_a_deleted_rule_leaves_its_history_readable_and_can_come_back(t, hero, write, as_gm, url):
    as_gm.post(url("delete", RULE))
    assert POINTS not in t[hero]["resources"]
    assert "Hero’s Luck: -1, now 2." in [event.text for entry in t.log() for event in entry.events]
    ledgers = text_of(as_gm.get(url("books:ledgers")))
    assert ("Luck" in ledgers, "x-" in ledgers, ":luck" in ledgers) == (True, False, False)
    assert write(**LUCK) != RULE
    assert "Bring back Table luck" in text_of(as_gm.get(url("list")))
    as_gm.post(url("restore", RULE))
    assert t[hero]["resources"][POINTS] == 2


def test_own_rules_travel_in_an_export(t, hero, write, stranger):
    t.rule(gone := write(title="Gone"))
    delete_rule(t.member(), gone)
    export = json.loads(export_campaign(t.member()))
    copy = Playing(import_campaign(stranger, json.dumps(export).encode()), stranger)
    assert copy.view() == t.view()
    copy.do("undo")
    copy.do("x-table-luck:spend_luck", actor=hero)
    assert copy[hero]["resources"][POINTS] == 2
    export["parts"]["homebrew"]["rules"][0]["document"]["buttons"] = [DANGLING]
    with pytest.raises(Malformed, match="That table is not in this rule"):
        import_campaign(stranger, json.dumps(export).encode())


def test_more_rules_take_no_more_queries_and_are_interpreted_once(t, hero, write):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            t.do("heal", target=hero, amount=1)
        return len(captured)

    with_one = queries()
    for _ in range(5):
        t.rule(write(**LUCK))
    assert queries() == with_one
    assert find_rule(t.campaign, RULE) is find_rule(t.campaign, RULE)


def test_a_campaign_has_room_for_only_so_many(write, monkeypatch):
    monkeypatch.setattr(homebrew, "MAX_RULES", 2)
    assert [write(title="運"), write(title="!")] == ["x-rule", "x-rule-2"]
    with pytest.raises(Refusal, match="can have 2 rules"):
        write()


def test_players_cannot_reach_the_workshop_or_hear_of_a_rule_that_is_not_theirs(t, write, player, as_player, url):
    t.character("Hero", player)
    rule = write(title="Doom clock")
    for page in (url("list"), url("new"), *(url(name, rule) for name in ("edit", "copy", "download"))):
        assert (as_player.get(page).status_code, as_player.post(page).status_code) == (403, 403)
    assert [as_player.post(url(name, rule)).status_code for name in ("delete", "restore")] == [403, 403]
    assert [as_player.get(url(name, rule)).status_code for name in ("impact", "house_rules:rule")] == [404, 404]
    assert ("Doom" in str(t.log()), "Doom" in str(t.log(player))) == (True, False)


def test_a_rules_page_keeps_its_secret_parts_for_the_gm(t, player, as_gm, as_player, url):
    t.character("Hero", player)
    t.rule("gathering-dread", breaking_point=7)
    secrets = ["Breaking point", "someone rolls a natural 1", "Omens", "Stir the dark", "spring a hazard"]
    page = url("house_rules:rule", "gathering-dread")
    assert [each for each in secrets if each not in text_of(as_gm.get(page))] == []
    handout = text_of(as_gm.get(url("house_rules:list")))
    for seen in (text_of(as_player.get(page)), handout, str(t.log(player))):
        assert "Gathering dread" in seen
        assert [each for each in secrets if each in seen] == []


def test_the_api_adds_reads_replaces_and_deletes_a_rule(api, player):
    assert api("POST", "workshop/", LUCK, user=player).status_code == 403
    assert api("POST", "workshop/", document(title="")).json()["message"] == "Name of the rule: This is needed."
    assert api("POST", "workshop/", LUCK).json() == {"id": RULE}
    assert api("PUT", f"workshop/{RULE}/", LUCK | {"title": "Fate"}).status_code == 200
    assert api("GET", f"workshop/{RULE}/").json() == LUCK | {"title": "Fate"}
    assert api("PUT", "workshop/table-luck/", LUCK).status_code == 404
    assert RULE in [rule["id"] for rule in api("GET", "rules/").json()["results"]]
    assert [api("DELETE", f"workshop/{RULE}/").status_code for _ in range(2)] == [204, 404]


def test_the_admins_odds_follow_options_that_are_not_saved_yet(t, as_gm, url):
    hero = t.character("Hero")
    t.rule("power-recharge", daily_dc=20)
    page = url("gm_admin:options", "power-recharge", hero)
    assert "Nothing 70% 45% 20% 0%" in text_of(as_gm.get(page))
    moved = text_of(as_gm.post(f"{page}?odds", {"choice": "on", "option-encounter_dc": "10"}))
    assert ("Nothing 45% 20% 0% 0%" in moved, "A daily power 5% 30% 55% 80%" in moved) == (True, True)
    assert "No odds to show. An encounter power cannot" in text_of(
        as_gm.post(f"{page}?odds", {"option-encounter_dc": "21"})
    )
    assert setting_of(t.campaign, find_rule(t.campaign, "power-recharge")).characters == {}


def test_the_odds_of_a_triggers_roll_count_its_bonus(as_gm, url):
    page = url("gm_admin:options", "lingering-injuries") + "?odds"
    assert "Result 1d20-2 Rattled skull: -1 to attacks, saves and checks 20%" in text_of(
        as_gm.post(page, {"option-hardiness": "-2"})
    )
