import shutil
import sys
from pathlib import Path

import pytest
from django.urls import reverse

import rules.optional
from campaign.accounts.founding import create_campaign
from campaign.houserules.services import settings_of
from rules.engine import catalogue
from rules.workshop.document import RuleDocument
from tests.scraping import forms_in
from turnwright.pages.workshop.services import add_rule


@pytest.fixture
def grid(campaign):
    return reverse("gm_admin:grid", args=[campaign.pk])


@pytest.fixture
def dropped_in(tmp_path, monkeypatch):
    shutil.copy(Path(__file__).with_name("keen_eye.py"), tmp_path)
    monkeypatch.setattr(rules.optional, "__path__", [*rules.optional.__path__, str(tmp_path)])
    catalogue.optional_rules.cache_clear()
    yield
    sys.modules.pop("rules.optional.keen_eye", None)
    catalogue.optional_rules.cache_clear()
    catalogue.every_command.cache_clear()


def test_a_rule_dropped_in_as_one_file_shows_in_the_admin_and_works_in_a_fight(
    dropped_in, t, grid, as_gm, as_player, player
):
    ada, bo, orc = t.character("Ada", player), t.character("Bo"), t.foe("Orc")
    assert "A small bonus to every attack." in as_gm.get(grid).text
    assert "Bonus to attacks" in as_gm.get(f"{grid}keen-eye/{ada}/").text
    as_gm.post(f"{grid}keen-eye/{ada}/", {"choice": "on", "option-bonus": "+3"})
    assert "Goes well with" in as_gm.get(grid).text
    assert "<strong>rarely</strong>" in as_player.get(reverse("house_rules:list", args=[t.campaign.pk])).text

    t.begin(ada, bo, orc)
    assert t.do("attack", actor=ada, target=orc, bonus=0, dice=[10]).result["total"] == 13
    t.do("next_turn")
    assert t.do("attack", actor=bo, target=orc, bonus=0, dice=[10]).result["total"] == 10


def test_a_cell_changes_only_itself_and_is_logged(t, grid, as_gm, player):
    ada, bo = t.character("Ada"), t.character("Bo")
    t.rule("power-recharge", "party", {ada: {"options": {"daily_dc": 30}}}, surge_dc=18)
    as_gm.post(grid, {"rule": "power-recharge", "creature": ada, "choice": "off"})
    assert ["recharge_points" in t[each]["resources"] for each in (ada, bo)] == [False, True]
    assert t.log(player)[0].text == "Acheron Power Recharge is off for Ada."
    as_gm.post(grid, {"rule": "power-recharge", "creature": ada, "choice": "inherit"})
    setting = settings_of(t.campaign)["power-recharge"]
    assert (setting.options, setting.characters[ada].options) == ({"surge_dc": 18}, {"daily_dc": 30})
    assert "recharge_points" in t[ada]["resources"]


def test_bad_options_are_explained_and_what_was_typed_stays(t, grid, as_gm):
    response = as_gm.post(f"{grid}power-recharge/", {"choice": "party", "option-encounter_dc": "29"})
    assert (response.status_code, t.log()) == (400, [])
    assert "cannot need a higher total" in response.text
    assert 'value="29"' in response.text


def test_options_that_clash_with_a_characters_own_are_refused(t, grid, as_gm):
    ada = t.character("Ada")
    t.rule("power-recharge", "party", {ada: {"options": {"surge_dc": 16}}})
    response = as_gm.post(f"{grid}power-recharge/", {"choice": "party", "option-encounter_dc": "18"})
    assert (response.status_code, settings_of(t.campaign)["power-recharge"].options) == (400, {})


def test_a_cell_of_a_foe_that_has_left_is_refused_in_the_grid(t, grid, as_gm):
    response = as_gm.post(grid, {"rule": "power-recharge", "creature": "gone", "choice": "on"})
    assert (response.status_code, "not at this table" in response.text) == (400, True)


def test_gms_reach_only_their_own_campaigns_and_staff_get_no_more(
    grid, as_gm, as_player, as_stranger, stranger, client
):
    stranger.is_staff = stranger.is_superuser = True
    stranger.save()
    assert as_stranger.get("/admin/", follow=True).status_code == 403
    create_campaign(stranger, "Another table", "dnd4e")
    listing = as_gm.get("/admin/").text
    assert ("The Salt Road" in listing, "Another table" in listing) == (True, False)
    for path in (grid, f"{grid}power-recharge/"):
        body = {"rule": "power-recharge", "choice": "party"}
        assert [each.post(path, body).status_code for each in (as_player, as_stranger, client)] == [403, 404, 302]
    assert client.get("/admin/login/").url.startswith("/sign-in/")


def switches(page):
    """What a tap on each cell would send, by rule and creature."""
    cells = (form.data for form in forms_in(page) if "creature" in form.data)
    return {(each["rule"], each["creature"]): each for each in cells}


def test_one_tap_switches_a_character_and_the_next_follows_the_row_again(t, grid, as_gm):
    ada = t.character("Ada")
    t.rule("power-recharge")
    for has_it, own in ((False, {ada}), (True, set())):
        as_gm.post(grid, switches(as_gm.get(grid))["power-recharge", ada])
        assert ("recharge_points" in t[ada]["resources"]) == has_it
        assert settings_of(t.campaign)["power-recharge"].characters.keys() == own


def test_nobody_never_stands_beside_a_character_who_is_on(t, grid, as_gm):
    ada = t.character("Ada")
    t.rule("power-recharge", "nobody", {ada: {"enabled": True, "options": {"daily_dc": 30}}})
    assert '<option value="chosen" selected>' in as_gm.get(grid).text
    as_gm.post(grid, {"rule": "power-recharge", "choice": "nobody"})
    setting = settings_of(t.campaign)["power-recharge"]
    assert (setting.adopted, setting.characters[ada].options) == (False, {"daily_dc": 30})


def test_the_grid_has_the_rules_in_use_and_the_catalogue_the_rest(t, grid, as_gm):
    t.rule("table-luck")
    page = as_gm.get(grid).context
    assert [row.rule.id for row in page["grid"].rows] == ["table-luck"]
    (heading, published), *_ = page["catalogue"].items()
    assert (heading, [each.rule.id for each in published]) == (
        "Published rules",
        ["power-recharge", "improvised-action"],
    )
    listed = [each.rule.id for entries in page["catalogue"].values() for each in entries]
    assert sorted([*listed, "table-luck"]) == sorted(rule.id for rule in rules.optional_rules("dnd4e"))
    found = as_gm.get(grid, {"search": " DIE escalation"}).context["catalogue"]
    assert [each.rule.id for entries in found.values() for each in entries] == ["escalation-die"]


def test_rules_that_clash_say_so_before_and_after_they_are_used(t, grid, as_gm):
    for title, choice in (("Brutal", "doubled"), ("Gentle", "ordinary")):
        policy = {"kind": "policy", "policy": "critical_damage", "choice": choice}
        add_rule(t.member(), RuleDocument(title=title, mechanics=[policy]))
    assert "Clashes with" not in as_gm.get(grid).text
    t.rule("x-gentle")
    assert "Clashes with Gentle over “A critical hit”. Where they disagree, Gentle wins." in as_gm.get(grid).text
    t.rule("x-brutal")
    assert [len(row.clashes) for row in as_gm.get(grid).context["grid"].rows] == [1, 1]
