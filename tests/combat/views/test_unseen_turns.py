import re

import pytest

from campaign.play.reading import open_scene
from rules import ONLOOKER
from tests.scraping import text_of


@pytest.fixture
def lurkers_turn(fight, campaign):
    def play(*order):
        for place, name in enumerate(order):
            fight.do("set_initiative", creature=getattr(fight, name), value=30 - place)
        while open_scene(campaign).picture(ONLOOKER).encounter.turn:
            fight.do("next_turn")

    return play


@pytest.fixture
def screens(fight, campaign, client, as_player):
    """What the phone and the shared display say of whose turn it is."""

    def read():
        pages = as_player.get(fight.address), client.get(f"/display/{campaign.display_code}/")
        turns = r'<header id="(?:whose-turn|display-heading)".*?</header>|<li id="[^"]*"[^>]* aria-current'
        return [re.findall(turns, page.text, re.S) for page in pages]

    return read


def test_the_next_foes_turn_seems_to_have_begun(fight, lurkers_turn, screens):
    lurkers_turn("asha", "lurker", "ogre")
    meanwhile = screens()
    fight.do("next_turn")
    assert meanwhile == screens() and "Ogre’s turn" in meanwhile[0][0]


def test_the_last_foes_turn_seems_to_go_on(fight, lurkers_turn, screens):
    lurkers_turn("asha", "ogre", "lurker")
    meanwhile = screens()
    fight.do("undo")
    assert meanwhile == screens() and "Ogre’s turn" in meanwhile[0][0]


@pytest.mark.parametrize(
    ("order", "words"), [(("ogre", "asha", "lurker"), "Turn ended"), (("lurker", "asha", "ogre"), "The round begins")]
)
def test_no_player_is_told_to_play_meanwhile(fight, lurkers_turn, as_player, order, words):
    lurkers_turn(*order)
    page = text_of(as_player.get(fight.address))
    assert words in page and "Your turn" not in page and "GM’s turn" not in page
