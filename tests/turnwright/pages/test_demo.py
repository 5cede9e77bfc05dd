import re
from importlib import import_module
from io import StringIO

import pytest
from django.core.management import call_command

import rules
from campaign.houserules.services import settings_of
from campaign.models import Campaign
from campaign.play.reading import open_scene
from rules.engine.catalogue import systems
from rules.mechanics.reader import read
from rules.workshop.recipes import recipes


def test_the_demo_has_a_campaign_in_each_game_and_is_added_once(db, client):
    call_command("demo", stdout=StringIO())
    call_command("demo", address="http://table.example", stdout=(output := StringIO()))

    campaigns = Campaign.objects.all()
    assert sorted(campaign.system for campaign in campaigns) == sorted(systems())
    adopted = {rule for campaign in campaigns for rule, setting in settings_of(campaign).items() if setting.adopted}
    assert adopted >= {rule.id for rule in rules.optional_rules() if rule.id not in recipes()}
    _, player_link = re.findall(r"http://table\.example(\S+)", output.getvalue())
    assert "The Salt Road" in client.post(player_link, follow=True).text


def test_the_demo_opens_on_riders_a_changed_base_rule_and_a_scene(db):
    call_command("demo", stdout=StringIO())
    campaigns = {campaign.system: campaign for campaign in Campaign.objects.all()}
    pictures = {system: open_scene(campaign).picture(rules.GM) for system, campaign in campaigns.items()}

    bleeding = next(each for each in pictures["dnd4e"].creatures.values() if each.name == "Reef Skulker 1")
    assert len(bleeding.effects) == 1
    assert pictures["dnd5e"].encounter.turn
    assert settings_of(campaigns["dnd5e"])["max-plus-roll-crits"].adopted
    assert not pictures["pf2e"].encounter
    assert [each.name for each in pictures["pf2e"].running_out] == ["Barkcoat", "Lantern"]


@pytest.mark.parametrize("system", sorted(systems()))
def test_the_demos_cards_are_read_in_full(system):
    demo = import_module(f"turnwright.pages.demo.{system}").demo
    sheets = [rules.Sheet.model_validate(each) for each in (*demo.party, *demo.bestiary)]
    unread = [
        text for sheet in sheets for power in sheet.powers for text in read(systems()[system], power, sheet).unread
    ]

    assert unread == []
