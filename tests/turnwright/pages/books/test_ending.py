import pytest

from campaign.characters.models import Character
from campaign.play.reading import table_of


@pytest.fixture
def ending(books, as_gm):
    return lambda: as_gm.get(books.url("end_session"))


def running(books):
    return table_of(books.campaign).document.get("session")


def test_one_screen_hands_out_everything_and_one_undo_takes_it_back(books, ending):
    books.rule("power-recharge")
    a, b, away = (books.character(name) for name in "ABC")
    books.do("start_session", absent=[away])
    books.fight("Goblin", 3)
    before, page = table_of(books.campaign).document, ending()
    [deed, story] = [field.name for field in page.context["form"].deed_fields()]
    typed = {"extra_xp": 25, "coins": "101 gp", "split": "on", "items": "2x Potion", "rest": "long"}
    page = books.press(page, "End session 1", **typed, **{deed: [a], story: "Held the door"}, when="2099-01-02T19:00")
    assert [books.has(each, "xp") for each in (a, b, away)] == [175, 175, 0]
    assert [books.has(each, "recharge_points") for each in (a, b)] == [2, 1]
    assert (books.treasure(a).coins, books.treasure().items) == ({"gp": 50, "sp": 5}, {"Potion": 2})
    books.campaign.refresh_from_db()
    assert (running(books), books.campaign.next_game.year) == (None, 2099)
    books.press(page, "Undo")
    assert table_of(books.campaign).document == before


@pytest.mark.parametrize(("system", "level", "each"), [("dnd4e", 3, 150), ("dnd5e", 2, 450), ("pf2e", 1, 160)])
def test_xp_follows_the_games_rules(books_of, ending, system, level, each):
    books = books_of(system)
    a, _ = books.character("A"), books.character("B")
    books.do("start_session")
    books.fight("Ogre", 2, level=level)
    books.press(ending(), "End session 1")
    assert books.has(a, "xp") == each


def test_it_is_all_or_nothing(books, ending):
    a, _ = books.character("A"), books.character("B")
    books.do("start_session")
    page = books.press(ending(), "End session 1", extra_xp=50, coins="1 cp", split="on", when="2099-01-02T19:00")
    books.campaign.refresh_from_db()
    assert "too few coins" in page.text and 'value="50"' in page.text
    assert (books.has(a, "xp"), running(books), books.campaign.next_game) == (0, 1, None)


def test_a_running_fight_goes_on_and_pays_when_it_ends(books, ending, as_gm):
    a = books.character("A")
    books.do("start_session")
    books.fight("Rat")
    books.do("start_encounter")
    ogre = books.foe("Ogre", level=5)
    books.press(ending(), "End session 1")
    assert books.has(a, "xp") == 100
    books.do("start_session")
    books.do("damage", targets=ogre, amount=99)
    books.do("end_encounter")
    page = books.press(ending(), "End session 2")
    assert books.has(a, "xp") == 300 and "The fight with Ogre went on from last time." in page.text


def test_an_encounter_that_ended_meanwhile_is_not_skipped(books, ending):
    a = books.character("A")
    books.do("start_session")
    page = ending()
    books.fight("Rat")
    page = books.press(page, "End session 1")
    assert "Another encounter has ended" in page.text
    books.press(page, "End session 1")
    assert books.has(a, "xp") == 100


def test_milestones_take_the_place_of_xp_and_are_remembered(books, ending):
    a = books.character("A")
    books.do("start_session")
    books.fight("Rat")
    books.press(ending(), "End session 1", advance="milestone", levels=[a])
    assert (Character.objects.get().sheet["level"], books.has(a, "xp")) == (2, 0)
    books.do("start_session")
    assert ending().context["form"]["advance"].value() == "milestone"


@pytest.mark.parametrize(
    ("awarded", "in_all"),
    [
        ({"amount": 100}, 100),
        ({"amount": 100, "reason": "The rat"}, 100),
        ({"amount": 60}, 100),
        ({"amount": 120}, 120),
        ({"amount": 30, "reason": "A quest"}, 130),
    ],
)
def test_a_fight_that_was_paid_at_the_table_is_not_paid_again(books, ending, awarded, in_all):
    a = books.character("A")
    books.do("start_session")
    books.fight("Rat")
    opened_before = ending()
    books.do("award_xp", **awarded)
    books.press(opened_before, "End session 1")
    assert (books.has(a, "xp"), running(books)) == (in_all, None)


def test_xp_from_before_a_fight_does_not_pay_for_it(books, ending):
    a = books.character("A")
    books.do("start_session")
    books.do("award_xp", amount=100)
    books.fight("Rat")
    books.press(ending(), "End session 1")
    assert books.has(a, "xp") == 200


def test_any_undo_of_the_sessions_end_takes_back_the_whole_wrap_up(books, ending, as_gm):
    books.character("A")
    books.do("start_session")
    books.fight("Rat")
    before = table_of(books.campaign).document
    for undo in (lambda: books.press(as_gm.get(books.url("home")), "Undo"), lambda: books.do("undo")):
        books.press(ending(), "End session 1", coins="10 gp")
        undo()
        assert table_of(books.campaign).document == before


def test_a_level_taken_meanwhile_is_not_given_again_unasked(books, ending):
    a = books.character("A")
    books.do("start_session")
    page = ending()
    books.do("level_up", character=a, milestone=True)
    assert books.press(page, "End session 1", advance="milestone", levels=[a]).status_code == 409


def test_a_reward_is_offered_only_to_those_with_its_rule_and_the_absent_are_marked(books, ending, t):
    a, _, away = (books.character(name) for name in ("Ada", "Bo", "Cy"))
    t.rule("power-recharge", "chosen", {a: {"enabled": True}, away: {"enabled": True}})
    books.do("start_session", absent=[away])
    deed = ending().context["form"].deed_fields()[0]
    assert [label for _, label in deed.field.choices] == ["Ada", "Cy (absent)"]


def test_inspiration_is_in_the_recap(books_of, ending):
    books = books_of("dnd5e")
    a = books.character("Ada")
    books.do("start_session")
    books.do("inspire", target=a)
    assert "Ada gained inspiration." in books.press(ending(), "End session 1").text


def test_no_hero_point_is_offered_since_it_would_be_lost_at_once(books_of, ending):
    books = books_of("pf2e")
    books.character("A")
    books.do("start_session")
    assert list(ending().context["form"].deed_fields()) == []


@pytest.mark.parametrize(
    ("level", "xp", "told"), [("", 0, "no challenge rating, so not counted"), ("1", 200, "200 XP")]
)
def test_a_foe_typed_in_earns_xp_only_with_a_level(books_of, ending, as_gm, level, xp, told):
    books = books_of("dnd5e")
    a = books.character("A")
    books.do("start_session")
    typed = {"command": '{"type": "add_creature"}', "name": "Thug", "max_hp": "9", "text:sheet.level": level}
    as_gm.post(f"/c/{books.campaign.pk}/play/command/", typed)
    [thug] = table_of(books.campaign).document["creatures"].keys() - {a}
    books.do("damage", target=thug, amount=9)
    books.do("end_encounter")
    page = ending()
    assert f"Thug ({told})" in page.text
    books.press(page, "End session 1")
    assert books.has(a, "xp") == xp
