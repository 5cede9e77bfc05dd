import pytest
from django.forms import ValidationError

from turnwright.pages.books.typed_treasure import CoinsField, ItemsField

WORTH = {"cp": 1, "sp": 10, "gp": 100, "pp": 1000}


def test_the_party_finds_splits_gives_and_spends(books, as_gm, as_player, player):
    a, b = books.character("A", player), books.character("B")
    books.press(as_gm.get(books.url("treasure")), "Add", of="party", coins="21 gp", items="3 Torches")
    page = books.press(as_player.get(books.url("treasure")), "Split", of="party")
    page = books.press(page, "Give", of="party", to=a, item="Torches", count=2)
    page = books.press(page, "Spend", of=a, coins="1 gold", reason="A room")
    assert books.treasure(a).model_dump() == {"coins": {"gp": 9, "sp": 5}, "items": {"Torches": 2}}
    assert f"spend_treasure-{b}" not in page.text
    assert "Coins (gp)" in as_player.get(books.url("ledgers"), {"holder": "party"}).text


@pytest.mark.parametrize(
    "typed", ["1,200 gp, 5 sp", "1200GP 5SP", "1 200 gold pieces and 5 silver", "1200.5", "1200,50 gp", "5s; 1200g"]
)
def test_coins_are_read_as_people_type_them(typed):
    assert CoinsField(WORTH).clean(typed) == {"gp": 1200, "sp": 5}


@pytest.mark.parametrize("typed", ["1.200 gp", "-5 gp", "5 ep", "lots", "0.5 cp", "9" * 40, "2d6 gp"])
def test_doubtful_coins_are_refused(typed):
    with pytest.raises(ValidationError):
        CoinsField(WORTH).clean(typed)


@pytest.mark.parametrize(
    "typed", ["2 × Potion", "2x Potion", "2 Potion", "- Potion x2", "Potion (x2)", "Potion\n\nPotion"]
)
def test_counts_of_items_are_read_as_people_type_them(typed):
    assert ItemsField().clean(typed) == {"Potion": 2}


@pytest.mark.parametrize(
    "typed", ["+1 longsword", "Longsword +1", "50 ft rope", "10-foot pole", "100 gp ruby", "Onyx 2"]
)
def test_a_number_in_a_name_is_no_count(typed):
    assert ItemsField().clean(typed) == {typed: 1}


def test_a_number_in_brackets_is_part_of_the_name():
    assert ItemsField().clean("Wand of sparks (7)") == {"Wand of sparks (7)": 1}
