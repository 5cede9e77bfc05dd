import re

from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.play.reading import table_of
from tests.campaign.play.playing import Playing


def test_players_and_the_display_get_nothing_secret(fight, campaign, client, as_gm, as_player):
    fight.do("add_effect", target=fight.lurker, name="Umbral cloak")
    fight.do("attack", actor=fight.lurker, target=fight.asha, outcome="hit", damage="3", overrule=True)
    fight.do("next_turn")
    secrets = ["Lurker", fight.lurker, "Umbral cloak", "8642"]
    tracker = as_gm.get(fight.address).text
    assert [secret for secret in secrets if secret in tracker] == secrets

    pages = [as_player.get(fight.address + page) for page in ("", "stream/", "log/?before=99", "meanwhile/?since=0")]
    pages += [client.get(f"/display/{campaign.display_code}/{page}") for page in ("", "stream/")]
    for page in pages:
        assert "Asha" in page.text
        assert [secret for secret in secrets if secret in page.text] == []


def test_the_gms_dialogs_are_closed_to_players(fight, as_player):
    for page in (f"stat-block/?creature={fight.ogre}", "foes/", "fix/?entry=1", "react/"):
        assert as_player.get(fight.address + page).status_code == 403


def test_names_stay_text(fight, campaign, client, as_gm, as_player):
    name = "<i onclick='x'>\"Imp\"</part><part 0>{{ 1 }}"
    imp = fight.do("add_creature", sheet={"name": name, "max_hp": 5, "powers": [{"name": name}]}).result["id"]
    fight.do("add_effect", target=imp, name=name)
    pages = [as_gm.get(fight.address + page) for page in ("", f"stat-block/?creature={imp}")]
    for page in (*pages, as_player.get(fight.address), client.get(f"/display/{campaign.display_code}/")):
        assert "&lt;i onclick" in page.text
        assert "&lt;/part&gt;&lt;part 0&gt;{{ 1 }}" in page.text
        assert "<i onclick" not in page.text


def test_a_woken_phone_hears_only_what_happened_to_it_since(fight, as_player):
    asleep_at = fight.do("damage", target=fight.asha, amount=1).revision
    fight.do("damage", target=fight.ogre, amount=2)
    assert as_player.get(f"{fight.address}meanwhile/?since={asleep_at}").status_code == 204
    fight.do("damage", target=fight.asha, amount=3)
    fight.do("damage", target=fight.asha, amount=4)
    fight.do("undo")
    assert as_player.get(f"{fight.address}meanwhile/?since={asleep_at}").context["lines"] == ["Asha takes 3 damage."]


def test_more_creatures_and_a_longer_log_take_no_more_queries(fight, as_gm, as_player):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            for client in (as_gm, as_player):
                client.get(fight.address)
        return len(captured)

    queries()
    few = queries()
    for number in range(8):
        fight.do("add_creature", sheet={"name": f"Kind {number}", "max_hp": 5}, count=2)
    assert queries() <= few + 1  # The new sheets are read once, together.
    assert queries() == few


def test_a_row_counts_repeated_effects_and_leaves_out_its_own_name(fight, as_gm):
    for source in (fight.ogre, fight.lurker):
        fight.do("add_effect", target=fight.asha, name="Hex", source=source, until="target_turn_end")
    assert "Hex ×2 <small>end of next turn</small>" in as_gm.get(fight.address).text


def test_a_players_creature_comes_first_on_its_turn(fight, as_player):
    wolf = fight.do("add_creature", sheet={"name": "Wolf", "max_hp": 9}, side="ally", controller=fight.asha).result[
        "id"
    ]
    fight.do("set_initiative", creature=wolf, value=-1)

    def sheets():
        return re.findall(r'id="controls-(\w+)"', as_player.get(fight.address).text)

    assert sheets() == [fight.asha, wolf]
    for _ in range(3):
        fight.do("next_turn")
    assert sheets() == [wolf, fight.asha]


def test_a_prompt_that_an_action_waits_for_comes_before_older_ones(fight, campaign, as_gm, as_player):
    fight.do("add_effect", target=fight.asha, condition="slowed", until="save_ends")
    fight.do("next_turn")
    fight.tap(as_player, {"type": "act", "actor": fight.asha, "action": "total-defense"}, insist="on")
    kinds = {prompt["id"]: prompt["kind"] for prompt in table_of(campaign).document["prompts"]}
    shown = re.findall(r'id="prompt-(\w+)"', as_gm.get(fight.address).content.decode())
    assert [kinds[each] for each in shown] == ["approval", "save"]


def test_the_react_dialog_offers_what_a_bystander_can_do_for_an_ally(campaign, gm, as_gm):
    campaign.system = "pf2e"
    campaign.save()
    t = Playing(campaign, gm)
    champion = t.character("Ada", features=["Retributive Strike"], level=3, **{"class": "Champion"})
    friend, ogre = t.character("Birk"), t.foe("Ogre")
    t.begin(champion, ogre, friend)
    t.do("next_turn")
    t.do("attack", actor=ogre, target=friend, outcome="hit", damage="5")
    assert "Retributive Strike, for Birk" in as_gm.get(f"/c/{campaign.pk}/play/react/").text
