"""A pushed board is built from kept parts and guesses, and must still end as a board drawn from nothing would."""

from campaign.models import ApiToken
from campaign.play.live.drawing import Push, sight_of
from campaign.play.live.watchers import Grant, Screen, Watcher
from campaign.tokens import digest, new_token
from combat.drawing import parts
from combat.drawing.boards import draw_board

JAB = {"name": "Jab", "usage": "encounter", "attack": {"bonus": 5}, "damage": [{"dice": "5"}]}


def show(frames):
    shown = [(watcher, frame) for audience, frame in frames for watcher in audience]
    for watcher, frame in shown:
        watcher.show(frame)
    return len(shown)


def test_every_screen_ends_as_if_drawn_afresh(t, gm, player, second_player, monkeypatch):
    ada, bram = t.character("Ada", player, powers=[JAB]), t.character("Bram", second_player, powers=[JAB])
    orc, imp = t.foe("Orc"), t.foe("Imp", hidden=True)
    watchers = [
        Watcher(t.campaign.pk, t.member(user), Grant(ApiToken, "digest", digest(new_token(user))), Screen(draw_board))
        for user in (gm, player, second_player)
    ]
    evening = [
        lambda: t.begin(ada, orc, bram, imp),
        lambda: t.rule("power-recharge"),  # It adds a panel, and changes nothing that a guess goes by.
        lambda: t.do("attack", player, actor=ada, target=orc, power="Jab", outcome="hit"),
        lambda: t.do("undo", player),
        lambda: t.do("add_effect", second_player, target=ada, condition="dazed", until="save_ends"),
        lambda: t.do("reveal", creature=imp),
        lambda: t.do("next_turn"),
        lambda: t.do("attack", actor=orc, target=bram, outcome="miss"),
        lambda: t.do("damage", target=orc, amount=99),
        lambda: t.do("end_encounter"),
    ]
    guessed = corrected = 0
    for step in evening:
        step()
        push = Push(t.campaign.pk, watchers)
        show(push.frames())
        guessed, corrected = guessed + len(push.unchecked), corrected + show(push.corrections())
        for watcher in watchers:
            with monkeypatch.context() as patch:
                patch.setattr(parts, "_drawn", {})
                assert watcher.frame.content.text() == draw_board(sight_of(t.campaign, watcher.member)).text()
    assert guessed > corrected > 0


def test_a_hit_on_a_foe_sends_a_phone_little(t, player):
    ada, orc = t.character("Ada", player, powers=[JAB]), t.foe("Orc")
    t.begin(orc, ada)
    grant = Grant(ApiToken, "digest", digest(new_token(player)))
    phone, events = Watcher(t.campaign.pk, t.member(player), grant, Screen(draw_board)), []
    for _ in range(2):
        t.do("damage", target=orc, amount=1)
        show(Push(t.campaign.pk, [phone]).frames())
        events.append(phone.take_news())
    whole, change = events
    assert b"data-unchanged" not in whole
    assert b"Orc takes 1 damage" in change and len(change) < len(whole) / 10
