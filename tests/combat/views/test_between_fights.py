"""The clock and the dice box, from the screens' forms to the books."""

import json

import pytest
from django.db import connection
from django.urls import reverse

from combat.forms.clock import read_calendar, read_time
from rules import Malformed, NotYours
from rules.core.time.calendar import Calendar
from tests.campaign.play.playing import Playing
from tests.scraping import forms_in
from turnwright.pages.transfer.exporting import export_campaign
from turnwright.pages.transfer.importing import import_campaign


@pytest.fixture
def t(campaign, gm):
    return Playing(campaign, gm)


def tap(client, t, type, **form):
    return client.post(f"/c/{t.campaign.pk}/play/command/", {"command": json.dumps({"type": type}), **form})


@pytest.mark.parametrize("typed", ["14:30", " 14.30 ", "1430", "2:30 pm", "2.30P.M.", "230pm", "14h30"])
def test_a_time_as_people_type_it(typed):
    assert read_time(typed) == {"hour": 14, "minute": 30}


def test_the_hours_around_noon_and_midnight():
    assert [read_time(typed)["hour"] for typed in ("12 am", "12pm", "Noon", "midnight", "7")] == [0, 12, 12, 0, 7]
    for typed in ("", "24:00", "9:60", "14 pm", "teatime"):
        with pytest.raises(Malformed, match="not a time of day"):
            read_time(typed)


@pytest.mark.parametrize(
    "typed",
    [
        "Thaw, 31\r\n\r\nFair Day, 1\r\nReap",
        "Thaw 31, Fair Day 1, Reap",
        "1. Thaw (31 days)\n2. Fair Day (1 Day)\n3. Reap",
        "Thaw\t31\nFair Day: 1;Reap;",
        "- Thaw – 31\n- Fair  Day - 1\n- Reap",
    ],
)
def test_months_as_people_list_them(typed):
    months = [{"name": "Thaw", "days": 31}, {"name": "Fair Day", "days": 1}, {"name": "Reap"}]
    assert read_calendar({"months": typed, "weekdays": "Sun, Moon\n"}, Calendar()) == {
        "months": months,
        "weekdays": ["Sun", "Moon"],
    }


def test_the_gms_forms_move_the_clock_on_every_screen(t, as_gm, as_player, client):
    tap(as_gm, t, "set_calendar", months="Thaw, 30\nMonth 2, 28", weekdays="Sun, Moon")
    tap(as_gm, t, "set_clock", time="11 pm", **{"number:day": "30", "number:year": "812", "text:weekday": "Moon"})
    tap(as_gm, t, "pass_time", length="2", unit="hours")
    assert "to 366 days" in tap(as_gm, t, "pass_time", length="-1", unit="days").text
    assert tap(as_player, t, "pass_time", length="2", unit="hours").status_code == 403
    assert t.view()["date"] == "Sun, 1 Month 2 812, 01:00"
    t.do("pass_time", minutes=1, private=True)
    play = f"/c/{t.campaign.pk}/play/"
    for page in (as_gm.get(play), as_player.get(play), client.get(f"/display/{t.campaign.display_code}/")):
        assert "01:01" in page.text


def calendar_form(client, t):
    return next(each.data for each in forms_in(client.get(f"/c/{t.campaign.pk}/play/")) if each.id == "set-calendar")


def test_a_calendar_that_is_saved_while_another_waits_for_the_table_is_kept(t, as_gm):
    form, rivals = calendar_form(as_gm, t), ["Thaw"]

    def save_first(execute, sql, *rest):
        if sql.startswith("SAVEPOINT") and rivals:
            t.do("set_calendar", months=[{"name": rivals.pop()}])
        return execute(sql, *rest)

    with connection.execute_wrapper(save_first):
        assert tap(as_gm, t, "set_calendar", **form | {"months": "Frost"}).status_code == 409
    assert "Thaw" in t.view()["date"]


def test_a_calendar_from_an_old_page_never_undoes_another_gms_unseen(t, as_gm):
    old = calendar_form(as_gm, t)
    t.do("set_calendar", months=[{"name": "Thaw"}])
    clash = tap(as_gm, t, "set_calendar", **old | {"months": "Frost"})
    assert clash.status_code == 409 and "Someone changed this to “Thaw, 30” meanwhile" in clash.text
    tap(as_gm, t, "set_calendar", **old | {"weekdays": "Sun"})
    assert t.view()["date"] == "Sun, 1 Thaw 1, 08:00"
    tap(as_gm, t, "set_calendar", **calendar_form(as_gm, t) | {"months": "Frost"})
    assert t.view()["date"] == "Sun, 1 Frost 1, 08:00"


def test_the_button_warns_of_a_second_long_rest(t, as_gm):
    t.character("Asha")
    assert "too soon" not in as_gm.get(f"/c/{t.campaign.pk}/play/").text
    t.do("rest", kind="long")
    assert "12 hours too soon for Asha" in as_gm.get(f"/c/{t.campaign.pk}/play/").text


def test_recaps_and_ledgers_keep_the_date_as_it_was_called(t, gm, as_player):
    t.character("Asha")
    t.do("start_session")
    t.do("pass_time", minutes=1500)
    t.do("award_xp", amount=50)
    t.do("pass_time", minutes=60)
    t.do("end_session")
    t.do("set_calendar", months=[{"name": "Thaw"}])
    for route, arguments, date in [
        ("books:session", [1], "Day 1, 08:00 to Day 2, 10:00"),
        ("books:sessions", [], "Day 1, 08:00 to Day 2, 10:00"),
        ("books:ledgers", [], "Day 2, 09:00"),
        ("books:ledger_csv", [], "Day 2, 09:00"),
    ]:
        assert date in as_player.get(reverse(route, args=[t.campaign.pk, *arguments])).getvalue().decode(), route
    assert import_campaign(gm, export_campaign(t.member())).ledger.last().game_date == "Day 2, 09:00"


def test_anyone_rolls_in_the_open(t, player, second_player, as_player):
    t.character("Asha", player)
    bram = t.character("Bram")
    assert t.do("roll_dice", by=player, roll="2D6 + 3", dice=[2, 6]).result == {"total": 11, "faces": [2, 6]}
    assert t.log(second_player)[0].text == "Asha rolls 2d6+3: 11."
    assert "A player rolls 1d4" in t.do("roll_dice", by=second_player, roll="d4").events[0].text
    with pytest.raises(NotYours):
        t.do("roll_dice", by=player, roll="d4", roller=bram)
    assert "Write it like" in tap(as_player, t, "roll_dice", **{"text:roll": "lots"}).text


def test_only_the_gm_learns_a_secret_roll(t, player, second_player, as_gm, as_player, client):
    t.character("Asha", player)
    t.do("roll_dice", roll="d100+70000", dice=[77], secret=True)
    assert "rolls" not in t.log(player)[0].text
    reply = t.do("roll_dice", by=player, roll="d100+70000", dice=[77], secret=True)
    assert (reply.result, [event.text for event in reply.events]) == ({}, ["Asha rolls for the GM’s eyes only."])
    play = f"/c/{t.campaign.pk}/play/"
    assert "70077" in as_gm.get(play).text
    for seen in (as_player.get(play).text, client.get(f"/display/{t.campaign.display_code}/").text):
        assert "70077" not in seen
    assert "70077" not in repr(t.log(second_player))
