import json
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from campaign.models import Campaign
from rules import Malformed, Refusal
from tests.campaign.play.playing import Playing
from turnwright.pages.transfer.exporting import export_campaign
from turnwright.pages.transfer.importing import import_campaign

FIRST_RELEASE = Path(__file__).with_name("export-v1.json")


@pytest.fixture
def played(t, player):
    ada = t.character("Þórunn «the Bold»", player, surges=9)
    t.rule("power-recharge", "party", {ada: {"options": {"daily_dc": 30}}})
    t.do("start_session")
    t.begin(ada, orc := t.foe("Orc"), t.foe("Zzyzx", hidden=True))
    t.do("attack", by=player, actor=ada, target=orc, bonus=5, damage="1d8", dice=[12, 6], key="k")
    t.do("award_xp", amount=50)
    t.do("undo")
    t.do("remove_creature", creature=orc)
    t.do("damage", target=ada, amount=11)
    return t


def imported(user, export):
    return Playing(import_campaign(user, export if isinstance(export, bytes) else json.dumps(export).encode()), user)


def test_an_import_is_the_same_game_and_undoes_to_the_start_like_the_original(played, stranger):
    export = export_campaign(played.member())
    copy = imported(stranger, export)
    assert json.loads(export_campaign(copy.member())) == json.loads(export)
    assert [member.user for member in copy.campaign.members.all()] == [stranger]
    assert copy.log() == played.log()
    while any(entry.is_latest for entry in played.log()):
        assert copy.do("undo").result == played.do("undo").result
        assert copy.view() == played.view()


def test_secrets_stay_secret_after_an_import_and_accounts_are_left_out(played, stranger, player):
    export = export_campaign(played.member())
    copy = imported(stranger, export)
    copy.campaign.members.create(user=player, display_name="Pia")
    assert [entry.text for entry in copy.log(player)] == [entry.text for entry in played.log(player)]
    assert played.campaign.display_key.encode() not in export


def test_an_export_of_the_first_release_still_opens(gm):
    copy = imported(gm, FIRST_RELEASE.read_bytes())

    def hit_points():
        return {each["name"]: each["hp"] for each in copy.view()["creatures"].values()}

    assert hit_points() == {"Þórunn «the Bold»": 29, "Zzyzx": 40}
    copy.do("undo")
    copy.do("undo")
    assert hit_points() == {"Þórunn «the Bold»": 40, "Orc": 34, "Zzyzx": 40}


def a_creature(export):
    return export["table"]["creatures"][export["characters"][0]["id"]]


DAMAGE = {
    "newer version": lambda e: e.update(version=99, something_new=1),
    "newer version ": lambda e: e["table"].update(version=99),
    "not a campaign": lambda e: e.pop("format"),
    "Ledger": lambda e: e.pop("ledger"),
    "log is missing": lambda e: e["log"].pop(3),
    "sheet is missing": lambda e: e.update(copied_sheets={}),
    "listed twice": lambda e: e["characters"].extend(e["characters"]),
    "entry that is missing": lambda e: e["ledger"][0].update(entry=999),
    "creature that is missing": lambda e: e["table"]["encounter"]["order"].append("nobody"),
    "does not fit": lambda e: e["log"][-1].update(reverse_patch=[{"op": "remove", "path": "/nothing"}]),
    "reverse patch": lambda e: e["log"][-1].update(reverse_patch=[{"op": "copy", "from": "", "path": "/a"}]),
    "not text": lambda e: e["log"][0]["events"][0].update(text="\x00"),
    "time zone": lambda e: e["campaign"].update(time_zone="../../etc/passwd"),
    "game": lambda e: e["campaign"].update(system="gurps"),
    "balance": lambda e: e["ledger"][0].update(balance=10**30),
    "damage": lambda e: a_creature(e).update(damage="lots"),
    "does not have": lambda e: e["rules"].update({"home-brew": {"applies_to": "party"}}),
    "Daily dc": lambda e: e["rules"]["power-recharge"].update(options={"daily_dc": -1}),
    "damaged": lambda e: e["parts"].update(journal={"entries": 7}),
}


@pytest.mark.parametrize("reason", DAMAGE)
def test_a_damaged_export_is_refused_whole_with_the_reason(gm, reason):
    export = json.loads(FIRST_RELEASE.read_bytes())
    DAMAGE[reason](export)
    with pytest.raises(Malformed, match=reason):
        imported(gm, export)
    assert not Campaign.objects.exists()


def test_undo_never_lands_on_a_table_that_was_planted_in_the_log(gm):
    export = json.loads(FIRST_RELEASE.read_bytes())
    export["log"][-1]["reverse_patch"].append({"op": "add", "path": "/encounter/round", "value": "many"})
    copy = imported(gm, export)
    before = copy.view()
    with pytest.raises(Refusal, match="damaged"):
        copy.do("undo")
    assert copy.view() == before


def test_the_browser_downloads_and_uploads_a_campaign(played, as_gm, as_player, as_stranger, stranger):
    address = reverse("transfer:download", args=[played.campaign.pk])
    assert as_player.get(address).status_code == 403
    download = as_gm.get(address)
    assert 'filename="the-salt-road-' in download["Content-Disposition"]

    def upload(data):
        return as_stranger.post(reverse("import_campaign"), {"file": SimpleUploadedFile("campaign.json", data)})

    assert "not complete, valid JSON" in upload(download.content[:-40]).text
    assert upload(b"\xef\xbb\xbf" + download.content).url == f"/c/{stranger.memberships.get().campaign_id}/"
