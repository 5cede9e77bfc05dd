import json
from random import Random

import pytest

from campaign.characters.models import BestiaryEntry, Character, PastImport
from campaign.characters.open_content.packs import packs_for
from campaign.characters.roster import update_character
from campaign.play.models import TableRow
from campaign.play.services import perform
from combat.encounters.models import PreparedEncounter
from rules import Sheet
from tests.campaign.characters.importers import samples
from tests.campaign.characters.importers.stat_blocks import fifth_edition
from tests.campaign.characters.importers.test_spells import caster, spell

HOG = fifth_edition(Random(1), "row")[0]


@pytest.fixture(autouse=True)
def fifth(campaign):
    campaign.system, campaign.edition = "dnd5e", "2014"
    campaign.save()


@pytest.fixture
def bring(as_gm, preview, store):
    return lambda file: store(as_gm, preview(as_gm, json.dumps(file)))


def test_pasted_text_is_shown_first_and_stored_once(as_gm, at):
    assert "Foul Belch" in as_gm.post(at("import/paste/read/"), {"pasted": HOG}).text
    assert not BestiaryEntry.objects.exists()
    for _ in range(2):
        sent = as_gm.post(at("import/paste/"), {"pasted": HOG})
    assert sent.url == at(f"bestiary/{BestiaryEntry.objects.get(name='Mire Hog').pk}/")


def test_text_that_cannot_be_read_stays_in_its_box(as_gm, at):
    page = as_gm.post(at("import/paste/"), {"pasted": "A <hog> of note"}).text
    assert ("No stat block was found" in page, "A &lt;hog&gt; of note</textarea>" in page) == (True, True)


def test_spells_that_arrive_later_fill_in_creatures_and_characters(bring, as_gm, preview):
    bring(caster())
    named = {"name": "Ember", "keywords": ["spell"], "slot": 2, "damage": [{"dice": "9d9"}]}
    bring(samples.beyond())
    update_character(Character.objects.get(), Sheet(name="Oda", max_hp=9, powers=[named]))
    bring([spell()])
    assert BestiaryEntry.objects.get().read_sheet().power("Ember").damage[0].dice == "2d8"
    [ember] = Character.objects.get().read_sheet().powers
    assert (ember.damage[0].dice, ember.save.ability, ember.duration) == ("9d9", "dex", "1 minute")
    assert "disagree" not in preview(as_gm, json.dumps(caster())).text


def test_the_preview_says_how_many_cards_were_read(as_gm, preview):
    told = ["The target must succeed on a Dexterity saving throw or be blinded for 1 minute.", "You learn one fact."]
    file = [spell(name=f"Spell {n}", index=f"spell-{n}", desc=[text]) for n, text in enumerate(told)]
    for each in file:
        for field in ("higher_level", "damage", "dc"):
            each.pop(field, None)
    assert "Of 2 cards, 1 read in full, 0 in part and 1 not at all." in preview(as_gm, json.dumps(file)).text


def test_spells_that_came_first_fill_in_an_import(bring):
    bring([spell()])
    bring(caster())
    assert BestiaryEntry.objects.get().read_sheet().power("Ember").save.on_success == "half"


def test_coins_and_gear_come_once(bring, campaign, gm, as_gm, at):
    def held():
        perform(campaign, gm, {"type": "gain_treasure", "coins": {"cp": 1}})
        [oda] = TableRow.objects.get().document["creatures"].values()
        return oda["slots"]["treasure"]

    bring(samples.beyond(currencies={"gp": 50}))
    as_gm.post(at(f"import/recent/{PastImport.objects.get().batch}/take-back/"))
    assert not Character.objects.exists()
    for _ in range(2):
        bring(samples.beyond(currencies={"gp": 30}))
    assert held() == {"coins": {"gp": 30}, "items": {"Scale": 1, "Shield": 1, "Mace": 1}}
    oda = Character.objects.get().creature_id
    perform(campaign, gm, {"type": "spend_treasure", "holder": oda, "coins": {"gp": 10}, "items": {"Mace": 1}})
    bring(samples.beyond(currencies={"gp": 900}, baseHitPoints=40))
    as_gm.post(at(f"import/recent/{PastImport.objects.latest('pk').batch}/take-back/"))
    assert held() == {"coins": {"gp": 20}, "items": {"Scale": 1, "Shield": 1}}


def test_a_saved_encounter_uses_the_backups_creatures_and_comes_once(bring):
    hog, rat = samples.improved_initiative(Id="hog"), samples.improved_initiative(Id="rat", Name="Ditch Rat")
    fighters = [{"StatBlock": each} for each in (hog, hog, hog | {"Player": "player"})]
    saved = {"Name": "Wallow", "Combatants": [*fighters, {"StatBlock": rat, "Hidden": True}]}
    for _ in range(2):
        bring({"Creatures.hog": hog, "SavedEncounters.wallow": saved})
    groups = PreparedEncounter.objects.get(name="Wallow").groups.all()
    assert [(each.entry.name, each.count, each.hidden) for each in groups] == [
        (hog["Name"], 2, False),
        ("Ditch Rat", 1, True),
    ]
    assert BestiaryEntry.objects.count() == 2


def test_srd_5_2_is_offered_to_the_2024_rules(campaign):
    assert [pack.slug for pack in packs_for(campaign)] == ["srd-5-1"]
    campaign.edition = "2024"
    assert [pack.slug for pack in packs_for(campaign)] == ["srd-5-2", "srd-5-1"]
