import pytest

from campaign.characters.collecting import store_imported
from campaign.characters.import_keys import powers_in
from campaign.characters.library import add_power
from campaign.characters.models import LibraryPower
from campaign.characters.roster import create_character
from campaign.characters.scrolls import scrolls_among
from campaign.play.reading import open_scene
from campaign.play.services import perform
from rules import GM, Refusal, Sheet
from tests.campaign.characters.importers.samples import read
from tests.campaign.characters.importers.test_spells import pathfinder_spell, spell
from turnwright.pages.imports.filling import fill_in_stored_sheets

SPELLS = {"dnd5e": spell(), "pf2e": pathfinder_spell(time={"value": "2"})}


@pytest.fixture
def table(campaign, gm):
    class Table:
        def __init__(self, system, items=(), *, stocked=True):
            campaign.system = system
            campaign.save()
            if stocked:
                self.stock()
            numbers = {"spell_dc": 19, "spell_slots": {"3": 1}, "starting_treasure": {"items": dict(items)}}
            self.mage = create_character(campaign, Sheet(name="Oda", max_hp=9, level=5, **numbers)).creature_id

        def stock(self):
            add_power(campaign, read(SPELLS[campaign.system]).powers[0])

        def do(self, type, **fields):
            return perform(campaign, gm, {"type": type, **fields}).result

        def cards(self):
            return {card.power.name: card for card in open_scene(campaign).cards(GM, self.mage)}

    return Table


@pytest.mark.parametrize(
    ("item", "found"),
    [
        ("Scroll of Ember", [("Ember", 0)]),
        ("Spell Scroll: Ember Storm", [("Ember Storm", 0)]),
        ("Spell Scroll (Ember)", [("Ember", 0)]),
        ("Ember Spell Scroll (3rd Level)", [("Ember", 3)]),
        ("Scroll of Ember (Rank 10)", [("Ember", 10)]),
        ("Scroll Case", []),
    ],
)
def test_how_files_name_a_scroll(item, found):
    assert [(each.spell, each.level) for each in scrolls_among([item])] == found


@pytest.mark.parametrize(
    ("system", "item", "card", "line"),
    [
        ("dnd5e", "Scroll of Ember", "Ember (scroll)", "DC 13 Dexterity, 2d8 cold plus 1d6 fire"),
        ("dnd5e", "Scroll of Ember (Level 4)", "Ember (level 4 scroll)", "DC 15 Dexterity, 2d8 cold plus 2d6 fire"),
        ("pf2e", "Scroll of Ember (Rank 3)", "Ember (rank 3 scroll)", "DC 19 Reflex, 3d6+1 fire"),
    ],
)
def test_a_scroll_casts_its_spell_with_the_games_numbers_and_takes_no_slot(table, campaign, system, item, card, line):
    t = table(system, {item: 1})
    assert list(t.cards()) == [card]
    assert line in t.cards()[card].line
    t.do("start_encounter")
    foe = t.do("add_creature", sheet={"name": "Hog", "max_hp": 99})["id"]
    assert t.do("play_card", actor=t.mage, card=card, target=foe, called=["failure"])["dealt"] > 0
    scene = open_scene(campaign)
    slots = next(each for each in scene.creature(GM, t.mage).numbers.resources if each.id == "slots_3")
    assert (slots.value, scene.treasure()[t.mage].items, t.cards()) == (1, {}, {})
    with pytest.raises(Refusal, match="has no Scroll of Ember"):
        t.do("play_card", actor=t.mage, card=card, target=foe)


def test_a_scroll_that_is_handed_over_in_play_gets_its_card(table):
    t = table("dnd5e")
    t.do("gain_treasure", items={"Scroll of Ember": 2, "Scroll of Nothing Known": 1})
    t.do("give_treasure", to=t.mage, items={"Scroll of Ember": 2, "Scroll of Nothing Known": 1})
    assert {name: card.price for name, card in t.cards().items()} == {
        "Ember (scroll)": "2 left",
        "Scroll of Nothing Known": "1 left",
    }
    t.do("undo")
    assert t.cards() == {}


def test_a_scroll_gets_its_card_when_the_spell_arrives(table, campaign):
    t = table("pf2e", {"Scroll of Ember": 1}, stocked=False)
    assert list(t.cards()) == ["Scroll of Ember"]
    t.stock()
    fill_in_stored_sheets(campaign)
    assert list(t.cards()) == ["Ember (scroll)"]


@pytest.mark.parametrize(("edition", "book"), [("2014", "SRD 5.1"), ("2024", "SRD 5.2")])
def test_a_scroll_takes_its_editions_spell_from_files_that_were_uploaded(table, campaign, edition, book):
    campaign.edition = edition
    t = table("dnd5e", stocked=False)
    ember = read(SPELLS["dnd5e"]).powers[0]
    printings = [ember.model_copy(update={"source": each}) for each in ("SRD 5.2", "SRD 5.1")]
    store_imported(LibraryPower, campaign, powers_in(printings), "text")
    t.do("gain_treasure", holder=t.mage, items={"Scroll of Ember": 1})
    assert t.cards()["Ember (scroll)"].power.source == book
