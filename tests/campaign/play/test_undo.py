import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaign.play.ledger import lines_for
from campaign.play.models import GameSession, LogEntry
from campaign.play.patches import reverse_patch, revert
from rules import GM, NotYours, Refusal, Stale


def test_undo_goes_back_to_the_very_start_one_command_at_a_time(t):
    ada = t.character("Ada", surges=9)
    t.rule("power-recharge")
    commands = [
        ("start_session", {}),
        ("start_encounter", {}),
        ("add_creature", {"sheet": {"name": "Orc", "max_hp": 9}}),
        ("next_turn", {}),
        ("add_effect", {"target": ada, "condition": "dazed", "until": "save_ends"}),
        ("damage", {"target": ada, "amount": 45}),
        *[("next_turn", {})] * 3,
        ("end_encounter", {}),
        ("heal", {"target": ada, "amount": 5}),
        ("rest", {"kind": "long"}),
        ("end_session", {}),
    ]
    earlier = []
    for type, fields in commands:
        earlier.append(t.document)
        t.do(type, **fields)
    for document in reversed(earlier):
        t.do("undo")
        assert t.document == document
    assert not lines_for(t.campaign, GM).exists()
    with pytest.raises(Refusal, match="nothing to undo"):
        t.do("undo")


def test_the_undone_line_stays_with_its_dice_and_notes_are_skipped(t):
    ada, orc = t.character("Ada"), t.foe("Orc")
    t.begin(ada, orc)
    attack = t.do("attack", actor=ada, target=orc, bonus=0, dice=[13])
    t.rule("power-recharge")
    t.do("undo")
    _, rule_change, struck, *_ = t.log()
    assert (struck.id, struck.struck, struck.dice, rule_change.struck) == (attack.entry, True, [[20, 13]], False)


def test_undo_through_takes_back_all_that_came_after(t):
    ada = t.character("Ada")
    entries = [t.do("damage", target=ada, amount=amount).entry for amount in (1, 2, 4, 8)]
    t.do("undo")
    with pytest.raises(Stale):
        t.do("undo", entry=entries[1])
    assert t.do("undo", entry=entries[1], through=True).result == {"undone": [entries[2], entries[1]]}
    assert t[ada]["hp"] == 39


def test_a_player_undoes_only_their_own_latest_command_without_dice(t, player, second_player):
    ada, orc = t.character("Ada", player), t.foe("Orc")
    t.begin(ada, orc)
    t.do("damage", by=player, target=orc, amount=5)
    assert (t.log(player)[0].can_undo, t.log(second_player)[0].can_undo) == (True, False)
    with pytest.raises(NotYours):
        t.do("undo", by=second_player)
    t.do("undo", by=player)
    t.do("attack", by=player, actor=ada, target=orc, bonus=0)
    with pytest.raises(NotYours, match="Dice"):
        t.do("undo", by=player)


def test_undoing_the_end_and_the_start_of_a_session(t):
    sessions = GameSession.objects.filter(campaign=t.campaign).counting()
    t.do("start_session")
    t.do("end_session")
    t.do("undo")
    assert [session.ended for session in sessions.all()] == [None]
    t.do("undo")
    assert not sessions.all()
    t.do("start_session")
    assert [session.number for session in sessions.all()] == [1]


def test_undo_stops_at_an_older_format(t):
    t.do("start_session")
    LogEntry.objects.update(format_version=0)
    with pytest.raises(Refusal, match="older version"):
        t.do("undo")


keys = st.sampled_from(["a", "0", "1", "-", "~/", ""])
values = st.recursive(
    st.none() | st.integers(2, 4) | st.just("text"),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(keys, inner, max_size=3),
    max_leaves=6,
)
documents = st.fixed_dictionaries({}, optional={"0": values, "~/": values})


@settings(derandomize=True, deadline=None, max_examples=100)
@given(documents, documents)
def test_a_reverse_patch_restores_any_document(before, after):
    document, patch = json.loads(json.dumps([after, reverse_patch(before, after)]))
    revert(document, patch)
    assert document == before


def test_a_second_fix_starts_from_the_first_unless_that_was_undone(t):
    ada = t.character("Ada")
    line = t.do("damage", target=ada, amount=12).entry
    t.do("amend", entry=line, amount=7)
    t.do("amend", entry=line, amount=9)
    assert t[ada]["hp"] == 31
    t.do("undo")
    t.do("amend", entry=line, amount=2)
    assert t[ada]["hp"] == 38


def test_an_undo_names_what_was_done_and_not_the_rule_that_was_set_aside(t):
    ada, orc = t.character("Ada"), t.foe("Orc")
    t.begin(orc, ada)
    assert t.do("attack", actor=ada, target=orc, outcome="miss", overrule=True).events[0].type == "overruled"
    assert t.do("undo").events[0].text.startswith("Undone: Ada misses Orc")
