"""Hand work survives a newer file, and an import can be taken back."""

import json
import re

import pytest

from campaign.characters.bestiary import update_entry
from campaign.characters.library import update_power
from campaign.characters.models import BestiaryEntry, Character, LibraryPower, stored
from campaign.characters.roster import update_character
from campaign.play.reading import load_rulebook, open_scene
from campaign.play.services import perform
from combat.encounters.models import PreparedEncounter
from rules import GM, Sheet
from tests.campaign.characters.importers.samples import pathbuilder
from tests.scraping import forms_in
from turnwright.pages.books.status import statuses

FOES = "Name,Level,HP,AC\nFen Troll,8,{hp},20\nDitch Rat,1,8,15\n"
STAFF = {"name": "Staff", "prof": "simple", "die": "d4", "pot": 1, "str": "striking"}


def tamsin(level=5, spells=("Ember Dart",), **changes):
    caster = {"name": "Wizard", "ability": "int", "proficiency": 2, "perDay": [5, 3, 3, level - 3, 0]}
    caster["spells"] = [{"spellLevel": 1, "list": list(spells)}]
    build = {"level": level, "acTotal": {"acTotal": 15 + level}, "spellCasters": [caster], "weapons": [STAFF]}
    return json.dumps(pathbuilder(**build | changes))


LEVEL_5 = tamsin(5, ["Ember Dart", "Grey Mist"])
LEVEL_6 = tamsin(6, ["Ember Dart", "Hoar Frost"], feats=[["Steady Hands", None, "Class Feat", 6]])


@pytest.fixture
def campaign(campaign):
    campaign.system = "pf2e"
    campaign.save()
    return campaign


@pytest.fixture
def bring(as_gm, preview, store):
    return lambda text, choose=None, **fields: store(as_gm, preview(as_gm, text, **fields), choose)


@pytest.fixture
def take_back(as_gm, at):
    def press(place=0):
        action = re.findall(r'action="([^"]+/take-back/)"', as_gm.get(at("import/")).text)[place]
        return as_gm.post(action, follow=True).text

    return press


def sheet():
    return Character.objects.get().read_sheet()


def edit(**changes):
    update_character(Character.objects.get(), Sheet.model_validate(stored(sheet()) | changes))


def work_by_hand():
    now = stored(sheet())
    dart = next(power for power in now["powers"] if power["name"] == "Ember Dart")
    dart |= {"save": {"ability": "reflex", "dc": 23}, "damage": [{"dice": "3d6", "damage_types": ["fire"]}]}
    powers, features = [*now["powers"], {"name": "Lucky Coin"}], [*now["features"], "Fey Gift"]
    traits = [*now.get("traits", []), {"name": "Cursed"}]
    edit(powers=powers, features=features, traits=traits, shield_hardness=7, notes="Owes money.")


def assert_hand_work_is_there():
    now = sheet()
    assert (now.power("Ember Dart").save.dc, now.power("Ember Dart").damage[0].dice) == (23, "3d6")
    assert (now.shield_hardness, now.notes, now.has_feature("Fey Gift")) == (7, "Owes money.", True)
    assert {"Lucky Coin", "Cursed"} <= {part.name for part in (*now.powers, *now.traits)}


def test_a_level_up_changes_only_what_the_file_changed(bring, as_gm, preview, store):
    bring(LEVEL_5)
    before = sheet()
    work_by_hand()
    previewed = preview(as_gm, LEVEL_6)
    assert "Gains Hoar Frost, Steady Hands. Loses Grey Mist, Incredible Initiative." in previewed.text
    assert "data-clash" not in previewed.text
    store(as_gm, previewed)
    assert_hand_work_is_there()
    after = sheet()
    assert (after.level, after.max_hp, after.defenses["ac"], after.spell_slots["3"]) == (6, 62, 21, 3)
    assert after.power("Staff").attack.bonus == before.power("Staff").attack.bonus + 1
    assert (bool(after.power("Hoar Frost")), after.power("Grey Mist")) == (True, None)


def test_what_was_removed_by_hand_stays_away(bring):
    bring(LEVEL_5)
    edit(powers=[power for power in stored(sheet())["powers"] if power["name"] != "Ember Dart"])
    bring(LEVEL_6)
    assert sheet().power("Ember Dart") is None


