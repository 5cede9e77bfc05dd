"""Double taps and old pages, on real forms."""

from datetime import timedelta

import pytest
from django.db import OperationalError, connection
from django.db.models import F
from django.test import Client

from campaign.characters.library import add_power
from campaign.journal.models import Entry
from campaign.models import Campaign, Submission
from rules import Power
from tests.scraping import forms_in, text_of
from turnwright.pages.members.invitations import table_code


def opened(client, path, button):
    """Gives a function that sends the form as it stands now, with some fields changed."""
    form = next(each for each in forms_in(client.get(path)) if button in each.buttons)
    return lambda **typed: client.post(form.action or path, form.data | typed, follow=True)


def test_a_double_click_creates_one_campaign_and_leads_to_it(as_gm):
    send = opened(as_gm, "/", "Create")
    first, second = (send(name="Tides", game="dnd4e:") for _ in range(2))
    assert first.redirect_chain == second.redirect_chain
    assert Campaign.objects.filter(name="Tides").count() == 1
    opened(as_gm, "/", "Create")(name="Tides", game="dnd4e:")
    assert Campaign.objects.filter(name="Tides").count() == 2


def test_a_journal_entry_saved_twice_is_one_entry_and_no_error(as_gm, campaign):
    send = opened(as_gm, f"/c/{campaign.pk}/journal/new/", "Save")
    assert [send(title="Brann", kind="npc").status_code for _ in range(2)] == [200, 200]
    assert Entry.objects.count() == 1


def test_a_form_sent_again_later_says_so(as_gm):
    send = opened(as_gm, "/", "Create")
    send(name="Tides", game="dnd4e:")
    Submission.objects.update(at=F("at") - timedelta(minutes=5))
    assert "sent already" in text_of(send(name="Tides", game="dnd4e:"))


def test_a_guest_whose_first_answer_was_dropped_is_still_signed_in(campaign):
    phone = Client()
    send = opened(phone, f"/join/{table_code(campaign)}/", "Join")
    send(name="Noor")
    del phone.cookies["sessionid"]
    assert send(name="Noor").request["PATH_INFO"] == f"/c/{campaign.pk}/play/"
    assert campaign.members.filter(display_name="Noor").count() == 1


def test_a_refused_form_can_be_sent_again(as_gm, campaign, gm, player):
    step_down = opened(as_gm, f"/c/{campaign.pk}/members/", "Make Gwen a player")
    assert "needs a GM" in text_of(step_down(role="player"))
    campaign.members.filter(user=player).update(role="gm")
    step_down(role="player")
    assert not campaign.members.get(user=gm).is_gm


def test_an_old_page_keeps_what_was_saved_meanwhile(as_gm, campaign):
    one, other = (opened(as_gm, f"/c/{campaign.pk}/members/settings/", "Save") for _ in range(2))
    one(open_rolls="on", units="metres")
    other(name="Tides")
    campaign.refresh_from_db()
    assert (campaign.name, campaign.open_rolls, campaign.units) == ("Tides", True, "metres")


def test_a_field_that_both_changed_is_asked_about_once(as_gm, campaign):
    path = f"/c/{campaign.pk}/members/settings/"
    one, other = (opened(as_gm, path, "Save") for _ in range(2))
    one(name="Tides")
    refused = other(name="Ebb")
    assert "Someone changed this to “Tides”" in text_of(refused)
    assert Campaign.objects.get().name == "Tides"
    as_gm.post(path, next(each for each in forms_in(refused) if "Save" in each.buttons).data)
    assert Campaign.objects.get().name == "Ebb"


def test_text_typed_for_something_deleted_can_be_copied(as_gm, campaign):
    row = add_power(campaign, Power(name="Shove"))
    send = opened(as_gm, f"/c/{campaign.pk}/library/{row.pk}/", "Save")
    row.delete()
    page = send(name="A mighty shove")
    assert page.status_code == 404 and "A mighty shove" in page.text


@pytest.mark.parametrize("failing", ["SELECT", "INSERT"])
def test_a_tap_while_the_database_fails_is_asked_for_again(as_gm, campaign, failing):
    def fail(execute, sql, *rest):
        if sql.startswith(failing):
            raise OperationalError("database or disk is full")
        return execute(sql, *rest)

    as_gm.raise_request_exception = False
    with connection.execute_wrapper(fail):
        reply = as_gm.post(f"/c/{campaign.pk}/play/command/", {"command": '{"type": "start_session"}'})
    assert (reply.status_code, reply["Retry-After"]) == (503, "2")
