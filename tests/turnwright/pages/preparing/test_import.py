from campaign.characters.models import BestiaryEntry, Character
from campaign.characters.roster import create_character, update_character
from campaign.play.models import LogEntry
from campaign.play.reading import open_scene
from campaign.play.services import perform
from rules import GM, Sheet

PARTY = "Name,Player,Class,Level,HP,AC\nWren,Pat Quimby,Rogue,3,{hp},17\n"
FOES = "Name,Level,Role,HP,AC\nFen Troll,8,Brute,90,20\nDitch Rat,1,Skirmisher,8,15\n"


def test_a_preview_stores_nothing(as_gm, preview):
    assert "Fen Troll" in preview(as_gm, FOES, kind="creature").text
    assert "joins the party" in preview(as_gm, PARTY.format(hp=30)).text
    assert not BestiaryEntry.objects.exists()
    assert not Character.objects.exists()


def test_the_players_name_is_not_kept(as_gm, preview, store):
    store(as_gm, preview(as_gm, PARTY.format(hp=30)))
    assert Character.objects.get().name == "Wren"
    assert "Quimby" not in str([*Character.objects.values(), *LogEntry.objects.values()])


def test_a_level_up_updates_the_same_character_even_if_renamed(as_gm, preview, store):
    store(as_gm, preview(as_gm, PARTY.format(hp=30)))
    wren = Character.objects.get()
    update_character(wren, wren.read_sheet().model_copy(update={"name": "Lady Wren", "notes": "Owes money."}))
    previewed = preview(as_gm, PARTY.format(hp=35))
    assert "updates Lady Wren’s sheet" in previewed.text
    assert store(as_gm, previewed) == [{"kind": "characters", "added": 0, "updated": 1}]
    sheet = Character.objects.get(creature_id=wren.creature_id).read_sheet()
    assert (sheet.name, sheet.max_hp, sheet.notes) == ("Lady Wren", 35, "Owes money.")


def test_what_a_file_leaves_unsaid_stays_on_the_sheet(as_gm, preview, store, campaign):
    sheet = Sheet(name="Wren", max_hp=9, initiative=4, defenses={"ac": 10, "will": 14}, powers=[{"name": "Stab"}])
    create_character(campaign, sheet)
    previewed = preview(as_gm, PARTY.format(hp=35))
    assert "Level 1 → 3. Hit points 9 → 35." in previewed.text
    store(as_gm, previewed)
    sheet = Character.objects.get().read_sheet()
    assert (sheet.initiative, sheet.defenses, sheet.powers[0].name) == (4, {"ac": 17, "will": 14}, "Stab")


def test_a_level_up_keeps_wounds(as_gm, preview, store, campaign, gm):
    store(as_gm, preview(as_gm, PARTY.format(hp=30)))
    wren = Character.objects.get().creature_id
    perform(campaign, gm, {"type": "damage", "target": wren, "amount": 7})
    store(as_gm, preview(as_gm, PARTY.format(hp=35)))
    assert open_scene(campaign).picture(GM).creatures[wren].numbers.hp == 28


def test_a_player_imports_their_own_character(as_player, preview, store, player):
    store(as_player, preview(as_player, PARTY.format(hp=30)))
    assert Character.objects.get().player.user == player


def test_a_player_cannot_import_over_someone_elses_character(as_player, preview, store, campaign, player):
    create_character(campaign, Sheet(name="wren", max_hp=30), campaign.members.get(role="player", user=player))
    early = preview(as_player, PARTY.format(hp=99))
    Character.objects.update(player=None)
    assert "is not yours" in preview(as_player, PARTY.format(hp=99)).text
    assert "Only the GM and" in store(as_player, early)[0]["message"]
    assert Character.objects.get().read_sheet().max_hp == 30


def test_a_preview_serves_only_the_member_who_made_it(as_gm, as_player, preview, store):
    assert "out of date" in store(as_player, preview(as_gm, FOES, kind="creature"))[0]["message"]
    assert not BestiaryEntry.objects.exists()


def test_a_column_match_is_corrected(as_gm, preview, store):
    text = "Name,HP,Grit\nFen Troll,3,90\n"
    columns = {"column:Name": "name", "column:HP": "", "column:Grit": "max_hp"}
    store(as_gm, preview(as_gm, text, kind="creature", **columns))
    assert BestiaryEntry.objects.get().read_sheet().max_hp == 90


def test_many_creatures_arrive_in_parcels_and_never_twice(as_gm, preview, store):
    text = "Name,Level,HP\n" + "".join(f"Rat {number % 500},1,4\n" for number in range(600))
    assert [reply["added"] for reply in store(as_gm, preview(as_gm, text, kind="creature"))] == [250, 250, 100]
    again = preview(as_gm, text, kind="creature")
    assert "updating 600 imported before" in again.text
    store(as_gm, again)
    assert BestiaryEntry.objects.count() == 600


def test_a_file_that_cannot_be_read_gets_its_cause(as_gm, preview):
    reply = preview(as_gm, '{"name": "Wren", "hit')
    assert reply.status_code == 400
    assert "JSON" in reply.json()["message"]


def test_a_file_over_20_mb_is_refused(as_gm, preview):
    assert preview(as_gm, "x" * (20 * 1024 * 1024 + 1)).status_code == 413
