import pytest

from campaign.journal.markdown import render
from campaign.play.models import LogEntry
from rules import GM, ONLOOKER, Unknown
from turnwright.pages.books.recap import recap_for


def test_the_draft_tells_the_session_in_sentences(books):
    books.rule("power-recharge")
    jarvin, mira = books.character("Jarvin"), books.character("Mira")
    books.do("start_session", absent=[mira])
    books.do("start_encounter")
    goblins = books.foe("Goblin", 2)
    books.do("damage", target=jarvin, amount=42)
    books.do("heal", target=jarvin, amount=5)
    books.do("damage", targets=goblins, amount=42)
    books.do("end_encounter")
    books.do("award_xp", amount=100)
    books.do("award_xp", amount=999)
    books.do("undo")
    books.do("gain_treasure", coins={"gp": 30})
    books.do("rest", kind="short")
    books.do("end_session")
    books.do("rest", kind="long")
    dates, absence, fight, rewards, _, points = recap_for(books.campaign, ONLOOKER, 1).split("\n\n")
    assert dates == "In the game: Day 1, 08:00 to Day 1, 08:05."
    assert absence == "The session began without Mira."
    assert fight.startswith("The party fought Goblin ×2. Jarvin fell.") and fight.endswith("Both were defeated.")
    assert "heroic moment" in fight.lower()
    assert rewards == "100 XP for Jarvin. The party gained 30 gp. Short rest for the party."
    assert points == "- Jarvin: recharge points from 1 to 2"


def test_a_skill_challenge_is_told_as_one_and_earns_xp(books, as_gm):
    a = books.character("A")
    books.do("start_session")
    books.do("start_challenge", name="The flooded stair", successes=1)
    books.do("tally_challenge")
    assert recap_for(books.campaign, ONLOOKER, 1).endswith(
        "08:00.\n\nThe party won a skill challenge: The flooded stair."
    )
    books.press(as_gm.get(books.url("end_session")), "End session 1")
    assert books.has(a, "xp") == 100


def test_players_and_the_gms_box_get_no_secrets(books, as_gm, as_player):
    books.character("A")
    books.do("start_session")
    books.do("start_encounter", name="The mayor’s trap")
    books.foe("Orc")
    books.do("damage", targets=books.foe("Assassin", hidden=True), amount=99)
    books.do("end_encounter")
    books.do("gain_treasure", items={"Cursed ring": 1}, private=True)
    ending = books.press(as_gm.get(books.url("end_session")), "End session 1")
    readings = [recap_for(books.campaign, ONLOOKER, 1), ending.context["form"]["text"].value()]
    readings += [as_player.get(books.url(*page)).text for page in [("home",), ("session", 1)]]
    for secret in ("mayor", "Assassin", "Cursed"):
        assert secret in recap_for(books.campaign, GM, 1)
        assert all("Orc" in reading and secret not in reading for reading in readings)


def test_players_read_the_gms_words_only_while_they_are_published(books, as_gm, as_player):
    books.do("start_session")
    editor = books.press(
        as_gm.get(books.url("edit_recap", 1)), "Save as a draft", text="We **won**.", extra={"keep": ""}
    )
    assert "won" not in recap_for(books.campaign, ONLOOKER, 1)
    books.press(editor, "Publish")
    assert recap_for(books.campaign, ONLOOKER, 1) == "We **won**."
    assert "<strong>won</strong>" in as_player.get(books.url("session", 1)).text
    books.press(as_gm.get(books.url("edit_recap", 1)), "Withdraw", extra={"keep": ""})
    assert "won" not in recap_for(books.campaign, ONLOOKER, 1)
    assert as_player.get(books.url("edit_recap", 1)).status_code == 403


def test_two_gms_editing_at_once_lose_nothing(books, as_gm):
    books.do("start_session")
    first, second = (as_gm.get(books.url("edit_recap", 1)) for _ in range(2))
    books.press(first, "Publish", text="Theirs")
    page = books.press(second, "Publish", text="Mine")
    assert page.status_code == 409
    books.press(page, "Publish")
    assert recap_for(books.campaign, GM, 1) == "Theirs\nMine"


@pytest.mark.parametrize("name", ["*Star* [x](http://e.test)", "<b>Bold</b> &amp; `co`", "[[Link]]_a_"])
def test_a_name_stays_text(books, name):
    books.do("start_session")
    books.fight(name)
    assert name.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;") in render(
        recap_for(books.campaign, GM, 1)
    )


@pytest.mark.parametrize("number", [0, 1, 10**30])
def test_a_session_that_was_never_played_is_unknown(books, number):
    with pytest.raises(Unknown):
        recap_for(books.campaign, GM, number)


def test_a_fall_that_a_fix_took_back_is_not_told(books):
    jarvin = books.character("Jarvin")
    books.do("start_session")
    books.do("damage", target=jarvin, amount=42)
    assert "Jarvin fell." in recap_for(books.campaign, ONLOOKER, 1)
    books.do("amend", entry=LogEntry.objects.latest("revision").revision, amount=4)
    assert "fell" not in recap_for(books.campaign, ONLOOKER, 1)


def test_the_wrap_up_says_what_each_foe_is_worth(books, as_gm):
    books.character("Jarvin")
    books.do("start_session")
    books.fight("Goblin", 2)
    assert "Goblin 1 (100 XP) and Goblin 2 (100 XP)" in as_gm.get(books.url("end_session")).text
