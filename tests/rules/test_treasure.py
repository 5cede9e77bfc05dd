from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import Malformed, NotYours, Scene
from rules.core.party import coins

WORTH = {"cp": 1, "sp": 10, "ep": 50, "gp": 100, "pp": 1000}
purses = st.dictionaries(st.sampled_from(list(WORTH)), st.integers(0, 60))


def held(table, holder="party"):
    return Scene(table.document, table.rulebook).treasure()[holder]


def test_spending_makes_change(dnd4e):
    dnd4e.do("gain_treasure", coins={"gp": 2})
    dnd4e.do("spend_treasure", coins={"sp": 3, "cp": 5}, reason="Ale")
    assert held(dnd4e).coins == {"gp": 1, "sp": 6, "cp": 5}
    assert dnd4e.said() == "The party spends 3 sp and 5 cp (Ale)."
    assert [(line.change, line.balance) for line in dnd4e.ledger("party", "coins:gp")] == [(2, 2), (-1, 1)]
    assert dnd4e.refused("spend_treasure", coins={"gp": 2}) == "The party has only 1 gp, 6 sp and 5 cp."


def test_a_4e_platinum_piece_is_a_hundred_gold(dnd4e):
    dnd4e.do("gain_treasure", coins={"pp": 1})
    dnd4e.do("spend_treasure", coins={"gp": 1})
    assert held(dnd4e).coins == {"gp": 99}
    assert "no coin called “ep”" in dnd4e.refused("gain_treasure", Malformed, coins={"ep": 1})


def test_a_split_is_exact_and_leaves_out_the_absent(dnd4e):
    a, b, c, away = (dnd4e.character(name) for name in "ABCD")
    dnd4e.do("start_session", absent=[away])
    dnd4e.do("gain_treasure", coins={"gp": 100})
    dnd4e.do("split_coins")
    assert [held(dnd4e, each).coins for each in (a, b, c)] == [{"gp": 33, "sp": 3, "cp": 3}] * 3
    assert (held(dnd4e).coins, held(dnd4e, away).coins) == ({"cp": 1}, {})
    assert "too few" in dnd4e.refused("split_coins")


def test_items_stack_in_any_letter_case(dnd4e):
    a = dnd4e.character("A")
    dnd4e.do("gain_treasure", items={"Potion": 2})
    dnd4e.do("gain_treasure", items={"potion": 1})
    dnd4e.do("give_treasure", by=a, to=a, items={"POTION": 1})
    assert (held(dnd4e).items, held(dnd4e, a).items) == ({"Potion": 2}, {"Potion": 1})
    assert dnd4e.refused("spend_treasure", holder=a, items={"Potion": 1, "potion": 1}) == "A has only 1 × Potion."


def test_a_player_keeps_out_of_others_purses(dnd4e):
    a, b = dnd4e.character("A"), dnd4e.character("B")
    dnd4e.do("gain_treasure", holder=b, coins={"gp": 5})
    dnd4e.refused("give_treasure", NotYours, by=a, holder=b, to=a, coins={"gp": 5})
    dnd4e.refused("gain_treasure", NotYours, by=a, coins={"gp": 5})


@pytest.mark.parametrize("body", [{}, {"coins": {"gp": 0}}, {"coins": {"gp": -1}}, {"coins": {"gp": True}}])
def test_treasure_must_be_something(dnd4e, body):
    dnd4e.refused("gain_treasure", Malformed, **body)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(purses, purses, st.integers(1, 7))
def test_no_copper_is_made_or_lost(extra, price, ways):
    cost = coins.value(price, WORTH)
    purse = Counter(extra) + Counter(pp=max(0, -((coins.value(extra, WORTH) - cost) // 1000)))
    assert coins.value(coins.after_paying(purse, price, WORTH), WORTH) == coins.value(purse, WORTH) - cost
    assert coins.value(coins.share_of(price, ways, WORTH), WORTH) == cost // ways
