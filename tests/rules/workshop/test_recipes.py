import pytest

import rules
from rules.engine.catalogue import systems
from tests.rules.table import Table


@pytest.fixture(params=systems())
def t(request):
    return Table(request.param)


def test_no_recipe_takes_a_name_that_another_rule_has(t):
    for names in (lambda rule: rule.commands, lambda rule: [each.id for each in rule.resources]):
        taken = [name for rule in t.rulebook.rules for name in names(rule)]
        ours = [name for rule in t.rulebook.rules if hasattr(rule, "document") for name in names(rule)]
        assert ours
        assert all(taken.count(name) == 1 for name in ours)


def test_the_escalation_die_climbs_for_its_holders_and_resets(t):
    a, b, orc = t.character("A"), t.character("B"), t.foe("Orc")
    t.rule("escalation-die")
    t.begin(a, b, orc)
    for bonus in (0, 1, 2, 3, 4, 5, 6, 6):
        rolls = [t.do("attack", actor=each, target=b, cost="free", dice=[10])["total"] for each in (a, orc)]
        assert rolls == [10 + bonus, 10]
        t.next(3)
    t.do("end_encounter")
    assert t.has(b, "escalation") == 0


def test_luck_is_set_each_session_and_buys_one_roll(t):
    a, b = t.character("A"), t.character("B")
    t.rule("table-luck", "chosen", characters={a: {"enabled": True, "options": {"bonus": 3}}})
    t.do("start_session")
    t.do(**t.offer(a, "Spend luck").command, by=a)
    assert "yet to use" in t.refused("spend_luck", actor=a)
    assert [t.do("attack", actor=a, target=b, dice=[10])["total"] for _ in range(2)] == [13, 10]
    assert ([line.balance for line in t.ledger(a, "luck")], t.has(b, "luck")) == ([3, 2], None)
    t.refused("spend_luck", actor=b)
    t.refused("spend_luck", rules.NotYours, actor=a, by=b)


def test_luck_adopted_in_mid_session_is_there_at_once_but_not_for_the_unconscious(t):
    a = t.character("A")
    t.do("start_session")
    t.rule("table-luck")
    assert t.has(a, "luck") == 3
    t.do("damage", target=a, amount=40)
    assert t.refused("spend_luck", actor=a) == "A is unconscious."


def test_an_injury_lasts_until_a_long_rest_and_sleeps_while_the_rule_is_off(t):
    def injuries():
        return [effect["name"] for effect in t[a]["effects"] if effect["until"] == "long_rest"]

    a = t.character("A")
    t.rule("lingering-injuries")
    t.do("damage", target=a, amount=40, dice=[4])
    t.do("heal", target=a, amount=5)
    t.rule("lingering-injuries", "nobody")
    assert injuries() == []
    t.rule("lingering-injuries")
    assert injuries() == ["Cracked ribs"]
    t.do("rest", kind="long")
    assert injuries() == []


def test_dread_is_hidden_from_players_until_it_breaks(t):
    a, orc = t.character("A"), t.foe("Orc")
    t.rule("gathering-dread", breaking_point=2)
    t.do("attack", actor=a, target=orc, dice=[1], by=a)
    assert t.has(a, "dread") == 1
    assert "dread" not in (t.said(by=a) + str(t.view(by=a)) + str(t.controls(a, by=a))).lower()
    t.refused("stir_the_dark", rules.NotYours, actor=a, by=a)
    t.do("stir_the_dark", actor=a, dice=[3, 3])
    assert (t.has(a, "dread"), t[orc]["temp_hp"]) == (0, 5)


def test_momentum_buys_an_action(t):
    a, orc = t.character("A"), t.foe("Orc", max_hp=1)
    t.rule("momentum")
    t.begin(a, orc)
    t.do("attack", actor=a, target=orc, damage=5, dice=[20])
    before = t[a]["actions"][t.rulebook.system.main_action]
    t.do("press_on", actor=a)
    assert (t.has(a, "momentum"), t[a]["actions"][t.rulebook.system.main_action]) == (0, before + 1)
