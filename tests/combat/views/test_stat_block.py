"""How a long sheet is sorted and worded, in each game."""

import re

from campaign.accounts.founding import create_campaign
from campaign.play.services import perform
from tests.combat.views.test_folds import opened
from tests.conftest import signed_in


def stat_block(gm, system, *commands, **sheet):
    campaign = create_campaign(gm, "Anywhere", system)
    perform(campaign, gm, {"type": "start_encounter"})
    foe = perform(campaign, gm, {"type": "add_creature", "sheet": {"name": "Hag", "max_hp": 9, **sheet}}).result["id"]
    for command in commands:
        perform(campaign, gm, {"actor": foe, **command})
    return signed_in(gm).get(f"/c/{campaign.pk}/play/stat-block/", {"creature": foe}).text


def groups(page):
    found = re.findall(r'class="powers" id="\w+"( open)?>\s*<summary><h3>(.*?)</h3> <small>(.*?)<', page)
    return [(title, tally, bool(is_open)) for is_open, title, tally in found]


def several(count, name, **power):
    return [{"name": f"{name} {number}", **power} for number in range(count)]


def test_4e_powers_go_by_usage_and_speeds_by_squares(gm):
    powers = several(5, "Nova", usage="daily") + several(4, "Jab")
    page = stat_block(gm, "dnd4e", {"type": "use_power", "power": "Nova 0"}, powers=powers, level=3, rank="elite")
    assert groups(page) == [("At-will", "4", True), ("Daily", "4 of 5 left", True)]
    assert "Level 3 elite · Speed 6" in page


def test_a_levelled_spell_that_takes_no_slot_is_not_called_a_cantrip(gm):
    powers = several(8, "Spark", slot=0) + several(1, "Ward", slot=0, level=3)
    page = stat_block(gm, "dnd5e", {"type": "use_power", "power": "Spark 0"}, powers=powers)
    assert groups(page) == [("Cantrips", "8", True), ("Spells without a slot", "1", True)]
    assert page.count('"usage">Cantrip<') == 8


def test_a_long_spell_list_is_folded_by_level_and_greys_out_with_its_slots(gm):
    powers = several(6, "Hex", slot=2) + several(6, "Jinx", slot=1) + several(2, "Spark", slot=0)
    powers += several(1, "Claw", attack={})
    cast = {"type": "use_power", "power": "Hex 0"}
    page = stat_block(gm, "dnd5e", cast, powers=powers, spell_slots={"1": 1, "2": 1}, level=0.25, saves={"wis": 4})
    assert groups(page) == [
        ("Attacks", "1", True),
        ("Cantrips", "2", True),
        ("Level 1 spells", "6", True),
        ("Level 2 spells", "0 of 6 left", False),
    ]
    assert "CR 1/4 · Speed 30 ft" in page
    assert "<span>Wis save</span> <b>+4</b>" in page
    assert "At-will" not in page


def test_aid_is_not_offered_for_oneself(gm):
    form = opened(signed_in(gm), stat_block(gm, "dnd4e"), 'Aid[^"]*')
    forms = re.findall(r'data-aim="other allies">(.*?)</fieldset>', form, re.DOTALL)
    assert len(forms) == 1 and "Hag" not in forms[0]


def test_pathfinder_says_weaknesses(gm):
    assert "<b>Weaknesses</b> 5 fire" in stat_block(gm, "pf2e", vulnerabilities={"fire": 5})
