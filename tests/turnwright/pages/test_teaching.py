import pytest
from django.urls import reverse

from tests.scraping import forms_in, text_of
from tests.turnwright.pages.editor_page import Editor

JAB = {"name": "Jab", "usage": "encounter", "attack": {"bonus": 7}, "damage": [{"dice": "4"}]}
HIT = "Card 1, outcome 1"


@pytest.fixture
def ada(t, player):
    return t.character("Ada", player, level=6, powers=[JAB], traits=[{"name": "Thorny"}])


@pytest.fixture
def page(campaign, ada):
    return lambda route, name: f"{reverse(f'characters:{route}', args=[campaign.pk, ada])}?name={name}"


def taught(campaign):
    return campaign.characters.get().read_sheet().powers[0].mechanics


def add_a_rider(editor):
    editor.press(f"{HIT}: more", "On a hit, …", "A condition")
    editor[f"{HIT}, hit outcome 1, condition"] = "dazed"


def test_a_player_teaches_a_card_tries_it_and_plays_it(t, ada, player, as_player, page):
    form = as_player.get(page("power", "Jab"))
    assert "What it does at the table" in text_of(form)
    sent = as_player.post(
        page("power", "Jab"), {**next(f for f in forms_in(form) if "name" in f.data).data, "teach": ""}
    )
    editor = Editor(as_player, sent.url)
    add_a_rider(editor)
    editor[f"{HIT}, damage 1, amount"] = "4 + half my level"
    for _ in range(2):
        editor.press("Hit")
    assert editor.text.count("Ogre takes 7 damage") == 2
    assert editor.do("save").status_code == 302
    orc = t.foe("Orc", max_hp=40)
    t.begin(ada, orc)
    t.do("play_card", by=player, actor=ada, card="Jab", target=orc, called=["hit"])
    assert (t[orc]["hp"], "dazed" in t[orc]["conditions"]) == (33, True)


def test_what_was_taught_can_be_forgotten_and_what_was_only_read_is_not_stored(campaign, as_player, page):
    editor = Editor(as_player, page("teach_power", "Jab"))
    assert "Go back to what" not in editor.text
    add_a_rider(editor)
    editor.do("save")
    assert taught(campaign)
    editor = Editor(as_player, page("teach_power", "Jab"))
    editor.press("Go back to what Turnwright reads")
    assert editor.do("save").status_code == 302
    assert taught(campaign) == []


def test_a_trait_is_taught_a_trigger(as_player, page):
    editor = Editor(as_player, page("teach_trait", "Thorny"))
    editor.press("When something happens…", "Damage")
    editor["Trigger 1, when"] = "someone is hit"
    editor["Trigger 1, outcome 1, who"] = "the attacker"
    editor["Trigger 1, outcome 1, amount"] = "my level"
    editor.do("move Ada: Is hit")
    assert "Ogre takes 6 damage" in editor.text


def test_a_second_teacher_is_warned_and_a_draft_outlives_its_power(campaign, as_player, as_gm, page):
    first, second, third = (Editor(client, page("teach_power", "Jab")) for client in (as_gm, as_player, as_player))
    add_a_rider(first)
    first.do("save")
    for editor in (second, third):
        editor[f"{HIT}, damage 1, amount"] = "9"
    assert (second.do("save").status_code, "Someone else changed" in second.text) == (409, True)
    assert second.do("save").status_code == 302
    as_gm.post(page("power", "Jab"), {"remove": ""})
    assert (third.do("save").status_code, third[f"{HIT}, damage 1, amount"]) == (409, "9")
