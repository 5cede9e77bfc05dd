import pytest

from campaign.accounts.founding import create_campaign
from campaign.characters.bestiary import add_entry
from campaign.characters.models import BestiaryEntry
from campaign.play.services import perform
from combat.encounters.models import PreparedEncounter
from rules import Sheet

TYPING = {"HX-Request": "true"}


def typed(group, name="Ambush", **fields):
    return {"name": name, **{f"group-{group.pk}-{k}": v for k, v in {"count": 1, "wave": 1, **fields}.items()}}


def test_the_gauge_follows_the_count(as_gm, at, foes):
    rats = foes()
    assert "<strong>Standard</strong> <span>250 XP, 125" in as_gm.post(at(), typed(rats, count=2), headers=TYPING).text
    assert "<strong>Extreme</strong>" in as_gm.post(at(), typed(rats, count=9), headers=TYPING).text


def test_the_gauge_leaves_out_those_who_are_away(as_gm, at, foes, campaign, gm, party):
    foes()
    assert "<strong>Trivial</strong>" in as_gm.get(at()).text
    perform(campaign, gm, {"type": "start_session", "absent": [party[0].creature_id]})
    assert "<strong>Standard</strong> <span>125 XP, 125" in as_gm.get(at()).text


def test_without_a_party_the_gauge_says_what_to_do(as_gm, at, foes, campaign):
    foes()
    campaign.characters.all().delete()
    assert "needs a party" in as_gm.get(at()).text


@pytest.mark.parametrize("count", ["", "0", "51", "many"])
def test_a_bad_count_is_named_and_the_rest_is_saved(as_gm, at, foes, ambush, count):
    rats = foes(count=3)
    assert "Ditch Rat: How many" in as_gm.post(at(), typed(rats, "Ford", count=count), headers=TYPING).text
    assert (PreparedEncounter.objects.get().name, ambush.groups.get().count) == ("Ford", 3)


def test_a_group_added_in_another_tab_is_left_alone(as_gm, at, foes):
    rats, troll = foes(), foes("Fen Troll", hidden=True)
    assert "Not saved" not in as_gm.post(at(), typed(rats), headers=TYPING).text
    troll.refresh_from_db()
    assert troll.hidden


def test_adding_again_raises_the_count_of_a_plain_group_only(as_gm, at, foes, ambush):
    late = foes(wave=2)
    for _ in range(2):
        as_gm.post(at(f"add/{late.entry_id}/"))
    assert [(group.wave, group.count) for group in ambush.groups.all()] == [(2, 1), (1, 2)]
    as_gm.post(at(f"remove/{late.pk}/"))
    assert ambush.groups.get().wave == 1


def test_another_gms_creature_cannot_be_added(as_gm, at, stranger):
    theirs = add_entry(create_campaign(stranger, "Elsewhere", "dnd4e"), Sheet(name="Secret", max_hp=1))
    assert as_gm.post(at(f"add/{theirs.pk}/")).status_code == 404


def test_players_see_none_of_it(as_player, at, campaign):
    assert as_player.get(f"/c/{campaign.pk}/encounters/").status_code == 403
    assert {as_player.post(at(path)).status_code for path in ("", "start/", "copy/", "delete/")} == {403}


def test_a_copy_has_the_same_foes(as_gm, at, foes):
    foes(count=3, wave=2, hidden=True)
    as_gm.post(at("copy/"))
    group = PreparedEncounter.objects.get(name="Ambush (copy)").groups.get()
    assert (group.count, group.wave, group.hidden) == (3, 2, True)


def test_the_bestiary_keeps_what_an_encounter_uses(as_gm, foes, campaign):
    foes()
    add_entry(campaign, Sheet(name="Spare", max_hp=1))
    assert "Kept Ditch Rat" in as_gm.post(f"/c/{campaign.pk}/bestiary/", {"count": 2}, follow=True).text
    assert BestiaryEntry.objects.get().name == "Ditch Rat"


def test_the_list_takes_no_more_queries_for_more_encounters(as_gm, at, foes, campaign, django_assert_max_num_queries):
    foes()
    for _ in range(20):
        as_gm.post(at("copy/"))
    with django_assert_max_num_queries(15):
        assert as_gm.get(f"/c/{campaign.pk}/encounters/").text.count("1 × Ditch Rat") == 21