@pytest.mark.parametrize(("choose", "ac"), [({}, 25), ({"AC": "file"}, 21)])
def test_a_clash_is_shown_and_settled_as_chosen(bring, as_gm, preview, store, choose, ac):
    bring(LEVEL_5)
    edit(defenses={"ac": 25}, max_hp=99)
    previewed = preview(as_gm, LEVEL_6)
    assert "Keep <strong>25</strong>" in previewed.text
    assert "The file: <strong>21</strong>" in previewed.text
    store(as_gm, previewed, choose)
    assert (sheet().defenses["ac"], sheet().max_hp) == (ac, 99)
    assert "data-clash" not in preview(as_gm, LEVEL_6).text


def test_an_edit_made_after_the_preview_stays(bring, as_gm, preview, store):
    bring(LEVEL_5)
    edit(defenses={"ac": 25})
    previewed = preview(as_gm, LEVEL_6)
    edit(defenses={"ac": 26})
    store(as_gm, previewed, {"AC": "file"})
    assert (sheet().level, sheet().defenses["ac"]) == (6, 26)


def test_a_level_gained_at_the_table_gives_way_to_a_higher_file(bring):
    bring(LEVEL_5)
    edit(level=6, max_hp=61)
    bring(tamsin(7))
    assert (sheet().level, sheet().max_hp) == (7, 71)


def test_a_sheet_that_remembers_no_file_loses_nothing(bring, as_gm, preview, store):
    bring(LEVEL_5)
    work_by_hand()
    edit(defenses={"ac": 25})
    Character.objects.update(file_said=None, file_format="")
    previewed = preview(as_gm, LEVEL_6)
    assert "and kept: Cursed, Fey Gift, Grey Mist, Incredible Initiative, Lucky Coin." in previewed.text
    store(as_gm, previewed, {"AC": "here"})
    assert_hand_work_is_there()
    assert (sheet().level, sheet().max_hp, sheet().defenses["ac"]) == (6, 62, 25)


def test_a_character_renamed_in_their_builder_is_updated_from_their_page(bring, as_gm, at):
    bring(LEVEL_5)
    key = Character.objects.get().creature_id
    link = re.search(r'href="([^"]+)">Update from a file', as_gm.get(at(f"characters/{key}/")).text)[1]
    bring(tamsin(6, name="Lady Tam"), character=re.search(r'data-character="(.*)"', as_gm.get(link).text)[1])
    assert (sheet().name, sheet().level) == ("Lady Tam", 6)


def test_two_new_files_with_one_name_are_two_characters(as_gm, preview, store):
    for previewed in [preview(as_gm, text) for text in (LEVEL_5, tamsin(4, ancestry="Elf"), LEVEL_5)]:
        store(as_gm, previewed)
    assert [each.read_sheet().ancestry for each in Character.objects.all()] == ["Gnome", "Elf"]


def test_two_files_for_one_character_raise_a_question(bring, as_gm, preview, store):
    bring(LEVEL_5)
    namesake = tamsin(4, ancestry="Elf")
    first, second = preview(as_gm, LEVEL_6), preview(as_gm, namesake)
    store(as_gm, first)
    assert "just been updated from another file" in store(as_gm, second)[0]["message"]
    bring(namesake, **{"character:0": ""})
    assert [each.read_sheet().level for each in Character.objects.all()] == [6, 4]


def test_a_player_cannot_name_someone_elses_character(bring, as_player, preview, store):
    bring(LEVEL_5)
    store(as_player, preview(as_player, tamsin(9, name="Mine"), character=Character.objects.get().creature_id))
    assert [each.read_sheet().level for each in Character.objects.all()] == [5, 9]


def test_taking_back_a_level_up_keeps_later_edits(bring, take_back):
    bring(LEVEL_5)
    work_by_hand()
    before = sheet()
    bring(LEVEL_6)
    edit(ancestry="Changeling")
    assert "Take that import back first" in take_back(1)
    assert "Took back the import of Tamsin" in take_back()
    assert_hand_work_is_there()
    assert (sheet().level, sheet().max_hp, sheet().ancestry) == (5, before.max_hp, "Changeling")
    assert {power.name for power in sheet().powers} == {power.name for power in before.powers}
    bring(LEVEL_6)
    assert sheet().level == 6


