import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

import rules
from rules.workshop.checking import read_rule
from tests.rules.workshop.building import change, counter, document, when
from tests.scraping import text_of
from turnwright.pages.workshop.services import edit_rule


@pytest.fixture
def impact(as_gm, url):
    return lambda rule, client=as_gm: text_of(client.get(url("impact", rule)))


def play(t, system):
    t.campaign.system = system
    t.campaign.save()


def test_recharge_shows_points_rolls_against_their_odds_and_powers_regained(t, impact, player, as_player):
    ann = t.character("Ann", player, powers=[{"name": "Blow", "usage": "encounter"}])
    bob = t.character("Bob")
    t.rule("power-recharge")
    t.do("start_session")
    for who in (ann, ann, bob):
        t.do("award_recharge_point", target=who)
    t.do("use_power", actor=ann, power="Blow")
    t.do("recharge", actor=ann, dice=[3])
    t.do("recharge", actor=ann, points=2, dice=[10])
    t.do("answer", prompt=t.view()["prompts"][0]["id"], power="Blow")
    t.do("recharge", actor=bob, dice=[20])
    t.do("undo")
    t.do("end_session")
    t.do("start_session")
    t.do("rest", kind="long")
    t.do("adjust", target=bob, resource="recharge_points", change=4)
    page = impact("power-recharge")
    assert "Powers regained 1" in page
    assert "Uses Numbers changed Ann 2 0 By session Session Uses Numbers changed Session 1 2 0" in page
    assert "Earned Spent Lost By hand Ann 4 3 0 0 Bob 3 0 2 +4" in page
    assert "Session 1 5 3 0 0 Session 2 2 0 2 +4" in page
    # One point fails 70% of the time, and two 45%.
    rolls = "2 rolls Result Came up Expected Nothing 1 1.1 An encounter power 1 0.5"
    assert rolls in page
    assert rolls in impact("power-recharge", as_player)


def test_attacks_count_as_turned_only_where_the_rule_made_the_difference(t, impact, as_player):
    ann = t.character("Ann")
    t.rule("escalation-die")
    orc = t.foe("Orc", defenses={"ac": 15})
    t.begin(ann, orc)
    for _ in range(4):
        t.do("next_turn")
    for die in (12, 13, 14, 15, 20):
        t.do("attack", actor=ann, target=orc, bonus=0, cost="none", dice=[die])
    t.do("end_encounter")
    page = impact("escalation-die")
    assert "Attacks turned into hits 2" in page
    assert "Ann 0 5" in page
    assert "Earned Spent Lost Between sessions 2 0 2" in page
    assert "turned" not in impact("escalation-die", as_player), "It would give away the orc's AC."


def test_the_pool_shows_actions_carried_over_and_lost(t, impact):
    play(t, "pf2e")
    ann = t.character("Ann")
    t.rule("action-pool")
    t.do("start_encounter")
    t.begin(ann)
    t.do("next_turn")
    t.do("next_turn", ending=ann, save_action=True)
    t.do("draw_actions", actor=ann)
    t.do("save_action", actor=ann)
    t.do("end_encounter")
    page = impact("action-pool")
    assert "Actions saved for later 2 Actions carried over and drawn 1" in page
    assert "Earned Spent Lost Ann 2 1 1" in page


def test_tiered_saves_show_their_critical_results(t, impact):
    play(t, "dnd5e")
    ann = t.character("Ann")
    t.rule("tiered-saves")
    for die in (2, 12, 20):
        t.do("saving_throw", target=ann, ability="dex", dc=12, dice=[die])
    page = impact("tiered-saves")
    assert "Saves that failed critically 1 Saves that succeeded critically 1" in page
    assert "Ann 3 0" in page


