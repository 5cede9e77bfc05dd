import re

import pytest

from campaign.play.live.drawing import snapshot_for
from combat.drawing.highlights import highlights
from combat.drawing.log import log_on_screen
from tests.campaign.play.playing import Playing
from tests.scraping import text_of

CLAW = {"name": "Claw", "attack": {"bonus": 5}, "damage": [{"dice": "10"}]}


@pytest.fixture
def t(campaign, gm):
    t = Playing(campaign, gm)
    t.ada = t.character("Ada", powers=[CLAW], defenses={"ac": 10})
    t.ogre = t.foe("Ogre", defenses={"ac": 15})
    t.begin(t.ada, t.ogre)
    return t


@pytest.fixture
def display(campaign, client):
    return lambda: client.get(f"/display/{campaign.display_code}/")


def latest(t):
    snapshot = snapshot_for(t.campaign, None)
    found = highlights(log_on_screen(snapshot).entries[0].events, snapshot.outline.creatures)
    return [(each.creature.name, each.amount, each.words) for each in found]


def attack(t, natural):
    t.do("attack", actor=t.ada, power="Claw", target=t.ogre, natural=natural, overrule=True)


def test_the_acting_creature_has_the_stage(t, display):
    assert re.search(r'class="actor.*?<h2>(\w+)', display().text, re.S)[1] == "Ada"
    t.do("next_turn")
    assert re.search(r'class="actor.*?<h2>(\w+)', display().text, re.S)[1] == "Ogre"


def test_what_befalls_each_creature(t):
    attack(t, 2)
    assert latest(t) == [("Ogre", "", "Miss")]
    attack(t, 20)
    assert latest(t) == [("Ogre", "−10", "Critical hit")]
    t.do("damage", target=t.ada, amount=5)
    t.do("heal", targets=[t.ada, t.ogre], amount=3)
    assert latest(t) == [("Ada", "+3", ""), ("Ogre", "", "Healed")]
    t.do("damage", targets=[t.ada, t.ogre, t.foe("Lurker", hidden=True)], amount=40)
    assert latest(t) == [("Ada", "−40", "Falls"), ("Ogre", "−40", "Slain")]


def test_the_big_number_is_the_roll_and_never_the_defense_against_a_secret_one(t, display):
    def big_number():
        return re.search(r'class="last-roll">(?:<b>(\d+)</b>)?<p>', display().text)[1]

    attack(t, 12)
    assert big_number() == "17"
    ghoul = t.foe("Ghoul", powers=[CLAW])
    t.do("attack", actor=ghoul, power="Claw", target=t.ada, natural=12, overrule=True)
    assert "Ghoul hits Ada" in text_of(display()) and big_number() is None


def test_a_dying_value_stands_among_a_rows_conditions(campaign, gm, as_gm):
    campaign.system = "pf2e"
    campaign.save()
    t = Playing(campaign, gm)
    t.do("damage", target=t.character("Ada", max_hp=20), amount=20, critical=True)
    row = re.search(r'<span class="tags">(.*?)<span class="row-pips">', as_gm.get(f"/c/{campaign.pk}/play/").text, re.S)
    assert re.findall(r">(Dying[^<]*)<", row[1]) == ["Dying ●●"]


def test_after_a_fight_the_date_takes_the_place_of_the_last_attack(t, display):
    attack(t, 15)
    assert "Ada hits Ogre" in text_of(display())
    t.do("end_encounter")
    assert "Ada hits Ogre" not in text_of(display()) and "Day 1" in text_of(display())


@pytest.mark.parametrize(("system", "shown"), [("pf2e", "AC16F+7R+5W+3"), ("dnd5e", "AC16")])
def test_a_trackers_row_has_the_saves_of_a_game_that_has_few(campaign, gm, as_gm, system, shown):
    campaign.system = system
    campaign.save()
    saves = {"fortitude": 7, "reflex": 5, "will": 3} if system == "pf2e" else {"dex": 2}
    Playing(campaign, gm).foe("Ogre", defenses={"ac": 16}, saves=saves)
    numbers = re.search(r'<span class="row-defenses">(.*)', as_gm.get(f"/c/{campaign.pk}/play/").text)[1]
    assert re.sub("<.*?>", "", numbers) == shown


def test_only_the_living_show_hit_points_below_zero(t, as_gm):
    t.do("damage", targets=[t.ada, t.foe("Rat", max_hp=1, rank="minion")], amount=45)
    shown = re.findall(r"<b>(-?\d+)</b>/(\d+)", as_gm.get(f"/c/{t.campaign.pk}/play/").text)
    assert {("-5", "40"), ("0", "1")} <= set(shown) and ("-44", "1") not in shown


def test_a_cancelled_hit_leaves_the_display(t, display):
    attack(t, 15)
    t.do("amend", entry=log_on_screen(snapshot_for(t.campaign, None)).entries[0].id, cancel=True)
    assert "Ada hits Ogre" not in text_of(display())
    t.do("undo")
    assert "Ada hits Ogre" in text_of(display())
