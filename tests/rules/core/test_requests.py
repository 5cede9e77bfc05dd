"""What a player asks of the GM, and what comes too late."""

from rules import Stale


def test_a_request_names_each_limit_that_it_breaks(dnd4e):
    t = dnd4e
    a, orc = t.character("A", powers=[{"name": "Hew", "usage": "encounter", "attack": {"bonus": 1}}]), t.foe("Orc")
    t.begin(a, orc)
    t.do("attack", actor=a, power="Hew", target=orc, dice=[1])
    t.do("ask_gm", by=a, command={"type": "attack", "actor": a, "power": "Hew", "target": orc})
    (prompt,) = t.prompts("approval")
    asked, _, limits = prompt["text"].partition(". ")
    assert asked == "A asks to bend the rules: attack (Hew) on Orc"
    assert "Hew" in limits and "A has no standard action left." in limits


def test_a_house_rules_limit_names_that_rule(dnd5e):
    t = dnd5e
    t.rule("modified-actions")
    a = t.character("A", powers=[{"name": "Rally", "cost": "bonus"}])
    t.begin(a)
    t.do("use_power", actor=a, power="Rally")
    t.do("ask_gm", by=a, command={"type": "use_power", "actor": a, "power": "Rally"})
    assert t.prompts("approval")[0]["text"].endswith("(Modified Action System)")


def test_a_command_from_a_turn_that_is_over_is_named(dnd4e):
    t = dnd4e
    a, orc = t.character("A"), t.foe("Orc")
    t.begin(a, orc)
    message = t.refused("act", Stale, by=a, actor=a, action="total-defense", during=0)
    assert message == "That turn is over, so this was not done: Total defense."


def test_the_gm_sees_what_a_player_entered_by_hand(dnd4e):
    t = dnd4e
    t.campaign["approve_players"] = True
    a, orc = t.character("A"), t.foe("Orc")
    each = {orc: {"effects": [{"condition": "dazed"}]}}
    t.do("attack", by=a, actor=a, target=orc, outcome="critical", damage_total=30, each=each)
    assert t.said() == "A asks: attack on Orc. Entered by hand: critical, 30 damage, dazed."


def test_the_gm_sees_a_cards_slot_and_a_save_that_the_player_called(dnd5e):
    t = dnd5e
    t.campaign["approve_players"] = True
    blast = {"name": "Blast", "slot": 1, "save": {"ability": "dex", "dc": 13}, "damage": [{"dice": "2d6"}]}
    a, orc = t.character("A", powers=[blast], spell_slots={"1": 1, "2": 1}), t.foe("Orc")
    t.do("play_card", by=a, actor=a, card="Blast", target=orc, slot=2, degree="critical_failure")
    assert t.said() == "A asks: Blast (a level 2 slot) on Orc. Entered by hand: critical failure."
