from campaign.accounts.founding import create_campaign
from campaign.characters.bestiary import add_entry, copy_entry, search_bestiary
from campaign.characters.collecting import store_imported
from campaign.characters.library import add_power, search_library
from campaign.characters.models import BestiaryEntry
from rules.sheet import Power, Sheet


def names(rows):
    return [row.name for row in rows]


def test_search_ignores_case_accents_and_word_order(campaign):
    for name in ("Giant Araña", "Araña Queen", "100% Rat"):
        add_entry(campaign, Sheet(name=name, max_hp=9))
    assert names(search_bestiary(campaign, "ARANA")) == ["Araña Queen", "Giant Araña"]
    assert names(search_bestiary(campaign, "arana gia")) == ["Giant Araña"]
    assert names(search_bestiary(campaign, "%")) == ["100% Rat"]


def test_a_bestiary_serves_its_owners_campaigns_of_that_game(campaign, gm, stranger):
    add_entry(campaign, Sheet(name="Fen Troll", max_hp=90))
    assert names(search_bestiary(create_campaign(gm, "Other", campaign.system))) == ["Fen Troll"]
    assert not search_bestiary(create_campaign(gm, "Other", "pf2e"))
    assert not search_bestiary(create_campaign(stranger, "Other", campaign.system))


def test_level_zero_is_a_filter_like_any_other(campaign):
    add_entry(campaign, Sheet(name="Moth", max_hp=1, level=0))
    add_entry(campaign, Sheet(name="Rat", max_hp=2, level=0.25))
    assert names(search_bestiary(campaign, max_level=0)) == ["Moth"]


def test_importing_again_keeps_rule_settings_and_copies(campaign):
    store_imported(BestiaryEntry, campaign, {"troll": Sheet(name="Fen Troll", max_hp=90)}, "a format")
    BestiaryEntry.objects.update(rule_settings={"hulking": {"enabled": True}})
    copy_entry(BestiaryEntry.objects.get())
    assert store_imported(BestiaryEntry, campaign, {"troll": Sheet(name="Fen Troll", max_hp=95)}, "a format").added == 0
    troll, copy = search_bestiary(campaign)
    assert (troll.read_sheet().max_hp, copy.read_sheet().max_hp) == (95, 90)
    assert troll.rule_settings == copy.rule_settings == {"hulking": {"enabled": True}}


def test_a_powers_class_gives_it_a_role_and_a_source(campaign):
    add_power(campaign, Power(name="Wall of Elbows", class_name="Fighter", level=3))
    add_power(campaign, Power(name="Ember Lash", class_name="Wizard", level=7))
    assert names(search_library(campaign, role="Defender", power_source="martial")) == ["Wall of Elbows"]
    assert names(search_library(campaign, class_name="WIZARD", min_level=7)) == ["Ember Lash"]
