"""Show to the table: what is for one player reaches no other, by any route."""

from io import BytesIO
from types import SimpleNamespace

import pytest
from django.test import Client
from django.urls import reverse
from PIL import Image

from campaign.accounts.tokens import digest, new_token
from campaign.journal.drafts import Draft
from campaign.journal.handouts import MOST_FOR_ONE_PLAYER
from campaign.journal.models import Audience, Handout
from campaign.journal.pictures import add_picture, remove_picture
from campaign.journal.services import delete_entry, edit_entry, write_entry
from campaign.models import ApiToken
from campaign.play.live.drawing import frames
from campaign.play.live.snapshots import Memory
from campaign.play.live.watchers import Grant, Screen, Watcher
from combat.drawing.boards import draw_board
from tests.campaign.play.playing import Playing
from tests.scraping import forms_in
from turnwright.pages.transfer.exporting import export_campaign
from turnwright.pages.transfer.importing import import_campaign


def signed_in(user):
    client = Client(headers={"Authorization": f"Bearer {new_token(user)}"})
    client.force_login(user)
    return client


def png():
    Image.new("RGB", (4, 4)).save(image := BytesIO(), "PNG")
    return image.getvalue()


@pytest.fixture
def evening(campaign, gm, player, second_player):
    """The GM has a letter that no player may read, with a seal, a GM-only part and a GM-only map."""
    t = Playing(campaign, gm)
    t.character("Asha", player)
    t.character("Bram", second_player)
    t.do("start_session")
    letter = write_entry(t.member(), Draft(title="Quince", audience="gm", text="Meet *Orsk*", gm_text="Forgery"))
    plan = add_picture(t.member(), letter, png(), caption="Ambush", gm_only=True)
    seal = add_picture(t.member(), letter, png())
    play, the_gm = f"/c/{campaign.pk}/play/", signed_in(gm)

    def show(to, **what):
        return the_gm.post(f"{play}show/", {"to": to if isinstance(to, str) else t.member(to).pk, **what})

    return SimpleNamespace(t=t, play=play, gm=the_gm, show=show, letter=letter, seal=seal, plan=plan)


def all_that_is_read_by(user, campaign):
    pages = "play/ play/stream/ play/log/?before=999 play/meanwhile/?since=0 play/journal/ play/journal/?q=e journal/"
    addresses = [f"/c/{campaign.pk}/{page}" for page in ("", *pages.split())]
    addresses += [reverse("books:session", args=[campaign.pk, 1]), reverse("books:ledger_csv", args=[campaign.pk])]
    routes = ("table", "stream", "log", "ledger", "sessions/1")
    addresses += [f"/api/v1/campaigns/{campaign.pk}/{route}/" for route in routes]
    client = signed_in(user)
    replies = [client.get(address) for address in addresses]
    assert {reply.status_code for reply in replies} <= {200, 204}
    return "".join(reply.getvalue().decode() for reply in replies)


def on_the_display(campaign):
    return "".join(Client().get(f"/display/{campaign.display_code}/{page}").text for page in ("", "stream/"))


def picture_statuses(campaign, handout, *users):
    """For each user, and last for the display."""
    address = reverse("combat:handout_picture", args=[campaign.pk, handout.pk])
    shared = reverse("display:handout_picture", args=[campaign.display_code, handout.pk])
    return [*(signed_in(user).get(address).status_code for user in users), Client().get(shared).status_code]


def test_what_is_for_one_player_reaches_no_other(evening, campaign, gm, player, second_player, stranger):
    evening.show(player, words="Thistledown")
    evening.show(player, entry=evening.letter.pk)
    evening.show(player, picture=evening.plan.pk)
    evening.t.do("pass_time")
    evening.t.do("undo")
    secrets = ["Thistledown", "Quince", "Orsk", "Ambush", *Handout.objects.values_list("pk", flat=True)]
    own = all_that_is_read_by(player, campaign)
    assert [each for each in secrets if each in own] == secrets
    assert "Forgery" not in own
    for others in (all_that_is_read_by(second_player, campaign), on_the_display(campaign)):
        assert [each for each in [*secrets, "alone"] if each in others] == []
    for handout in Handout.objects.exclude(picture=None):
        assert picture_statuses(campaign, handout, gm, player, second_player, stranger) == [200, 200, 404, 404, 404]
    for user in (player, second_player):
        client = signed_in(user)
        assert client.get(reverse("journal:picture", args=[campaign.pk, evening.seal.pk])).status_code == 404
        assert "Orsk" not in client.get(f"{evening.play}journal/?entry={evening.letter.pk}").text
        assert client.get(f"/api/v1/campaigns/{campaign.pk}/export/").status_code == 403


def test_a_whisper_stays_the_gms_in_an_imported_campaign(evening, gm, player):
    evening.show(player, words="Thistledown")
    copy = import_campaign(gm, export_campaign(evening.t.member()))
    copy.members.create(user=player, display_name="Sam")
    assert "Thistledown" in all_that_is_read_by(gm, copy)
    assert "Thistledown" not in all_that_is_read_by(player, copy) + on_the_display(copy)