def test_players_see_nothing_of_secret_counters_private_acts_or_hidden_foes(t, write, impact, player, as_player):
    ann = t.character("Ann", player)
    counters = [counter("taint", seen="gm"), counter("doom", seen="gm", kept="shared"), counter("grit", start=5)]
    triggers = [when("session_starts", change("gain", 3, "taint"), change("gain", 7, "doom"))]
    buttons = [{"key": "dig", "label": "Dig", "counter": "grit"}]
    t.rule(rule := write(counters=counters, triggers=triggers, buttons=buttons), "everyone")
    t.do("start_session")
    t.do(f"{rule}:dig", actor=ann)
    t.do(f"{rule}:dig", actor=ann, private=True)
    t.do(f"{rule}:dig", actor=t.foe("Lurker", hidden=True))
    gms, players = impact(rule), impact(rule, as_player)
    assert "Ann 2 0 Foes and others 1 0" in gms
    assert "Taint Only you see this Ledger of Taint By character Character Earned Spent Lost Ann 3 0 0" in gms
    assert "Doom Only you see this Ledger of Doom By session Session Earned Spent Lost Session 1 7 0 0" in gms
    assert "Numbers changed Ann 1 0 By session" in players
    assert [word for word in ("Taint", "Doom", "Lurker", "Foes") if word in players] == []


def test_a_longer_campaign_takes_no_more_queries(t, as_gm, url):
    ann = t.character("Ann")
    t.rule("table-luck")
    counts = []
    for sessions in (1, 8):
        for _ in range(sessions):
            t.do("start_session")
            t.do("spend_luck", actor=ann, overrule=True)
            t.do("end_session")
        with CaptureQueriesContext(connection) as queries:
            page = as_gm.get(url("impact", "table-luck"))
        counts.append(len(queries))
    assert "Session 9" in page.text
    assert counts[1] <= counts[0]


@pytest.mark.parametrize("rule", rules.optional_rules(), ids=lambda rule: rule.id)
def test_every_rule_has_the_page_and_its_own_page_and_the_admin_link_to_it(t, as_gm, url, impact, rule):
    play(t, rule.games[0])
    assert "Nothing yet. Switch it on" in impact(rule.id)
    for page in ("house_rules:rule", "gm_admin:options"):
        assert url("impact", rule.id) in as_gm.get(url(page, rule.id)).text


def test_an_action_or_a_reaction_counts_for_the_rule_that_supplies_it(t, impact):
    play(t, "dnd5e")
    ann = t.character("Ann", level=8, **{"class": "paladin"})
    t.rule("modified-actions")
    t.rule("rare-opportunity")
    t.do("learn_reaction", actor=ann, reaction="attack-of-opportunity")
    orc = t.foe("Orc")
    t.begin(ann, orc)
    t.do("act", actor=ann, action="defend")
    t.do("next_turn")
    t.do("move", actor=orc, leaves_reach_of=[ann])
    t.do("answer", prompt=t.view()["prompts"][0]["id"], bonus=5, dice=[2])
    assert "Numbers changed Ann 1 " in impact("modified-actions")
    assert "Reactions learnt 1 Reactions taken 1" in impact("rare-opportunity")


def test_a_cancelled_hit_takes_its_injury_and_its_count_with_it(t, impact):
    ann = t.character("Ann")
    t.rule("lingering-injuries")
    t.begin(t.foe("Orc"), ann)
    unhurt = impact("lingering-injuries")
    t.do("damage", target=ann, amount=41, dice=[1])
    assert "Rattled skull" in [effect["name"] for effect in t[ann]["effects"]]
    assert impact("lingering-injuries") != unhurt
    t.do("amend", entry=t.log()[0].id, cancel=True)
    assert (t[ann]["effects"], impact("lingering-injuries")) == ([], unhurt)


def test_renaming_a_table_keeps_its_history_together(t, write, impact):
    rows = [{"at_least": 1, "text": "A raven"}]
    rule = {"tables": [{"key": "omens", "label": "Omens", "rows": rows}]}
    rule["buttons"] = [{"key": "look", "label": "Look", "table": "omens"}]
    hero = t.character("Hero")
    t.rule(rule_id := write(**rule))
    t.do(f"{rule_id}:look", actor=hero)
    rule["tables"][0]["label"] = "Portents"
    edit_rule(t.member(), rule_id, read_rule(document(**rule)))
    t.do(f"{rule_id}:look", actor=hero)
    page = impact(rule_id)
    assert ("Omens" in page, "A raven 2 " in page) == (False, True)
