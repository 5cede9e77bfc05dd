from datetime import timedelta
from io import StringIO

import pytest
from django.contrib.sessions.models import Session
from django.core.management import CommandError, call_command
from django.test import Client
from django.utils import timezone

from campaign.accounts import tokens
from campaign.models import OneTimeLink, User

PASSWORD = "owlbear-omelette"


def new_account(username="Gwen", password=PASSWORD, again=PASSWORD):
    return {"username": username, "password": password, "password_again": again}


def signed_in_as(client):
    reply = client.get("/account/")
    return reply.context["user"].username if reply.status_code == 200 else None


def printed_link(*arguments):
    call_command(*arguments, stdout=(output := StringIO()))
    return output.getvalue().split()[-1].removeprefix("http://127.0.0.1:8000")


@pytest.fixture
def gwen(db):
    return User.objects.create_user("Gwen", password=PASSWORD)


def test_the_first_account_ends_every_link_printed_for_it(db, client):
    earlier, link = tokens.owner_path(), tokens.owner_path()
    assert client.post(link, new_account()).url == "/"
    assert signed_in_as(client) == "Gwen"
    assert [Client().post(path, new_account("Other")).status_code for path in (link, earlier)] == [404, 404]


@pytest.mark.parametrize(
    ("form", "message"),
    [
        (new_account("gWEN"), "Someone else has that username"),
        (new_account("Ada", "short", "short"), "too short"),
        (new_account("Ada", again="something else"), "differ"),
        (new_account("A\0da"), "Null characters"),
    ],
)
def test_a_mistake_in_the_form_does_not_spend_the_link(gwen, client, form, message):
    link = printed_link("invite_gm")
    assert message in client.post(link, form).text
    assert client.post(link, new_account("Ada")).status_code == 302


def test_only_a_post_spends_a_sign_in_link(gwen, client):
    link = tokens.sign_in_path(gwen, "/account/")
    assert link.split("/")[2] not in str(OneTimeLink.objects.values().get())
    assert client.get(link).status_code == 200
    assert signed_in_as(client) is None
    assert client.post(link).url == "/account/"
    assert signed_in_as(client) == "Gwen"
    assert Client().post(link).status_code == 404


def test_links_expire_and_can_be_revoked(gwen, client):
    old = tokens.sign_in_path(gwen)
    OneTimeLink.objects.update(expires=timezone.now())
    assert client.post(old).status_code == 404
    fresh = tokens.sign_in_path(gwen)
    call_command("revoke_links", stdout=StringIO())
    assert client.post(fresh).status_code == 404


def test_sign_up_is_closed_until_the_host_opens_it(db, client, settings):
    assert client.post("/sign-up/", new_account()).status_code == 403
    settings.OPEN_SIGN_UP = True
    client.post("/sign-up/", new_account())
    assert signed_in_as(client) == "Gwen"


def test_signing_in_ignores_case_and_never_leaves_the_site(gwen, client):
    assert client.post("/sign-in/", {"username": " gwen", "password": PASSWORD, "next": "//example.org/"}).url == "/"
    assert client.get("/sign-out/").status_code == 405
    assert signed_in_as(client) == "Gwen"
    client.post("/sign-out/")
    assert signed_in_as(client) is None


def test_wrong_passwords_lock_one_name_and_not_the_table(gwen, client):
    User.objects.create_user("Ada", password=PASSWORD)
    for spelling in ["Gwen", "GWEN"] * 5:
        client.post("/sign-in/", {"username": spelling, "password": "wrong"})
    assert client.post("/sign-in/", {"username": "Gwen", "password": PASSWORD}).status_code == 429
    assert client.post("/sign-in/", {"username": "Ada", "password": PASSWORD}).status_code == 302

    client.post(printed_link("reset_password", "gwen"))
    client.post("/account/", new_account())
    assert Client().post("/sign-in/", {"username": "Gwen", "password": PASSWORD}).status_code == 302


def test_a_reset_signs_out_everywhere_and_ends_the_old_password(gwen, client):
    client.force_login(gwen)
    printed_link("reset_password", "Gwen")
    assert not Session.objects.exists()
    assert "do not match" in client.post("/sign-in/", {"username": "Gwen", "password": PASSWORD}).text
    with pytest.raises(CommandError, match="Nobody has that username"):
        printed_link("reset_password", "Gwenn")


def test_a_sign_in_lasts_a_year_from_its_last_use(gwen, client):
    client.force_login(gwen)
    assert "sessionid" not in client.get("/account/").cookies
    session = client.session
    session["renewed"] -= 200 * 24 * 60 * 60
    session.save()
    Session.objects.update(expire_date=timezone.now() + timedelta(days=165))
    assert client.get("/account/").cookies["sessionid"]["max-age"] == 365 * 24 * 60 * 60
    assert Session.objects.get().expire_date > timezone.now() + timedelta(days=364)