def test_pushes_follow_what_is_shown_and_taken_down(evening, campaign, player, second_player):
    grants = {user: Grant(ApiToken, "digest", digest(new_token(user))) for user in (player, second_player)}
    watchers = [Watcher(campaign.pk, evening.t.member(user), grants[user], Screen(draw_board)) for user in grants]
    memory = Memory()

    def who_has_it():
        boards = [frame.content.text() for who, frame in frames(campaign.pk, watchers, memory) if who]
        return ["Thistledown" in board for board in boards]

    assert who_has_it() == [False, False]
    evening.show(player, words="Thistledown")
    assert who_has_it() == [True, False]
    evening.t.do("pass_time")
    assert who_has_it() == [True, False]
    address = f"{evening.play}shown/{Handout.objects.get().pk}/take-down/"
    signed_in(second_player).post(address)
    assert who_has_it() == [True, False]
    signed_in(player).post(address)
    assert who_has_it() == [False, False]


def test_the_table_sees_an_entry_without_its_gm_part_until_it_is_taken_down(evening, campaign, player, stranger):
    evening.show("table", entry=evening.letter.pk)
    handout = Handout.objects.get()
    assert handout.picture == evening.seal
    opened = Draft.of(evening.letter, with_gm_part=True)
    edit_entry(evening.t.member(), evening.letter, opened.model_copy(update={"text": "Afterthought"}), opened)
    for seen in (all_that_is_read_by(player, campaign), on_the_display(campaign)):
        assert "Meet <em>Orsk</em>" in seen
        assert [each for each in ("Forgery", "Ambush", "Afterthought") if each in seen] == []
    assert picture_statuses(campaign, handout, player, stranger) == [200, 404, 200]
    address = f"{evening.play}shown/{handout.pk}/take-down/"
    signed_in(player).post(address)
    assert Handout.objects.exists()
    assert [evening.gm.post(address).status_code for _ in range(2)] == [200, 200]
    assert picture_statuses(campaign, handout, player) == [404, 404]
    assert "Orsk" not in all_that_is_read_by(player, campaign) + on_the_display(campaign)


def test_a_picture_does_not_name_its_entry_and_replaces_what_the_table_had(evening, campaign, player):
    evening.show("table", words="Hello")
    evening.show("table", picture=evening.seal.pk)
    assert Handout.objects.get().picture == evening.seal
    seen = all_that_is_read_by(player, campaign) + on_the_display(campaign)
    assert ("Shown to the table: a picture" in seen, "Quince" in seen) == (True, False)


def test_a_second_tap_shows_nothing_twice(evening, player):
    replies = [evening.show(player, words="Run") for _ in range(2)]
    assert Handout.objects.count() == len({reply["Turnwright-Revision"] for reply in replies}) == 1


def test_a_slip_is_refused_and_shows_nothing(evening, player, second_player):
    diary = write_entry(evening.t.member(second_player), Draft(title="Diary", audience="private"))
    slips = {
        "Choose who": evening.show("", words="Run"),
        "no longer in the campaign": evening.show("99999", words="Run"),
        "Type something": evening.show(player, words=" \n"),
        "over 2,000": evening.show(player, words="a" * 2001),
        "no longer in the journal": evening.show("table", entry=diary.pk),
    }
    assert [words for words, reply in slips.items() if words not in reply.text] == []
    assert not Handout.objects.exists()
    for number in range(MOST_FOR_ONE_PLAYER):
        evening.show(player, words=str(number))
    assert "Take one down" in evening.show(player, words="More").text


def test_words_stay_text(evening, campaign, player):
    evening.show("table", words="<i onclick=x></part><part 0>\x0e\x1f ![](http://127.0.0.1/x.png)")
    for page in (signed_in(player).get(evening.play).text, evening.gm.get(evening.play).text, on_the_display(campaign)):
        assert ("&lt;i onclick" in page, "<i onclick" in page, '<img src="http' in page) == (True, False, False)


def test_what_leaves_the_journal_leaves_the_screens(evening, player):
    gm, author = evening.t.member(), evening.t.member(player)
    diary = write_entry(author, Draft(title="Diary"))
    opened = Draft.of(diary, with_gm_part=False)
    private = opened.model_copy(update={"audience": Audience.PRIVATE})
    for shown, remove in [
        ({"entry": diary.pk}, lambda: edit_entry(author, diary, private, opened)),
        ({"picture": evening.seal.pk}, lambda: remove_picture(gm, evening.seal)),
        ({"entry": evening.letter.pk}, lambda: delete_entry(gm, evening.letter)),
    ]:
        revision = int(evening.show("table", **shown)["Turnwright-Revision"])
        remove()
        assert (Handout.objects.count(), evening.t.view()["revision"]) == (0, revision + 1)


def test_showing_leaves_the_last_command_to_be_undone(evening, player):
    evening.t.do("pass_time")
    evening.show(player, words="Run")
    evening.t.do("undo")
    assert (evening.t.view()["game_minutes"], Handout.objects.count()) == (0, 1)


def test_an_entrys_own_page_shows_it_to_the_table(evening, as_player):
    page = evening.gm.get(evening.letter.get_absolute_url())
    (form,) = (each for each in forms_in(page) if each.buttons == "Show to the table")
    assert as_player.post(form.action).status_code == 403
    assert "is on the display" in evening.gm.post(form.action, follow=True).text
    phone = as_player.get(evening.play).text
    assert "Orsk" in phone and "Forgery" not in phone
