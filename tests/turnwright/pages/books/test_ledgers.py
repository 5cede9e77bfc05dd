import csv

import pytest

from turnwright.pages.books.chart import chart_of
from turnwright.pages.books.periods import Account, Movement, periods_of
from turnwright.pages.books.spreadsheet import inert


def rows(books, client, **query):
    return list(csv.reader(client.get(books.url("ledger_csv"), query).content.decode("utf-8-sig").splitlines()))[1:]


def test_points_are_summed_by_character_and_session_with_resets(books, as_player):
    books.rule("power-recharge")
    a = books.character("A")
    books.do("start_session")
    books.fight("Rat")
    books.do("end_session")
    books.do("rest", kind="long")
    books.do("rest", kind="long")
    books.do("start_session")
    books.do("award_recharge_point", target=a)
    books.do("undo")
    page = as_player.get(books.url("ledgers"), {"resource": "recharge_points"})
    assert [(period.label, accounts) for period, accounts in page.context["sums"]] == [
        ("Session 2", [("A", Account(1, 1, 0, 2))]),
        ("After session 1", [("A", Account(2, 0, 1, 1))]),
        ("Session 1", [("A", Account(0, 2, 0, 2))]),
    ]
    assert page.text.count("Extended rest: set to 1") == 2
    assert [row[1:6] for row in rows(books, as_player, session=2)] == [["2", "A", "Recharge points", "1", "2"]]


def test_the_chart_steps_at_each_change():
    chart = chart_of(periods_of([Movement("a", 1, 2, 2, 1), Movement("a", 2, -1, 1, 5)], [1, 4]), {"a": "A"})
    assert chart.series[0].path == "M0.00 100.00H25.00V0.00H75.00V50.00H100"
    assert [tick.label for tick in chart.levels] == ["0", "1", "2"]


def test_a_private_reason_stays_with_the_gm(books, as_gm, as_player):
    a = books.character("A", surges=9)
    books.do("adjust", target=a, resource="surges", change=-1, reason="The curse", private=True)
    assert "The curse" in rows(books, as_gm)[0]
    assert "curse" not in as_player.get(books.url("ledgers")).text + str(rows(books, as_player))


def test_text_never_becomes_a_formula_and_numbers_stay_numbers(books, as_gm):
    a = books.character("=1+1", surges=9)
    books.do("adjust", target=a, resource="surges", change=-2, reason="@SUM(A1)")
    assert rows(books, as_gm)[0][2:] == ["'=1+1", "Healing surges", "-2", "7", "'@SUM(A1)", "Day 1, 08:00"]


@pytest.mark.parametrize(
    ("text", "safe"), [("+1 sword", "'+1 sword"), (" -2", "' -2"), ("a;=b", "a;'=b"), ("a-b", "a-b")]
)
def test_a_cell_is_defused_wherever_one_could_begin(text, safe):
    assert inert(text) == safe


@pytest.mark.parametrize(
    "query", ["resource=nothing", "holder=%00", "session=" + "9" * 30, "page=x&sums=-1&resource=xp"]
)
def test_an_odd_address_is_no_error(books, as_gm, query):
    books.character("A")
    books.do("award_xp", amount=0)
    assert as_gm.get(f"{books.url('ledgers')}?{query}").status_code == 200
