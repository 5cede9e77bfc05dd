import asyncio

import pytest
from django.contrib.sessions.models import Session

from campaign.accounts.tokens import digest, new_token
from campaign.models import ApiToken, Campaign
from campaign.play.live import asgi, drawing, presence
from campaign.play.live.parts import Part
from campaign.play.live.watchers import PING, Aside, Frame, Grant, Screen, Watcher


def names(snapshot):
    return "\n".join(creature.name for creature in snapshot.picture.creatures.values())


def frame_of(text, revision):
    return Frame(revision, Part([text.encode()]))


def watch(t, user, render=names):
    grant = Grant(ApiToken, "digest", digest(new_token(user)))
    return Watcher(t.campaign.pk, t.member(user), grant, Screen(render))


def frames(t, *watchers):
    drawn = {watcher: frame for audience, frame in drawing.frames(t.campaign.pk, watchers) for watcher in audience}
    return [drawn[watcher] and drawn[watcher].event().decode() for watcher in watchers]


def test_each_viewer_gets_their_own_picture(t, gm, player):
    t.character("Ada", player)
    t.foe("Zzyzx", hidden=True)
    assert frames(t, watch(t, gm), watch(t, player)) == ["id: 3\ndata: Ada\ndata: Zzyzx\n\n", "id: 3\ndata: Ada\n\n"]


def test_many_streams_of_one_screen_cost_one_drawing_and_no_more_queries(t, player, django_assert_max_num_queries):
    snapshots = []

    def render(snapshot):
        snapshots.append(snapshot)
        return "board"

    watchers = [watch(t, player, render) for _ in range(20)]
    with django_assert_max_num_queries(8):
        assert set(frames(t, *watchers)) == {"id: 0\ndata: board\n\n"}
    assert len(snapshots) == 1


def test_a_screen_that_cannot_be_drawn_does_not_stop_the_others(t, gm, player):
    broken, sound = frames(t, watch(t, gm, lambda snapshot: 1 / 0), watch(t, player))
    assert (broken, bool(sound)) == (None, True)


def change(row, **values):
    type(row).objects.filter(pk=row.pk).update(**values)


@pytest.mark.parametrize(
    "lose_access",
    [
        lambda member, stranger: member.user.api_tokens.all().delete(),
        lambda member, stranger: member.delete(),
        lambda member, stranger: change(member, user=stranger),
        lambda member, stranger: change(member.user, is_active=False),
        lambda member, stranger: change(member.user, password="another"),
    ],
    ids=["token revoked", "removed", "seat moved", "deactivated", "password reset"],
)
def test_nothing_is_drawn_for_someone_who_lost_access(t, gm, player, stranger, lose_access):
    watchers = watch(t, player), watch(t, gm)
    assert all(frames(t, *watchers))
    lose_access(t.member(player), stranger)
    assert [bool(frame) for frame in frames(t, *watchers)] == [False, True]


def test_signing_out_and_a_new_display_link_end_their_streams(t, player, as_player):
    sign_in = Grant(Session, "session_key", as_player.session.session_key)
    link = Grant(Campaign, "display_key", t.campaign.display_key)
    watchers = [
        Watcher(t.campaign.pk, t.member(player), sign_in, Screen(names)),
        Watcher(t.campaign.pk, None, link, Screen(names)),
    ]
    assert all(frames(t, *watchers))
    as_player.logout()
    change(t.campaign, display_key="another")
    assert frames(t, *watchers) == [None, None]


def test_a_demoted_gm_sees_as_a_player_from_the_next_frame(t, gm):
    t.foe("Zzyzx", hidden=True)
    watcher = watch(t, gm)
    change(t.member(), role="player")
    assert "Zzyzx" not in frames(t, watcher)[0]


def test_text_cannot_break_out_of_its_event():
    assert frame_of("a\r\rid: 9\r\n", 1).event() == b"id: 1\ndata: a\ndata: \ndata: id: 9\ndata: \n\n"


