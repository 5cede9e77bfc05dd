"""The background thread starts on commit, which these tests never reach, so a simulation here stays running."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from campaign.accounts.founding import create_campaign
from campaign.characters.bestiary import add_entry
from campaign.characters.roster import create_character
from combat.encounters.models import PreparedEncounter
from combat.simulations import services
from combat.simulations.models import Simulation
from rules import Malformed, Refusal, Sheet, Unknown
from rules.simulation.report import Report
from turnwright.pages.simulations import charts

RAT = {"name": "Rat", "max_hp": 3}
FORM = {"rested": "no", "runs": "100", "assume-reach": "front", "assume-foes": "focus", "assume-area": "3"}


@pytest.fixture(autouse=True)
def hero(t):
    return t.character("Ansa")


@pytest.mark.parametrize(
    ("body", "error", "says"),
    [
        ({"foes": []}, Malformed, "Give either foes or a prepared encounter"),
        ({"doubles": True, "runs": 10_001}, Malformed, "10000"),
        ({"foes": [{"sheet": RAT, "count": 40}] * 2}, Malformed, "at most 60 foes"),
        ({"encounter": "nine"}, Unknown, "no such encounter"),
        ({"doubles": True, "compare": {"action-pool": {"applies_to": "party"}}}, Malformed, "not a rule for"),
    ],
)
def test_what_cannot_be_played_is_refused_at_once(campaign, body, error, says):
    with pytest.raises(error, match=says):
        services.start(campaign, body)
    assert not Simulation.objects.exists()


def test_a_campaign_plays_one_at_a_time_and_the_queue_is_bounded(campaign, gm):
    services.start(campaign, {"doubles": True})
    with pytest.raises(Refusal, match="already playing one out"):
        services.start(campaign, {"doubles": True})
    others = [create_campaign(gm, f"Other {number}", "dnd5e") for number in range(services.MOST_IN_THE_QUEUE)]
    for other in others:
        create_character(other, Sheet(name="Bram", max_hp=9))
    for other in others[1:]:
        services.start(other, {"doubles": True})
    with pytest.raises(Refusal, match="8 simulations are waiting"):
        services.start(others[0], {"doubles": True})


def test_one_whose_process_fell_silent_has_failed_and_makes_way(campaign):
    first = services.start(campaign, {"doubles": True})
    Simulation.objects.update(heard_from=timezone.now() - timedelta(minutes=1))
    services.start(campaign, {"doubles": True})
    assert services.find_simulation(campaign, first.pk).state == "failed"


def test_an_encounter_is_played_out_with_what_the_gm_assumes(as_gm, campaign):
    encounter = PreparedEncounter.objects.create(campaign=campaign, name="Cellar")
    encounter.groups.create(entry=add_entry(campaign, Sheet(**RAT)), count=3)
    page = as_gm.post(reverse("simulations:new", args=[campaign.pk]), FORM | {"encounter": encounter.pk}, follow=True)
    for words in ("Cellar, played out", "0 of 100 fights", "An area catches 3 enemies", "through the front line"):
        assert words in page.text
    page = as_gm.post(reverse("simulations:cancel", args=[campaign.pk, Simulation.objects.get().pk]), follow=True)
    assert "Cancelled after 0 fights" in page.text


def test_a_rule_in_use_is_compared_with_going_without(as_gm, campaign, t):
    t.rule("power-recharge")
    address = reverse("simulations:rule", args=[campaign.pk, "power-recharge"])
    assert '<option value="nobody" selected>Without it' in as_gm.get(address).text
    as_gm.post(address, FORM | {"encounter": "doubles", "applies_to": "party", "option-encounter_dc": "11"})
    assert Simulation.objects.get().asked["compare"]["power-recharge"]["options"]["encounter_dc"] == 11


def test_buttons_that_many_never_used_are_listed_once():
    report = Report.model_construct(unused={"Rat": ["Swim"], "Ansa": ["Swim", "Whistle"], "Bram": ["Ruin", "Swim"]})
    assert charts.unused(report) == [("Ansa", ["Whistle"]), ("Bram", ["Ruin"]), ("Three or more of them", ["Swim"])]
