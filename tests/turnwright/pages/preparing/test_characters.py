import pytest

from campaign.characters.library import add_power
from campaign.characters.models import Character
from campaign.characters.roster import create_character
from campaign.play.models import LogEntry
from rules import Power, Sheet

JAB = {"name": "Jab", "usage": "encounter", "cost": "standard", "attack__bonus": "+7", "damage": "1D8 + 4"}


@pytest.fixture
def wren(campaign):
    powers = [Power(name="Feint"), Power(name="Cut & Run")]
    return create_character(campaign, Sheet(name="Wren", max_hp=30, notes="Secretly a duke.", powers=powers))


@pytest.fixture
def page(at, wren):
    return at(f"characters/{wren.creature_id}/")


def powers_of(character):
    character.refresh_from_db()
    return [power.name for power in character.read_sheet().powers]


def test_the_gms_new_character_has_no_player_and_a_players_is_their_own(as_gm, as_player, at, player):
    as_gm.post(at("characters/new/"), {"name": "Hired Blade", "max_hp": "20"})
    as_player.post(at("characters/new/"), {"name": "Wren", "max_hp": "30"})
    hired, wren = Character.objects.all()
    assert (hired.player, wren.player.user) == (None, player)
    assert LogEntry.objects.count() == 2


def test_editing_the_sheet_keeps_its_powers_and_is_logged(as_gm, page, wren):
    as_gm.post(page + "edit/", {"name": "Wren", "max_hp": "36"})
    assert powers_of(wren) == ["Feint", "Cut & Run"]
    assert wren.read_sheet().max_hp == 36
    assert LogEntry.objects.count() == 1


def test_a_mistake_keeps_what_was_typed_and_saves_nothing(as_gm, page, wren):
    reply = as_gm.post(page + "edit/", {"name": "Wrenna", "max_hp": "lots"})
    assert "“lots” is not a number" in reply.text
    assert 'value="Wrenna"' in reply.text
    assert Character.objects.get().name == "Wren"


def test_powers_are_added_changed_and_removed(as_gm, page, wren):
    as_gm.post(page + "power/", JAB)
    as_gm.post(page + "power/?name=Feint", {**JAB, "name": "Sly Feint"})
    as_gm.post(page + "power/?name=Cut+%26+Run", {"remove": ""})
    assert powers_of(wren) == ["Sly Feint", "Jab"]
    assert "+7 vs AC · 1d8+4" in as_gm.get(page).text


def test_a_stale_page_never_removes_a_neighbouring_power(as_gm, page, wren):
    as_gm.post(page + "power/?name=Feint", {"remove": ""})
    assert "no longer on Wren’s sheet" in as_gm.post(page + "power/?name=Feint", {"remove": ""}, follow=True).text
    assert powers_of(wren) == ["Cut & Run"]


def test_two_powers_cannot_share_a_name(as_gm, page, wren):
    assert "Two powers are called" in as_gm.post(page + "power/", {**JAB, "name": "feint"}).text
    assert powers_of(wren) == ["Feint", "Cut & Run"]


def test_a_power_is_taken_from_the_library(as_gm, page, wren, campaign):
    row = add_power(campaign, Power(name="Ember Lash", level=3))
    assert "Ember Lash" in as_gm.get(page + "library/?text=lash").text
    assert "Wren: Ember Lash" in as_gm.post(page + "library/", {"power": row.pk}, follow=True).text
    assert powers_of(wren)[-1] == "Ember Lash"


@pytest.mark.parametrize(
    ("hit", "advice"), [("2[W] damage.", "It takes its numbers from Sword"), ("2d6 damage.", "Now fill in Bo’s own")]
)
def test_a_library_power_says_whose_numbers_it_needs(as_gm, at, campaign, hit, advice):
    sword = Power(name="Sword", attack={"bonus": 6}, damage=[{"dice": "1d8+3"}])
    bo = create_character(campaign, Sheet(name="Bo", max_hp=30, powers=[sword]))
    row = add_power(campaign, Power(name="Cleave Through", level=1, attack={}, hit=hit))
    assert advice in as_gm.post(at(f"characters/{bo.creature_id}/library/"), {"power": row.pk}, follow=True).text


@pytest.mark.parametrize("form", ["edit/", "power/", "trait/", "library/", "player/"])
def test_a_player_cannot_change_someone_elses_character(as_player, as_stranger, page, wren, form):
    assert as_player.post(page + form, {**JAB, "max_hp": "1"}).status_code == 403
    assert as_stranger.post(page + form, {**JAB, "max_hp": "1"}).status_code == 404
    assert Character.objects.get().sheet == wren.sheet


def test_a_player_handed_a_character_reads_its_notes_and_edits_it(as_gm, as_player, page, campaign, player):
    assert "Secretly a duke" not in as_player.get(page).text
    as_gm.post(page + "player/", {"player": campaign.members.get(user=player).pk})
    assert "Secretly a duke" in as_player.get(page).text
    as_player.post(page + "edit/", {"name": "Wren", "max_hp": "31"})
    assert Character.objects.get().read_sheet().max_hp == 31


def test_a_name_stays_text(as_gm, at, campaign):
    create_character(campaign, Sheet(name="<b>Bold</b>", max_hp=1))
    assert "&lt;b&gt;Bold" in as_gm.get(at("characters/")).text
