import pytest

from campaign.characters.models import Character


@pytest.fixture
def party(books, as_gm):
    return lambda client=as_gm: client.get(books.url("party"))


def test_everything_shows_at_a_glance(books, party, as_player):
    a = books.character("A", surges=9, powers=[{"name": "Cleave", "usage": "daily"}])
    books.do("use_power", actor=a, power="Cleave")
    books.do("damage", target=a, amount=7)
    books.do("add_effect", target=a, name="Filth fever")
    books.do("award_xp", amount=1200)
    page = party(as_player).text
    for words in ["<strong>33</strong> of 40 HP", "9 of 9", "Cleave", "Filth fever", "1,200 of 1,000", "Can level up"]:
        assert words in page
    assert "Correct" not in page


def test_an_owner_corrects_with_a_reason_and_can_undo(books, party, player, as_player):
    a = books.character("A", player, surges=9)
    assert books.press(party(as_player), "Correct", what="surges", amount=7).status_code == 400
    page = books.press(party(as_player), "Correct", what="surges", amount=7, reason="The swamp")
    assert books.has(a, "surges") == 7 and books.campaign.ledger.get().reason == "The swamp"
    books.press(page, "Undo")
    assert books.has(a, "surges") == 9


def test_a_character_who_joins_late_can_count_the_xp_of_earlier_levels(books, party):
    a = books.character("A", level=3)
    books.do("award_xp", amount=38)
    assert "is not counted yet" in party().text
    page = books.press(party(), "Add earlier levels’ 2,250 XP").text
    assert "is not counted yet" not in page
    assert books.has(a, "xp") == 2288 and "Add earlier levels" not in page


def test_a_refusal_keeps_what_was_typed(books, party):
    books.character("A", surges=9)
    page = books.press(party(), "Correct", what="surges", how="add", amount=1, reason="A fine meal")
    assert page.status_code == 422 and "cannot go above 9" in page.text and "A fine meal" in page.text


def test_a_lasting_condition_comes_and_goes_with_reasons(books, party):
    a = books.character("A")
    books.press(party(), "Add the condition", condition="weakened", note="Mummy rot")
    books.do("rest", kind="long")
    assert books[a].conditions == {"weakened": 1}
    assert "(Cured)" in books.press(party(), "End the condition", reason="Cured").text
    assert books[a].conditions == {}


def test_part_of_the_party_rests(books, party):
    a, b = books.character("A"), books.character("B")
    books.do("damage", targets=[a, b], amount=10)
    books.press(party(), "Rest", kind="long", characters=[a])
    assert (books[a].numbers.hp, books[b].numbers.hp) == (40, 30)


def test_a_player_spends_a_surge_and_the_gm_can_overrule_having_none(books, party, player, as_player):
    a = books.character("A", player, surges=1)
    books.do("damage", target=a, amount=25)
    books.press(party(as_player), "Spend a surge")
    assert (books[a].numbers.hp, books.has(a, "surges")) == (25, 0)
    books.press(books.press(party(), "Spend a surge"), "Do it anyway", extra={"overrule": ""})
    assert books[a].numbers.hp == 35


def test_hit_dice_are_spent_and_grow_with_a_level(books_of, party):
    books = books_of("dnd5e")
    a = books.character("A", level=3, hit_dice={"d10": 3})
    books.do("damage", target=a, amount=20)
    books.press(party(), "Spend")
    assert books[a].numbers.hp > 20 and "2 of 3" in party().text
    books.press(party(), "Go up to level 4")
    assert "3 of 4" in party().text


def test_a_pathfinder_level_costs_xp_and_undo_restores_the_sheet(books_of, party):
    books = books_of("pf2e")
    a = books.character("A", level=2)
    assert "A level takes 1,000 XP" in books.press(party(), "Go up to level 3").text
    books.do("award_xp", amount=1040)
    books.press(party(), "Go up to level 3", max_hp=52)
    assert (Character.objects.get().sheet["level"], books[a].numbers.hp, books.has(a, "xp")) == (3, 52, 40)
    books.do("undo")
    assert (Character.objects.get().sheet["level"], books[a].numbers.hp, books.has(a, "xp")) == (2, 40, 1040)


@pytest.mark.parametrize("system", ["dnd4e", "dnd5e", "pf2e"])
def test_a_character_is_raised_retires_and_returns(books_of, party, system):
    books = books_of(system)
    a = books.character("A")
    books.do("damage", target=a, amount=200)
    books.press(party(), "Raise from the dead", hp=1)
    assert (books[a].state, books[a].numbers.hp) == ("up", 1)
    assert not books[a].conditions.keys() & {"dying", "unconscious"}
    page = books.press(party(), "Retire")
    assert books[a].retired
    books.press(page, "Rejoin the party")
    assert not books[a].retired


def test_the_printed_page_has_the_state_but_not_anothers_notes(books, as_gm, as_player):
    a = books.character("A", notes="Is a spy", powers=[{"name": "Cleave", "usage": "daily"}])
    books.do("use_power", actor=a, power="Cleave")
    books.do("gain_treasure", holder=a, items={"Silver key": 1})
    page = as_player.get(books.url("print_character", a)).text
    assert 'aria-label="Spent"' in page and "Silver key" in page and "spy" not in page
    assert "Is a spy" in as_gm.get(books.url("print_character", a)).text


def test_two_people_with_the_same_level_open_take_it_once(books, party, player, as_player):
    books.character("A", player, level=3)
    gms, players = party(), party(as_player)
    books.press(players, "Go up to level 4", max_hp=46)
    page = books.press(gms, "Go up to level 4")
    assert page.status_code == 409 and "Things have changed" in page.text
    assert [Character.objects.get().sheet[name] for name in ("level", "max_hp")] == [4, 46]


def test_a_level_short_of_its_xp_is_warned_of(books, party):
    books.character("A")
    assert "A has only 0 of 1,000 XP for this level" in party().text
    books.do("award_xp", amount=1000)
    assert "has only" not in party().text
