import re
from io import StringIO

from django.core.management import call_command

import rules
from campaign.houserules.services import settings_of
from campaign.models import Campaign
from campaign.play.reading import open_scene
from rules.engine.catalogue import systems
from rules.workshop.recipes import recipes


def test_the_demo_has_a_fight_in_each_game_and_is_added_once(db, client):
    call_command("demo", stdout=StringIO())
    call_command("demo", address="http://table.example", stdout=(output := StringIO()))

    campaigns = Campaign.objects.all()
    assert sorted(campaign.system for campaign in campaigns) == sorted(systems())
    assert all(open_scene(campaign).picture(rules.GM).encounter.turn for campaign in campaigns)
    adopted = {rule for campaign in campaigns for rule, setting in settings_of(campaign).items() if setting.adopted}
    assert adopted >= {rule.id for rule in rules.optional_rules() if rule.id not in recipes()}
    _, player_link = re.findall(r"http://table\.example(\S+)", output.getvalue())
    assert "The Salt Road" in client.post(player_link, follow=True).text
