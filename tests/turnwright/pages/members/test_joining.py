import pytest
from django.test import Client
from django.utils import timezone

from campaign.models import Invitation, Readmission, User
from campaign.web import addresses
from turnwright.pages.members import invitations


def test_a_player_joins_with_a_name_and_a_character(client, campaign, join, brannoc):
    assert "Brannoc" in client.get(join).text
    assert client.post(join, {"name": "Ada", "character": brannoc.creature_id}).url == f"/c/{campaign.pk}/play/"
    brannoc.refresh_from_db()
    assert brannoc.player.display_name == "Ada"
    assert campaign.log.latest("revision").events[0]["text"] == "Ada now plays Brannoc."
    assert client.get(join).url == f"/c/{campaign.pk}/play/"


def test_a_typed_name_never_signs_in_to_an_account(client, join, gm):
    client.post(join, {"name": gm.username, "character": "none"})
    assert client.get("/account/").context["user"].is_guest


def test_a_taken_character_or_name_makes_no_account(client, join, brannoc):
    Client().post(join, {"name": "Ada", "character": brannoc.creature_id})
    users = User.objects.count()
    assert "just taken" in client.post(join, {"name": "Bo", "character": brannoc.creature_id}).text
    assert "already here" in client.post(join, {"name": "ADA", "character": "none"}).text
    assert User.objects.count() == users


def test_a_full_campaign_makes_no_account(client, join, monkeypatch):
    monkeypatch.setattr(invitations, "MAX_MEMBERS", 3)
    assert client.post(join, {"name": "Ada", "character": "none"}).status_code == 422
    assert User.objects.count() == 3


def test_a_characters_code_works_once(client, campaign, brannoc):
    link = f"/join/{invitations.invite_to_character(campaign, brannoc)}/"
    assert client.post(link, {"name": "Ada", "character": brannoc.creature_id}).status_code == 302
    assert Client().get(link).status_code == 404


def test_the_tables_code_stays_until_it_is_replaced_or_lapses(as_gm, client, campaign, members, join):
    assert join in as_gm.get(members + "invite/").text
    assert join.split("/")[2] not in str(Invitation.objects.values().get())
    as_gm.post(members + "invite/renew/")
    assert client.get(join).status_code == 404
    second = invitations.table_code(campaign)
    Invitation.objects.update(expires=timezone.now())
    assert client.get(f"/join/{second}/").status_code == 404
    assert invitations.table_code(campaign) != second


def test_wrong_codes_are_rationed_without_locking_out_the_table(client, join):
    assert [client.get(f"/join/zz{n}/").status_code for n in range(11)] == [404] * 10 + [429]
    assert client.get(join).status_code == 200
    for n in range(10):
        client.get(f"{join[:8]}{n}/")
    assert client.get(join).status_code == 429
    assert client.get(join, REMOTE_ADDR="127.0.0.2").status_code == 200


@pytest.mark.parametrize(
    ("listening", "browsing", "public", "expected"),
    [
        ("127.0.0.1", "127.0.0.1:8000", "", "--host 0.0.0.0"),
        ("0.0.0.0", "localhost:8000", "", "http://192.0.2.7:8000/join/"),
        ("0.0.0.0", "laptop.example:8000", "", "http://laptop.example:8000/join/"),
        ("127.0.0.1", "127.0.0.1:8000", "https://games.example.org", "https://games.example.org/join/"),
    ],
)
def test_the_code_holds_an_address_for_phones(
    as_gm, members, settings, monkeypatch, listening, browsing, public, expected
):
    settings.PUBLIC_URL = public
    monkeypatch.setenv(addresses.LISTENING_ON, listening)
    monkeypatch.setattr(addresses, "network_addresses", lambda: ["192.0.2.7"])
    assert expected in as_gm.get(members + "invite/", HTTP_HOST=browsing, SERVER_PORT="8000").text


def test_readmission_moves_the_place_and_not_the_account(client, as_gm, as_player, members, join, pia, player):
    waiting = client.post(join + "again/", {"member": pia.pk}).url
    asking = Readmission.objects.get()
    assert f">{asking.number}<" in client.get(waiting).text
    assert f">{asking.number}<" in as_gm.get(members + "invite/arrivals/").text
    assert as_player.post(f"{members}readmissions/{asking.pk}/", {"answer": "yes"}).status_code == 403
    assert client.get(members).status_code == 404

    as_gm.post(f"{members}readmissions/{asking.pk}/", {"answer": "yes"})
    assert client.get(members).context["member"] == pia
    assert client.get("/account/").context["user"] != player
    assert as_player.get(members).status_code == 404


def test_a_request_that_is_turned_down_changes_nothing(client, as_gm, as_player, members, join, pia):
    waiting = client.post(join + "again/", {"member": pia.pk}).url
    as_gm.post(f"{members}readmissions/{Readmission.objects.get().pk}/", {"answer": "no"})
    assert "did not let you in" in client.get(waiting).text
    assert (client.get(members).status_code, as_player.get(members).status_code) == (404, 200)


def test_nobody_can_ask_for_a_gms_place(client, campaign, join, gm):
    assert client.post(join + "again/", {"member": campaign.members.get(user=gm).pk}).status_code == 403
    assert client.post(join + "again/", {"member": "anyone"}).status_code == 404


def test_a_lost_phone_cannot_use_its_invitation_again(client, as_gm, as_player, campaign, members, join, pia):
    waiting = client.post(join + "again/", {"member": pia.pk}).url
    as_gm.post(f"{members}readmissions/{Readmission.objects.get().pk}/", {"answer": "yes"})
    assert as_player.post(join, {"name": "Finder", "character": "none"}).status_code == 404
    assert client.get(waiting).url == f"/c/{campaign.pk}/play/"


def test_a_player_with_a_password_is_asked_to_sign_in(client, campaign, join, pia, player):
    player.set_password("a long way round")
    player.save()
    page = client.post(join + "again/", {"member": pia.pk}, follow=True)
    assert page.redirect_chain[-1][0] == f"/sign-in/?next=/c/{campaign.pk}/play/" and "has a password" in page.text
    assert not Readmission.objects.exists()


def test_a_password_set_while_someone_waits_keeps_its_place(client, as_gm, campaign, members, join, pia, player):
    client.post(join + "again/", {"member": pia.pk})
    player.set_password("a long way round")
    player.save()
    as_gm.post(f"{members}readmissions/{Readmission.objects.get().pk}/", {"answer": "yes"})
    assert campaign.members.get(pk=pia.pk).user == player
