import pytest


@pytest.fixture
def t(dnd4e):
    return dnd4e


def add(t, count=1, hidden=False):
    t.ensure_encounter()
    return t.do("add_creature", sheet={"name": "Goblin", "max_hp": 5}, count=count, hidden=hidden)["ids"]


def names(t, by=None):
    return [each["name"] for each in t.view(by)["creatures"].values() if each["side"] == "foe"]


def test_a_hidden_goblin_leaves_no_gap_in_the_numbers(t):
    asha, (lurker,) = t.character("Asha"), add(t, hidden=True)
    assert names(t) == ["Goblin"]
    add(t, 2)
    assert names(t, asha) == ["Goblin 1", "Goblin 2"]
    assert names(t) == ["Unseen Goblin 1", "Goblin 1", "Goblin 2"]
    t.do("reveal", creature=lurker)
    assert (t.said(asha), t.said()) == ("Goblin 3 appears.", "Goblin 3 (was Unseen Goblin 1) appears.")


def test_ambushers_are_numbered_as_they_appear(t):
    asha, (_, second, third) = t.character("Asha"), add(t, 3, hidden=True)
    t.do("reveal", creature=third)
    assert names(t, asha) == ["Goblin"]
    t.do("reveal", creature=second)
    assert names(t) == ["Unseen Goblin 1", "Goblin 2", "Goblin"]


def test_one_that_was_seen_keeps_its_number_while_it_hides(t):
    _, second = add(t, 2)
    t.do("hide", creature=second)
    add(t)
    t.do("reveal", creature=second)
    assert names(t) == ["Goblin 1", "Goblin 2", "Goblin 3"]