def test_a_character_who_joined_by_mistake_is_taken_back(bring, take_back, t):
    bring(LEVEL_5)
    take_back()
    assert not Character.objects.exists()
    bring(LEVEL_5)
    t.do("start_encounter")
    assert "Retire them" in take_back()
    assert sheet().name == "Tamsin"


def test_a_player_cannot_take_back_the_gms_import(bring, as_gm, as_player, at):
    bring(LEVEL_5)
    assert "Take back" not in as_player.get(at("import/recent/")).text
    as_player.post(forms_in(as_gm.get(at("import/recent/")))[0].action)
    assert Character.objects.exists()


def test_a_parcel_sent_twice_is_stored_once(as_gm, preview, store):
    previewed = preview(as_gm, LEVEL_5)
    assert store(as_gm, previewed) == store(as_gm, previewed) == [{"kind": "characters", "added": 1, "updated": 0}]
    assert sheet().name == "Tamsin"


def test_a_creature_keeps_its_notes_and_edits(bring, take_back):
    bring(FOES.format(hp=90), kind="creature")
    troll = BestiaryEntry.objects.get(name="Fen Troll")
    update_entry(troll, troll.read_sheet().model_copy(update={"notes": "Fears geese.", "max_hp": 120}))

    def now():
        troll.refresh_from_db()
        return troll.read_sheet().notes, troll.read_sheet().max_hp

    bring(FOES.format(hp=95), kind="creature")
    assert now() == ("Fears geese.", 120)
    bring(FOES.format(hp=99), {"Fen Troll, Hit points": "file"}, kind="creature")
    assert now() == ("Fears geese.", 99)
    take_back()
    assert now() == ("Fears geese.", 120)


def test_taking_back_creatures_spares_those_in_an_encounter(bring, take_back, campaign):
    bring(FOES.format(hp=90), kind="creature")
    encounter = PreparedEncounter.objects.create(campaign=campaign, name="Ford")
    encounter.groups.create(entry=BestiaryEntry.objects.get(name="Ditch Rat"))
    assert "1 that is edited or in an encounter stayed" in take_back()
    assert BestiaryEntry.objects.get().name == "Ditch Rat"


def test_a_library_power_keeps_what_was_typed_into_it(bring, campaign):
    campaign.system = "dnd4e"
    campaign.save()
    powers = "Name,Usage,Action,Hit\nElbow,Encounter,Standard,{hit}\n"
    bring(powers.format(hit="Ouch."))
    row = LibraryPower.objects.get()
    update_power(row, row.read_power().model_copy(update={"critical_dice": "1d8"}))
    bring(powers.format(hit="Oof."))
    power = LibraryPower.objects.get().read_power()
    assert (power.hit, power.critical_dice) == ("Oof.", "1d8")


def test_two_people_who_edit_one_sheet_keep_both_changes(bring, as_gm, as_player, at, t, player):
    bring(LEVEL_5)
    Character.objects.update(player=t.member(player))
    page = at(f"characters/{Character.objects.get().creature_id}/edit/")
    gms, players = (next(f for f in forms_in(each.get(page)) if "notes" in f.data) for each in (as_gm, as_player))
    as_player.post(page, players.data | {"notes": "Owes money."})
    as_gm.post(page, gms.data | {"defenses__ac": "22"})
    assert (sheet().notes, sheet().defenses["ac"]) == ("Owes money.", 22)


def test_xp_comes_with_the_first_file_and_the_table_then_keeps_count(campaign, gm, as_gm, preview, store):
    campaign.system = "pf2e"
    campaign.save()
    first = preview(as_gm, tamsin(xp=400))
    assert "Brings 400 XP," in first.text
    store(as_gm, first)
    perform(campaign, gm, {"type": "award_xp", "amount": 80})
    store(as_gm, preview(as_gm, tamsin(xp=900)))
    [status] = statuses(open_scene(campaign).picture(GM), load_rulebook(campaign))
    assert status.xp == 480
