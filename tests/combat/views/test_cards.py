"""What a card changes on a stored sheet: its star, and what it is taught."""

from campaign.characters.bestiary import bestiary_of
from campaign.characters.collecting import owner_of
from campaign.characters.models import BestiaryEntry
from campaign.characters.roster import create_character, find_character
from rules import Sheet

SLOWED = {"condition": "slowed", "until": "save_ends"}
TAUGHT = {"kind": "addition", "then": [{"kind": "effect", **SLOWED}]}


def mechanics(sheet):
    return [each.stored() for each in sheet.powers[0].mechanics]


def test_a_star_is_the_owners_to_give_and_a_second_tap_changes_nothing(fight, campaign, as_player):
    def star(creature, **fields):
        return as_player.post(f"{fight.address}star/", {"actor": creature, "card": "Jab", **fields}).status_code

    birk = create_character(campaign, Sheet(name="Birk", max_hp=9)).creature_id
    assert [star(fight.asha, starred="on") for _ in range(2)] == [204, 204]
    assert find_character(campaign, fight.asha).read_sheet().favourites == ["Jab"]
    assert "Starred" in as_player.get(fight.address).text
    assert (star(fight.ogre, starred="on"), star(birk, starred="on")) == (404, 403)
    star(fight.asha)
    assert find_character(campaign, fight.asha).read_sheet().favourites == []


def test_always_do_this_teaches_the_sheet_and_undo_unteaches_it(fight, campaign):
    fight.do("play_card", actor=fight.asha, card="Jab", target=fight.ogre, outcome="hit", effects=[SLOWED])
    fight.do("teach_card", actor=fight.asha)
    assert mechanics(find_character(campaign, fight.asha).read_sheet()) == [TAUGHT]
    fight.do("undo")
    assert mechanics(find_character(campaign, fight.asha).read_sheet()) == []


def test_a_foe_teaches_its_entry_in_the_bestiary(fight, campaign):
    hag = {"name": "Hag", "max_hp": 9, "powers": [{"name": "Rake", "attack": {}, "cost": "free"}]}
    entry = BestiaryEntry(owner_id=owner_of(campaign), system=campaign.system)
    entry.set_sheet(Sheet.model_validate(hag))
    entry.save()
    foe = fight.do("add_creature", sheet=hag).result["id"]
    fight.do("play_card", actor=foe, card="Rake", target=fight.asha, outcome="hit", effects=[SLOWED])
    fight.do("teach_card", actor=foe)
    assert mechanics(bestiary_of(campaign).get().read_sheet()) == [TAUGHT]
    fight.do("undo")
    assert mechanics(bestiary_of(campaign).get().read_sheet()) == []