def test_a_slow_client_skips_to_the_newest_frame_and_an_idle_one_gets_heartbeats(monkeypatch):
    monkeypatch.setattr(asgi, "HEARTBEAT_SECONDS", 0.001)
    watcher, sent = Watcher("c", None, Grant(Campaign, "pk", "c"), Screen(names)), []

    async def slowly(message):
        sent.append(message["body"])
        if len(sent) == 1:
            for revision in (2, 3, 4):
                watcher.show(frame_of("board", revision))
        if len(sent) == 3:
            raise ConnectionError

    watcher.show(frame_of("board", 1))
    with pytest.raises(ConnectionError):
        asyncio.run(asgi._send_frames(watcher, slowly))
    assert sent == [b"id: 1\ndata: board\n\n", b"id: 4\ndata: board\n\n", PING]


def test_who_is_connected_adds_up_over_processes_and_a_dead_one_is_forgotten(monkeypatch):
    monkeypatch.setattr(presence, "_heard", {})
    presence.report("c", [1, 2])
    presence.hear("c", "other", "2", "3")
    assert presence.connected_members("c") == {1, 2, 3}
    monkeypatch.setattr(presence, "BELIEVED_SECONDS", -1)
    presence.hear("c", "other", "2", "3")
    assert presence.connected_members("c") == {1, 2}


def element(name, *inside):
    pieces = [each.encode() if isinstance(each, str) else each for each in inside]
    return Part([f"<{name}>".encode(), *pieces, b"</>"], stub=f"[{name}]".encode())


def changes(old, new):
    return [each.decode() for each in Part(new).changes_since(Part(old))]


def test_only_the_innermost_elements_that_changed_are_sent():
    def order(hp):
        return [b"<hr>", element("ol", Part([element("a", hp)]), element("b", "9"))]

    assert changes(order("5"), order("5")) == []
    assert changes(order("5"), order("4")) == ["<a>4</>"]


def test_an_element_that_changed_around_others_has_stubs_for_them_and_comes_first():
    old, new = element("ol", element("a", "5"), element("b")), element("ol", element("c"), element("a", "4"))
    assert changes([old], [new]) == ["<ol><c></>[a]</>", "<a>4</>"]
    assert changes([old], [b"<hr>", old]) == ["<div><hr>[ol]</div>"]


def test_elements_that_share_an_id_are_never_sent_by_it():
    old, new = (element("ol", element("a", "1"), element("a", hp)) for hp in "54")
    assert changes([old], [new]) == ["<ol><a>1</><a>4</></>"]


def watcher_of_parts(**state):
    watcher = Watcher("c", None, Grant(Campaign, "pk", "c"), Screen(names), **state)

    def news(revision, hp, aside="block"):
        watcher.show(Frame(revision, Part([element("a", hp), element("b")])))
        watcher.show(Aside(Part([aside.encode()])))
        return watcher.take_news().decode()

    return watcher, news


def test_a_stream_in_play_sends_changes_and_one_that_has_rested_starts_again():
    watcher, news = watcher_of_parts(takes_parts=True, is_in_play=True)
    assert news(1, "5") == "id: 1\ndata: <a>5</><b></>\n\nevent: aside\ndata: block\n\n"
    assert news(2, "4") == "event: parts\nid: 2\ndata: <a>4</>\n\n"
    assert news(2, "4", "other") == "event: aside\ndata: other\n\n"
    watcher.rest()
    assert news(3, "4", "other") == "id: 3\ndata: <a>4</><b></>\n\n"
    assert (watcher.sent, watcher.frame, watcher.aside) == (None, None, None)


def test_a_page_that_did_not_ask_for_parts_gets_whole_screens():
    _, news = watcher_of_parts(is_in_play=True)
    news(1, "5")
    assert news(2, "4") == "id: 2\ndata: <a>4</><b></>\n\n"
