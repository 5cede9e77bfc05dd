from campaign.accounts.founding import create_campaign
from campaign.homebrew.services import add_own_rule
from campaign.houserules.services import read_settings, settings_of
from campaign.play.rulebook_rows import RulebookRows, rulebook_rows_of
from rules import Sheet
from rules.workshop.recipes import recipes


def test_one_query_gives_rules_in_use_settings_sheets_and_seats(t, player, django_assert_num_queries):
    zed, ada = t.character("Zed"), t.character("Ada", player)
    deleted, kept = (add_own_rule(t.campaign, recipes()["momentum"]) for _ in range(2))
    deleted.deleted = True
    deleted.save()
    t.rule(kept.rule_id)
    with django_assert_num_queries(1):
        stored = rulebook_rows_of(t.campaign.pk)

    assert [rule_id for rule_id, _ in stored.own_rules] == [kept.rule_id]
    assert read_settings(stored.settings) == settings_of(t.campaign)
    assert read_settings(stored.settings)[kept.rule_id].applies_to == "party"
    assert [(each, Sheet.model_validate_json(text).name) for each, text in stored.sheets] == [
        (zed, "Zed"),
        (ada, "Ada"),
    ]
    assert stored.seats == ((t.member(player).pk, ada),)


def test_nothing_comes_from_another_campaign(t, gm, player):
    t.character("Ada", player)
    t.rule(add_own_rule(t.campaign, recipes()["momentum"]).rule_id)
    assert rulebook_rows_of(create_campaign(gm, "Elsewhere", "dnd4e").pk) == RulebookRows((), (), (), ())
