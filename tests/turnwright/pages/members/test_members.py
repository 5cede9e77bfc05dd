from campaign.accounts.founding import create_campaign
from campaign.characters.roster import create_character
from campaign.journal.drafts import Draft
from campaign.journal.services import write_entry
from campaign.models import Campaign
from campaign.play.reading import viewer_for
from campaign.play.services import perform
from rules import Sheet


def test_a_campaign_can_have_two_gms_but_never_none(as_gm, as_player, members, campaign, gm, pia):
    own = f"{members}{campaign.members.get(user=gm).pk}/"
    assert "needs a GM" in as_gm.post(own + "role/", {"role": "player"}, follow=True).text
    assert "needs a GM" in as_gm.post(own + "remove/", follow=True).text
    as_gm.post(f"{members}{pia.pk}/role/", {"role": "gm"})
    as_gm.post(own + "role/", {"role": "player"})
    assert (as_player.get(members + "invite/").status_code, as_gm.get(members + "invite/").status_code) == (200, 403)


def test_a_player_takes_two_characters_and_hands_one_back(as_gm, members, campaign, pia, brannoc):
    wren = create_character(campaign, Sheet(name="Wren", max_hp=20))
    for character in (brannoc, wren):
        as_gm.post(members + "hand-over/", {"character": character.creature_id, "player": pia.pk})
    assert viewer_for(pia).characters == {brannoc.creature_id, wren.creature_id}
    as_gm.post(members + "hand-over/", {"character": wren.creature_id, "player": ""})
    assert viewer_for(pia).characters == {brannoc.creature_id}


def test_another_campaigns_member_is_out_of_reach(as_gm, members, stranger, brannoc):
    other = create_campaign(stranger, "Elsewhere", "dnd4e").members.get()
    assert as_gm.post(f"{members}{other.pk}/remove/").status_code == 404
    assert as_gm.post(members + "hand-over/", {"character": brannoc.creature_id, "player": other.pk}).status_code == 404


def test_removal_keeps_the_character_and_ends_the_invitation(as_gm, as_player, members, join, pia, brannoc):
    as_gm.post(members + "hand-over/", {"character": brannoc.creature_id, "player": pia.pk})
    as_gm.post(f"{members}{pia.pk}/remove/")
    brannoc.refresh_from_db()
    assert brannoc.player is None
    assert (as_player.get(members).status_code, as_player.get(join).status_code) == (404, 404)


def test_someone_who_leaves_takes_only_their_private_entries(as_player, members, campaign, pia):
    write_entry(pia, Draft(title="Diary", audience="private"))
    write_entry(pia, Draft(title="Map"))
    as_player.post(f"{members}{pia.pk}/remove/")
    assert [entry.title for entry in campaign.journal_entries.all()] == ["Map"]


def test_a_player_changes_only_themselves(as_player, members, campaign, pia, second_player):
    sam = campaign.members.get(user=second_player)
    assert as_player.post(f"{members}{sam.pk}/name/", {"name": "Fool"}).status_code == 403
    assert as_player.post(f"{members}{sam.pk}/remove/").status_code == 403
    assert "already called" in as_player.post(f"{members}{pia.pk}/name/", {"name": "gwen"}, follow=True).text
    assert "Pia &lt;3" in as_player.post(f"{members}{pia.pk}/name/", {"name": " Pia  <3"}, follow=True).text
    assert as_player.post(f"{members}{pia.pk}/remove/").url == "/"


def test_settings_are_saved_and_logged(as_gm, members, campaign):
    form = {"name": campaign.name, "units": "metres", "time_zone": "Asia/Tokyo", "open_rolls": "on"}
    assert as_gm.post(members + "settings/", form | {"time_zone": "Mars"}).context["form"].errors.keys() == {
        "time_zone"
    }
    as_gm.post(members + "settings/", form)
    campaign.refresh_from_db()
    assert (campaign.units, campaign.time_zone, campaign.open_rolls) == ("metres", "Asia/Tokyo", True)
    assert "Distances: metres." in campaign.log.get().events[0]["text"]


def test_a_new_display_link_ends_the_old_one(as_gm, client, members, campaign):
    def link():
        return as_gm.get(members + "settings/").context["display"]

    old = link()
    assert client.get(f"/display/{campaign.display_key}/").status_code == 404
    as_gm.post(members + "settings/display/")
    assert (client.get(old).status_code, client.get(link()).status_code) == (404, 200)


def test_deleting_a_campaign_takes_its_name(as_gm, members, campaign, gm, brannoc):
    for command in ("start_session", "start_encounter", "next_turn"):
        perform(campaign, gm, {"type": command})
    as_gm.post(members + "settings/delete/", {"name": "The Salt"})
    assert Campaign.objects.exists()
    as_gm.post(members + "settings/delete/", {"name": "the salt road "})
    assert not Campaign.objects.exists()
