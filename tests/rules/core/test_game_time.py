import pytest

import rules
from tests.rules.table import Table

GAMES = {"dnd4e": (5, 360), "dnd5e": (60, 480), "pf2e": (None, 480)}
MONTHS = [{"name": "Thaw", "days": 30}, {"name": "Fair Day", "days": 1}, {"name": "Reap", "days": 29}]


def party(system="dnd5e", **sheet):
    t = Table(system)
    return t, t.character("Ansa", **sheet)


@pytest.mark.parametrize("system", GAMES)
def test_an_effect_ends_on_its_minute(system):
    t, a = party(system)
    t.do("add_effect", target=a, name="Ward", rounds=900)
    assert t[a]["effects"][0]["ends"] == "1 hour 30 minutes"
    t.do("pass_time", minutes=89)
    assert t[a]["effects"][0]["rounds"] == 10
    t.do("pass_time", minutes=1)
    assert (t[a]["effects"], t.view()["game_minutes"], t.view()["date"]) == ([], 90, "Day 1, 09:30")


@pytest.mark.parametrize("system", GAMES)
def test_rests_and_finished_rounds_take_their_time(system):
    (t, a), (short, long) = party(system), GAMES[system]
    t.do("add_effect", target=a, name="Ward", rounds=24 * 600)
    if short:
        t.do("rest", kind="short")
    t.do("rest", kind="long")
    rested = (short or 0) + long
    assert t[a]["effects"][0]["rounds"] == (24 * 60 - rested) * 10
    t.begin(a)
    t.next(9)
    assert t.view()["game_minutes"] == rested
    t.next()
    assert t.view()["game_minutes"] == rested + 1
    assert t.refused("pass_time") == "End the encounter first."


@pytest.mark.parametrize(("system", "hours"), [("dnd4e", 12), ("dnd5e", 16), ("pf2e", 16)])
def test_a_long_rest_too_soon_is_allowed_with_a_warning(system, hours):
    t, _ = party(system)
    t.do("rest", kind="long")
    t.do("pass_time", minutes=(hours - 1) * 60)
    assert any("1 hour too soon for Ansa" in offer.note for offer in t.picture().offers)
    t.do("rest", kind="long")
    assert "1 hour too soon" in t.said()
    t.do("pass_time", minutes=hours * 60)
    t.do("rest", kind="long")
    assert "too soon" not in t.said()


def test_concentration_ends_with_the_last_of_its_effects():
    t, a = party()
    t.do("cast", actor=a, spell="Veil", concentration=True)
    t.do("add_effect", target=a, source=a, name="Veil", rounds=100)
    t.do("pass_time", minutes=9)
    assert "concentrating" in t[a]["conditions"]
    t.do("pass_time", minutes=1)
    assert t[a]["effects"] == []


def test_the_stable_come_round_within_four_hours_and_the_dying_are_left_to_the_gm():
    t, a = party()
    t.do("damage", target=a, amount=40)
    t.do("pass_time", minutes=240)
    assert "Nothing was rolled for Ansa" in t.said()
    t.document["creatures"][a]["state"] = "stable"
    t.do("pass_time", minutes=240)
    assert t[a]["hp"] == 1


def test_pathfinder_regains_nothing_in_under_ten_minutes():
    t, a = party("pf2e")
    t.do("add_effect", target=a, condition="wounded")
    t.do("pass_time", minutes=9)
    assert t[a]["conditions"] == {"wounded": 1}


def test_until_dawn_is_the_next_one():
    t, _ = party()
    for day in (2, 3):
        t.do("pass_time", until_dawn=True)
        assert t.view()["date"] == f"Day {day}, 06:00"


def test_setting_the_date_passes_no_time():
    t, a = party()
    t.do("add_effect", target=a, name="Ward", rounds=5)
    t.do("set_calendar", months=MONTHS, weekdays=["Sun", "Moon", "Star"])
    t.do("set_clock", year=1203, month="reap", day=29, weekday="Star", hour=23, minute=0)
    assert (t.view()["date"], t.view()["game_minutes"], len(t[a]["effects"])) == ("Star, 29 Reap 1203, 23:00", 0, 1)
    t.do("pass_time", minutes=60)
    assert t.view()["date"] == "Sun, 1 Thaw 1204, 00:00"
    t.do("set_calendar", months=[{"name": "Frost"}, *MONTHS], weekdays=["Moon", "Sun"])
    assert t.view()["date"] == "Sun, 1 Thaw 1204, 00:00"
    t.do("set_calendar", months=[{"name": "Long", "days": 365}])
    assert t.view()["date"] == "31 Long 1204, 00:00"


def test_a_date_that_the_calendar_lacks_is_refused():
    t, _ = party()
    t.do("set_calendar", months=MONTHS)
    assert t.refused("set_clock", rules.Malformed, month="Reap", day=30) == "Reap has only 29 days."
    assert "no month called “Mist”" in t.refused("set_clock", rules.Malformed, month="Mist")
    assert "named twice" in t.refused("set_calendar", rules.Malformed, weekdays=["Sun", "sun"])


def carrying(t, a, mechanic):
    t.do("add_effect", target=a, name="Charm", mechanics=[mechanic])


def test_short_stretches_add_up_to_a_trigger_and_a_long_one_repeats_it():
    t, a = party()
    carrying(t, a, {"kind": "trigger", "when": {"kind": "time_passes"}, "then": [{"kind": "damage", "amount": 1}]})
    t.do("pass_time", minutes=40)
    assert t[a]["hp"] == 40
    t.do("pass_time", minutes=40)
    assert t[a]["hp"] == 39
    t.do("pass_time", minutes=180)
    assert t[a]["hp"] == 36


def test_a_year_sets_a_daily_trigger_off_only_up_to_the_limit_and_says_so():
    t, a = party(max_hp=500)
    carrying(t, a, {"kind": "trigger", "when": "dawn", "then": [{"kind": "damage", "amount": 1}]})
    t.do("pass_time", minutes=365 * 1440)
    assert t[a]["hp"] == 400
    assert "Charm was due 365 times" in t.said()


def test_a_party_rests_for_as_long_as_its_slowest_needs():
    t, a = party()
    t.character("Bram")
    carrying(t, a, {"kind": "policy", "policy": "rest_length", "choice": "days", "amount": 7})
    t.do("rest", kind="long")
    assert t.view()["game_minutes"] == 7 * 1440


def test_what_is_running_out_is_listed_soonest_first_and_once_for_all_who_share_it():
    t, a = party()
    b = t.character("Bram")
    t.do("add_effect", target=a, name="Ward", rounds=4800)
    t.do("add_effect", targets=[a, b], name="Glow", rounds=700)
    t.do("add_effect", target=b, name="Curse")
    t.do("pass_time", minutes=60)
    listed = [(each.name, each.bearers, each.ends, each.is_soon) for each in t.picture().running_out]
    assert listed == [("Glow", "Ansa and Bram", "10 minutes", True), ("Ward", "Ansa", "7 hours", False)]
