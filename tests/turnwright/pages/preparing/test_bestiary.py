import pytest
from django.urls import reverse

from campaign.characters.bestiary import add_entry
from campaign.characters.library import add_power
from campaign.characters.models import BestiaryEntry, LibraryPower
from rules import OptionalRule, Power, Sheet
from rules.fields import Count, Model
from rules.optional_rule import Survey
from tests.scraping import forms_in
from turnwright.pages.bestiary import rule_settings


class Options(Model):
    reach: Count = 5


def count_the_hulking(entries):
    have = sum(bool(override.enabled) for _, override in entries)
    big = [at for at, (sheet, override) in enumerate(entries) if sheet.max_hp > 50 and not override.enabled]
    return Survey(f"{have} of {len(entries)} are hulking.", big)


@pytest.fixture
def hulking(monkeypatch):
    words = {"title": "Hulking", "summary": "Long arms.", "description": "", "credit": ""}
    rule = OptionalRule(id="hulking", games=("dnd4e",), options=Options, survey=count_the_hulking, **words)
    monkeypatch.setattr(rule_settings, "rules_on_offer", lambda system: (rule,))


@pytest.fixture
def troll(campaign):
    add_entry(campaign, Sheet(name="Ditch Rat", max_hp=1, rank="minion"))
    return add_entry(campaign, Sheet(name="Fen Troll", max_hp=90, level=8, role="Brute"))


def test_the_list_is_searched_and_filtered(as_gm, at, troll):
    for query in ("text=TROLL", "min_level=3", "role=brute", "rank=standard"):
        text = as_gm.get(at(f"bestiary/?{query}")).text
        assert "Fen Troll" in text
        assert "Ditch Rat" not in text
    assert "“high” is not a number" in as_gm.get(at("bestiary/?min_level=high")).text


def test_a_long_list_is_paged_in_a_fixed_number_of_queries(as_gm, at, campaign, django_assert_max_num_queries):
    for number in range(45):
        add_entry(campaign, Sheet(name=f"Rat {number:02}", max_hp=1))
    with django_assert_max_num_queries(15):
        first = as_gm.get(at("bestiary/")).text
    assert "Rat 39" in first
    assert "Rat 40" not in first
    assert "Rat 44" in as_gm.get(at("bestiary/?page=2")).text


def test_an_entry_is_created_copied_edited_and_deleted(as_gm, at):
    original = as_gm.post(at("bestiary/new/"), {"name": "Bog Wight", "max_hp": "44"}).url
    as_gm.post(as_gm.post(original + "copy/").url, {"name": "Bog King", "max_hp": "88", "rank": "elite"})
    as_gm.post(original + "delete/", {"count": "1"})
    assert list(BestiaryEntry.objects.values_list("name", "rank")) == [("Bog King", "elite")]


def test_deleting_a_search_takes_only_what_was_shown(as_gm, at, troll):
    as_gm.post(at("bestiary/"), {"count": "1"})
    assert BestiaryEntry.objects.count() == 2
    as_gm.post(at("bestiary/?text=rat"), {"count": "1"})
    assert BestiaryEntry.objects.get() == troll


def test_players_see_nothing_of_the_bestiary(as_player, at, troll):
    for path in ("", "survey/", f"{troll.pk}/", f"{troll.pk}/edit/", f"{troll.pk}/power/", f"{troll.pk}/library/"):
        assert as_player.get(at(f"bestiary/{path}")).status_code == 403


def test_another_gms_entry_is_unknown(as_gm, at, troll, stranger):
    BestiaryEntry.objects.update(owner=stranger)
    assert as_gm.get(at(f"bestiary/{troll.pk}/")).status_code == 404


def test_an_optional_rule_is_set_on_an_entry_and_cleared(as_gm, at, troll, hulking):
    page = at(f"bestiary/{troll.pk}/")
    as_gm.post(page, {"hulking-switch-enabled": "true", "hulking-reach": "10"})
    assert BestiaryEntry.objects.get(pk=troll.pk).rule_settings == {
        "hulking": {"enabled": True, "options": {"reach": 10}}
    }
    assert '<option value="true" selected>' in as_gm.get(page).text
    assert "is not a number" in as_gm.post(page, {"hulking-reach": "far"}).text
    as_gm.post(page, {})
    assert BestiaryEntry.objects.get(pk=troll.pk).rule_settings == {}


def test_a_rule_surveys_the_bestiary_and_its_candidate_is_taken(as_gm, at, troll, hulking):
    before = as_gm.get(at("bestiary/survey/")).text
    assert "0 of 2 are hulking." in before
    assert "Fen Troll" in before
    after = as_gm.post(at("bestiary/survey/"), {"rule": "hulking", "entry": troll.pk}).text
    assert "1 of 2 are hulking." in after
    assert "Fen Troll" not in after


def test_a_library_power_is_created_copied_and_deleted(as_gm, at):
    as_gm.post(at("library/new/"), {"name": "Ember Lash", "usage": "daily", "cost": "standard", "level": "5"})
    original = LibraryPower.objects.get()
    as_gm.post(at(f"library/{original.pk}/copy/"))
    as_gm.post(at(f"library/{original.pk}/"), {"remove": ""})
    assert list(LibraryPower.objects.values_list("name", "level")) == [("Ember Lash (copy)", 5)]


def test_the_library_is_filtered_by_keyword(as_gm, at, campaign):
    add_power(campaign, Power(name="Ember Lash", keywords=["fire"]))
    add_power(campaign, Power(name="Spark Trap", keywords=["wildfire"]))
    text = as_gm.get(at("library/?keyword=fire")).text
    assert "Ember Lash" in text
    assert "Spark Trap" not in text


@pytest.mark.parametrize(("level", "subtitle"), [("", "Unrated"), ("1", "Level 1")])
def test_a_creature_is_unrated_until_it_is_given_a_level(as_gm, at, campaign, level, subtitle):
    as_gm.post(at("bestiary/new/"), {"name": "Thug", "max_hp": "9", "level": level})
    address = at(f"bestiary/{BestiaryEntry.objects.get().pk}/")
    form = next(each for each in forms_in(as_gm.get(f"{address}edit/")) if "max_hp" in each.data)
    as_gm.post(f"{address}edit/", form.data | {"max_hp": "12"})
    assert BestiaryEntry.objects.get().read_sheet().max_hp == 12
    assert subtitle in as_gm.get(address).text
    assert subtitle in as_gm.get(reverse("combat:foes", args=[campaign.pk])).text
