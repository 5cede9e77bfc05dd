import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.play import writing
from campaign.play.ledger import lines_for, read_lines
from campaign.play.models import LogEntry
from campaign.play.services import note
from rules import GM, ONLOOKER, Malformed, NotYours, Refusal, Stale, Unknown


def test_a_command_is_stored_with_its_entry_and_ledger_line(t):
    ada = t.character("Ada", surges=9)
    reply = t.do("adjust", target=ada, resource="surges", change=-2, reason="A night in the swamp")
    assert (reply.revision, t.log()[0].id, t[ada]["resources"]["surges"]) == (2, reply.entry, 7)
    (line,) = read_lines(lines_for(t.campaign, GM, ada, "surges"), GM)
    assert (line.change, line.balance, line.entry) == (-2, 7, reply.entry)


def test_a_failure_while_writing_leaves_no_half_of_a_command(t, monkeypatch):
    ada = t.character("Ada")
    before = t.view()
    monkeypatch.setattr(writing, "_write_sessions", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        t.do("award_xp", amount=10)
    assert (t.view(), len(t.log()), lines_for(t.campaign, GM, ada).count()) == (before, 1, 0)


def test_only_members_play_and_only_the_gm_runs_the_table(t, player, stranger):
    with pytest.raises(Unknown):
        t.do("start_session", by=stranger)
    with pytest.raises(NotYours):
        t.do("start_session", by=player)
    assert t.log() == []


def test_a_repeated_key_gives_the_first_reply_even_after_undo(t):
    ada = t.character("Ada")
    first = t.do("damage", target=ada, amount=7, key="k")
    assert t.do("damage", amount=7, key="k", target=ada) == first
    t.do("undo")
    assert t.do("damage", target=ada, amount=7, key="k") == first
    assert t[ada]["hp"] == 40


def test_a_key_cannot_be_used_for_another_command(t):
    ada = t.character("Ada")
    t.do("damage", target=ada, amount=7, key="k")
    with pytest.raises(Stale):
        t.do("damage", target=ada, amount=8, key="k")


def test_each_user_has_their_own_keys(t, player):
    ada = t.character("Ada", player)
    t.do("damage", target=ada, amount=7, key="k")
    t.do("damage", by=player, target=ada, amount=7, key="k")
    assert t[ada]["hp"] == 26


def test_a_refused_command_does_not_spend_its_key(t):
    with pytest.raises(Refusal):
        t.do("end_session", key="k")
    t.do("start_session")
    t.do("end_session", key="k")
    assert t.view()["session"] is None


def test_a_resent_undo_takes_back_one_command(t):
    ada = t.character("Ada")
    for _ in range(2):
        t.do("damage", target=ada, amount=5)
    assert t.do("undo", key="k") == t.do("undo", key="k")
    assert t[ada]["hp"] == 35


def test_text_that_no_database_or_veil_could_hold_is_cleaned(t, player):
    ada = t.character("Ada")
    t.do("add_effect", target=ada, name="Cu\x00r\x0es\x1fe\x0fd\ud800")
    assert "Cursed" in t.log(player)[0].text
    with pytest.raises(Malformed):
        t.do("damage", target=ada, amount=float("inf"))


def test_players_read_nothing_of_a_hidden_foe_even_when_it_is_undone_or_revealed(t, player):
    ada = t.character("Ada", player)
    lurker = t.foe("Zzyzx", hidden=True, max_hp=7731)
    t.begin(lurker, ada)
    t.do("attack", actor=lurker, target=ada, bonus=30, damage="5", dice=[10])
    t.do("undo")
    t.do("damage", target=lurker, amount=3)
    t.do("undo")
    t.rule("power-recharge", "chosen", {lurker: {"enabled": True}})
    note(t.campaign, t.gm, "Zzyzx has a plan.", gm_only=True)
    seen = repr([t.log(player), t.view(player), read_lines(lines_for(t.campaign, ONLOOKER), ONLOOKER)])
    assert not [secret for secret in ("Zzyzx", lurker, "7731") if secret in seen]
    t.do("reveal", creature=lurker)
    assert ["Zzyzx" in entry.text for entry in t.log(player)].count(True) == 1
    assert "Zzyzx" in t.log()[2].text


def test_a_command_makes_few_queries_and_no_more_with_a_long_log(t):
    ada = t.character("Ada")
    t.foe("Orc")

    def queries():
        with CaptureQueriesContext(connection) as captured:
            t.do("damage", target=ada, amount=1, key=str(LogEntry.objects.count()))
        return len(captured)

    queries()  # The first reads the orc's sheet, which is then kept.
    few = queries()
    for _ in range(20):
        t.do("heal", target=ada, amount=1)
    assert queries() == few <= 13
