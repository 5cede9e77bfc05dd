from datetime import UTC, datetime

import pytest
from icalendar import Calendar

from campaign.models import Campaign
from campaign.play.models import GameSession


def test_an_empty_campaign_says_what_to_do_next(books, as_gm, as_player):
    assert "Add the characters" in as_gm.get(books.url("home")).text
    page = as_player.get(books.url("home")).text
    assert "You have no character yet" in page and "Start session" not in page


def test_a_start_shows_the_last_recap_and_what_each_rule_grants(books, as_gm, as_player):
    books.rule("power-recharge")
    _, away = books.character("Jarvin"), books.character("Mira")
    books.do("start_session")
    books.fight("Ogre")
    books.do("end_session")
    before = as_gm.get(books.url("home"))
    assert "Recharge points +1 for Jarvin (now 3) and Mira (now 3)." in before.text
    books.press(before, "Start session 2", absent=[away])
    page = as_player.get(books.url("home")).text
    assert "Recharge points +1 for Jarvin (now 3)." in page and "The party fought Ogre" in page


def test_a_double_tap_rests_once(books, as_gm):
    books.character("A")
    page = as_gm.get(books.url("home"))
    books.press(page, "Rest")
    books.press(page, "Rest")
    assert books.campaign.log.count() == 1


def test_a_page_that_is_out_of_date_does_nothing(books, as_gm):
    page = as_gm.get(books.url("home"))
    books.do("start_session")
    books.do("end_session")
    assert books.press(page, "Start session 1").status_code == 409
    assert GameSession.objects.count() == 1


def test_a_player_cannot_send_the_gms_forms(books, as_player):
    sent = {"form": "date", "date-when": "2099-01-01T19:00", "date-zone": "UTC"}
    assert as_player.post(books.url("home"), sent).status_code == 409
    books.campaign.refresh_from_db()
    assert books.campaign.next_game is None


def test_undo_never_takes_later_play_with_it(books, as_gm):
    a = books.character("A")
    receipt = books.press(as_gm.get(books.url("home")), "Rest")
    books.do("damage", target=a, amount=5)
    assert "nothing was undone" in books.press(receipt, "Undo").text
    assert books[a].numbers.hp == 35


@pytest.mark.parametrize(("typed", "hour"), [("2099-01-09T19:30", 18), ("2099-07-09 19:30", 17)])
def test_the_calendar_file_has_the_campaigns_hour_in_winter_and_summer(books, as_gm, as_player, typed, hour):
    page = books.press(as_gm.get(books.url("home")), "Save the date", when=typed, zone="Europe/Berlin")
    assert "2099, 19:30" in page.text
    [event] = Calendar.from_ical(as_player.get(books.url("calendar")).content).events
    assert event.start == datetime(2099, int(typed[5:7]), 9, hour, 30, tzinfo=UTC)


@pytest.mark.parametrize(
    ("typed", "why"),
    [("2030-03-31T02:30", "clocks change"), ("0001-01-01T00:00", "Check the year"), ("2020-01-01T19:00", "has passed")],
)
def test_an_impossible_date_is_refused_with_the_reason(books, as_gm, typed, why):
    assert why in books.press(as_gm.get(books.url("home")), "Save the date", when=typed, zone="Europe/Berlin").text
    assert as_gm.get(books.url("calendar")).status_code == 404


def test_a_moved_game_is_the_same_event_and_the_game_after_it_is_another(books, as_gm):
    def event_after_saving(when):
        if when:
            books.press(as_gm.get(books.url("home")), "Save the date", when=when, zone="UTC")
        [event] = Calendar.from_ical(as_gm.get(books.url("calendar")).content).events
        return event

    Campaign.objects.update(next_game=datetime(2099, 1, 2, 19, tzinfo=UTC))
    stored, moved, again = map(event_after_saving, [None, "2099-01-09T19:00", "2099-01-16T19:00"])
    assert stored["uid"] == moved["uid"] == again["uid"] == f"{books.campaign.pk}-20990102@turnwright"
    assert stored["sequence"] < moved["sequence"] < again["sequence"]

    Campaign.objects.update(next_game=datetime(2020, 1, 1, tzinfo=UTC))
    assert event_after_saving("2099-01-02T19:00")["uid"] != stored["uid"]
