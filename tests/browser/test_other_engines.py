"""A short fight in Firefox and in WebKit, on the tracker and then on a player's screen."""

import pytest

from tests.browser.combat.scenes import foes, hero
from tests.browser.engines import ENTER, firefox, webkit

NOTE_ERRORS = "addEventListener('error', ({ message }) => errors.push(message)), window.errors = []"
SETTLED = "!document.querySelector('[aria-busy]')"


def sit_down(window, server, campaign, user):
    window.go(server.url + "/sign-in/")
    window.evaluate(f"document.cookie = 'sessionid={server.person(user)['cookies']['sessionid']}; path=/'")
    window.go(f"{server.url}{campaign.page}play/")
    window.evaluate(NOTE_ERRORS)


@pytest.mark.parametrize("engine", [firefox, webkit])
def test_a_short_fight(engine, server, tmp_path):
    campaign = server.campaign()
    asha = hero(campaign, "Asha", "player")
    campaign.do("start_encounter")
    [ogre] = foes(campaign, "Ogre")
    campaign.begin(ogre, asha)

    with engine(tmp_path) as window:
        sit_down(window, server, campaign, "gm")
        assert window.evaluate("document.getElementById('too-old').hidden")
        assert window.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(247, 241, 230)"
        window.click(f"#row-{asha} .pick")
        window.type(f"d7{ENTER}")
        window.shows(f"#row-{asha} .hp", "33")

        window.type("[")
        window.shows(".combatant", "Asha")
        assert window.evaluate("document.activeElement.innerText").strip() == "Asha"
        window.wait_for(SETTLED)
        window.type("n")
        window.shows(".combatant[aria-current]", "Asha")
        window.click("[aria-controls=nav-menu]")
        assert window.evaluate("document.getElementById('nav-menu').offsetHeight")
        assert window.evaluate("errors") == []

        sit_down(window, server, campaign, "player")
        window.shows("#whose-turn", "Your turn")
        window.click(".power > summary")
        window.wait_for("document.querySelector('.power[open] [data-aim] :checked')")
        window.click(".power[open] [name=roll]")
        window.type(f"21{ENTER}")
        window.shows("#refusal:not([hidden])", "A d20 has no face 21.")
        window.type(f"\ue003\ue00315{ENTER}")  # Backspace, twice.
        window.shows("#toast", "Ogre")
        window.wait_for(SETTLED)
        window.click("#end-turn")
        window.shows("#whose-turn", "You are next")
        assert window.evaluate("errors") == []

    assert {each["name"]: each["hp"] for each in campaign.table()["creatures"].values()} == {"Asha": 33, "Ogre": 35}
