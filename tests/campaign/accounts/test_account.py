from django.test import Client

from campaign.accounts.tokens import new_token, user_of_token
from campaign.models import ApiToken, Campaign, User

CREDENTIALS = {"username": "pia", "password": "owlbear-omelette", "password_again": "owlbear-omelette"}


def test_a_guest_adds_a_password_and_then_needs_it_to_change_it(db, client):
    client.force_login(guest := User.objects.create_guest("Pia"))
    assert guest.username not in client.get("/account/").text
    assert client.post("/account/", CREDENTIALS).status_code == 302

    other_device = Client()
    assert other_device.post("/sign-in/", CREDENTIALS).status_code == 302
    assert "not your current password" in client.post("/account/", CREDENTIALS | {"current_password": "guess"}).text
    client.post("/account/", CREDENTIALS | {"current_password": CREDENTIALS["password"]})
    assert (client.get("/account/").status_code, other_device.get("/account/").status_code) == (200, 302)


def test_a_token_is_shown_once_and_only_its_owner_revokes_it(as_gm, as_player, gm):
    token = as_gm.post("/account/tokens/", {"label": "Overlay"}, follow=True).context["new_token"]
    assert user_of_token(token) == gm
    assert token not in as_gm.get("/account/").text + str(ApiToken.objects.values().get())

    revoke, other = f"/account/tokens/{ApiToken.objects.get().pk}/revoke/", new_token(gm)
    as_player.post(revoke)
    assert user_of_token(token) == gm
    as_gm.post(revoke)
    assert (user_of_token(token), user_of_token(other)) == (None, gm)


def test_starting_a_campaign_makes_you_its_gm(as_stranger, stranger, campaign):
    form = {"name": "Tides", "game": "dnd5e:2024", "time_zone": "Europe/Oslo"}
    reply = as_stranger.post("/", form)
    new = Campaign.objects.get(name="Tides")
    assert (reply.url, new.system, new.edition, new.time_zone) == (f"/c/{new.pk}/", "dnd5e", "2024", "Europe/Oslo")
    assert new.members.get(user=stranger).is_gm
    assert campaign.name not in as_stranger.get("/").text


def test_an_unknown_game_is_refused_but_an_unknown_time_zone_is_not(as_stranger):
    assert as_stranger.post("/", {"name": "Tides", "game": "chess:"}).context["form"].errors.keys() == {"game"}
    as_stranger.post("/", {"name": "Tides", "game": "dnd4e:", "time_zone": "Etc/Unknown"})
    assert Campaign.objects.get().time_zone == "UTC"
